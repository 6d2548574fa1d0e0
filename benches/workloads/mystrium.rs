//! Mystrium and Xymmer, against Adiantum and ChaCha12.

use super::*;
use aes::Aes256;
use chacha20::{ChaCha12, XChaCha12};
use falcon_cipher::Backend;
use falcon_cipher::cipher::{KeyInit, KeyIvInit, StreamCipherSeek};
use falcon_cipher::mystrium::{Mystrium, Xymmer};

const TWEAK: [u8; 16] = *b"sector 123456789";

fn mystrium(backend: Backend, encrypt: bool, bytes: usize) -> Work {
    let cipher = Mystrium::new_from_slice(&KEY)
        .unwrap()
        .with_backend(backend);
    on_buffer(bytes, move |data| match encrypt {
        true => cipher.encrypt(black_box(&TWEAK), data).unwrap(),
        false => cipher.decrypt(black_box(&TWEAK), data).unwrap(),
    })
}

pub fn sector(bytes: usize) -> Work {
    mystrium(Backend::default(), true, bytes)
}

fn adiantum(encrypt: bool, bytes: usize) -> Work {
    let cipher = adiantum::Cipher::<XChaCha12, Aes256>::new(&KEY.into());
    on_buffer(bytes, move |data| match encrypt {
        true => cipher.encrypt(data, black_box(&TWEAK)),
        false => cipher.decrypt(data, black_box(&TWEAK)),
    })
}

fn xts(bytes: usize) -> Work {
    let xts = xts_mode::Xts128::new(Aes256::new(&KEY.into()), Aes256::new(&[7; 32].into()));
    on_buffer(bytes, move |data| {
        xts.encrypt_sector(data, black_box(TWEAK).into())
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
    let run = Box::new(move || {
        let mut stream = xymmer.start(black_box(&TWEAK)).keystream();
        stream.seek(bytes);
        stream.apply_keystream(black_box(&mut [0]));
    });
    Work { bytes, run }
}

pub fn tables() -> Vec<Table> {
    let mut sectors = Table::new(
        "Mystrium on sectors",
        "the `adiantum` crate on the same work",
    );
    for bytes in [512, 4 * KIB] {
        for (name, encrypt) in [("Encrypt", true), ("Decrypt", false)] {
            let work = mystrium(Backend::default(), encrypt, bytes);
            sectors.add(
                format!("{name} {}", size(bytes)),
                work,
                adiantum(encrypt, bytes),
            );
        }
        let name = format!("AES-256-XTS (`xts-mode`), {}", size(bytes));
        sectors.add(name, xts(bytes), adiantum(true, bytes));
    }

    let mut streams = Table::new(
        "Xymmer, and long Mystrium messages",
        "ChaCha12 on as many bytes",
    );
    streams.add("Mystrium, 1 MiB", sector(MIB), chacha12(MIB));
    for bytes in [100, 1400, 16 * KIB, MIB] {
        streams.add(
            format!("Xymmer, {}", size(bytes)),
            xymmer_message(bytes),
            chacha12(bytes),
        );
    }
    streams.add(
        "Xymmer, seeking past 1 MiB",
        xymmer_seek(MIB),
        chacha12(MIB),
    );

    for backend in one_backend_of_each_width().skip(1) {
        let work = mystrium(backend, true, 4 * KIB);
        sectors.add(
            format!("`{backend:?}`, encrypt 4 KiB"),
            work,
            adiantum(true, 4 * KIB),
        );
        let work = xymmer(backend, 16 * KIB);
        streams.add(
            format!("`{backend:?}`, Xymmer, 16 KiB"),
            work,
            chacha12(16 * KIB),
        );
    }
    vec![sectors, streams]
}
