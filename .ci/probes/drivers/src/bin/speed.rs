//! Prints one row of speeds, under the label given, in whatever profile this was built.

use falcon_cipher::aead::AeadInOut;
use falcon_cipher::cipher::*;
use falcon_cipher::mystrium::Mystrium;
use falcon_cipher::rc6::Rc6;
use falcon_cipher::{Falcon256, Falcon256Ctr, Falcon256Ocb, Falcon256Vartime};
use std::hint::black_box;
use std::time::{Duration, Instant};

fn report(name: &str, mut call: impl FnMut(&mut [u8])) {
    let (mut data, mut best, start) = (vec![0; 16384], Duration::MAX, Instant::now());
    while start.elapsed() < Duration::from_millis(100) {
        let start = Instant::now();
        call(black_box(&mut data));
        best = best.min(start.elapsed());
    }
    print!(
        "  {name} {:.1}",
        1e3 * data.len() as f64 / best.as_nanos() as f64
    );
}

fn blocks(name: &str, cipher: impl BlockCipherEncrypt) {
    report(name, |data| {
        cipher.encrypt_blocks(Array::slice_as_chunks_mut(data).0)
    });
}

fn main() {
    let key = [7; 32].into();
    print!("{}:", std::env::args().nth(1).unwrap());
    blocks("Falcon256", Falcon256::new(&key));
    let mut ctr = Falcon256Ctr::new(&key, &key);
    report("Falcon256Ctr", |data| ctr.apply_keystream(data));
    let (ocb, nonce) = (Falcon256Ocb::new(&key), [9; 24].into());
    report("Falcon256Ocb", |data| {
        black_box(ocb.encrypt_inout_detached(&nonce, &[], data.into())).unwrap();
    });
    let mut cbc = cbc::Encryptor::<Falcon256>::new(&key, &key);
    report("cbc", |data| {
        cbc.encrypt_blocks(Array::slice_as_chunks_mut(data).0)
    });
    blocks("Falcon256Vartime", Falcon256Vartime::new(&key));
    let mystrium = Mystrium::new(&key);
    report("Mystrium", |data| {
        data.chunks_mut(4096)
            .for_each(|sector| mystrium.encrypt(&[1], sector).unwrap());
    });
    blocks("Rc6", Rc6::new_from_slice(&key).unwrap());
    println!();
}
