//! CTR on messages, packets and short updates.

use super::{aes256, falcon};
use crate::Ratios;
use crate::calls::*;
use falcon_cipher::cipher::{InnerIvInit, StreamCipher};
use falcon_cipher::{Falcon256, Falcon256Ctr};
use harness::{Comparison, KIB, Work, size};
use std::hint::black_box;

pub(super) fn falcon_ctr(cipher: Falcon256) -> Falcon256Ctr {
    Falcon256Ctr::inner_iv_init(cipher, &black_box([0; 32].into()))
}

pub fn falcon_message(bytes: usize) -> Work {
    let cipher = falcon();
    message(move || falcon_ctr(cipher.clone()), bytes)
}

pub fn falcon_update(bytes: usize) -> Work {
    stream(falcon_ctr(falcon()), bytes)
}

/// The `ctr` crate can borrow its cipher, which saves it the copy.
pub fn ctr_crate_message(bytes: usize) -> Work {
    let cipher = falcon();
    Work::on_buffer(bytes, move |data| ctr128!(&cipher).apply_keystream(data))
}

pub fn aes_message(bytes: usize) -> Work {
    let cipher = aes256();
    Work::on_buffer(bytes, move |data| ctr128!(&cipher).apply_keystream(data))
}

/// One long stream, in updates of 80 to 120 bytes.
pub(super) fn short_updates(mut stream: impl StreamCipher + 'static) -> Work {
    let lengths: Vec<usize> = (0..164).map(|i| 80 + i * 17 % 41).collect();
    Work::on_buffer(lengths.iter().sum(), move |data| {
        apply_in_parts(&mut stream, &lengths, data)
    })
    .in_calls_of(120)
}

pub fn apply_once(bytes: usize) -> Work {
    let cipher = falcon();
    Work::on_buffer(bytes, move |data| {
        Falcon256Ctr::apply_once(&cipher, &black_box([0; 32].into()), data)
    })
}

/// A new stream that takes its message in calls of these lengths.
fn message_in_parts(lengths: &'static [usize]) -> Work {
    let cipher = falcon();
    Work::on_buffer(lengths.iter().sum(), move |data| {
        apply_in_parts(&mut falcon_ctr(cipher.clone()), black_box(lengths), data)
    })
}

fn short_ctr() -> Comparison {
    let mut table = Ratios::new("CTR on short work");
    let rows = ["`Falcon256Ctr`", "`ctr` 0.10", "AES-256, `ctr` 0.10"];
    for bytes in [250, 1400] {
        table.add(
            "`apply_once`",
            format!("{bytes} B message"),
            apply_once(bytes),
        );
        let works = [
            falcon_message(bytes),
            ctr_crate_message(bytes),
            aes_message(bytes),
        ];
        for (row, work) in rows.into_iter().zip(works) {
            table.add(row, format!("{bytes} B message"), work);
        }
    }
    let works = [
        short_updates(falcon_ctr(falcon())),
        short_updates(ctr128!(falcon())),
        short_updates(ctr128!(aes256())),
    ];
    for (row, work) in rows.into_iter().zip(works) {
        table.add(row, "Updates of 80 to 120 B", work);
    }
    table.0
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

pub fn tables() -> Vec<Comparison> {
    vec![short_ctr(), packets(), second_call()]
}
