//! The control for AddressSanitizer: gives the crate a buffer that is a byte shorter than it claims.
//! On AVX-512, that byte is reached only by masked instructions.

use falcon_cipher::Falcon256Ctr;
use falcon_cipher::cipher::{KeyIvInit, StreamCipher};

fn main() {
    let mut buffer = vec![0u8; 99];
    // SAFETY: none. This is the planted fault.
    let too_long = unsafe { std::slice::from_raw_parts_mut(buffer.as_mut_ptr(), 100) };
    Falcon256Ctr::new(&[7; 32].into(), &[9; 32].into()).apply_keystream(too_long);
}
