//! The format FALCON01, which the tool's manual describes.

use super::input::Input;
use super::output::Output;
use super::secret::SecretBuffer;
use crate::common::Result;
use aead_stream::{DecryptorBE32, EncryptorBE32};
use falcon_cipher::Falcon256Ocb;

const MAGIC: &[u8] = b"FALCON01";
const NONCE_BYTES: usize = 19;
const HEADER_BYTES: usize = MAGIC.len() + NONCE_BYTES;
const CHUNK_BYTES: usize = 64 * 1024;
const SEALED_CHUNK_BYTES: usize = CHUNK_BYTES + 16;

pub fn seal(aead: Falcon256Ocb, input: &mut Input, output: &mut Output) -> Result {
    let mut nonce = [0; NONCE_BYTES];
    getrandom::fill(&mut nonce)?;
    let header = [MAGIC, &nonce].concat();
    output.write(&header)?;

    let too_long = |_| "the input has more than 2^32 chunks";
    let mut stream = EncryptorBE32::from_aead(aead, &nonce.into());
    let mut chunk = SecretBuffer::with_capacity(SEALED_CHUNK_BYTES);
    while input.read(&mut chunk, CHUNK_BYTES)? == CHUNK_BYTES {
        let sealed = stream.encrypt_next_in_place(&header, &mut *chunk);
        sealed.map_err(too_long)?;
        output.write(&chunk)?;
    }
    let sealed = stream.encrypt_last_in_place(&header, &mut *chunk);
    sealed.map_err(too_long)?;
    output.write(&chunk)
}

pub fn open(aead: Falcon256Ocb, input: &mut Input, output: &mut Output) -> Result {
    let place = input.place();
    let mut header = Vec::new();
    input.read(&mut header, HEADER_BYTES)?;
    let nonce = header.strip_prefix(MAGIC).and_then(<[u8]>::first_chunk);
    let nonce: [u8; NONCE_BYTES] = *nonce.ok_or(format!("{place} is not a sealed file"))?;

    let refused = |_| format!("cannot open {place}: the key is wrong, or the file is damaged");
    let mut stream = DecryptorBE32::from_aead(aead, &nonce.into());
    let mut chunk = SecretBuffer::with_capacity(SEALED_CHUNK_BYTES);
    while input.read(&mut chunk, SEALED_CHUNK_BYTES)? == SEALED_CHUNK_BYTES {
        let opened = stream.decrypt_next_in_place(&header, &mut *chunk);
        opened.map_err(refused)?;
        output.write(&chunk)?;
    }
    let opened = stream.decrypt_last_in_place(&header, &mut *chunk);
    opened.map_err(refused)?;
    output.write(&chunk)
}
