//! Each back end's choice of layout, circuit and batch for a given amount of work.

use super::BLOCK_BYTES;
use super::f::{Bitsliced, Circuit, Tables};
use super::jobs::{Blocks, Job};
use super::key_schedule::{MasterKey, Slots, expand};
use super::pair::{Pair, Split};
use super::round::{InverseMixWords, MixWords, RoundKeys};
use crate::block_glue::{BatchSize, Direction};
use crate::simd::{Isa, Portable, Words, by_architecture};
use cipher::InOutBuf;
use cipher::consts::*;

type Data<'i, 'o> = InOutBuf<'i, 'o, u8>;

pub trait Plan: Isa {
    /// The batch that the mode crates see, in blocks.
    type ModeBatch: BatchSize;
    /// The fastest batch, in blocks.
    const BULK_BATCH: usize;
    /// The layout of a single block.
    type Single: Pair;

    /// The circuit with the least latency.
    fn single_circuit(self) -> impl Circuit<<Self::Single as Pair>::Lanes>;

    /// Runs the batch that best starts on `blocks` blocks, at least two, and returns the rest.
    fn step<'i, 'o>(self, job: &mut impl Job, blocks: usize, data: Data<'i, 'o>) -> Data<'i, 'o>;

    #[inline(always)]
    fn run(self, mut job: impl Job, mut data: Data<'_, '_>) {
        if data.len() > BLOCK_BYTES {
            (job, data) = self.enter(
                #[inline(always)]
                move || {
                    let (mut job, mut data) = (job, data);
                    while data.len() > BLOCK_BYTES {
                        data = self.step(&mut job, data.len().div_ceil(BLOCK_BYTES), data);
                    }
                    (job, data)
                },
            );
        }
        // A function of its own, so that a single block does not pay for the frame of the batches.
        if !data.is_empty() {
            self.enter(
                #[inline(always)]
                move || job.batch::<Self::Single, 1>(self.single_circuit(), data),
            );
        }
    }

    #[inline(always)]
    fn process(self, keys: RoundKeys<'_>, direction: Direction, blocks: Data<'_, '_>) {
        match direction {
            Direction::Encrypt => self.run(Blocks::<MixWords>::new(keys), blocks),
            Direction::Decrypt => self.run(Blocks::<InverseMixWords>::new(keys), blocks),
        }
    }

    #[inline(always)]
    fn expand(self, key: MasterKey<'_>, slots: Slots<'_>) {
        self.enter(
            #[inline(always)]
            move || expand::<Self::Single>(self.single_circuit(), key, slots),
        );
    }
}

/// Implements [`Plan`] from a table: for so many blocks, so many groups of this layout.
macro_rules! plan {
    (
        $token:ty as $isa:ident, modes see $mode_batch:ty, bulk is $bulk:literal;
        1 => $single:ty, $single_circuit:expr;
        $($blocks:pat => $groups:literal x $layout:ty, $circuit:expr;)+
    ) => {
        impl Plan for $token {
            type ModeBatch = $mode_batch;
            const BULK_BATCH: usize = $bulk;
            type Single = $single;

            #[inline(always)]
            fn single_circuit(self) -> impl Circuit<<$single as Pair>::Lanes> {
                let $isa = self;
                $single_circuit
            }

            #[inline(always)]
            fn step<'i, 'o>(
                self,
                job: &mut impl Job,
                blocks: usize,
                data: Data<'i, 'o>,
            ) -> Data<'i, 'o> {
                let $isa = self;
                match blocks {
                    $($blocks => job.batch::<$layout, $groups>($circuit, data),)+
                }
            }
        }
    };
}

plan! {
    Portable as _isa, modes see U4, bulk is 4;
    1 => Split<Words<1>>, Bitsliced;
    _ => 1 x Split<Words<4>>, Bitsliced;
}

plan! {
    Tables as tables, modes see U3, bulk is 3;
    1 => Split<Words<1>>, tables;
    0..=2 | 4 => 2 x Split<Words<1>>, tables;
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
            Avx512Gfni as isa, modes see U16, bulk is 32;
            1 => Packed<Xmm>, GfniShallow(Ssse3Gfni::from(isa));
            0..=4 => 1 x Packed<Zmm>, GfniShallow(isa);
            5..=8 => 1 x Split<Zmm>, GfniShallow(isa);
            9..=16 => 2 x Split<Zmm>, GfniShallow(isa);
            17..=24 | 41..=48 => 3 x Split<Zmm>, GfniShort(isa);
            33..=40 => 5 x Split<Zmm>, GfniShort(isa);
            _ => 4 x Split<Zmm>, GfniShort(isa);
        }

        plan! {
            Avx2Gfni as isa, modes see U8, bulk is 16;
            1 => Packed<Xmm>, GfniShallow(Ssse3Gfni::from(isa));
            0..=4 => 1 x Split<Ymm>, GfniShallow(isa);
            5..=8 | 17..=20 => 2 x Split<Ymm>, GfniShallow(isa);
            9..=12 => 3 x Split<Ymm>, GfniShort(isa);
            _ => 4 x Split<Ymm>, GfniShort(isa);
        }

        plan! {
            Avx2Vaes as isa, modes see U8, bulk is 12;
            1 => Packed<Xmm>, AesShallow(Ssse3Aes::from(isa));
            0..=4 => 1 x Split<Ymm>, AesShort(isa);
            5..=8 => 2 x Split<Ymm>, AesShort(isa);
            _ => 3 x Split<Ymm>, AesShort(isa);
        }

        plan! {
            Avx2Aes as isa, modes see U8, bulk is 12;
            1 => Packed<Xmm>, AesShallow(Ssse3Aes::from(isa));
            0..=4 => 1 x Split<Ymm>, AesShort(isa);
            5..=8 => 2 x Split<Ymm>, AesShort(isa);
            _ => 3 x Split<Ymm>, AesShort(isa);
        }

        plan! {
            Ssse3Aes as isa, modes see U4, bulk is 6;
            1 => Packed<Xmm>, AesShallow(isa);
            0..=2 => 1 x Split<Xmm>, AesShort(isa);
            3..=4 => 2 x Split<Xmm>, AesShort(isa);
            _ => 3 x Split<Xmm>, AesShort(isa);
        }
    }
    neon {
        use super::f::{AesShallow, AesShort};
        use super::pair::Packed;
        use crate::simd::{NeonAes, Quad};

        plan! {
            NeonAes as isa, modes see U4, bulk is 8;
            1 => Packed<Quad>, AesShallow(isa);
            0..=2 => 1 x Split<Quad>, AesShort(isa);
            3..=4 => 2 x Split<Quad>, AesShort(isa);
            _ => 4 x Split<Quad>, AesShort(isa);
        }
    }
}
