//! Encrypts a disk image in memory sector by sector, then decrypts one sector on its own.
//!
//! ```text
//! cargo run --release --features mystrium --example sectors
//! ```

use falcon_cipher::mystrium::Mystrium;
use std::time::Instant;

const SECTOR_BYTES: usize = 4096;
const SECTORS: u64 = 2048;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut key = [0; 32];
    getrandom::fill(&mut key)?;
    let cipher = Mystrium::new_from_slice(&key)?;
    println!("Back end: {}", cipher.backend().name());

    // Every sector starts out the same. With its number as the tweak, each encrypts differently.
    let plain_sector = [0xe5; SECTOR_BYTES];
    let mut image = vec![plain_sector; SECTORS as usize];
    let start = Instant::now();
    for (number, sector) in (0..SECTORS).zip(&mut image) {
        cipher.encrypt(&number.to_le_bytes(), sector)?;
    }
    let speed = size_of_val(&image[..]) as f64 / start.elapsed().as_nanos() as f64;
    assert_ne!(image[0], image[1]);
    println!("Encrypted {SECTORS} sectors of {SECTOR_BYTES} bytes at {speed:.2} GB/s");

    let number = getrandom::u64()? % SECTORS;
    let mut sector = image[number as usize];
    cipher.decrypt(&number.to_le_bytes(), &mut sector)?;
    assert_eq!(sector, plain_sector);
    println!("Sector {number} decrypted on its own.");
    println!("Mystrium does not authenticate: a changed sector decrypts to noise, with no error.");
    Ok(())
}
