//! Key files: 64 hexadecimal digits on one line.

use super::input::Input;
use super::output::Output;
use super::place::Place;
use super::secret::SecretBuffer;
use crate::common::Result;
use falcon_cipher::Falcon256Ocb;
use falcon_cipher::cipher::KeyInit;
use falcon_cipher::cipher::zeroize::Zeroizing;

const KEY_BYTES: usize = 32;
const DIGITS: usize = 2 * KEY_BYTES;

/// Reading stops here, in case a large file was named by mistake.
const TOO_LONG: usize = 1024;

pub fn generate(place: &Place) -> Result {
    let mut key = Zeroizing::new([0; KEY_BYTES]);
    getrandom::fill(&mut *key)?;
    let mut line = Zeroizing::new([b'\n'; DIGITS + 1]);
    hex::encode_to_slice(key.as_slice(), &mut line[..DIGITS])?;
    Output::write_whole(place, &*line)
}

pub fn load(place: &Place) -> Result<Falcon256Ocb> {
    let not_a_key = |cause: &str| Err(format!("{place} is not a key file: {cause}").into());
    let mut bytes = SecretBuffer::with_capacity(TOO_LONG);
    if Input::open(place)?.read(&mut bytes, TOO_LONG)? == TOO_LONG {
        return not_a_key(&format!("it is far longer than {DIGITS} digits"));
    }
    let text = ascii_of(&bytes);
    let digits = text.trim_ascii();
    if digits.contains(&0) {
        return not_a_key("it is binary, or UTF-16 with no byte order mark");
    }
    if let Some(index) = digits.iter().position(|byte| !byte.is_ascii_hexdigit()) {
        let number = index + 1;
        return not_a_key(&format!("character {number} is not a hexadecimal digit"));
    }
    if digits.len() != DIGITS {
        return not_a_key(&format!("it has {} digits, not {DIGITS}", digits.len()));
    }
    let mut key = Zeroizing::new([0; KEY_BYTES]);
    hex::decode_to_slice(digits, &mut *key)?;
    Ok(Falcon256Ocb::new((&*key).into()))
}

/// The ASCII characters of a text as one byte each, and anything else as bytes that are not ASCII.
/// Windows PowerShell's `>` writes UTF-16, and a `String` would leave copies as it grew.
fn ascii_of(bytes: &[u8]) -> SecretBuffer {
    let mut text = SecretBuffer::with_capacity(bytes.len());
    match bytes {
        [0xff, 0xfe, utf16 @ ..] => text.extend(narrow(utf16, u16::from_le_bytes)),
        [0xfe, 0xff, utf16 @ ..] => text.extend(narrow(utf16, u16::from_be_bytes)),
        [0xef, 0xbb, 0xbf, utf8 @ ..] | utf8 => text.extend(utf8),
    }
    text
}

fn narrow(utf16: &[u8], unit_from: fn([u8; 2]) -> u16) -> impl Iterator<Item = u8> {
    utf16.chunks(2).map(move |pair| {
        let unit = pair.try_into().map_or(u16::MAX, unit_from);
        unit.try_into().unwrap_or(u8::MAX)
    })
}
