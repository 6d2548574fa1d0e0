//! Runs every case for AddressSanitizer, with the key and each buffer in an allocation of its own.
//! With an argument, it runs the control.

use falcon_cipher::Falcon256Ctr;
use falcon_cipher::cipher::{KeyIvInit, StreamCipher};
use subjects::Watcher;

/// Gives the crate a buffer that is a byte shorter than it claims. On AVX-512, that byte is reached
/// only by masked instructions.
fn overrun() {
    let mut buffer = vec![0u8; 99];
    // SAFETY: none. This is the planted fault.
    let too_long = unsafe { std::slice::from_raw_parts_mut(buffer.as_mut_ptr(), 100) };
    Falcon256Ctr::new(&[7; 32].into(), &[9; 32].into()).apply_keystream(too_long);
}

fn main() {
    if std::env::args().len() > 1 {
        return overrun();
    }
    for case in drivers::cases() {
        let [key, mut data, source] =
            [drivers::KEY_BYTES, case.len, case.len].map(|len| vec![7; len]);
        case.run_on(&key, &mut data, &source, Watcher::NONE);
    }
    println!("every subject stays in bounds on {:?}", drivers::backends());
}
