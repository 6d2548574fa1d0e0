//! `Falcon256Vartime`.

use super::batch;
use super::blocks;
use super::f::Tables;
use super::keys::{KEY_BYTES, KeyInitBits, MasterKey, RoundKeys};
use super::round::RoundKey;
use crate::direction::{Direction, for_each_direction};
use crate::simd::{Cpu, Data};
use crate::traits::block::Engine;
use crate::traits::block05::block_cipher_traits;
use crate::traits::mode_crates::{Drive, ModeLoop, drive};
use crate::wipe::{Stack, guard};
use cipher::consts::U32;
use cipher::{AlgorithmName, InvalidLength};
use core::fmt;
use core::ops::RangeInclusive;

/// FALCON whose **timing depends on the key and the data**, and can reveal both.
///
/// This is the paper's method: F is eight lookups in 16 KiB of tables. It gives the same bytes as
/// [`Falcon256`](crate::Falcon256), and is faster only one block at a time, or on CPUs without
/// AVX2. Use it where nothing is secret, as in cryptanalysis. A program that does not name this
/// type does not link the tables. Keys and rounds are as for `Falcon256`.
///
/// ```
/// use falcon_cipher::cipher::BlockCipherEncrypt;
/// use falcon_cipher::{Falcon256, Falcon256Vartime};
///
/// let (mut a, mut b) = ([0; 32].into(), [0; 32].into());
/// Falcon256Vartime::new(&[7; 32].into()).encrypt_block(&mut a);
/// Falcon256::new(&[7; 32].into()).encrypt_block(&mut b);
/// assert_eq!(a, b);
/// ```
pub struct Falcon256Vartime<const ROUNDS: usize = 16>(RoundKeys<ROUNDS>);

impl<const ROUNDS: usize> Falcon256Vartime<ROUNDS> {
    #[inline(always)]
    fn from_master_key(stack: &Stack, key: MasterKey<'_>) -> Self {
        Self(RoundKeys::new(|round_keys| {
            schedule(stack, key, round_keys)
        }))
    }
}

#[inline(always)]
fn cpu(stack: &Stack) -> Cpu<'_, Tables> {
    let isa = Tables::new();
    Cpu { isa, stack }
}

// A release build compiles these kernels with the caller, so that other programs do not wait for
// them. A debug build compiles them here, where a profile override can optimise them.
#[cfg_attr(debug_assertions, inline(never))]
#[cfg_attr(not(debug_assertions), inline)]
fn schedule(stack: &Stack, key: MasterKey<'_>, round_keys: &mut [RoundKey]) {
    batch::schedule(cpu(stack), key, round_keys);
}

for_each_direction! {
    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline)]
    fn process<D>(stack: &Stack, keys: &[RoundKey], data: &mut Data<'_, '_>) {
        blocks::process_with::<D, _>(cpu(stack), keys, data);
    }
}

impl<const ROUNDS: usize> Engine for Falcon256Vartime<ROUNDS> {
    const KEY_BYTES: RangeInclusive<usize> = KEY_BYTES;

    #[inline(always)]
    fn from_key(stack: &Stack, key: &[u8]) -> Self {
        Self::from_master_key(stack, MasterKey::whole(key))
    }

    #[inline(always)]
    fn duplicate(&self) -> Self {
        Self(self.0.clone())
    }

    #[inline(always)]
    fn process<D: Direction>(&self, stack: &Stack, data: &mut Data<'_, '_>) {
        process::<D>(stack, self.0.as_slice(), data);
    }
}

impl<const ROUNDS: usize> Drive for Falcon256Vartime<ROUNDS> {
    #[inline(always)]
    fn drive(&self, stack: &Stack, mode: impl ModeLoop<Self>) {
        drive(cpu(stack), self, self.0.as_slice(), mode);
    }
}

impl<const ROUNDS: usize> KeyInitBits for Falcon256Vartime<ROUNDS> {
    #[inline]
    fn new_with_bit_len(key: &[u8], bits: usize) -> Result<Self, InvalidLength> {
        let key = MasterKey::new(key, bits)?;
        guard!(|stack| Ok(Self::from_master_key(stack, key)))
    }
}

impl Falcon256Vartime<16> {
    /// [`KeyInitBits::new_with_bit_len`], for the default number of rounds.
    ///
    /// # Errors
    ///
    /// If `bits` is over 256, or `key` does not have exactly the bytes that hold them.
    #[inline]
    pub fn new_with_bit_len(key: &[u8], bits: usize) -> Result<Self, InvalidLength> {
        KeyInitBits::new_with_bit_len(key, bits)
    }
}

impl<const ROUNDS: usize> AlgorithmName for Falcon256Vartime<ROUNDS> {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Falcon256Vartime<{ROUNDS}>")
    }
}

block_cipher_traits!(
    impl[const ROUNDS: usize] Falcon256Vartime<ROUNDS>, block = U32, key = U32, default = Falcon256Vartime<16>
);
