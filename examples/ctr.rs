//! Encrypts a file in memory in CTR mode, decrypts it again, and prints the speed.
//!
//! ```text
//! cargo run --release --example ctr [FILE]
//! ```

mod common;

use common::{Result, exit_status};
use falcon_cipher::cipher::zeroize::Zeroizing;
use falcon_cipher::{Falcon256, Falcon256Ctr};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

fn read_input() -> Result<Vec<u8>> {
    let paths: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    match &paths[..] {
        [] => Ok(b"FALCON encrypts 32 bytes a block".repeat(128 * 1024)),
        [path] => {
            std::fs::read(path).map_err(|error| format!("cannot read {path:?}: {error}").into())
        }
        _ => Err("give one FILE, or none for built-in data".into()),
    }
}

fn round_trip() -> Result {
    let plaintext = read_input()?;

    // Every message needs an IV of its own. It is no secret: send it with the ciphertext.
    let (mut key, mut iv) = (Zeroizing::new([0; 32]), [0; 32]);
    getrandom::fill(&mut *key)?;
    getrandom::fill(&mut iv)?;
    let cipher = Falcon256::new((&*key).into());
    println!("Back end: {}", cipher.backend().name());

    // In CTR mode, encryption and decryption are the same operation.
    let mut data = plaintext.clone();
    for verb in ["Encrypted", "Decrypted"] {
        let start = Instant::now();
        Falcon256Ctr::apply_once(&cipher, &iv.into(), &mut data);
        let speed = data.len() as f64 / start.elapsed().as_nanos().max(1) as f64;
        println!("{verb} {} bytes at {speed:.2} GB/s", data.len());
    }
    if data != plaintext {
        return Err("decryption did not restore the input".into());
    }
    println!("The round trip restored the input.");
    println!("CTR does not authenticate: a changed ciphertext would decrypt without an error.");
    Ok(())
}

fn main() -> ExitCode {
    exit_status(round_trip())
}
