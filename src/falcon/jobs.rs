//! What a batch can be asked to do: encrypt, decrypt, or apply the keystream of CTR.

use super::BLOCK_BYTES;
use super::f::Circuit;
use super::pair::{Pair, State};
use super::round::{MixWords, Round};
use super::rounds::{RoundKeys, rounds};
use crate::simd::unroll;
use cipher::InOutBuf;
use core::marker::PhantomData;

/// Work that can be done in batches of any shape.
pub trait Job: Clone {
    /// Does as much of `data` as `GROUPS` groups hold, and returns the rest.
    fn batch<'i, 'o, P: Pair, const GROUPS: usize>(
        &mut self,
        circuit: impl Circuit<P::Lanes>,
        data: InOutBuf<'i, 'o, u8>,
    ) -> InOutBuf<'i, 'o, u8>;
}

/// The block cipher itself, in the direction `R`.
#[derive(Clone)]
pub struct Blocks<'a, R>(&'a RoundKeys<'a>, PhantomData<R>);

impl<'a, R> Blocks<'a, R> {
    #[inline(always)]
    pub fn new(keys: &'a RoundKeys<'a>) -> Self {
        Self(keys, PhantomData)
    }
}

impl<R: Round> Job for Blocks<'_, R> {
    #[inline(always)]
    fn batch<'i, 'o, P: Pair, const GROUPS: usize>(
        &mut self,
        circuit: impl Circuit<P::Lanes>,
        data: InOutBuf<'i, 'o, u8>,
    ) -> InOutBuf<'i, 'o, u8> {
        let isa = circuit.isa();
        let len = data.len().min(GROUPS * P::GROUP_BYTES);
        let (mut data, rest) = data.split_at(len);

        let mut states = [P::load(isa, &[], 0); GROUPS];
        unroll!(for g in 0..GROUPS => states[g] = P::load(isa, data.get_in(), g * P::GROUP_BYTES));
        rounds::<R, P, GROUPS, false>(circuit, *self.0, &mut states);
        unroll!(for g in 0..GROUPS => P::store(states[g], data.get_out(), g * P::GROUP_BYTES));
        rest
    }
}

/// CTR, for as long as only W3 changes.
#[derive(Clone)]
pub struct Counting<'a> {
    pub keys: &'a RoundKeys<'a>,
    /// (W0, W1, W2).
    pub fixed: [u64; 3],
    /// W3, read big-endian.
    pub counter: u64,
}

/// The largest group, with the number of each block in its W3. Loading it like any other blocks
/// puts the numbers in the right lanes.
const NUMBERED_BLOCKS: [u8; 8 * BLOCK_BYTES] = {
    let mut bytes = [0; 8 * BLOCK_BYTES];
    let mut block = 0;
    while block < 8 {
        bytes[block * BLOCK_BYTES + 24] = block as u8;
        block += 1;
    }
    bytes
};

impl Job for Counting<'_> {
    #[inline(always)]
    fn batch<'i, 'o, P: Pair, const GROUPS: usize>(
        &mut self,
        circuit: impl Circuit<P::Lanes>,
        data: InOutBuf<'i, 'o, u8>,
    ) -> InOutBuf<'i, 'o, u8> {
        const { assert!(P::GROUP_BYTES <= NUMBERED_BLOCKS.len()) };
        let isa = circuit.isa();
        let len = data.len().min(GROUPS * P::GROUP_BYTES);
        let (mut data, rest) = data.split_at(len);

        let [w0, w1, w2] = self.fixed;
        let group_blocks = P::GROUP_BYTES / BLOCK_BYTES;
        let even = P::splat(isa, [w0, w2]);
        let big_endian = P::splat(isa, [w1.swap_bytes(), self.counter])
            .add(P::load(isa, &NUMBERED_BLOCKS, 0).odd);
        let mut states = [P::load(isa, &[], 0); GROUPS];
        unroll!(for g in 0..GROUPS => {
            let offset = P::splat(isa, [0, (g * group_blocks) as u64]);
            states[g] = State { even, odd: big_endian.add(offset).swap_bytes() };
        });
        self.counter = self.counter.wrapping_add((GROUPS * group_blocks) as u64);

        let mut keys = *self.keys;
        if const { GROUPS > 1 }
            && let [second, rest @ ..] = keys.rest
        {
            // Round 1 has the same W0 and W2 in every block, so one F serves all groups. Its result
            // has the same W0 in every block too, which the peeled round 2 makes use of.
            unroll!(for g in 0..GROUPS => {
                states[g] = MixWords::apply_key(isa, states[g], keys.first);
            });
            let z = states[0].even.f(circuit);
            unroll!(for g in 0..GROUPS => states[g] = MixWords::after_f(states[g], z));
            keys = RoundKeys {
                first: second,
                rest,
            };
        }
        rounds::<MixWords, P, GROUPS, true>(circuit, keys, &mut states);
        unroll!(for g in 0..GROUPS => P::xor_into(isa, states[g], &mut data, g * P::GROUP_BYTES));
        rest
    }
}
