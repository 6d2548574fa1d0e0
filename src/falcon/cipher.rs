//! `Falcon256`.

use super::kernels;
use super::key_init::falcon_traits;
use super::key_schedule::{MasterKey, Schedule, Slots};
use super::rounds::RoundKeys;
use crate::backend::{Backend, dispatch};
use crate::block_glue::{Direction, Engine, Mode};
use cipher::{InOutBuf, InvalidLength};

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
/// let cipher = Falcon256::new(&key.into());
/// let mut blocks = [[0; 32].into(); 100];
/// cipher.encrypt_blocks(&mut blocks);
/// cipher.decrypt_blocks(&mut blocks);
/// assert_eq!(blocks[99], [0; 32]);
///
/// let twenty_rounds = Falcon256::<20>::new(&key.into());
/// ```
///
/// The designer recommends the default of 16 rounds. A count outside 1 to 20 fails the build:
///
/// ```compile_fail,E0080
/// # use falcon_cipher::{Falcon256, cipher::KeyInit};
/// Falcon256::<21>::new(&[7; 32].into());
/// ```
///
/// ```compile_fail,E0080
/// # use falcon_cipher::{Falcon256, cipher::KeyInit};
/// Falcon256::<0>::new(&[7; 32].into());
/// ```
#[derive(Clone)]
pub struct Falcon256<const ROUNDS: usize = 16> {
    pub(super) schedule: Schedule<ROUNDS>,
    backend: Backend,
}

impl<const ROUNDS: usize> Falcon256<ROUNDS> {
    /// Like [`new_with_bit_len`](crate::KeyInitBits::new_with_bit_len), but the key schedule and
    /// all later work run on `backend`.
    ///
    /// # Errors
    ///
    /// If `bits` is over 256, or `key` does not have exactly the bytes that hold them.
    #[inline]
    pub fn new_on(backend: Backend, key: &[u8], bits: usize) -> Result<Self, InvalidLength> {
        Ok(Self::from_key_on(backend, MasterKey::new(key, bits)?))
    }

    /// The back end that this value runs on.
    #[inline]
    pub fn backend(&self) -> Backend {
        self.backend
    }

    #[inline(always)]
    fn from_key(key: MasterKey<'_>) -> Self {
        Self::from_key_on(Backend::default(), key)
    }

    #[inline(always)]
    fn from_key_on(backend: Backend, key: MasterKey<'_>) -> Self {
        let schedule = Schedule::new(|slots| expand(backend, key, slots));
        Self { schedule, backend }
    }
}

impl<const ROUNDS: usize> Engine for Falcon256<ROUNDS> {
    #[inline(always)]
    fn process<D: Direction>(&self, blocks: InOutBuf<'_, '_, u8>) {
        process(self.backend, &self.schedule.keys(), D::ENCRYPT, blocks);
    }

    #[inline(always)]
    fn drive(&self, mode: impl Mode<Self>) {
        dispatch!(self.backend, |isa| kernels::drive(
            isa,
            &self.schedule.keys(),
            self,
            mode
        ));
    }
}

falcon_traits!(Falcon256);

#[inline(never)]
fn expand(backend: Backend, key: MasterKey<'_>, slots: Slots<'_>) {
    dispatch!(backend, |isa| kernels::expand(isa, key, slots));
}

#[inline(never)]
fn process(backend: Backend, keys: &RoundKeys<'_>, encrypt: bool, data: InOutBuf<u8>) {
    dispatch!(backend, |isa| kernels::process(isa, keys, encrypt, data));
}
