//! Encrypts a disk image in memory sector by sector, then decrypts one sector on its own.
//!
//! ```text
//! cargo run --release --features mystrium --example sectors [SECTOR_BYTES]
//! ```

mod common;

use common::{Result, exit_status};
use falcon_cipher::cipher::zeroize::Zeroizing;
use falcon_cipher::mystrium::MystriumWithCache;
use falcon_cipher::wipe_after;
use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::time::Instant;

const IMAGE_BYTES: usize = 8 << 20;

/// Mystrium takes more than 128 bytes, and the image should have two sectors to compare.
const SECTOR_BYTES: RangeInclusive<usize> = 129..=IMAGE_BYTES / 2;

fn chosen_sector_bytes() -> Result<usize> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let bytes = match &arguments[..] {
        [] => Some(4096),
        [bytes] => bytes.to_string_lossy().parse().ok(),
        _ => return Err("usage: sectors [SECTOR_BYTES]".into()),
    };
    let (least, most) = SECTOR_BYTES.into_inner();
    let bytes = bytes.filter(|bytes| SECTOR_BYTES.contains(bytes));
    Ok(bytes.ok_or(format!(
        "SECTOR_BYTES must be a number from {least} to {most}"
    ))?)
}

fn encrypt_image() -> Result {
    let sector_bytes = chosen_sector_bytes()?;
    let sectors = IMAGE_BYTES / sector_bytes;

    let mut key = Zeroizing::new([0; 32]);
    getrandom::fill(&mut *key)?;
    // A cache of this size holds the masks of a whole sector, so none is made twice.
    let cipher = MystriumWithCache::new(&*key, vec![0; sector_bytes + 64])?;
    println!("Back end: {}", cipher.backend().name());

    // Every sector starts out the same. With its number as the tweak, each encrypts differently.
    let plain_sector = vec![0xe5; sector_bytes];
    let mut image = plain_sector.repeat(sectors);
    let start = Instant::now();
    for (number, sector) in (0u64..).zip(image.chunks_mut(sector_bytes)) {
        cipher.encrypt(&number.to_le_bytes(), sector)?;
    }
    let speed = image.len() as f64 / start.elapsed().as_nanos() as f64;
    assert_ne!(image[..sector_bytes], image[sector_bytes..][..sector_bytes]);
    println!("Encrypted {sectors} sectors of {sector_bytes} bytes at {speed:.2} GB/s");

    let number = getrandom::u64()? % sectors as u64;
    let sector = &mut image[number as usize * sector_bytes..][..sector_bytes];
    cipher.decrypt(&number.to_le_bytes(), sector)?;
    assert_eq!(sector, plain_sector);
    println!("Sector {number} decrypted on its own.");
    println!("Mystrium does not authenticate: a changed sector decrypts to noise, with no error.");
    Ok(())
}

fn main() -> ExitCode {
    exit_status(wipe_after(encrypt_image))
}
