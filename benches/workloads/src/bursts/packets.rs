//! The ways to seal and open a burst, written once for this crate and its peers.

use super::Burst;
use crate::aead::calls::{Direction, HEADER, LAYERS};
use falcon_cipher::aead::{AeadInOut, Nonce, Tag};
use falcon_cipher::{Falcon256Ocb, many};
use harness::Work;
use std::hint::black_box;
use std::iter::zip;

/// An AEAD, and what it needs to seal a burst.
struct Packets<A: AeadInOut> {
    aead: A,
    burst: Burst,
    nonces: Vec<Nonce<A>>,
}

impl<A: AeadInOut + 'static> Packets<A> {
    fn new(aead: A, burst: &Burst) -> Self {
        let (nonces, burst) = (burst.random_ivs(), burst.clone());
        Self {
            aead,
            burst,
            nonces,
        }
    }

    fn blank_tags(&self) -> Vec<Tag<A>> {
        vec![Default::default(); self.nonces.len()]
    }

    /// The tuples that `many` takes.
    fn iter<'a, T>(
        &self,
        data: &'a mut [u8],
        tags: impl IntoIterator<Item = T>,
    ) -> impl Iterator<Item = (Nonce<A>, &'a [u8], &'a mut [u8], T)> {
        let header = black_box(&HEADER[..]);
        let messages = zip(&self.nonces, self.burst.messages(data));
        zip(messages, tags).map(move |((nonce, body), tag)| (nonce.clone(), header, body, tag))
    }

    fn seal_each(&self, data: &mut [u8], tags: &mut [Tag<A>]) {
        for (nonce, header, body, tag) in self.iter(data, tags) {
            *tag = self
                .aead
                .encrypt_inout_detached(&nonce, header, body.into())
                .unwrap();
        }
    }

    /// Gives the number of messages that were refused.
    fn open_each(&self, data: &mut [u8], tags: &[Tag<A>]) -> usize {
        let opened = self.iter(data, tags).map(|(nonce, header, body, tag)| {
            self.aead
                .decrypt_inout_detached(&nonce, header, body.into(), tag)
        });
        opened.filter(Result::is_err).count()
    }

    fn sealing(self, seal: impl Fn(&Self, &mut [u8], &mut [Tag<A>]) + 'static) -> Work {
        let (burst, mut tags) = (self.burst.clone(), self.blank_tags());
        burst.work(move |data| seal(&self, data, black_box(&mut tags)))
    }

    /// Each run removes one of the [`LAYERS`], as for a single message.
    fn opening(self, open: impl Fn(&Self, &mut [u8], &[Tag<A>]) -> usize + 'static) -> Work {
        let mut sealed = vec![0; self.burst.bytes()];
        let mut layers = vec![self.blank_tags(); LAYERS];
        for tags in &mut layers {
            self.seal_each(&mut sealed, tags);
        }
        let mut layers_left = 0;
        self.burst.clone().work(move |data| {
            if layers_left == 0 {
                data.copy_from_slice(&sealed);
                layers_left = LAYERS;
            }
            layers_left -= 1;
            assert_eq!(open(&self, data, &layers[layers_left]), 0);
        })
    }
}

impl Packets<Falcon256Ocb> {
    fn seal_all(&self, data: &mut [u8], tags: &mut [Tag<Falcon256Ocb>]) {
        many::seal(&self.aead, self.iter(data, tags));
    }

    /// Gives the number of messages that were refused.
    fn open_all(&self, data: &mut [u8], tags: &[Tag<Falcon256Ocb>]) -> usize {
        let opened = many::open(&self.aead, self.iter(data, tags));
        opened.filter(Result::is_err).count()
    }
}

pub(super) fn together(direction: Direction, aead: Falcon256Ocb, burst: &Burst) -> Work {
    let packets = Packets::new(aead, burst);
    match direction {
        Direction::Seal => packets.sealing(Packets::seal_all),
        Direction::Open => packets.opening(Packets::open_all),
    }
}

pub(super) fn one_by_one(
    direction: Direction,
    aead: impl AeadInOut + 'static,
    burst: &Burst,
) -> Work {
    let packets = Packets::new(aead, burst);
    match direction {
        Direction::Seal => packets.sealing(Packets::seal_each),
        Direction::Open => packets.opening(Packets::open_each),
    }
}

/// `many::open` on messages whose tags are all wrong.
pub(super) fn forged(aead: Falcon256Ocb, burst: &Burst) -> Work {
    let packets = Packets::new(aead, burst);
    let tags = packets.blank_tags();
    burst.work(move |data| assert_eq!(packets.open_all(data, &tags), tags.len()))
}
