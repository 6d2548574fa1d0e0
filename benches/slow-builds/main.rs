//! Prints one row of speeds in MB/s, under the label given, in whatever profile this was built.

use falcon_cipher::aead::AeadInOut;
use falcon_cipher::cipher::*;
use falcon_cipher::mystrium::Mystrium;
use falcon_cipher::rc6::Rc6;
use falcon_cipher::{Falcon256, Falcon256Ctr, Falcon256Ocb, Falcon256Vartime};
use harness::timing::speeds;
use harness::{KIB, Work};
use std::hint::black_box;
use std::time::Duration;

fn print_cell(call: impl FnMut(&mut [u8]) + 'static) {
    let work = &mut Work::on_buffer(16 * KIB, call);
    let megabytes = 1e3 * speeds([work], Duration::from_millis(100))[0];
    print!(" {megabytes:.*} |", usize::from(megabytes < 10.0));
}

fn print_blocks(cipher: impl BlockCipherEncrypt + 'static) {
    print_cell(move |data| cipher.encrypt_blocks(Array::slice_as_chunks_mut(data).0));
}

/// The cells come in the order of the script's heading.
fn main() {
    let key = &[7; 32].into();
    print!("| {} |", std::env::args().nth(1).unwrap_or_default());
    print_blocks(Falcon256::new(key));
    let mut ctr = Falcon256Ctr::new(key, key);
    print_cell(move |data| ctr.apply_keystream(data));
    let (ocb, nonce) = (Falcon256Ocb::new(key), [9; 24].into());
    print_cell(move |data| {
        black_box(ocb.encrypt_inout_detached(&nonce, &[], data.into())).unwrap();
    });
    let mut cbc = cbc::Encryptor::<Falcon256>::new(key, key);
    print_cell(move |data| cbc.encrypt_blocks(Array::slice_as_chunks_mut(data).0));
    print_blocks(Falcon256Vartime::new(key));
    let mystrium = Mystrium::new(key);
    print_cell(move |data| {
        for sector in data.chunks_mut(4 * KIB) {
            mystrium.encrypt(&[1], sector).unwrap();
        }
    });
    print_blocks(Rc6::new_from_slice(key).unwrap());
    println!();
}
