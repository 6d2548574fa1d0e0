//! The ways to call an AEAD on one message, written once for this crate and its peers.

use crate::calls::one_block;
use crate::falcon::falcon;
use falcon_cipher::aead::{AeadInOut, Nonce, Tag};
use harness::{Comparison, Work, size};
use std::hint::black_box;

/// As long as the header of a TLS 1.2 record.
pub const HEADER: &[u8; 13] = b"packet header";

/// How many times a message is sealed, so that it can be opened as often with no copy.
pub const LAYERS: usize = 32;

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

#[derive(Clone, Copy)]
pub enum Direction {
    Seal,
    Open,
}

impl Direction {
    pub fn work(self, aead: impl AeadInOut + 'static, bytes: usize) -> Work {
        match self {
            Self::Seal => seal(aead, bytes),
            Self::Open => open(aead, bytes),
        }
    }
}

/// A short message is bound by its chain of encryptions, so one block is its natural unit.
pub fn in_block_times<A: AeadInOut + 'static>(title: &'static str, new: fn() -> A) -> Comparison {
    let mut table = Comparison::new(title, "one `encrypt_block`").in_times();
    for bytes in [16, 64, 100] {
        table.add("Seal", size(bytes), seal(new(), bytes), one_block(falcon()));
        table.add("Open", size(bytes), open(new(), bytes), one_block(falcon()));
    }
    table
}
