//! `seal` and `open`, against a call for each message.

use crate::common::{flipped, seeded};
use crate::{ROUNDS, bytes_of, cipher, on_every_backend, shapes};
use falcon_cipher::aead::{self, AeadInOut, Nonce, Tag};
use falcon_cipher::{FalconOcb, many};
use proptest::collection::vec;
use proptest::prelude::*;

pub type Ocb = FalconOcb<ROUNDS>;

#[derive(Clone, Debug, PartialEq)]
pub struct Packet {
    nonce: Nonce<Ocb>,
    header: Box<[u8]>,
    pub body: Box<[u8]>,
    tag: Tag<Ocb>,
}

impl Packet {
    pub fn new(place: usize, header_len: usize, len: usize) -> Self {
        Self {
            nonce: bytes_of(1000 + place, 24)[..].try_into().unwrap(),
            header: bytes_of(2000 + place, header_len).into(),
            body: bytes_of(place, len).into(),
            tag: [0xee; 16].into(),
        }
    }

    pub fn for_seal(&mut self) -> (Nonce<Ocb>, &[u8], &mut [u8], &mut Tag<Ocb>) {
        (self.nonce, &self.header, &mut self.body, &mut self.tag)
    }

    pub fn for_open(&mut self) -> (Nonce<Ocb>, &[u8], &mut [u8], &Tag<Ocb>) {
        (self.nonce, &self.header, &mut self.body, &self.tag)
    }

    pub fn sealed(mut self) -> Self {
        let (nonce, header, body, tag) = self.for_seal();
        let aead = Ocb::from(cipher());
        *tag = aead
            .encrypt_inout_detached(&nonce, header, body.into())
            .unwrap();
        self
    }

    /// Changes a bit of one of the four parts.
    pub fn forge(&mut self, choice: usize) {
        let parts = [
            &mut self.nonce[..],
            &mut self.header,
            &mut self.body,
            &mut self.tag,
        ];
        let mut parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        let count = parts.len();
        let part = &mut parts[choice % count];
        part.copy_from_slice(&flipped(part, choice));
    }
}

/// Seals a burst of these (header, body) lengths, forges some of it, and opens it.
fn check(lengths: impl Iterator<Item = (usize, usize)>, is_forged: impl Fn(usize) -> bool) {
    let packet = |(place, (header_len, len))| Packet::new(place, header_len, len);
    let plain: Vec<_> = lengths.enumerate().map(packet).collect();
    let sealed: Vec<_> = plain.iter().cloned().map(Packet::sealed).collect();
    let mut sent = sealed.clone();
    for place in (0..sent.len()).filter(|&place| is_forged(place)) {
        sent[place].forge(place * 37);
    }

    for aead in on_every_backend().map(Ocb::from) {
        let mut burst = plain.clone();
        many::seal(&aead, burst.iter_mut().map(Packet::for_seal));
        assert!(burst == sealed);

        burst = sent.clone();
        let opened: Vec<_> = many::open(&aead, burst.iter_mut().map(Packet::for_open)).collect();
        assert_eq!(opened.len(), plain.len());
        for (place, opened) in opened.iter().enumerate() {
            let expected = if is_forged(place) {
                Err(&aead::Error)
            } else {
                Ok(&plain[place].body[..])
            };
            assert!(opened.as_deref() == expected, "message {place}");
        }
        assert!((0..sent.len()).all(|place| !is_forged(place) || burst[place] == sent[place]));
    }
}

#[test]
fn chosen_shapes_of_bodies() {
    for shape in shapes::chosen() {
        check(shape.into_iter().map(|len| (13, len)), |place| {
            place % 7 == 2
        });
    }
}

#[test]
fn chosen_shapes_of_headers() {
    for shape in shapes::chosen() {
        check(shape.into_iter().map(|len| (len, len % 2)), |_| false);
    }
}

#[test]
fn every_pattern_of_forgeries_among_four() {
    for count in 1..=4 {
        for forged in 0..1 << count {
            let lengths = [(13, 40), (0, 0), (70, 500), (0, 64)].into_iter();
            check(lengths.take(count), |place| forged >> place & 1 == 1);
        }
    }
}

#[test]
fn nothing_but_forgeries() {
    check((0..70).map(|len| (13, len)), |_| true);
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn any_shape(
        headers in shapes::any(),
        bodies in shapes::any(),
        forged in vec(proptest::bool::weighted(0.2), 130),
    ) {
        check(headers.into_iter().cycle().zip(bodies), |place| forged[place]);
    }
}
