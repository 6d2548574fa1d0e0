//! CTR on packets, and the crate's own CBC decryption.

use crate::calls::*;
use crate::falcon::{ctr_crate_message, falcon, falcon_ctr};
use falcon_cipher::cipher::InnerIvInit;
use falcon_cipher::{Falcon256CbcDec, Falcon256Ctr};
use harness::{Comparison, KIB, Work, size};
use std::hint::black_box;

pub fn apply_once(bytes: usize) -> Work {
    let cipher = falcon();
    Work::on_buffer(bytes, move |data| {
        Falcon256Ctr::apply_once(&cipher, &black_box([0; 32].into()), data)
    })
}

pub fn falcon_cbc_decrypt(bytes: usize) -> Work {
    mode_decrypt(
        Falcon256CbcDec::inner_iv_init(falcon(), &[0; 32].into()),
        bytes,
    )
}

/// A new stream that takes its message in calls of these lengths.
fn message_in_parts(lengths: &'static [usize]) -> Work {
    let cipher = falcon();
    Work::on_buffer(lengths.iter().sum(), move |data| {
        apply_in_parts(&mut falcon_ctr(cipher.clone()), black_box(lengths), data)
    })
}

fn packets() -> Comparison {
    let mut table = Comparison::new("CTR on packets", "the `ctr` crate borrowing the key");
    for bytes in [16, 32, 64, 128, 250, 512, 1400, 16 * KIB] {
        table.add(
            "`apply_once`",
            size(bytes),
            apply_once(bytes),
            ctr_crate_message(bytes),
        );
    }
    table
}

fn second_call() -> Comparison {
    let mut table = Comparison::new("CTR in two calls", "one call on as many bytes");
    let (two_calls, one_call) = (message_in_parts(&[32, 40]), message_in_parts(&[72]));
    table.add(
        "A new `Falcon256Ctr`",
        "32 B, then 40 B",
        two_calls,
        one_call,
    );
    table
}

fn cbc_decryption() -> Comparison {
    let mut table = Comparison::new("CBC decryption", "`decrypt_blocks` on as many bytes");
    for bytes in [224, 480, 1504, 16 * KIB] {
        let mut add =
            |row, work| table.add(row, size(bytes), work, decrypt_blocks(falcon(), bytes));
        add("`Falcon256CbcDec`", falcon_cbc_decrypt(bytes));
        add("`cbc` decryption", cbc_decrypt(falcon(), bytes));
    }
    table
}

pub fn tables() -> Vec<Comparison> {
    vec![packets(), second_call(), cbc_decryption()]
}
