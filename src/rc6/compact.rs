//! `Rc6aCompact`.

use super::rc6a_schedule::Recurrence;
use super::round::{KeyPair, Keys, batch};
use super::{check_rounds, pack_key};
use crate::direction::Direction;
use crate::simd::{Cpu, Data, Portable, Word32};
use crate::traits::block::Engine;
use crate::traits::block05::block_cipher_traits;
use crate::traits::mode_crates::{Drive, Kernels, ModeLoop, drive};
use crate::wipe::Stack;
use cipher::AlgorithmName;
use cipher::array::{Array, ArraySize};
use cipher::consts::{True, U1, U2, U3, U16, U124};
use cipher::typenum::{IsLessOrEqual, Max, Maximum, NonZero, Shright, Sum, Unsigned};
use core::fmt;
use core::marker::PhantomData;
use core::ops::{Add, RangeInclusive, Shr};

/// RC6a with no table: it makes each round key as it needs it, forwards from the key to encrypt
/// and backwards from the end of the schedule to decrypt.
///
/// It gives the bytes of [`Rc6a`](super::Rc6a) from a fraction of the memory, one block at a time
/// and in integer registers. `K` is the key's length in bytes, from `U1` to `U124`.
///
/// ```
/// use falcon_cipher::cipher::{BlockCipherEncrypt, KeyInit, consts::U16};
/// use falcon_cipher::rc6::{Rc6a, Rc6aCompact};
///
/// let compact = <Rc6aCompact<U16>>::new((&[7; 16]).into());
/// assert_eq!(size_of_val(&compact), 32);
///
/// let (mut a, mut b) = ([0; 16].into(), [0; 16].into());
/// compact.encrypt_block(&mut a);
/// Rc6a::new((&[7; 16]).into()).encrypt_block(&mut b);
/// assert_eq!(a, b);
/// ```
pub struct Rc6aCompact<K: CompactKeySize, const ROUNDS: usize = 20> {
    first: Window<K>,
    last: Window<K>,
}

/// The key sizes of [`Rc6aCompact`]: `U1` to `U124`.
///
/// ```compile_fail,E0277
/// # use falcon_cipher::{cipher::consts::U125, rc6::Rc6aCompact};
/// let cipher: Rc6aCompact<U125>;
/// ```
#[diagnostic::on_unimplemented(message = "RC6a takes keys of 1 to 124 bytes: `U1` to `U124`")]
pub trait CompactKeySize: ArraySize + NonZero + IsLessOrEqual<U124, Output = True> {
    /// The words that hold the key, and at least two.
    type Words: ArraySize;
    /// The words that are set aside for those, and at least three. With two, the cipher would be
    /// small enough to be returned in registers, where it could not be wiped.
    #[doc(hidden)]
    type Room: ArraySize;
}

impl<K> CompactKeySize for K
where
    K: ArraySize + NonZero + IsLessOrEqual<U124, Output = True> + Add<U3>,
    Sum<K, U3>: Shr<U2, Output: Max<U2, Output: ArraySize> + Max<U3, Output: ArraySize>>,
{
    type Words = Maximum<Shright<Sum<K, U3>, U2>, U2>;
    type Room = Maximum<Shright<Sum<K, U3>, U2>, U3>;
}

struct Window<K: CompactKeySize>(Array<u32, K::Room>);

impl<K: CompactKeySize> Window<K> {
    #[inline(always)]
    fn words(&mut self) -> &mut [u32] {
        &mut self.0[..K::Words::USIZE]
    }
}

impl<K: CompactKeySize> Clone for Window<K> {
    /// One copy of the bytes. `Array` would clone word by word, through frames of its own.
    #[inline(always)]
    fn clone(&self) -> Self {
        let mut copy = Self(Array::default());
        copy.0.copy_from_slice(&self.0);
        copy
    }
}

impl<K: CompactKeySize> Drop for Window<K> {
    #[inline]
    fn drop(&mut self) {
        zeroize::zeroize_bytes(bytemuck::must_cast_slice_mut(&mut self.0));
    }
}

const fn round_keys(rounds: usize) -> usize {
    2 * rounds + 4
}

struct OnTheFly<'a, D> {
    recurrence: Recurrence<'a>,
    pairs_left: usize,
    direction: PhantomData<D>,
}

impl<D: Direction> Keys for OnTheFly<'_, D> {
    #[inline(always)]
    fn next_pair(&mut self) -> KeyPair {
        self.pairs_left = self.pairs_left.wrapping_sub(1);
        if const { D::ENCRYPT } {
            (self.recurrence.forward(), self.recurrence.forward())
        } else {
            let second = self.recurrence.backward();
            (self.recurrence.backward(), second)
        }
    }

    #[inline(always)]
    fn pairs_left(&self) -> usize {
        self.pairs_left
    }
}

impl<K: CompactKeySize, const ROUNDS: usize> Engine for Rc6aCompact<K, ROUNDS> {
    const KEY_BYTES: RangeInclusive<usize> = K::USIZE..=K::USIZE;

    #[inline(always)]
    fn from_key(_: &Stack, key: &[u8]) -> Self {
        const { check_rounds(ROUNDS) };
        let mut first = Window(Array::default());
        pack_key(key, first.words());
        let mut last = first.clone();
        let mut recurrence = Recurrence::resume(last.words(), 0, ROUNDS);
        for _ in 0..round_keys(ROUNDS) {
            recurrence.forward();
        }
        Self { first, last }
    }

    #[inline(always)]
    fn duplicate(&self) -> Self {
        let (first, last) = (self.first.clone(), self.last.clone());
        Self { first, last }
    }

    #[inline]
    fn process<D: Direction>(&self, stack: &Stack, blocks: &mut Data<'_, '_>) {
        stack.mark();
        while !blocks.is_empty() {
            let (mut window, made) = match D::ENCRYPT {
                true => (self.first.clone(), 0),
                false => (self.last.clone(), round_keys(ROUNDS)),
            };
            let keys = OnTheFly::<D> {
                recurrence: Recurrence::resume(window.words(), made, ROUNDS),
                pairs_left: round_keys(ROUNDS) / 2,
                direction: PhantomData,
            };
            let isa = Portable;
            batch::<D, Word32, 1>(Cpu { isa, stack }, keys, blocks);
        }
    }
}

impl<K: CompactKeySize, const ROUNDS: usize> Drive for Rc6aCompact<K, ROUNDS> {
    #[inline(always)]
    fn drive(&self, stack: &Stack, mode: impl ModeLoop<Self>) {
        let isa = Portable;
        drive(Cpu { isa, stack }, self, self, mode);
    }
}

impl<K: CompactKeySize, const ROUNDS: usize> Kernels<Portable> for &Rc6aCompact<K, ROUNDS> {
    type Batch = U1;

    #[inline(always)]
    fn single<D: Direction>(self, cpu: Cpu<'_, Portable>, mut block: Data<'_, '_>) {
        self.process::<D>(cpu.stack, &mut block);
    }

    #[inline(always)]
    fn batch<D: Direction>(self, cpu: Cpu<'_, Portable>, mut blocks: Data<'_, '_>) {
        self.process::<D>(cpu.stack, &mut blocks);
    }
}

impl<K: CompactKeySize, const ROUNDS: usize> AlgorithmName for Rc6aCompact<K, ROUNDS> {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rc6aCompact<U{}, {ROUNDS}>", K::USIZE)
    }
}

block_cipher_traits!(
    impl[K: CompactKeySize, const ROUNDS: usize] Rc6aCompact<K, ROUNDS>, block = U16, key = K
);
