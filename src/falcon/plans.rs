//! Each back end's choice of layout, circuit and batch for a given amount of work.

use super::f::{Bitsliced, Circuit, Tables};
use super::jobs::Job;
use super::pair::{Pair, Split};
use crate::block_glue::BatchSize;
use crate::simd::{Isa, Portable, Words, by_architecture};
use cipher::InOutBuf;
use cipher::consts::*;

type Data<'i, 'o> = InOutBuf<'i, 'o, u8>;

pub trait Plan: Isa {
    /// The batch that the mode crates see, in blocks.
    type ModeBatch: BatchSize;
    /// The fastest batch.
    const BULK_BYTES: usize;
    /// The layout of a single block.
    type Single: Pair;

    /// The circuit with the least latency.
    fn single_circuit(self) -> impl Circuit<<Self::Single as Pair>::Lanes>;

    /// Runs a batch of [`Self::ModeBatch`] blocks.
    fn mode_batch(self, job: &mut impl Job, data: Data<'_, '_>);

    /// Runs the batch that best starts on `data`, which is more than a block, and returns the rest.
    fn step<'i, 'o>(self, job: &mut impl Job, data: Data<'i, 'o>) -> Data<'i, 'o>;
}

/// Unoptimised code shares no stack slots, and all the batches in one frame would take over 1 MiB.
#[inline(always)]
fn in_own_frame<R>(isa: impl Isa, batch: impl FnOnce() -> R) -> R {
    if cfg!(debug_assertions) {
        isa.enter(batch)
    } else {
        batch()
    }
}

/// Implements [`Plan`] from a table: for so many bytes, so many groups of this layout.
///
/// A further group hides more latency, until the groups no longer fit in the registers.
macro_rules! plan {
    (
        $token:ty as $isa:ident;
        one block => $single:ty, $single_circuit:expr;
        modes see $mode_blocks:ty => $mode_groups:literal x $mode_layout:ty, $mode_circuit:expr;
        $($bytes:pat => $groups:literal x $layout:ty, $circuit:expr;)*
    ) => {
        impl Plan for $token {
            type ModeBatch = $mode_blocks;
            const BULK_BYTES: usize = *[$($groups * <$layout>::GROUP_BYTES),*].last().unwrap();
            type Single = $single;

            #[inline(always)]
            fn single_circuit(self) -> impl Circuit<<$single as Pair>::Lanes> {
                let $isa = self;
                $single_circuit
            }

            #[inline(always)]
            fn mode_batch(self, job: &mut impl Job, data: Data<'_, '_>) {
                const {
                    let blocks = $mode_groups * <$mode_layout>::GROUP_BYTES / super::BLOCK_BYTES;
                    assert!(blocks == <$mode_blocks as cipher::typenum::Unsigned>::USIZE);
                }
                let $isa = self;
                job.batch::<$mode_layout, $mode_groups>($mode_circuit, data);
            }

            #[inline(always)]
            #[allow(clippy::match_overlapping_arm)]
            fn step<'i, 'o>(self, job: &mut impl Job, data: Data<'i, 'o>) -> Data<'i, 'o> {
                let $isa = self;
                match data.len() {
                    $($bytes => in_own_frame(
                        self,
                        #[inline(always)]
                        || job.batch::<$layout, $groups>($circuit, data),
                    ),)*
                }
            }
        }
    };
}

macro_rules! bitsliced_plan {
    ($token:ty) => {
        plan! {
            $token as _isa;
            one block => Split<Words<1>>, Bitsliced;
            modes see U4 => 1 x Split<Words<4>>, Bitsliced;
            _ => 1 x Split<Words<4>>, Bitsliced;
        }
    };
}

bitsliced_plan!(Portable);

plan! {
    Tables as tables;
    one block => Split<Words<1>>, tables;
    modes see U2 => 2 x Split<Words<1>>, tables;
    0..=64 => 2 x Split<Words<1>>, tables;
    _ => 3 x Split<Words<1>>, tables;
}

by_architecture! {
    x86 {
        use super::f::{AesShallow, AesShort, GfniShallow, GfniShort};
        use super::pair::Packed;
        use crate::simd::{
            Avx2Aes, Avx2Gfni, Avx2Vaes, Avx512Gfni, Ssse3Aes, Ssse3Gfni, Xmm, Ymm, Zmm,
        };

        plan! {
            Avx512Gfni as isa;
            one block => Packed<Xmm>, GfniShallow(Ssse3Gfni::from(isa));
            modes see U16 => 2 x Split<Zmm>, GfniShallow(isa);
            0..=128 => 1 x Packed<Zmm>, GfniShallow(isa);
            0..=256 => 2 x Packed<Zmm>, GfniShallow(isa);
            0..=512 => 2 x Split<Zmm>, GfniShallow(isa);
            0..=768 => 3 x Split<Zmm>, GfniShallow(isa);
            // One wide batch beats a full one followed by a narrow one.
            1025..=1280 => 5 x Split<Zmm>, GfniShort(isa);
            1281..=1536 => 6 x Split<Zmm>, GfniShort(isa);
            _ => 4 x Split<Zmm>, GfniShort(isa);
        }

        plan! {
            Avx2Gfni as isa;
            one block => Packed<Xmm>, GfniShallow(Ssse3Gfni::from(isa));
            modes see U8 => 2 x Split<Ymm>, GfniShallow(isa);
            0..=128 => 1 x Split<Ymm>, GfniShallow(isa);
            0..=256 => 2 x Split<Ymm>, GfniShallow(isa);
            0..=384 => 3 x Split<Ymm>, GfniShort(isa);
            _ => 4 x Split<Ymm>, GfniShort(isa);
        }

        /// The plan for AES instructions on 256-bit registers, with or without VAES.
        macro_rules! avx2_aes_plan {
            ($token:ty) => {
                plan! {
                    $token as isa;
                    one block => Packed<Xmm>, AesShallow(Ssse3Aes::from(isa));
                    modes see U8 => 2 x Split<Ymm>, AesShort(isa);
                    0..=128 => 1 x Split<Ymm>, AesShort(isa);
                    0..=256 => 2 x Split<Ymm>, AesShort(isa);
                    _ => 3 x Split<Ymm>, AesShort(isa);
                }
            };
        }

        avx2_aes_plan!(Avx2Vaes);
        avx2_aes_plan!(Avx2Aes);

        plan! {
            Ssse3Aes as isa;
            one block => Packed<Xmm>, AesShallow(isa);
            modes see U4 => 2 x Split<Xmm>, AesShort(isa);
            0..=64 => 1 x Split<Xmm>, AesShort(isa);
            0..=128 => 2 x Split<Xmm>, AesShort(isa);
            _ => 3 x Split<Xmm>, AesShort(isa);
        }
    }
    neon {
        use super::f::{AesShallow, AesShort};
        use super::pair::Packed;
        use crate::simd::{Neon, NeonAes, Quad};

        // This back end is for Mystrium and RC6, on CPUs that lack the AES instructions.
        bitsliced_plan!(Neon);

        plan! {
            NeonAes as isa;
            one block => Packed<Quad>, AesShallow(isa);
            modes see U4 => 2 x Split<Quad>, AesShort(isa);
            0..=64 => 1 x Split<Quad>, AesShort(isa);
            0..=128 => 2 x Split<Quad>, AesShort(isa);
            _ => 4 x Split<Quad>, AesShort(isa);
        }
    }
}
