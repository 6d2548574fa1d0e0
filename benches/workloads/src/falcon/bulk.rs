//! Every interface on long messages.

use super::cbc::{aes_cbc_decrypt, falcon_cbc_decrypt};
use super::ctr::falcon_update;
use super::{aes256, falcon};
use crate::Ratios;
use crate::calls::*;
use harness::{Comparison, KIB, MIB, size};

#[cfg(feature = "cipher04")]
fn ctr09(bytes: usize) -> harness::Work {
    use ctr09::cipher::{KeyIvInit, StreamCipher};
    let mut stream = ctr09::Ctr128BE::<falcon_cipher::Falcon256>::new(&KEY.into(), &KEY.into());
    harness::Work::on_buffer(bytes, move |data| stream.apply_keystream(data))
}

pub fn tables() -> Vec<Comparison> {
    let mut table = Ratios::new("FALCON in bulk");
    for bytes in [16 * KIB, MIB] {
        let mut add = |row, work| table.add(row, size(bytes), work);
        add("`encrypt_blocks`", encrypt_blocks(falcon(), bytes));
        add("`decrypt_blocks`", decrypt_blocks(falcon(), bytes));
        add("`Falcon256Ctr`", falcon_update(bytes));
        add("`ctr` 0.10", stream(ctr128!(falcon()), bytes));
        #[cfg(feature = "cipher04")]
        add("`ctr` 0.9", ctr09(bytes));
        add("`Falcon256CbcDec`", falcon_cbc_decrypt(bytes));
        add("`cbc` decryption", cbc_decrypt(falcon(), bytes));
        add("`cbc` encryption", cbc_encrypt(falcon(), bytes));
        add("AES-256, `encrypt_blocks`", encrypt_blocks(aes256(), bytes));
        add("AES-256, `ctr` 0.10", stream(ctr128!(aes256()), bytes));
        add("AES-256, `cbc` decryption", aes_cbc_decrypt(bytes));
        add("AES-256, `cbc` encryption", cbc_encrypt(aes256(), bytes));
    }
    vec![table.0]
}
