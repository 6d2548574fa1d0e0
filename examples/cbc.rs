//! CBC with PKCS#7 padding, under a key of 127 bits.
//!
//! ```text
//! cargo run --example cbc
//! ```

mod common;

use cbc::cipher::block_padding::Pkcs7;
use common::{Result, exit_status};
use falcon_cipher::cipher::zeroize::Zeroizing;
use falcon_cipher::cipher::{BlockModeDecrypt, BlockModeEncrypt, InnerIvInit};
use falcon_cipher::{Falcon256, Falcon256CbcDec, wipe_after};
use std::process::ExitCode;

fn round_trip() -> Result {
    // A CBC IV must be unpredictable as well as fresh. Send it with the ciphertext.
    let (mut key, mut iv) = (Zeroizing::new([0; 16]), [0; 32]);
    getrandom::fill(&mut *key)?;
    getrandom::fill(&mut iv)?;

    // The lowest bit of the last byte is not part of the key.
    let cipher = Falcon256::new_with_bit_len(&*key, 127)?;

    let message = b"Padding fills this message out to whole 32-byte blocks.";
    let encryptor = cbc::Encryptor::inner_iv_init(&cipher, &iv.into());
    let ciphertext = encryptor.encrypt_padded_vec::<Pkcs7>(message);
    println!(
        "{} bytes became {}: {}",
        message.len(),
        ciphertext.len(),
        hex::encode(&ciphertext)
    );

    // Only decryption can work on many blocks at once, so only it has a type of its own.
    let decryptor = Falcon256CbcDec::inner_iv_init(cipher, &iv.into());
    let decrypted = decryptor.decrypt_padded_vec::<Pkcs7>(&ciphertext)?;
    assert_eq!(decrypted, message);
    println!("Decrypted: {}", String::from_utf8(decrypted)?);
    println!("CBC does not authenticate: check a MAC first, or padding errors reveal the message.");
    Ok(())
}

fn main() -> ExitCode {
    // Each move of the cipher, as by `?`, leaves a copy of its round keys on the stack.
    exit_status(wipe_after(round_trip))
}
