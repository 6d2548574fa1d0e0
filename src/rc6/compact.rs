//! `Rc6aCompact`.

use super::rc6a_schedule::Recurrence;
use super::round::{KeyPair, Keys, batch};
use super::{check_rounds, pack_key};
use crate::block_glue::{Direction, Engine, Mode, ModeKernels, block_cipher_traits, run_mode};
use crate::secret::wiping_move;
use crate::simd::{Portable, Word32};
use cipher::array::{Array, ArraySize};
use cipher::consts::{True, U1, U2, U3, U16, U124};
use cipher::typenum::{IsLessOrEqual, Max, Maximum, NonZero, Shright, Sum};
use cipher::{AlgorithmName, InOutBuf, Key, KeyInit};
use core::fmt;
use core::marker::PhantomData;
use core::ops::{Add, Shr};

/// RC6a with no table: it makes each round key as it needs it, forwards from the key to encrypt
/// and backwards from the end of the schedule to decrypt.
///
/// It gives the bytes of [`Rc6a`](super::Rc6a) from a fraction of the memory, one block at a time
/// and in integer registers. `K` is the key's length in bytes, from `U1` to `U124`.
///
/// ```
/// use falcon_cipher::cipher::{BlockCipherEncrypt, KeyInit, consts::U32};
/// use falcon_cipher::rc6::{Rc6a, Rc6aCompact};
///
/// let compact = <Rc6aCompact<U32>>::new_from_slice(&[7; 32])?;
/// assert_eq!(size_of_val(&compact), 64);
///
/// let (mut a, mut b) = ([0; 16].into(), [0; 16].into());
/// compact.encrypt_block(&mut a);
/// Rc6a::new_from_slice(&[7; 32])?.encrypt_block(&mut b);
/// assert_eq!(a, b);
/// # Ok::<(), falcon_cipher::cipher::InvalidLength>(())
/// ```
#[derive(Clone)]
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
}

impl<K> CompactKeySize for K
where
    K: ArraySize + NonZero + IsLessOrEqual<U124, Output = True> + Add<U3>,
    Sum<K, U3>: Shr<U2, Output: Max<U2, Output: ArraySize>>,
{
    type Words = Maximum<Shright<Sum<K, U3>, U2>, U2>;
}

#[derive(Clone)]
struct Window<K: CompactKeySize>(Array<u32, K::Words>);

impl<K: CompactKeySize> Drop for Window<K> {
    #[inline]
    fn drop(&mut self) {
        zeroize::zeroize_bytes(bytemuck::must_cast_slice_mut(&mut self.0));
    }
}

const fn round_keys(rounds: usize) -> usize {
    2 * rounds + 4
}

impl<K: CompactKeySize, const ROUNDS: usize> KeyInit for Rc6aCompact<K, ROUNDS> {
    #[inline]
    fn new(key: &Key<Self>) -> Self {
        const { check_rounds(ROUNDS) };
        let mut first = Window(Array::default());
        pack_key(key, &mut first.0);
        let mut last = first.clone();
        let mut recurrence = Recurrence::resume(&mut last.0, 0, ROUNDS);
        for _ in 0..round_keys(ROUNDS) {
            recurrence.forward();
        }
        Self {
            first: wiping_move(&first),
            last: wiping_move(&last),
        }
    }
}

struct OnTheFly<'a, D> {
    recurrence: Recurrence<'a>,
    rounds_left: usize,
    direction: PhantomData<D>,
}

impl<D: Direction> OnTheFly<'_, D> {
    #[inline(always)]
    fn pair(&mut self) -> KeyPair {
        if const { D::ENCRYPT } {
            (self.recurrence.forward(), self.recurrence.forward())
        } else {
            let second = self.recurrence.backward();
            (self.recurrence.backward(), second)
        }
    }
}

impl<D: Direction> Keys for OnTheFly<'_, D> {
    #[inline(always)]
    fn before_rounds(&mut self) -> KeyPair {
        self.pair()
    }

    #[inline(always)]
    fn next_round(&mut self) -> Option<KeyPair> {
        self.rounds_left = self.rounds_left.checked_sub(1)?;
        Some(self.pair())
    }

    #[inline(always)]
    fn after_rounds(&mut self) -> KeyPair {
        self.pair()
    }
}

impl<K: CompactKeySize, const ROUNDS: usize> Engine for Rc6aCompact<K, ROUNDS> {
    #[inline]
    fn process<D: Direction>(&self, mut blocks: InOutBuf<'_, '_, u8>) {
        while !blocks.is_empty() {
            let (mut window, made) = match D::ENCRYPT {
                true => (self.first.clone(), 0),
                false => (self.last.clone(), round_keys(ROUNDS)),
            };
            let keys = OnTheFly::<D> {
                recurrence: Recurrence::resume(&mut window.0, made, ROUNDS),
                rounds_left: ROUNDS,
                direction: PhantomData,
            };
            blocks = batch::<D, Word32, 1>(Portable, keys, blocks);
        }
    }

    #[inline(always)]
    fn drive(&self, mode: impl Mode<Self>) {
        run_mode(Portable, self, self, mode);
    }
}

impl<K: CompactKeySize, const ROUNDS: usize> ModeKernels for &Rc6aCompact<K, ROUNDS> {
    type Batch = U1;

    #[inline(always)]
    fn single<D: Direction>(&self, block: InOutBuf<'_, '_, u8>) {
        self.process::<D>(block);
    }

    #[inline(always)]
    fn batch<D: Direction>(&self, blocks: InOutBuf<'_, '_, u8>) {
        self.process::<D>(blocks);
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
