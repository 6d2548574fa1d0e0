//! `Falcon256`.

use super::batch;
use super::blocks;
use super::keys::{KEY_BYTES, KeyInitBits, MasterKey, RoundKeys};
use super::round::RoundKey;
use crate::backend::{Backend, dispatch};
use crate::direction::Direction;
use crate::simd::{Cpu, Data};
use crate::traits::block::Engine;
use crate::traits::block05::block_cipher_traits;
use crate::traits::mode_crates::{Drive, ModeLoop, drive};
use crate::wipe::{Stack, guard};
use cipher::consts::U32;
use cipher::{AlgorithmName, InvalidLength};
use core::fmt;
use core::ops::RangeInclusive;

/// FALCON, in constant time: 32-byte blocks, keys of up to 256 bits, and 1 to 20 rounds.
///
/// <div class="warning">
///
/// FALCON has had no rigorous cryptanalysis, and its designer says not to protect sensitive data
/// with it. A block cipher also needs a mode, such as [`Falcon256Ctr`](crate::Falcon256Ctr).
///
/// </div>
///
/// ```
/// use falcon_cipher::Falcon256;
/// use falcon_cipher::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
///
/// let key = [7; 32];
/// let cipher = Falcon256::new((&key).into());
/// let mut blocks = [[0; 32].into(); 100];
/// cipher.encrypt_blocks(&mut blocks);
/// cipher.decrypt_blocks(&mut blocks);
/// assert_eq!(blocks[99], [0; 32]);
///
/// let twenty_rounds = Falcon256::<20>::new((&key).into());
/// ```
///
/// `new_from_slice` takes keys of 14 to 32 bytes, and [`KeyInitBits`] any number of bits.
///
/// # Rounds
///
/// **Use 16 or more.** Sixteen is the default, and what the designer recommends. Four rounds fall to
/// 1,024 chosen plaintexts, and an estimated trail covers eight. So ten, the fewest that the paper
/// times, have almost no margin. Smaller counts are there only for cryptanalysis, which
/// `docs/cryptanalysis.md` describes. A count outside 1 to 20 fails the build:
///
/// ```compile_fail,E0080
/// # use falcon_cipher::{Falcon256, cipher::KeyInit};
/// Falcon256::<21>::new((&[7; 32]).into());
/// ```
///
/// ```compile_fail,E0080
/// # use falcon_cipher::{Falcon256, cipher::KeyInit};
/// Falcon256::<0>::new((&[7; 32]).into());
/// ```
pub struct Falcon256<const ROUNDS: usize = 16> {
    keys: RoundKeys<ROUNDS>,
    backend: Backend,
}

impl<const ROUNDS: usize> Falcon256<ROUNDS> {
    /// Like [`new_with_bit_len`](KeyInitBits::new_with_bit_len), but the key schedule and all
    /// later work run on `backend`.
    ///
    /// # Errors
    ///
    /// If `bits` is over 256, or `key` does not have exactly the bytes that hold them.
    #[inline]
    pub fn new_on(backend: Backend, key: &[u8], bits: usize) -> Result<Self, InvalidLength> {
        let key = MasterKey::new(key, bits)?;
        guard!(|stack| Ok(Self::from_master_key(stack, backend, key)))
    }

    /// The back end that this value runs on.
    #[inline]
    pub fn backend(&self) -> Backend {
        self.backend
    }

    #[inline(always)]
    pub(super) fn round_keys(&self) -> &[RoundKey] {
        self.keys.as_slice()
    }

    #[inline(always)]
    pub(super) fn duplicate_on(&self, backend: Backend) -> Self {
        let keys = self.keys.clone();
        Self { keys, backend }
    }

    /// Encrypts one block within a guarded call.
    #[cfg(feature = "aead")]
    #[inline(always)]
    pub(super) fn encrypted(&self, stack: &Stack, mut block: [u8; 32]) -> [u8; 32] {
        self.process::<crate::direction::Encrypt>(stack, &mut block.as_mut_slice().into());
        block
    }

    #[inline(always)]
    fn from_master_key(stack: &Stack, backend: Backend, key: MasterKey<'_>) -> Self {
        let keys = RoundKeys::new(|round_keys| schedule(stack, backend, key, round_keys));
        Self { keys, backend }
    }
}

#[inline(never)]
pub(super) fn schedule(
    stack: &Stack,
    backend: Backend,
    key: MasterKey<'_>,
    round_keys: &mut [RoundKey],
) {
    dispatch!(backend, |isa| batch::schedule(
        Cpu { isa, stack },
        key,
        round_keys
    ));
}

impl<const ROUNDS: usize> Engine for Falcon256<ROUNDS> {
    const KEY_BYTES: RangeInclusive<usize> = KEY_BYTES;

    #[inline(always)]
    fn from_key(stack: &Stack, key: &[u8]) -> Self {
        Self::from_master_key(stack, Backend::default(), MasterKey::whole(key))
    }

    #[inline(always)]
    fn duplicate(&self) -> Self {
        self.duplicate_on(self.backend)
    }

    #[inline(always)]
    fn process<D: Direction>(&self, stack: &Stack, data: &mut Data<'_, '_>) {
        blocks::process::<D>(stack, self.backend, self.round_keys(), data);
    }
}

impl<const ROUNDS: usize> Drive for Falcon256<ROUNDS> {
    #[inline(always)]
    fn drive(&self, stack: &Stack, mode: impl ModeLoop<Self>) {
        let keys = self.round_keys();
        dispatch!(self.backend, |isa| drive(
            Cpu { isa, stack },
            self,
            keys,
            mode
        ));
    }
}

impl<const ROUNDS: usize> KeyInitBits for Falcon256<ROUNDS> {
    #[inline]
    fn new_with_bit_len(key: &[u8], bits: usize) -> Result<Self, InvalidLength> {
        Self::new_on(Backend::default(), key, bits)
    }
}

impl Falcon256<16> {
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

impl<const ROUNDS: usize> AlgorithmName for Falcon256<ROUNDS> {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Falcon256<{ROUNDS}>")
    }
}

block_cipher_traits!(
    impl[const ROUNDS: usize] Falcon256<ROUNDS>, block = U32, key = U32, default = Falcon256<16>
);
