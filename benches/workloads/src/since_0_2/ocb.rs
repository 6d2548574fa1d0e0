//! OCB, against the raw cipher and against other AEADs.

use crate::calls::*;
use crate::falcon::{falcon, falcon_on};
use aes::Aes256;
use aes_gcm::Aes256Gcm;
use chacha20poly1305::XChaCha20Poly1305;
use falcon_cipher::aead::{AeadInOut, Nonce, Tag};
use falcon_cipher::{Backend, Falcon256Ocb};
use harness::{Comparison, KIB, MIB, Work, size};
use ocb3::Ocb3;
use std::hint::black_box;

/// As long as the header of a TLS 1.2 record.
const HEADER: &[u8; 13] = b"packet header";

pub fn ocb() -> Falcon256Ocb {
    falcon().into()
}

fn seal_in_place<A: AeadInOut>(aead: &A, header: &[u8], message: &mut [u8]) -> Tag<A> {
    let nonce = black_box(Nonce::<A>::default());
    aead.encrypt_inout_detached(&nonce, black_box(header), message.into())
        .unwrap()
}

pub fn seal(aead: impl AeadInOut + 'static, bytes: usize) -> Work {
    Work::on_buffer(bytes, move |data| {
        _ = black_box(seal_in_place(&aead, HEADER, data))
    })
}

/// Opens in place, and every tag is accepted.
///
/// Opening destroys the ciphertext, and a copy to restore it each time would be timed too. So the
/// message is sealed many times over, each run removes one layer, and only the first copies.
pub fn open<A: AeadInOut + 'static>(aead: A, bytes: usize) -> Work {
    const LAYERS: usize = 32;
    let mut sealed = vec![0; bytes];
    let tags: [_; LAYERS] = std::array::from_fn(|_| seal_in_place(&aead, HEADER, &mut sealed));
    let mut layers_left = 0;
    Work::on_buffer(bytes, move |data| {
        if layers_left == 0 {
            data.copy_from_slice(&sealed);
            layers_left = LAYERS;
        }
        layers_left -= 1;
        let (nonce, tag) = (black_box(Nonce::<A>::default()), &tags[layers_left]);
        aead.decrypt_inout_detached(&nonce, black_box(HEADER), data.into(), tag)
            .expect("the tag is that of the outermost layer");
    })
}

/// Seals an empty message with `bytes` of associated data.
pub fn authenticate(aead: impl AeadInOut + 'static, bytes: usize) -> Work {
    Work::on_buffer(bytes, move |data| {
        _ = black_box(seal_in_place(&aead, data, &mut []))
    })
}

fn ring_seal(bytes: usize) -> Work {
    use ring::aead::{AES_256_GCM, Aad, LessSafeKey, Nonce, UnboundKey};
    let key = LessSafeKey::new(UnboundKey::new(&AES_256_GCM, &KEY).unwrap());
    Work::on_buffer(bytes, move |data| {
        let nonce = Nonce::assume_unique_for_key(black_box([0; 12]));
        let tag = key.seal_in_place_separate_tag(nonce, Aad::from(black_box(HEADER)), data);
        _ = black_box(tag.unwrap());
    })
}

/// Makes the work on a number of bytes.
type Operation = fn(Falcon256Ocb, usize) -> Work;

const OPERATIONS: [(&str, Operation); 3] = [
    ("Seal", seal),
    ("Open", open),
    ("Associated data alone", authenticate),
];

fn by_size() -> Comparison {
    let title = "OCB by size, with a 13-byte header";
    let mut table = Comparison::new(title, "`encrypt_blocks` on as many bytes");
    for (row, operation) in OPERATIONS {
        for bytes in [256, 1440, 16 * KIB, MIB] {
            table.add(
                row,
                size(bytes),
                operation(ocb(), bytes),
                encrypt_blocks(falcon(), bytes),
            );
        }
    }
    table
}

fn by_backend() -> Comparison {
    let peer = "`encrypt_blocks` on the same back end";
    let mut table = Comparison::new("OCB by back end, at 16 KiB", peer).with_a_peer_for_each_row();
    for backend in Backend::available() {
        let cipher = || falcon_on(backend, &KEY);
        for (column, operation) in OPERATIONS {
            let work = operation(cipher().into(), 16 * KIB);
            table.add(
                format!("`{backend:?}`"),
                column,
                work,
                encrypt_blocks(cipher(), 16 * KIB),
            );
        }
    }
    table
}

const PACKET_SIZES: [usize; 3] = [250, 1400, 16 * KIB];

fn xchacha_seal(bytes: usize) -> Work {
    seal(keyed::<XChaCha20Poly1305>(&KEY), bytes)
}

fn other_aeads(bytes: usize) -> [(&'static str, Work); 4] {
    [
        (
            "AES-256-GCM, `aes-gcm`",
            seal(keyed::<Aes256Gcm>(&KEY), bytes),
        ),
        ("`XChaCha20Poly1305`", xchacha_seal(bytes)),
        (
            "AES-256-OCB, `ocb3`",
            seal(keyed::<Ocb3<Aes256>>(&KEY), bytes),
        ),
        ("AES-256-GCM, `ring`", ring_seal(bytes)),
    ]
}

fn every_aead() -> Comparison {
    let mut table = Comparison::new(
        "AEADs sealing, with a 13-byte header",
        "`XChaCha20Poly1305`",
    );
    for bytes in PACKET_SIZES {
        let ours = ("`Falcon256Ocb`", seal(ocb(), bytes));
        for (row, work) in [ours].into_iter().chain(other_aeads(bytes)) {
            table.add(row, size(bytes), work, xchacha_seal(bytes));
        }
    }
    table
}

fn against_each_aead() -> Comparison {
    let title = "OCB sealing, against other AEADs";
    let mut table = Comparison::new(title, "the AEAD in the row").with_a_peer_for_each_row();
    for bytes in PACKET_SIZES {
        for (name, peer) in other_aeads(bytes) {
            table.add(
                format!("Against {name}"),
                size(bytes),
                seal(ocb(), bytes),
                peer,
            );
        }
    }
    table
}

pub fn tables() -> Vec<Comparison> {
    vec![by_size(), by_backend(), every_aead(), against_each_aead()]
}
