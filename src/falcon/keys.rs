//! The key, the round keys, and the schedule between them: Algorithm 3 of the paper.

use super::f::Circuit;
use super::layout::{Group, IsaOf, Pair};
use super::round::{Round, RoundKey};
use crate::direction::Encrypt;
use crate::simd::{Cpu, Isa};
use crate::traits::cast::ArrayOfSum;
use crate::wipe::Secret;
use cipher::{InvalidLength, KeyInit};
use core::ops::RangeInclusive;

/// The keys that are taken without a count of bits. The designer asks for at least 112 bits.
pub const KEY_BYTES: RangeInclusive<usize> = 14..=32;

pub const MOST_ROUNDS: usize = 20;

/// Rc: the fraction of π, in hexadecimal.
const ROUND_CONSTANTS: [u64; 1 + MOST_ROUNDS] = [
    0x243f_6a88_85a3_08d3,
    0x1319_8a2e_0370_7344,
    0xa409_3822_299f_31d0,
    0x082e_fa98_ec4e_6c89,
    0x4528_21e6_38d0_1377,
    0xbe54_66cf_34e9_0c6c,
    0xc0ac_29b7_c97c_50dd,
    0x3f84_d5b5_b547_0917,
    0x9216_d5d9_8979_fb1b,
    0xd131_0ba6_98df_b5ac,
    0x2ffd_72db_d01a_dfb7,
    0xb8e1_afed_6a26_7e96,
    0xba7c_9045_f12c_7f99,
    0x24a1_9947_b391_6cf7,
    0x0801_f2e2_858e_fc16,
    0x6369_20d8_7157_4e69,
    0xa458_fea3_f493_3d7e,
    0x0d95_748f_728e_b658,
    0x718b_cd58_8215_4aee,
    0x7b54_a41d_c25a_59b5,
    0x9c30_d539_2af2_6013,
];

/// Ciphers whose keys can have any number of bits.
///
/// ```
/// use falcon_cipher::{Falcon256, KeyInitBits, wipe_after};
///
/// let cipher = wipe_after(|| Falcon256::<20>::new_with_bit_len(&[7; 16], 127).map(Box::new))?;
/// assert!(Falcon256::<20>::new_with_bit_len(&[7; 32], 32).is_err());
/// # Ok::<(), falcon_cipher::cipher::InvalidLength>(())
/// ```
pub trait KeyInitBits: KeyInit {
    /// Takes the first `bits` bits of `key`, counting from the top of its first byte.
    ///
    /// This is the only way to a key under 112 bits, which is too short to be safe.
    ///
    /// # Errors
    ///
    /// If `bits` is over 256, or `key` does not have exactly `bits.div_ceil(8)` bytes.
    fn new_with_bit_len(key: &[u8], bits: usize) -> Result<Self, InvalidLength>;
}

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

    /// All the bits of up to 32 bytes.
    #[inline]
    pub fn whole(bytes: &'a [u8]) -> Self {
        debug_assert!(bytes.len() <= 32);
        let bits = 8 * bytes.len();
        Self { bytes, bits }
    }

    /// Word `i` of the run of ones that is as long as the key. Bits count from the top of the
    /// first byte, while words are little-endian.
    #[inline(always)]
    fn ones(self, i: usize) -> u64 {
        let count = self.bits.saturating_sub(64 * i).min(64) as u32;
        (!u64::MAX.unbounded_shr(count)).swap_bytes()
    }

    /// The schedule's first state: the key followed by zeros, and the run of ones.
    #[inline(always)]
    fn first_state(self) -> [[u64; 4]; 2] {
        let ones = [self.ones(0), self.ones(1), self.ones(2), self.ones(3)];
        let mut padded = [0u64; 4];
        let len = self.bytes.len().min(32);
        bytemuck::bytes_of_mut(&mut padded)[..len].copy_from_slice(&self.bytes[..len]);
        [
            core::array::from_fn(|i| u64::from_le(padded[i]) & ones[i]),
            ones,
        ]
    }
}

/// The key before the first round, and one after each round.
pub struct RoundKeys<const ROUNDS: usize>(Secret<ArrayOfSum<RoundKey, 1, ROUNDS>>);

impl<const ROUNDS: usize> Clone for RoundKeys<ROUNDS> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<const ROUNDS: usize> RoundKeys<ROUNDS> {
    #[inline(always)]
    pub fn new(fill: impl FnOnce(&mut [RoundKey])) -> Self {
        const {
            assert!(
                1 <= ROUNDS && ROUNDS <= MOST_ROUNDS,
                "FALCON takes 1 to 20 rounds: ROUNDS must be in 1..=20"
            );
        }
        let mut keys = Self(Secret::zeroed());
        fill(keys.0.as_mut_slice());
        keys
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[RoundKey] {
        self.0.as_slice()
    }
}

/// Fills `round_keys` with the first round keys of `key`.
#[inline(always)]
pub fn schedule<C: Circuit<I, P::Lanes>, P: Pair, I: Isa>(
    cpu: Cpu<'_, I>,
    isa: IsaOf<P>,
    key: MasterKey<'_>,
    round_keys: &mut [RoundKey],
) {
    // (S0, S1, S2, S3) and (S4, S5, S6, S7).
    let [older, newer] = key.first_state();
    let (mut older, mut newer) = (Group::<P>::splat(isa, older), Group::<P>::splat(isa, newer));
    for (round_key, &constant) in round_keys.iter_mut().zip(&ROUND_CONSTANTS) {
        let sum = Group {
            even: older
                .even
                .xor(P::splat::<0>(isa, [constant, 0, 0, 0]))
                .xor(newer.even),
            odd: older.odd.xor(newer.odd),
        };
        let mut round = Round::<Encrypt, C, P, I>::new(sum);
        round.mix_words(cpu);
        (older, newer) = (newer, round.w);
        *round_key = newer.words();
    }
}
