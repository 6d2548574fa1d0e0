//! The modes of operation, each with its public type. Long runs of blocks go through a
//! [`Mode`](super::batch::Mode), and short ones of OCB and SIV through a [`Step`](super::gather::Step).

pub(super) mod cbc;
pub(super) mod ctr;
#[cfg(feature = "aead")]
pub(super) mod ocb;
#[cfg(feature = "aead")]
pub(super) mod offsets;
#[cfg(feature = "aead")]
pub(super) mod siv;
#[cfg(feature = "aead")]
mod verdict;

pub use cbc::{Falcon256CbcDec, FalconCbcDec};
pub use ctr::{Falcon256Ctr, FalconCtr};
#[cfg(feature = "aead")]
pub use ocb::{Falcon256Ocb, FalconOcb};
#[cfg(feature = "aead")]
pub use siv::{Falcon256Siv, FalconSiv};

/// Implements the constructors of a mode with an IV, and its name, given a function `from_parts`.
macro_rules! iv_constructors {
    ($mode:ident) => {
        const _: () = {
            use crate::falcon::Falcon256;
            use crate::traits::block::Engine;
            use crate::wipe::guard;
            use cipher::common::InnerUser;
            use cipher::{AlgorithmName, InnerIvInit, InvalidLength, Iv, IvSizeUser};
            use core::fmt;

            impl<const ROUNDS: usize> $mode<ROUNDS> {
                /// Takes a key of 14 to 32 bytes, and an IV of 32.
                ///
                /// This stands in for the method of [`KeyIvInit`](cipher::KeyIvInit), which moves
                /// the round keys on their way here and leaves copies of them behind.
                ///
                /// # Errors
                ///
                /// For any other lengths.
                #[inline]
                pub fn new_from_slices(key: &[u8], iv: &[u8]) -> Result<Self, InvalidLength> {
                    let iv = iv.try_into().map_err(|_| InvalidLength)?;
                    if !Falcon256::<ROUNDS>::KEY_BYTES.contains(&key.len()) {
                        return Err(InvalidLength);
                    }
                    guard!(|stack| Ok(Self::from_parts(Falcon256::from_key(stack, key), iv)))
                }
            }

            impl<const ROUNDS: usize> InnerUser for $mode<ROUNDS> {
                type Inner = Falcon256<ROUNDS>;
            }

            impl<const ROUNDS: usize> IvSizeUser for $mode<ROUNDS> {
                type IvSize = cipher::consts::U32;
            }

            // Out of line, these get the cipher where the caller put it, and wipe it there.
            impl<const ROUNDS: usize> InnerIvInit for $mode<ROUNDS> {
                #[inline(never)]
                fn inner_iv_init(cipher: Falcon256<ROUNDS>, iv: &Iv<Self>) -> Self {
                    guard!(|_| Self::from_parts(cipher.duplicate(), &iv.0))
                }

                #[inline(never)]
                fn inner_iv_slice_init(
                    cipher: Falcon256<ROUNDS>,
                    iv: &[u8],
                ) -> Result<Self, InvalidLength> {
                    let iv = iv.try_into().map_err(|_| InvalidLength)?;
                    guard!(|_| Ok(Self::from_parts(cipher.duplicate(), iv)))
                }
            }

            impl<const ROUNDS: usize> AlgorithmName for $mode<ROUNDS> {
                fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    write!(f, "{}<{ROUNDS}>", stringify!($mode))
                }
            }
        };
    };
}
use iv_constructors;
