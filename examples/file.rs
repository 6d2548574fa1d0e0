//! Seals and opens files of any size in bounded memory, and never overwrites one.
//!
//! ```text
//! cargo run --release --features aead --example file keygen KEY
//! cargo run --release --features aead --example file seal KEY INPUT OUTPUT
//! cargo run --release --features aead --example file open KEY INPUT OUTPUT
//! ```
//!
//! FALCON is a research cipher: do not trust it with sensitive data.
//!
//! # Format
//!
//! A key file holds 64 hexadecimal digits. A sealed file starts with a header of 27 bytes: the text
//! `FALCON01`, then 19 random bytes. The plaintext follows in chunks of 65536 bytes, of which the
//! last is always shorter and may be empty. Each chunk is sealed by `Falcon256Ocb`, with the header
//! as associated data, and ends in its 16-byte tag. Its nonce is that of STREAM: the random bytes,
//! the chunk's number from 0 in four big-endian bytes, and a byte that is 1 for the last chunk and
//! 0 for the others.

mod common;
#[path = "file/key.rs"]
mod key;
#[path = "file/streams.rs"]
pub(crate) mod streams;

use aead_stream::{DecryptorBE32, EncryptorBE32};
use common::{Result, exit_status};
use falcon_cipher::{Falcon256Ocb, wipe_after};
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use streams::{Input, Output, SecretBuffer};

const MAGIC: &[u8] = b"FALCON01";
const NONCE_BYTES: usize = 19;
const HEADER_BYTES: usize = MAGIC.len() + NONCE_BYTES;
const CHUNK_BYTES: usize = 64 * 1024;
const SEALED_CHUNK_BYTES: usize = CHUNK_BYTES + 16;

const USAGE: &str = "usage: file keygen KEY | seal KEY INPUT OUTPUT | open KEY INPUT OUTPUT";

fn seal(aead: Falcon256Ocb, input: &mut Input, output: &mut Output) -> Result {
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

fn open(aead: Falcon256Ocb, input: &mut Input, output: &mut Output) -> Result {
    let path = input.path();
    let mut header = Vec::new();
    input.read(&mut header, HEADER_BYTES)?;
    let nonce = header.strip_prefix(MAGIC).and_then(<[u8]>::first_chunk);
    let nonce: [u8; NONCE_BYTES] = *nonce.ok_or(format!("{path:?} is not a sealed file"))?;

    let refused = |_| format!("cannot open {path:?}: the key is wrong, or the file is damaged");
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

/// Does what a command line asks, given the arguments after the program's name.
pub fn run(arguments: &[OsString]) -> Result {
    let (command, paths) = arguments.split_first().ok_or(USAGE)?;
    let paths: Vec<_> = paths.iter().map(Path::new).collect();
    let convert = match (command.to_str(), &paths[..]) {
        (Some("keygen"), [key]) => return key::generate(key),
        (Some("seal"), _) => seal,
        (Some("open"), _) => open,
        _ => return Err(USAGE.into()),
    };
    let [key, input, output] = paths[..] else {
        return Err(USAGE.into());
    };
    let aead = key::load(key)?;
    let mut input = Input::open(input)?.with_progress();
    let mut output = Output::create(output)?;
    convert(aead, &mut input, &mut output)?;
    output.finish()
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    // Each move of the cipher leaves a copy of its round keys on the stack.
    exit_status(wipe_after(|| {
        ctrlc::set_handler(streams::interrupt)?;
        run(&arguments)
    }))
}
