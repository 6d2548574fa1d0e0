//! The crate's own CBC decryption, and the `cbc` crate's.

use super::{aes256, falcon};
use crate::calls::*;
use falcon_cipher::Falcon256CbcDec;
use falcon_cipher::cipher::InnerIvInit;
use harness::{Comparison, KIB, Work, size};

pub fn falcon_cbc_decrypt(bytes: usize) -> Work {
    mode_decrypt(
        Falcon256CbcDec::inner_iv_init(falcon(), &[0; 32].into()),
        bytes,
    )
}

pub fn aes_cbc_decrypt(bytes: usize) -> Work {
    cbc_decrypt(aes256(), bytes)
}

pub fn tables() -> Vec<Comparison> {
    let mut table = Comparison::new("CBC decryption", "`decrypt_blocks` on as many bytes");
    for bytes in [224, 480, 1504, 16 * KIB] {
        let mut add =
            |row, work| table.add(row, size(bytes), work, decrypt_blocks(falcon(), bytes));
        add("`Falcon256CbcDec`", falcon_cbc_decrypt(bytes));
        add("`cbc` decryption", cbc_decrypt(falcon(), bytes));
    }
    vec![table]
}
