//! `Falcon256Vartime`.

use super::f::Tables;
use super::kernels;
use super::key_init::falcon_traits;
use super::key_schedule::{MasterKey, Schedule, Slots};
use super::rounds::RoundKeys;
use crate::block_glue::{Direction, Engine, Mode};
use cipher::InOutBuf;

/// FALCON whose **timing depends on the key and the data**, and can reveal both.
///
/// This is the paper's method: F is eight lookups in 16 KiB of tables. It gives the same bytes as
/// [`Falcon256`](crate::Falcon256), and is faster only one block at a time, or on CPUs without
/// AVX2. Use it where nothing is secret, as in cryptanalysis. A program that does not name this
/// type does not link the tables.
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
#[derive(Clone)]
pub struct Falcon256Vartime<const ROUNDS: usize = 16> {
    schedule: Schedule<ROUNDS>,
}

impl<const ROUNDS: usize> Falcon256Vartime<ROUNDS> {
    #[inline(always)]
    fn from_key(key: MasterKey<'_>) -> Self {
        let schedule = Schedule::new(|slots| expand(key, slots));
        Self { schedule }
    }
}

impl<const ROUNDS: usize> Engine for Falcon256Vartime<ROUNDS> {
    #[inline(always)]
    fn process<D: Direction>(&self, blocks: InOutBuf<'_, '_, u8>) {
        process(&self.schedule.keys(), D::ENCRYPT, blocks);
    }

    #[inline(always)]
    fn drive(&self, mode: impl Mode<Self>) {
        kernels::drive(Tables::new(), &self.schedule.keys(), self, mode);
    }
}

falcon_traits!(Falcon256Vartime);

#[inline(never)]
fn expand(key: MasterKey<'_>, slots: Slots<'_>) {
    kernels::expand(Tables::new(), key, slots);
}

#[inline(never)]
fn process(keys: &RoundKeys<'_>, encrypt: bool, data: InOutBuf<'_, '_, u8>) {
    kernels::process(Tables::new(), keys, encrypt, data);
}
