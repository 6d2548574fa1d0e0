//! The key schedule: Algorithm 3 of the paper.

use super::constants::ROUND_CONSTANTS;
use super::f::Circuit;
use super::pair::{Pair, State};
use super::round::{MixWords, Round, RoundKey};
use super::rounds::RoundKeys;
use crate::secret::{Secret, wipe_spills, wiping_move};
use cipher::InvalidLength;

/// A key of 0 to 256 bits.
#[derive(Clone, Copy)]
pub struct MasterKey<'a> {
    bytes: &'a [u8],
    bits: usize,
}

impl<'a> MasterKey<'a> {
    /// Wants exactly the bytes that hold `bits`, so that a count of bytes passed as a count of
    /// bits cannot make a short key.
    #[inline]
    pub fn new(bytes: &'a [u8], bits: usize) -> Result<Self, InvalidLength> {
        if bits <= 256 && bytes.len() == bits.div_ceil(8) {
            Ok(Self { bytes, bits })
        } else {
            Err(InvalidLength)
        }
    }

    #[inline]
    pub fn full(bytes: &'a [u8; 32]) -> Self {
        Self { bytes, bits: 256 }
    }

    /// Word `i` of the run of ones that is as long as the key. Bits count from the top of the
    /// first byte, while words are little-endian.
    #[inline(always)]
    fn ones(self, i: usize) -> u64 {
        let count = self.bits.saturating_sub(64 * i).min(64) as u32;
        (!u64::MAX.unbounded_shr(count)).swap_bytes()
    }
}

/// The round keys of `ROUNDS` rounds.
#[derive(Clone)]
pub struct Schedule<const ROUNDS: usize> {
    first: Secret<RoundKey>,
    rest: Secret<[RoundKey; ROUNDS]>,
}

impl<const ROUNDS: usize> Schedule<ROUNDS> {
    /// `expand` must fill the slots in a stack frame of its own.
    #[inline(always)]
    pub fn new(expand: impl FnOnce(Slots<'_>)) -> Self {
        const {
            assert!(
                1 <= ROUNDS && ROUNDS < ROUND_CONSTANTS.len(),
                "FALCON takes 1 to 20 rounds: ROUNDS must be in 1..=20"
            );
        }
        let mut scratch = Self {
            first: Secret::zeroed(),
            rest: Secret::zeroed(),
        };
        expand(Slots {
            first: &mut scratch.first,
            rest: &mut *scratch.rest,
        });
        wipe_spills::<512>();
        wiping_move(&scratch)
    }

    #[inline(always)]
    pub fn keys(&self) -> RoundKeys<'_> {
        RoundKeys {
            first: &self.first,
            rest: &*self.rest,
        }
    }
}

/// Where [`expand`] writes a schedule of any length.
pub struct Slots<'a> {
    first: &'a mut RoundKey,
    rest: &'a mut [RoundKey],
}

#[inline(always)]
pub fn expand<P: Pair>(circuit: impl Circuit<P::Lanes>, key: MasterKey<'_>, slots: Slots<'_>) {
    let isa = circuit.isa();
    let ones = [key.ones(0), key.ones(1), key.ones(2), key.ones(3)];
    let mut padded = Secret([0; 32]);
    let len = key.bytes.len().min(32);
    padded[..len].copy_from_slice(&key.bytes[..len]);
    let padded = P::load(isa, &*padded, 0);
    let [k0, k2] = padded.even.words();
    let [k1, k3] = padded.odd.words();

    // (S0, S1, S2, S3) and (S4, S5, S6, S7).
    let mut older = State {
        even: P::splat(isa, [k0 & ones[0], k2 & ones[2]]),
        odd: P::splat(isa, [k1 & ones[1], k3 & ones[3]]),
    };
    let mut newer = State {
        even: P::splat(isa, [ones[0], ones[2]]),
        odd: P::splat(isa, [ones[1], ones[3]]),
    };

    let (mut slot, mut rest) = (slots.first, slots.rest.iter_mut());
    for &constant in &ROUND_CONSTANTS {
        let sum = State {
            even: older.even.xor(P::splat(isa, [constant, 0])).xor(newer.even),
            odd: older.odd.xor(newer.odd),
        };
        (older, newer) = (newer, MixWords::mix(circuit, sum));
        *slot = [newer.even.words(), newer.odd.words()];
        match rest.next() {
            Some(next) => slot = next,
            None => break,
        }
    }
}
