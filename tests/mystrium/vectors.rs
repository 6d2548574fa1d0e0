//! The notation of `mystrium.json`, which its `about` field describes.

use crate::common::vectors::{bytes, cases, number};
use serde_json::Value;
use sha2::{Digest, Sha256};
use std::sync::LazyLock;

const FILE: &str = include_str!("../data/mystrium.json");

static SEED: LazyLock<usize> =
    LazyLock::new(|| number(&serde_json::from_str::<Value>(FILE).unwrap()["seed"]));

pub fn layer(name: &str) -> Vec<Value> {
    cases(FILE, name)
}

pub fn input(value: &Value) -> Vec<u8> {
    if value.is_string() {
        return bytes(value);
    }
    let chunk = |i| {
        let numbers = [*SEED, number(&value["id"]), i];
        Sha256::digest(numbers.map(|n| (n as u64).to_be_bytes()).as_flattened())
    };
    (0..).flat_map(chunk).take(number(&value["len"])).collect()
}

pub fn inputs(values: &Value) -> Vec<Vec<u8>> {
    values.as_array().unwrap().iter().map(input).collect()
}

pub fn check_output(expected: &Value, found: &[u8]) {
    if expected.is_string() {
        assert_eq!(found, bytes(expected));
    } else {
        assert_eq!(found.len(), number(&expected["len"]));
        assert_eq!(Sha256::digest(found)[..], bytes(&expected["sha256"]));
    }
}
