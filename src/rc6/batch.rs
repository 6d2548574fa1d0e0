//! Each instruction set's choice of batch, and the entries into it.

use super::BLOCK_BYTES;
use super::round::batch;
use super::table::{Cursor, Pairs};
use crate::direction::Direction;
use crate::simd::{Cpu, Isa, Lanes32, Portable, Word32};
use crate::traits::mode_crates::{BatchSize, Kernels};
use cipher::InOutBuf;
use cipher::consts::*;

type Data<'i, 'o> = InOutBuf<'i, 'o, u8>;

/// A vector takes as long as this many bytes take in integer registers.
const INTEGER_BYTES: usize = 3 * BLOCK_BYTES;

pub trait Plan: Isa {
    /// The batch that the mode crates see, in blocks.
    type ModeBatch: BatchSize;
    /// Whether vectors are worth using.
    const VECTORS: bool = true;

    /// Runs the batch that best starts on `blocks`, and returns the rest. A round is one long
    /// chain, so it takes several groups to keep the vector units busy.
    #[inline(always)]
    fn step<'i, 'o, D: Direction>(
        _: Cpu<'_, Self>,
        _: Pairs<'_>,
        blocks: Data<'i, 'o>,
    ) -> Data<'i, 'o> {
        const { assert!(!Self::VECTORS) };
        blocks
    }
}

impl Plan for Portable {
    type ModeBatch = U2;
    const VECTORS: bool = false;
}

#[cfg(target_feature = "sse2")]
mod x86 {
    use super::*;
    use crate::simd::{Avx2, Avx512, Ssse3, Ymm, Zmm};

    impl Plan for Avx512 {
        type ModeBatch = U16;

        #[inline(always)]
        fn step<'i, 'o, D: Direction>(
            cpu: Cpu<'_, Self>,
            table: Pairs<'_>,
            blocks: Data<'i, 'o>,
        ) -> Data<'i, 'o> {
            match blocks.len() {
                0..=256 => groups::<D, Zmm, 1>(cpu, table, blocks),
                257..=512 => groups::<D, Zmm, 2>(cpu, table, blocks),
                513..=1024 => groups::<D, Zmm, 4>(cpu, table, blocks),
                _ => groups::<D, Zmm, 5>(cpu, table, blocks),
            }
        }
    }

    impl Plan for Avx2 {
        type ModeBatch = U16;

        #[inline(always)]
        fn step<'i, 'o, D: Direction>(
            cpu: Cpu<'_, Self>,
            table: Pairs<'_>,
            blocks: Data<'i, 'o>,
        ) -> Data<'i, 'o> {
            match blocks.len() {
                0..=256 => groups::<D, Ymm, 2>(cpu, table, blocks),
                257..=512 => groups::<D, Ymm, 4>(cpu, table, blocks),
                _ => groups::<D, Ymm, 6>(cpu, table, blocks),
            }
        }
    }

    /// SSSE3 has neither the multiplication nor a shift for each lane.
    impl Plan for Ssse3 {
        type ModeBatch = U2;
        const VECTORS: bool = false;
    }
}

#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
mod neon {
    use super::*;
    use crate::simd::{Neon, Quad};

    impl Plan for Neon {
        type ModeBatch = U8;

        #[inline(always)]
        fn step<'i, 'o, D: Direction>(
            cpu: Cpu<'_, Self>,
            table: Pairs<'_>,
            blocks: Data<'i, 'o>,
        ) -> Data<'i, 'o> {
            match blocks.len() {
                0..=128 => groups::<D, Quad, 2>(cpu, table, blocks),
                _ => groups::<D, Quad, 4>(cpu, table, blocks),
            }
        }
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm {
    use super::*;
    use crate::simd::{Simd128, V128};

    impl Plan for Simd128 {
        type ModeBatch = U8;

        #[inline(always)]
        fn step<'i, 'o, D: Direction>(
            cpu: Cpu<'_, Self>,
            table: Pairs<'_>,
            blocks: Data<'i, 'o>,
        ) -> Data<'i, 'o> {
            match blocks.len() {
                0..=128 => groups::<D, V128, 2>(cpu, table, blocks),
                _ => groups::<D, V128, 3>(cpu, table, blocks),
            }
        }
    }
}

/// One batch of `GROUPS` groups.
#[inline(always)]
fn groups<'i, 'o, D: Direction, L: Lanes32, const GROUPS: usize>(
    cpu: Cpu<'_, L::Isa>,
    table: Pairs<'_>,
    blocks: Data<'i, 'o>,
) -> Data<'i, 'o> {
    cpu.part(
        #[inline(always)]
        move || batch::<D, L, GROUPS>(cpu, Cursor::<D>::new(table), blocks),
    )
}

/// Encrypts or decrypts any number of whole blocks.
#[inline(always)]
pub fn run<D: Direction, I: Plan>(cpu: Cpu<'_, I>, table: Pairs<'_>, mut blocks: Data<'_, '_>) {
    if const { I::VECTORS } && blocks.len() > INTEGER_BYTES {
        blocks = cpu.reenter(
            #[inline(always)]
            move || {
                while blocks.len() > INTEGER_BYTES {
                    blocks = I::step::<D>(cpu, table, blocks);
                }
                blocks
            },
        );
    }

    let cpu = cpu.with(Portable);
    let threes = match blocks.len() / BLOCK_BYTES {
        // Two and two beats three and one.
        count @ 4.. if count % 3 == 1 => count / 3 - 1,
        count => count / 3,
    };
    let len = blocks.len().min(3 * BLOCK_BYTES * threes);
    let (threes, rest) = blocks.split_at(len);
    if !threes.is_empty() {
        in_integers::<D, 3>(cpu, table, threes);
    }
    match rest.len() / BLOCK_BYTES {
        0 => {}
        1 => in_integers::<D, 1>(cpu, table, rest),
        _ => in_integers::<D, 2>(cpu, table, rest),
    }
}

/// Does `blocks`, `COUNT` at a time. It never runs inside a vector instruction set, where LLVM
/// would vectorise it and halve its speed.
#[inline(always)]
fn in_integers<D: Direction, const COUNT: usize>(
    cpu: Cpu<'_, Portable>,
    table: Pairs<'_>,
    mut blocks: Data<'_, '_>,
) {
    cpu.enter(
        #[inline(always)]
        move || {
            while blocks.len() >= COUNT * BLOCK_BYTES {
                blocks = groups::<D, Word32, COUNT>(cpu, table, blocks);
            }
        },
    );
}

impl<I: Plan> Kernels<I> for Pairs<'_> {
    type Batch = I::ModeBatch;

    #[inline(always)]
    fn single<D: Direction>(self, cpu: Cpu<'_, I>, block: Data<'_, '_>) {
        in_integers::<D, 1>(cpu.with(Portable), self, block);
    }

    #[inline(always)]
    fn batch<D: Direction>(self, cpu: Cpu<'_, I>, blocks: Data<'_, '_>) {
        run::<D, I>(cpu, self, blocks);
    }
}
