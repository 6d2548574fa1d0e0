//! The traits of a block cipher.

use super::mode_crates::ModeLoop;
use crate::direction::Direction;
use crate::simd::Data;
use crate::wipe::Stack;
use cipher::BlockSizeUser;
use core::ops::RangeInclusive;

/// What a block cipher supplies. [`block_cipher_traits`] puts the guard round each of these.
pub trait Engine: BlockSizeUser + Sized {
    /// The lengths that `new_from_slice` takes.
    const KEY_BYTES: RangeInclusive<usize>;

    fn from_key(stack: &Stack, key: &[u8]) -> Self;

    /// `clone`, for a caller that is already under the guard.
    fn duplicate(&self) -> Self;

    /// Encrypts or decrypts any number of whole blocks.
    ///
    /// The code behind it is compiled once, whatever round counts and modes a program uses.
    fn process<D: Direction>(&self, stack: &Stack, blocks: &mut Data<'_, '_>);

    /// Calls [`drive`](super::mode_crates::drive) with this value's back end and round keys.
    fn drive(&self, stack: &Stack, mode: impl ModeLoop<Self>);
}

/// Implements the public traits of a block cipher, given [`Engine`] and `AlgorithmName`. It must
/// hold its secrets in fields that wipe themselves.
///
/// This is a macro because the traits belong to another crate, which rules out a blanket `impl`.
macro_rules! block_cipher_traits {
    (
        impl[$($generics:tt)*] $cipher:ty, block = $block_size:ty, key = $key_size:ty
        $(, default = $default:ty)?
    ) => {
        const _: () = {
            use cipher::inout::NotEqualError;
            use cipher::{
                Block, BlockCipherDecClosure, BlockCipherDecrypt, BlockCipherEncClosure,
                BlockCipherEncrypt, BlockSizeUser, InOut, InOutBuf, InvalidLength, Key, KeyInit,
                KeySizeUser,
            };
            use core::fmt;
            use crate::direction::{Decrypt, Encrypt};
            use crate::traits::block::{Engine, block_cipher_traits};
            use crate::traits::cast::as_bytes;
            use crate::traits::mode_crates::{Decrypting, Encrypting};
            use crate::wipe::guard;

            impl<$($generics)*> BlockSizeUser for $cipher {
                type BlockSize = $block_size;
            }

            impl<$($generics)*> KeySizeUser for $cipher {
                type KeySize = $key_size;
            }

            impl<$($generics)*> KeyInit for $cipher {
                #[inline]
                fn new(key: &Key<Self>) -> Self {
                    guard!(|stack| Self::from_key(stack, key))
                }

                #[inline]
                fn new_from_slice(key: &[u8]) -> Result<Self, InvalidLength> {
                    if !Self::KEY_BYTES.contains(&key.len()) {
                        return Err(InvalidLength);
                    }
                    guard!(|stack| Ok(Self::from_key(stack, key)))
                }
            }

            $(
                /// Rust ignores the default of `ROUNDS` in an expression, so the constructors of
                /// [`KeyInit`] are repeated here for that number of rounds.
                impl $default {
                    /// Takes a key of the default length.
                    #[inline]
                    pub fn new(key: &Key<Self>) -> Self {
                        KeyInit::new(key)
                    }

                    /// Takes a key of any length that this type's description allows.
                    ///
                    /// # Errors
                    ///
                    /// For any other length.
                    #[inline]
                    pub fn new_from_slice(key: &[u8]) -> Result<Self, InvalidLength> {
                        KeyInit::new_from_slice(key)
                    }
                }
            )?

            impl<$($generics)*> Clone for $cipher {
                #[inline]
                fn clone(&self) -> Self {
                    guard!(|_| self.duplicate())
                }
            }

            impl<$($generics)*> BlockCipherEncrypt for $cipher {
                block_cipher_traits!(@methods Encrypt, Encrypting, BlockCipherEncClosure,
                    encrypt_with_backend,
                    encrypt_block, encrypt_block_inout, encrypt_block_b2b,
                    encrypt_blocks, encrypt_blocks_inout, encrypt_blocks_b2b);
            }

            impl<$($generics)*> BlockCipherDecrypt for $cipher {
                block_cipher_traits!(@methods Decrypt, Decrypting, BlockCipherDecClosure,
                    decrypt_with_backend,
                    decrypt_block, decrypt_block_inout, decrypt_block_b2b,
                    decrypt_blocks, decrypt_blocks_inout, decrypt_blocks_b2b);
            }

            impl<$($generics)*> fmt::Debug for $cipher {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    crate::traits::debug::<Self>(f)
                }
            }

            impl<$($generics)*> zeroize::ZeroizeOnDrop for $cipher {}

            #[cfg(feature = "cipher04")]
            crate::traits::block04::cipher04_traits!(
                impl[$($generics)*] $cipher, block = $block_size, key = $key_size
            );
        };
    };

    // The provided methods would cut the input into the small batches that the mode crates see.
    (@methods $direction:ident, $mode:ident, $closure:ident, $with_backend:ident,
        $one:ident, $one_inout:ident, $one_b2b:ident,
        $many:ident, $many_inout:ident, $many_b2b:ident
    ) => {
        #[inline]
        fn $with_backend(&self, f: impl $closure<BlockSize = Self::BlockSize>) {
            guard!(|stack| self.drive(stack, $mode(f)));
        }

        #[inline]
        fn $one_inout(&self, block: InOut<'_, '_, Block<Self>>) {
            let block = &mut block.into_buf();
            guard!(|stack| self.process::<$direction>(stack, block));
        }

        #[inline]
        fn $one(&self, block: &mut Block<Self>) {
            self.$one_inout(block.into());
        }

        #[inline]
        fn $one_b2b(&self, input: &Block<Self>, output: &mut Block<Self>) {
            self.$one_inout((input, output).into());
        }

        #[inline]
        fn $many_inout(&self, blocks: InOutBuf<'_, '_, Block<Self>>) {
            let blocks = &mut as_bytes(blocks);
            guard!(|stack| self.process::<$direction>(stack, blocks));
        }

        #[inline]
        fn $many(&self, blocks: &mut [Block<Self>]) {
            self.$many_inout(blocks.into());
        }

        #[inline]
        fn $many_b2b(
            &self,
            input: &[Block<Self>],
            output: &mut [Block<Self>],
        ) -> Result<(), NotEqualError> {
            InOutBuf::new(input, output).map(|blocks| self.$many_inout(blocks))
        }
    };
}
pub(crate) use block_cipher_traits;
