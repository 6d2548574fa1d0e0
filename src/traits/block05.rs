//! The block traits of cipher 0.5.

use super::block::Engine;
use super::cast::as_bytes;
use super::mode_crates::{Driven, Kernels, ModeLoop};
use crate::direction::{Decrypt, Encrypt};
use crate::simd::Isa;
use cipher::{
    Block, BlockCipherDecBackend, BlockCipherDecClosure, BlockCipherEncBackend,
    BlockCipherEncClosure, BlockSizeUser, InOut, InOutBuf, ParBlocks, ParBlocksSizeUser,
};

/// Implements the public traits of a block cipher, given `Drive` and `AlgorithmName`. It must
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
            use crate::traits::block::Engine;
            use crate::traits::block05::{Decrypting, Encrypting, block_cipher_traits};
            use crate::traits::cast::as_bytes;
            use crate::traits::mode_crates::Drive;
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
        };

        #[cfg(feature = "cipher04")]
        crate::traits::block04::cipher04_traits!(
            impl[$($generics)*] $cipher, block = $block_size, key = $key_size
        );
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

impl<E: Engine, I, K, M> BlockSizeUser for Driven<'_, E, I, K, M> {
    type BlockSize = E::BlockSize;
}

impl<E: Engine, I, K: Kernels<I>, M> ParBlocksSizeUser for Driven<'_, E, I, K, M> {
    type ParBlocksSize = K::Batch;
}

/// A loop that encrypts.
pub struct Encrypting<F>(pub F);

impl<E: Engine, F: BlockCipherEncClosure<BlockSize = E::BlockSize>> ModeLoop<E> for Encrypting<F> {
    #[inline(always)]
    fn call_with<I: Isa>(self, cipher: Driven<'_, E, I, impl Kernels<I>, Self>) {
        self.0.call(&cipher);
    }
}

impl<E: Engine, I: Isa, K: Kernels<I>, M> BlockCipherEncBackend for Driven<'_, E, I, K, M> {
    #[inline(always)]
    fn encrypt_block(&self, block: InOut<'_, '_, Block<Self>>) {
        self.single::<Encrypt>(block.into_buf());
    }

    #[inline(always)]
    fn encrypt_par_blocks(&self, blocks: InOut<'_, '_, ParBlocks<Self>>) {
        self.batch::<Encrypt>(as_bytes(blocks.into_buf()));
    }

    #[inline(always)]
    fn encrypt_tail_blocks(&self, blocks: InOutBuf<'_, '_, Block<Self>>) {
        self.any_number::<Encrypt>(as_bytes(blocks));
    }
}

/// A loop that decrypts.
pub struct Decrypting<F>(pub F);

impl<E: Engine, F: BlockCipherDecClosure<BlockSize = E::BlockSize>> ModeLoop<E> for Decrypting<F> {
    #[inline(always)]
    fn call_with<I: Isa>(self, cipher: Driven<'_, E, I, impl Kernels<I>, Self>) {
        self.0.call(&cipher);
    }
}

impl<E: Engine, I: Isa, K: Kernels<I>, M> BlockCipherDecBackend for Driven<'_, E, I, K, M> {
    #[inline(always)]
    fn decrypt_block(&self, block: InOut<'_, '_, Block<Self>>) {
        self.single::<Decrypt>(block.into_buf());
    }

    #[inline(always)]
    fn decrypt_par_blocks(&self, blocks: InOut<'_, '_, ParBlocks<Self>>) {
        self.batch::<Decrypt>(as_bytes(blocks.into_buf()));
    }

    #[inline(always)]
    fn decrypt_tail_blocks(&self, blocks: InOutBuf<'_, '_, Block<Self>>) {
        self.any_number::<Decrypt>(as_bytes(blocks));
    }
}
