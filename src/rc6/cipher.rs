//! `Rc6` and `Rc6a`.

use super::table::{Table, View};
use super::{kernels, rc6_schedule, rc6a_schedule};
use crate::backend::{Backend, dispatch};
use crate::block_glue::{Decrypt, Direction, Encrypt, Engine, Mode, block_cipher_traits};
use crate::secret::{wipe_spills, wiping_move};
use crate::simd::BackendIsa;
use cipher::consts::U16;
use cipher::{AlgorithmName, InOutBuf, InvalidLength, Key, KeyInit};
use core::fmt;

/// Defines a cipher that fills a table with the given schedule.
macro_rules! table_cipher {
    ($(#[$doc:meta])* $cipher:ident, $schedule:ident) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $cipher<const ROUNDS: usize = 20> {
            table: Table<ROUNDS>,
            backend: Backend,
        }

        impl<const ROUNDS: usize> $cipher<ROUNDS> {
            /// The same key on another back end.
            #[inline]
            #[must_use]
            pub fn with_backend(self, backend: Backend) -> Self {
                Self { table: wiping_move(&self.table), backend }
            }

            /// The back end that this value runs on.
            #[inline]
            pub fn backend(&self) -> Backend {
                self.backend
            }

            #[inline(always)]
            fn from_key(key: &[u8]) -> Self {
                let mut scratch = Table::zeroed();
                $schedule::expand(key, scratch.slots());
                wipe_spills::<512>();
                let backend = Backend::default();
                Self { table: wiping_move(&scratch), backend }
            }
        }

        impl<const ROUNDS: usize> KeyInit for $cipher<ROUNDS> {
            #[inline]
            fn new(key: &Key<Self>) -> Self {
                Self::from_key(key)
            }

            #[inline]
            fn new_from_slice(key: &[u8]) -> Result<Self, InvalidLength> {
                match key.len() {
                    1..=$schedule::MAX_KEY_BYTES => Ok(Self::from_key(key)),
                    _ => Err(InvalidLength),
                }
            }
        }

        /// Rust ignores the default of `ROUNDS` in an expression, so the constructors of
        /// [`KeyInit`] are repeated here for 20 rounds.
        impl $cipher<20> {
            /// Takes a 16-byte key.
            #[inline]
            pub fn new(key: &Key<Self>) -> Self {
                KeyInit::new(key)
            }

            /// Takes a key of any length that the schedule allows.
            ///
            /// # Errors
            ///
            /// If the key is empty or too long.
            #[inline]
            pub fn new_from_slice(key: &[u8]) -> Result<Self, InvalidLength> {
                KeyInit::new_from_slice(key)
            }
        }

        impl<const ROUNDS: usize> Engine for $cipher<ROUNDS> {
            #[inline(always)]
            fn process<D: Direction>(&self, blocks: InOutBuf<'_, '_, u8>) {
                process(self.backend, &self.table.view(), D::ENCRYPT, blocks);
            }

            #[inline(always)]
            fn drive(&self, mode: impl Mode<Self>) {
                let table = &self.table.view();
                dispatch!(self.backend, |isa| kernels::drive(isa.widest(), table, self, mode));
            }
        }

        impl<const ROUNDS: usize> AlgorithmName for $cipher<ROUNDS> {
            fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}<{ROUNDS}>", stringify!($cipher))
            }
        }

        block_cipher_traits!(impl[const ROUNDS: usize] $cipher<ROUNDS>, block = U16, key = U16);
    };
}

table_cipher! {
    /// RC6-32, with a key of 1 to 255 bytes and 0 to 255 rounds.
    ///
    /// ```
    /// use falcon_cipher::cipher::BlockCipherEncrypt;
    /// use falcon_cipher::rc6::Rc6;
    /// use hex_literal::hex;
    ///
    /// let mut block = [0; 16].into();
    /// Rc6::new_from_slice(&[0; 16])?.encrypt_block(&mut block);
    /// assert_eq!(block, hex!("8fc3a53656b1f778c129df4e9848a41e"));
    /// # Ok::<(), falcon_cipher::cipher::InvalidLength>(())
    /// ```
    ///
    /// More rounds fail the build:
    ///
    /// ```compile_fail,E0080
    /// # use falcon_cipher::{cipher::KeyInit, rc6::Rc6};
    /// Rc6::<256>::new(&[7; 16].into());
    /// ```
    Rc6, rc6_schedule
}

table_cipher! {
    /// RC6 under the RC6a key schedule, with a key of 1 to 124 bytes and 0 to 255 rounds.
    ///
    /// Use 16, 24 or 32 bytes. With an odd number of words, complementing the key complements
    /// every round key.
    ///
    /// ```
    /// use falcon_cipher::cipher::{KeyIvInit, StreamCipher};
    /// use falcon_cipher::rc6::Rc6a;
    ///
    /// let (mut key, mut iv) = ([0; 16], [0; 16]);
    /// getrandom::fill(&mut key)?;
    /// getrandom::fill(&mut iv)?;
    /// let mut data = *b"attack at dawn";
    /// ctr::Ctr128BE::<Rc6a>::new(&key.into(), &iv.into()).apply_keystream(&mut data);
    /// # Ok::<(), getrandom::Error>(())
    /// ```
    Rc6a, rc6a_schedule
}

#[inline(never)]
fn process(backend: Backend, table: &View<'_>, encrypt: bool, mut blocks: InOutBuf<'_, '_, u8>) {
    dispatch!(backend, |isa| if encrypt {
        kernels::process::<Encrypt>(isa.widest(), table, &mut blocks)
    } else {
        kernels::process::<Decrypt>(isa.widest(), table, &mut blocks)
    });
}
