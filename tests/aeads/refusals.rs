//! Whatever was not sealed is refused, and a refusal releases no plaintext. OCB and SIV both
//! run these tests.

use crate::common::{flipped, pattern, seeded};
use crate::{Buffers, KEY, NONCE, TAG_BYTES, on_every_backend};
use falcon_cipher::aead::{self, AeadInOut, Buffer};
use proptest::prelude::*;

/// Few, for speed, but enough to spread a changed bit over a whole tag.
const ROUNDS: usize = 4;

/// A message as it reaches its recipient.
#[derive(Clone)]
struct Packet {
    nonce: Vec<u8>,
    header: Vec<u8>,
    sealed: Vec<u8>,
}

impl Packet {
    fn genuine(header_len: usize, len: usize) -> Self {
        let (nonce, header) = (NONCE.to_vec(), pattern(header_len));
        let aead = on_every_backend::<ROUNDS>(&KEY).remove(0);
        let sealed = Buffers::InPlace.seal(&aead, &nonce, &header, &pattern(len));
        assert!(
            Buffers::InPlace
                .open(&aead, &nonce, &header, &sealed)
                .is_ok()
        );
        Self {
            nonce,
            header,
            sealed,
        }
    }

    fn changed(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut changed = self.clone();
        change(&mut changed);
        changed
    }
}

fn check_refused(key: &[u8], packets: impl IntoIterator<Item = Packet>) {
    let aeads = on_every_backend::<ROUNDS>(key);
    for Packet {
        nonce,
        header,
        sealed,
    } in packets
    {
        let encrypted = &sealed[..sealed.len() - TAG_BYTES];
        for aead in &aeads {
            for buffers in Buffers::BOTH {
                let left = buffers.open(aead, &nonce, &header, &sealed).unwrap_err();
                assert_eq!(left, encrypted);
            }
        }
    }
}

#[test]
fn any_changed_bit_of_the_nonce() {
    let packet = Packet::genuine(0, 5);
    let flip = |bit| packet.changed(|p| p.nonce = flipped(&p.nonce, bit));
    check_refused(&KEY, (0..8 * NONCE.len()).map(flip));
}

#[test]
fn any_changed_bit_of_the_header() {
    let packet = Packet::genuine(37, 5);
    let flip = |bit| packet.changed(|p| p.header = flipped(&p.header, bit));
    check_refused(&KEY, (0..8 * packet.header.len()).map(flip));
}

#[test]
fn any_changed_bit_of_the_ciphertext_or_the_tag() {
    for packet in [Packet::genuine(0, 0), Packet::genuine(0, 37)] {
        let flip = |bit| packet.changed(|p| p.sealed = flipped(&p.sealed, bit));
        check_refused(&KEY, (0..8 * packet.sealed.len()).map(flip));
    }
}

/// Such a message decrypts rightly, so all of its plaintext has to be taken back.
#[test]
fn a_wrong_tag_at_every_batch_length() {
    let forged = |blocks: usize| {
        let len = 32 * blocks + blocks % 3;
        Packet::genuine(0, len).changed(|p| p.sealed[len] ^= 1)
    };
    check_refused(&KEY, (0..=66).map(forged));
}

#[test]
fn a_wrong_key() {
    check_refused(&flipped(&KEY, 255), [Packet::genuine(13, 100)]);
}

#[test]
fn truncation() {
    let packet = Packet::genuine(40, 70);
    let cut_end = |len| packet.changed(|p| p.sealed.truncate(len));
    let cut_before_tag = |len| packet.changed(|p| drop(p.sealed.drain(len..70)));
    let cut_header = |len| packet.changed(|p| p.header.truncate(len));
    check_refused(&KEY, (TAG_BYTES..70 + TAG_BYTES).map(cut_end));
    check_refused(&KEY, (0..70).map(cut_before_tag));
    check_refused(&KEY, (0..40).map(cut_header));
}

/// Among the extensions is the very padding that the mode gives to a part of a block.
#[test]
fn extension() {
    for len in [0, 31, 32, 40] {
        let packet = Packet::genuine(len, len);
        let padding = [&[0x80][..], &vec![0; 31 - len % 32]].concat();
        for extra in [vec![0], vec![0; 32], padding] {
            let after_tag = packet.changed(|p| p.sealed.extend(&extra));
            let before_tag = packet.changed(|p| drop(p.sealed.splice(len..len, extra.clone())));
            let in_header = packet.changed(|p| p.header.extend(&extra));
            check_refused(&KEY, [after_tag, before_tag, in_header]);
        }
    }
}

/// The sums are XORs, so only the offsets tell the blocks' places apart.
#[test]
fn swapped_blocks() {
    let packet = Packet::genuine(32 * 66, 32 * 66);
    for (i, j) in [(0, 1), (1, 3), (0, 32), (0, 48), (1, 65)] {
        let swap = |bytes: &mut [u8]| bytes.as_chunks_mut::<32>().0.swap(i, j);
        let in_message = packet.changed(|p| swap(&mut p.sealed));
        let in_header = packet.changed(|p| swap(&mut p.header));
        check_refused(&KEY, [in_message, in_header]);
    }
}

#[test]
fn input_shorter_than_a_tag() {
    let (aead, tag) = (
        on_every_backend::<ROUNDS>(&KEY).remove(0),
        Packet::genuine(0, 0).sealed,
    );
    for len in 0..TAG_BYTES {
        let mut buffer = tag[..len].to_vec();
        assert!(
            aead.decrypt_in_place(&NONCE.into(), b"", &mut buffer)
                .is_err()
        );
        assert_eq!(buffer, tag[..len]);
    }
}

#[test]
fn a_buffer_with_no_room_for_the_tag_is_left_as_it_came() {
    struct Full(Vec<u8>);

    impl AsRef<[u8]> for Full {
        fn as_ref(&self) -> &[u8] {
            &self.0
        }
    }

    impl AsMut<[u8]> for Full {
        fn as_mut(&mut self) -> &mut [u8] {
            &mut self.0
        }
    }

    impl Buffer for Full {
        fn extend_from_slice(&mut self, _: &[u8]) -> aead::Result<()> {
            Err(aead::Error)
        }

        fn truncate(&mut self, len: usize) {
            self.0.truncate(len);
        }
    }

    let mut buffer = Full(pattern(45));
    let aead = on_every_backend::<ROUNDS>(&KEY).remove(0);
    let sealed = aead.encrypt_in_place(&NONCE.into(), b"header", &mut buffer);
    assert_eq!((sealed, buffer.0), (Err(aead::Error), pattern(45)));
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_changed_bit_of_a_long_packet(header_len in 1..5000usize, len in 0..5000usize, bit: usize) {
        let packet = Packet::genuine(header_len, len);
        let in_message = packet.changed(|p| p.sealed = flipped(&p.sealed, bit));
        let in_header = packet.changed(|p| p.header = flipped(&p.header, bit));
        check_refused(&KEY, [in_message, in_header]);
    }
}
