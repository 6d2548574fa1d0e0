//! The block traits of `cipher`, written once for every block cipher here.

mod cast;
#[cfg(feature = "cipher04")]
pub mod cipher04;

pub use cast::as_bytes;

use crate::simd::Isa;
use cipher::array::ArraySize;
use cipher::{
    Block, BlockCipherDecBackend, BlockCipherDecClosure, BlockCipherEncBackend,
    BlockCipherEncClosure, BlockSizeUser, InOut, InOutBuf, ParBlocks, ParBlocksSizeUser,
};

pub trait Direction {
    const ENCRYPT: bool;
}

pub enum Encrypt {}

impl Direction for Encrypt {
    const ENCRYPT: bool = true;
}

pub enum Decrypt {}

impl Direction for Decrypt {
    const ENCRYPT: bool = false;
}

/// What a block cipher supplies to get the traits.
pub trait Engine: BlockSizeUser + Sized {
    /// Encrypts or decrypts any number of whole blocks.
    ///
    /// The code behind it is not generic, so it is compiled once, in this crate, whatever round
    /// counts and modes a program uses.
    fn process<D: Direction>(&self, blocks: InOutBuf<'_, '_, u8>);

    /// Calls [`run_mode`] with the kernels of this value's back end.
    fn drive(&self, mode: impl Mode<Self>);
}

/// The kernels of one back end that are inlined into a mode's loop, where blocks can stay in
/// registers. Each enters its instruction set again, in case the loop is not inlined itself.
pub trait ModeKernels {
    /// The mode crates send whatever does not fill a batch one block at a time. This is therefore
    /// the smallest batch that is near full speed, not the fastest one.
    type Batch: BatchSize;

    fn single<D: Direction>(&self, block: InOutBuf<'_, '_, u8>);
    fn batch<D: Direction>(&self, blocks: InOutBuf<'_, '_, u8>);
}

/// A number of blocks, for every version of `cipher`.
pub trait BatchSize: ArraySize {
    #[cfg(feature = "cipher04")]
    type Of04<T>: ::cipher04::ArrayLength<T>;
}

macro_rules! batch_sizes {
    ($($size:ident)*) => {$(
        impl BatchSize for cipher::consts::$size {
            #[cfg(feature = "cipher04")]
            type Of04<T> = Self;
        }
    )*};
}
batch_sizes!(U1 U2 U4 U8 U16);

/// The loop of a mode of operation, waiting for a cipher to call.
pub trait Mode<E: Engine> {
    fn run(self, cipher: Batched<'_, E, impl ModeKernels>);
}

/// Runs `mode` compiled for `isa`, so that its own XORs and copies use wide registers too.
#[inline(always)]
pub fn run_mode<E: Engine>(
    isa: impl Isa,
    engine: &E,
    kernels: impl ModeKernels,
    mode: impl Mode<E>,
) {
    isa.enter(
        #[inline(always)]
        move || mode.run(Batched { engine, kernels }),
    )
}

/// A cipher as a mode sees it.
pub struct Batched<'a, E, K> {
    engine: &'a E,
    kernels: K,
}

impl<E: Engine, K: ModeKernels> Batched<'_, E, K> {
    /// Inlined kernels would get the caller's optimisation level. So a debug build calls those of
    /// this crate, which a profile override can make fast.
    #[inline(always)]
    fn single<D: Direction>(&self, block: InOutBuf<'_, '_, u8>) {
        if cfg!(debug_assertions) {
            self.engine.process::<D>(block);
        } else {
            self.kernels.single::<D>(block);
        }
    }

    #[inline(always)]
    fn batch<D: Direction>(&self, blocks: InOutBuf<'_, '_, u8>) {
        if cfg!(debug_assertions) {
            self.engine.process::<D>(blocks);
        } else {
            self.kernels.batch::<D>(blocks);
        }
    }
}

impl<E: Engine, K> BlockSizeUser for Batched<'_, E, K> {
    type BlockSize = E::BlockSize;
}

impl<E: Engine, K: ModeKernels> ParBlocksSizeUser for Batched<'_, E, K> {
    type ParBlocksSize = K::Batch;
}

/// The two directions differ only in their names.
macro_rules! direction {
    ($direction:ident: $mode:ident, $closure:ident, $backend:ident { $one:ident, $batch:ident, $tail:ident }) => {
        pub struct $mode<F>(pub F);

        impl<E: Engine, F: $closure<BlockSize = E::BlockSize>> Mode<E> for $mode<F> {
            #[inline(always)]
            fn run(self, cipher: Batched<'_, E, impl ModeKernels>) {
                self.0.call(&cipher);
            }
        }

        impl<E: Engine, K: ModeKernels> $backend for Batched<'_, E, K> {
            #[inline(always)]
            fn $one(&self, block: InOut<'_, '_, Block<Self>>) {
                self.single::<$direction>(block.into_buf());
            }

            #[inline(always)]
            fn $batch(&self, blocks: InOut<'_, '_, ParBlocks<Self>>) {
                self.batch::<$direction>(as_bytes(blocks.into_buf()));
            }

            #[inline(always)]
            fn $tail(&self, blocks: InOutBuf<'_, '_, Block<Self>>) {
                self.engine.process::<$direction>(as_bytes(blocks));
            }
        }
    };
}

direction!(Encrypt: Encrypting, BlockCipherEncClosure, BlockCipherEncBackend {
    encrypt_block, encrypt_par_blocks, encrypt_tail_blocks
});
direction!(Decrypt: Decrypting, BlockCipherDecClosure, BlockCipherDecBackend {
    decrypt_block, decrypt_par_blocks, decrypt_tail_blocks
});

/// Implements the public traits of a block cipher, given [`Engine`], `KeyInit` and
/// `AlgorithmName`. It must hold its secrets in fields that wipe themselves.
macro_rules! block_cipher_traits {
    (impl[$($generics:tt)*] $cipher:ty, block = $block_size:ty, key = $key_size:ty) => {
        const _: () = {
            use cipher::inout::NotEqualError;
            use cipher::{
                AlgorithmName, Block, BlockCipherDecClosure, BlockCipherDecrypt,
                BlockCipherEncClosure, BlockCipherEncrypt, BlockSizeUser, InOut, InOutBuf,
                KeySizeUser,
            };
            use core::fmt;
            use crate::block_glue::{
                Decrypt, Decrypting, Encrypt, Encrypting, Engine, as_bytes, block_cipher_traits,
            };

            impl<$($generics)*> BlockSizeUser for $cipher {
                type BlockSize = $block_size;
            }

            impl<$($generics)*> KeySizeUser for $cipher {
                type KeySize = $key_size;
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
                    <Self as AlgorithmName>::write_alg_name(f)?;
                    f.write_str(" { .. }")
                }
            }

            impl<$($generics)*> zeroize::ZeroizeOnDrop for $cipher {}

            #[cfg(feature = "cipher04")]
            crate::block_glue::cipher04::cipher04_traits!(
                impl[$($generics)*] $cipher, block = $block_size, key = $key_size
            );
        };
    };

    // The provided methods would cut the input into the small batches that the modes see.
    (@methods $direction:ident, $mode:ident, $closure:ident, $with_backend:ident,
        $one:ident, $one_inout:ident, $one_b2b:ident,
        $many:ident, $many_inout:ident, $many_b2b:ident
    ) => {
        #[inline]
        fn $with_backend(&self, f: impl $closure<BlockSize = Self::BlockSize>) {
            self.drive($mode(f));
        }

        #[inline]
        fn $one_inout(&self, block: InOut<'_, '_, Block<Self>>) {
            self.process::<$direction>(block.into_buf());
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
            self.process::<$direction>(as_bytes(blocks));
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
