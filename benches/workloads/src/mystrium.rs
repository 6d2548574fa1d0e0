//! Mystrium and Xymmer, against Adiantum and ChaCha12.

use crate::calls::*;
use crate::one_backend_of_each_width;
use aes::Aes256;
use chacha20::{ChaCha12, XChaCha12};
use falcon_cipher::Backend;
use falcon_cipher::cipher::{KeyInit, KeyIvInit, StreamCipher, StreamCipherSeek};
use falcon_cipher::mystrium::{Mystrium, MystriumWithCache, Xymmer};
use harness::{Comparison, KIB, MIB, Work, size};
use std::hint::black_box;

const TWEAK: [u8; 16] = *b"sector 123456789";

pub fn mystrium(backend: Backend, encrypt: bool, bytes: usize) -> Work {
    let cipher = Mystrium::new_from_slice(&KEY)
        .unwrap()
        .with_backend(backend);
    Work::on_buffer(bytes, move |data| match encrypt {
        true => cipher.encrypt(black_box(&TWEAK), data).unwrap(),
        false => cipher.decrypt(black_box(&TWEAK), data).unwrap(),
    })
}

pub fn sector(bytes: usize) -> Work {
    mystrium(Backend::default(), true, bytes)
}

/// Encrypts a sector with a cache that holds all its masks.
pub fn cached_sector(bytes: usize) -> Work {
    let cipher = MystriumWithCache::new(&KEY, vec![0; bytes + 64]).unwrap();
    Work::on_buffer(bytes, move |data| {
        cipher.encrypt(black_box(&TWEAK), data).unwrap()
    })
}

fn adiantum(encrypt: bool, bytes: usize) -> Work {
    let cipher = adiantum::Cipher::<XChaCha12, Aes256>::new(&KEY.into());
    Work::on_buffer(bytes, move |data| match encrypt {
        true => cipher.encrypt(data, black_box(&TWEAK)),
        false => cipher.decrypt(data, black_box(&TWEAK)),
    })
}

fn xts(encrypt: bool, bytes: usize) -> Work {
    let xts = xts_mode::Xts128::new(Aes256::new(&KEY.into()), Aes256::new(&[7; 32].into()));
    Work::on_buffer(bytes, move |data| match encrypt {
        true => xts.encrypt_sector(data, black_box(TWEAK).into()),
        false => xts.decrypt_sector(data, black_box(TWEAK).into()),
    })
}

fn chacha12(bytes: usize) -> Work {
    message(
        || ChaCha12::new(&KEY.into(), black_box(&[9; 12].into())),
        bytes,
    )
}

fn xymmer(backend: Backend, bytes: usize) -> Work {
    let xymmer = Xymmer::new_from_slice(&KEY).unwrap().with_backend(backend);
    message(move || xymmer.start(black_box(&TWEAK)).keystream(), bytes)
}

pub fn xymmer_message(bytes: usize) -> Work {
    xymmer(Backend::default(), bytes)
}

fn xymmer_seek(bytes: usize) -> Work {
    let xymmer = Xymmer::new_from_slice(&KEY).unwrap();
    Work::new(bytes, move || {
        let mut stream = xymmer.start(black_box(&TWEAK)).keystream();
        stream.seek(bytes);
        stream.apply_keystream(black_box(&mut [0]));
    })
}

fn sectors() -> Comparison {
    let mut table = Comparison::new(
        "Mystrium on sectors",
        "the `adiantum` crate on the same work",
    );
    for bytes in [512, 4 * KIB] {
        for (verb, encrypt) in [("Encrypt", true), ("Decrypt", false)] {
            let column = format!("{verb} {}", size(bytes));
            for backend in one_backend_of_each_width() {
                let work = mystrium(backend, encrypt, bytes);
                table.add(
                    format!("`{backend:?}`"),
                    &column,
                    work,
                    adiantum(encrypt, bytes),
                );
            }
            table.add(
                "AES-256-XTS",
                &column,
                xts(encrypt, bytes),
                adiantum(encrypt, bytes),
            );
        }
    }
    table
}

fn with_a_cache() -> Comparison {
    let mut table = Comparison::new("Mystrium with a cache", "`Mystrium` on 4 KiB sectors");
    for bytes in [4 * KIB, 16 * KIB, 64 * KIB] {
        let mut add = |row, work| table.add(row, size(bytes), work, sector(4 * KIB));
        add("`MystriumWithCache`", cached_sector(bytes));
        add("`Mystrium`", sector(bytes));
    }
    table
}

fn streams() -> Comparison {
    let mut table = Comparison::new(
        "Xymmer, and long Mystrium messages",
        "ChaCha12 on as many bytes",
    );
    for bytes in [100, 1400, 16 * KIB, MIB] {
        for backend in one_backend_of_each_width() {
            let row = format!("Xymmer on `{backend:?}`");
            table.add(row, size(bytes), xymmer(backend, bytes), chacha12(bytes));
        }
    }
    table.add(
        "Xymmer, seeking past it",
        size(MIB),
        xymmer_seek(MIB),
        chacha12(MIB),
    );
    for bytes in [16 * KIB, MIB] {
        table.add("Mystrium", size(bytes), sector(bytes), chacha12(bytes));
    }
    table
}

pub fn tables() -> Vec<Comparison> {
    vec![sectors(), with_a_cache(), streams()]
}
