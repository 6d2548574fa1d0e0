//! Reading the known-answer files of `tests/data`.

use serde_json::Value;

/// The cases of one section of a file. There is at least one.
pub fn cases(file: &str, section: &str) -> Vec<Value> {
    let file: Value = serde_json::from_str(file).unwrap();
    let cases = file[section].as_array().unwrap().clone();
    assert!(!cases.is_empty());
    cases
}

pub fn bytes(value: &Value) -> Vec<u8> {
    hex::decode(value.as_str().unwrap()).unwrap()
}

/// The long inputs that the files do not spell out.
pub fn counting(len: usize) -> Vec<u8> {
    (0..len).map(|i| (i % 251) as u8).collect()
}

pub fn number(value: &Value) -> usize {
    value.as_u64().unwrap().try_into().unwrap()
}
