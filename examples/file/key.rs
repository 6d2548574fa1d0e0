//! Key files: 64 hexadecimal digits on one line.

use super::common::Result;
use super::streams::{Input, Output, SecretBuffer};
use falcon_cipher::Falcon256Ocb;
use falcon_cipher::cipher::KeyInit;
use falcon_cipher::cipher::zeroize::Zeroizing;
use std::path::Path;

const KEY_BYTES: usize = 32;

/// Reading stops here, in case a large file was named by mistake.
const TOO_LONG: usize = 1024;

/// Some editors start a text file with this.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub fn generate(path: &Path) -> Result {
    let mut key = Zeroizing::new([0; KEY_BYTES]);
    getrandom::fill(&mut *key)?;
    let mut line = Zeroizing::new([b'\n'; 2 * KEY_BYTES + 1]);
    hex::encode_to_slice(key.as_slice(), &mut line[..2 * KEY_BYTES])?;

    let mut output = Output::create(path)?;
    output.write(&*line)?;
    output.finish()
}

pub fn load(path: &Path) -> Result<Falcon256Ocb> {
    let mut text = SecretBuffer::with_capacity(TOO_LONG);
    let len = Input::open(path)?.read(&mut text, TOO_LONG)?;
    let digits = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&text);

    let mut key = Zeroizing::new([0; KEY_BYTES]);
    if len == TOO_LONG || hex::decode_to_slice(digits.trim_ascii(), &mut *key).is_err() {
        let expected = "64 hexadecimal digits, in ASCII or UTF-8";
        return Err(format!("{path:?} is not a key file: it must hold {expected}").into());
    }
    Ok(Falcon256Ocb::new((&*key).into()))
}
