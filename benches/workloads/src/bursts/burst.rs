//! The messages of a burst: their lengths, their IVs or nonces, and where they lie.

use falcon_cipher::cipher::{Array, array::ArraySize};
use fastrand::Rng;
use harness::{KIB, Work};
use std::iter::repeat_with;

/// Messages that lie end to end in one buffer.
#[derive(Clone)]
pub struct Burst {
    lengths: Vec<usize>,
}

impl Burst {
    /// The number of messages, unless a table says otherwise.
    const USUAL_COUNT: usize = 64;

    pub fn new(count: usize, bytes: usize) -> Self {
        let lengths = vec![bytes; count];
        Self { lengths }
    }

    pub fn of(bytes: usize) -> Self {
        Self::new(Self::USUAL_COUNT, bytes)
    }

    /// Each message has from 1 to 47 whole blocks, which is up to about an Ethernet frame.
    pub fn mixed() -> Self {
        let mut rng = Rng::with_seed(1);
        let lengths = repeat_with(|| 32 * rng.usize(1..=47));
        let lengths = lengths.take(Self::USUAL_COUNT).collect();
        Self { lengths }
    }

    /// Messages of one block, with 16 KiB in their midst.
    pub fn lopsided() -> Self {
        let mut burst = Self::of(32);
        burst.lengths[Self::USUAL_COUNT / 2] = 16 * KIB;
        burst
    }

    /// Every other message is empty, and the rest have two blocks.
    pub fn half_empty() -> Self {
        let lengths = [0, 64].repeat(Self::USUAL_COUNT / 2);
        Self { lengths }
    }

    pub fn bytes(&self) -> usize {
        self.lengths.iter().sum()
    }

    /// An IV or a nonce for each message. Counted nonces would let OCB share work between them.
    pub fn random_ivs<N: ArraySize>(&self) -> Vec<Array<u8, N>> {
        let mut rng = Rng::with_seed(0);
        let iv = |_| Array::from_fn(|_| rng.u8(..));
        self.lengths.iter().map(iv).collect()
    }

    pub fn messages<'a>(&self, mut data: &'a mut [u8]) -> impl Iterator<Item = &'a mut [u8]> {
        let lengths = self.lengths.iter();
        lengths.map(move |&len| data.split_off_mut(..len).unwrap())
    }

    /// Work on the buffer that holds the messages.
    pub fn work(&self, call: impl FnMut(&mut [u8]) + 'static) -> Work {
        let longest = self.lengths.iter().copied().max().unwrap_or(0);
        Work::on_buffer(self.bytes(), call).in_calls_of(longest)
    }
}
