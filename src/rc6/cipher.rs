//! `Rc6` and `Rc6a`.

use super::table::{Pairs, Table};
use super::{batch, rc6_schedule, rc6a_schedule};
use crate::backend::{Backend, dispatch};
use crate::direction::{Direction, for_each_direction};
use crate::simd::{Cpu, Data};
use crate::traits::block::Engine;
use crate::traits::block05::block_cipher_traits;
use crate::traits::mode_crates::{Drive, ModeLoop, drive};
use crate::wipe::{Stack, guard};
use cipher::AlgorithmName;
use cipher::consts::U16;
use core::fmt;
use core::ops::RangeInclusive;

/// Defines a cipher that fills a table with the given schedule.
macro_rules! table_cipher {
    ($(#[$doc:meta])* $cipher:ident, $schedule:ident) => {
        $(#[$doc])*
        pub struct $cipher<const ROUNDS: usize = 20> {
            table: Table<ROUNDS>,
            backend: Backend,
        }

        impl<const ROUNDS: usize> $cipher<ROUNDS> {
            /// The same key on another back end.
            #[inline(never)]
            #[must_use]
            pub fn with_backend(self, backend: Backend) -> Self {
                guard!(|_| Self { table: self.table.clone(), backend })
            }

            /// The back end that this value runs on.
            #[inline]
            pub fn backend(&self) -> Backend {
                self.backend
            }
        }

        impl<const ROUNDS: usize> Engine for $cipher<ROUNDS> {
            const KEY_BYTES: RangeInclusive<usize> = 1..=$schedule::MAX_KEY_BYTES;

            #[inline(always)]
            fn from_key(stack: &Stack, key: &[u8]) -> Self {
                let backend = Backend::default();
                Self { table: Table::new(|table| $schedule::expand(stack, key, table)), backend }
            }

            #[inline(always)]
            fn duplicate(&self) -> Self {
                Self { table: self.table.clone(), ..*self }
            }

            #[inline(always)]
            fn process<D: Direction>(&self, stack: &Stack, blocks: &mut Data<'_, '_>) {
                process::<D>(stack, self.backend, self.table.pairs(), blocks);
            }
        }

        impl<const ROUNDS: usize> Drive for $cipher<ROUNDS> {
            #[inline(always)]
            fn drive(&self, stack: &Stack, mode: impl ModeLoop<Self>) {
                let table = self.table.pairs();
                dispatch!(self.backend, |isa| drive(Cpu { isa, stack }.widest(), self, table, mode));
            }
        }

        impl<const ROUNDS: usize> AlgorithmName for $cipher<ROUNDS> {
            fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}<{ROUNDS}>", stringify!($cipher))
            }
        }

        block_cipher_traits!(
            impl[const ROUNDS: usize] $cipher<ROUNDS>, block = U16, key = U16, default = $cipher<20>
        );
    };
}

table_cipher! {
    /// RC6-32, with a key of 1 to 255 bytes, 16 by default, and 0 to 255 rounds.
    ///
    /// ```
    /// use falcon_cipher::cipher::BlockCipherEncrypt;
    /// use falcon_cipher::rc6::Rc6;
    /// use hex_literal::hex;
    ///
    /// let mut block = [0; 16].into();
    /// Rc6::new((&[0; 16]).into()).encrypt_block(&mut block);
    /// assert_eq!(block, hex!("8fc3a53656b1f778c129df4e9848a41e"));
    /// ```
    ///
    /// More rounds fail the build:
    ///
    /// ```compile_fail,E0080
    /// # use falcon_cipher::{cipher::KeyInit, rc6::Rc6};
    /// Rc6::<256>::new((&[7; 16]).into());
    /// ```
    Rc6, rc6_schedule
}

table_cipher! {
    /// RC6 under the RC6a key schedule, with a key of 1 to 124 bytes, 16 by default, and 0 to 255
    /// rounds.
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
    /// ctr::Ctr128BE::<Rc6a>::new((&key).into(), &iv.into()).apply_keystream(&mut data);
    /// # Ok::<(), getrandom::Error>(())
    /// ```
    Rc6a, rc6a_schedule
}

for_each_direction! {
    #[inline(never)]
    fn process<D>(stack: &Stack, backend: Backend, table: Pairs<'_>, blocks: &mut Data<'_, '_>) {
        dispatch!(backend, |isa| {
            batch::process_with::<D, _>(Cpu { isa, stack }.widest(), table, blocks)
        });
    }
}
