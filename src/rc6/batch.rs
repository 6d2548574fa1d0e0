//! Each instruction set's choice of batch, and the entries into it.

use super::BLOCK_BYTES;
use super::round::batch;
use super::table::{Cursor, Pairs};
use crate::direction::Direction;
use crate::simd::{Cpu, Data, Isa, Lanes32, Message, Portable, Word32, in_debug_frame};
use crate::traits::mode_crates::{BatchSize, Kernels};
use cipher::consts::*;

/// A vector takes as long as this many bytes take in integer registers.
const INTEGER_BYTES: usize = 3 * BLOCK_BYTES;

/// No plan has a larger batch. The checks for constant time rely on this.
const MOST_BLOCKS: usize = 96;

pub trait Plan: Isa {
    /// The batch that the mode crates see, in blocks: what one step takes, or two in integers.
    type ModeBatch: BatchSize;
    /// Whether vectors are worth using.
    const VECTORS: bool = true;

    /// Runs the batch that best starts on `blocks`. A round is one long chain, so it takes several
    /// groups to keep the vector units busy.
    #[inline(always)]
    fn step<D: Direction>(_: Cpu<'_, Self>, _: Pairs<'_>, _: &mut Data<'_, '_>) {
        const { assert!(!Self::VECTORS) };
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
        fn step<D: Direction>(cpu: Cpu<'_, Self>, table: Pairs<'_>, blocks: &mut Data<'_, '_>) {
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
        fn step<D: Direction>(cpu: Cpu<'_, Self>, table: Pairs<'_>, blocks: &mut Data<'_, '_>) {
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
        fn step<D: Direction>(cpu: Cpu<'_, Self>, table: Pairs<'_>, blocks: &mut Data<'_, '_>) {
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
        fn step<D: Direction>(cpu: Cpu<'_, Self>, table: Pairs<'_>, blocks: &mut Data<'_, '_>) {
            match blocks.len() {
                0..=128 => groups::<D, V128, 2>(cpu, table, blocks),
                _ => groups::<D, V128, 3>(cpu, table, blocks),
            }
        }
    }
}

/// One batch of `GROUPS` groups.
#[inline(always)]
fn groups<D: Direction, L: Lanes32, const GROUPS: usize>(
    cpu: Cpu<'_, L::Isa>,
    table: Pairs<'_>,
    blocks: &mut Data<'_, '_>,
) {
    const { assert!(GROUPS * L::BYTES / 4 <= MOST_BLOCKS) };
    in_debug_frame!(
        cpu,
        batch::<D, L, GROUPS>(cpu, Cursor::<D>::new(table), blocks)
    )
}

/// Encrypts or decrypts any number of whole blocks.
#[inline(always)]
pub fn process_with<D: Direction, I: Plan>(
    cpu: Cpu<'_, I>,
    table: Pairs<'_>,
    blocks: &mut Data<'_, '_>,
) {
    if const { I::VECTORS } && blocks.len() > INTEGER_BYTES {
        let blocks = &mut *blocks;
        cpu.reenter(
            #[inline(always)]
            move || {
                while blocks.len() > INTEGER_BYTES {
                    I::step::<D>(cpu, table, blocks);
                }
            },
        );
    }
    let cpu = cpu.with(Portable);
    let count = blocks.len() / BLOCK_BYTES;
    if count == 3 || count > 4 {
        // Two and two beats three and one.
        let threes = count / 3 - usize::from(count % 3 == 1);
        in_integers::<D, 3>(
            cpu,
            table,
            &mut blocks.split_front(3 * BLOCK_BYTES * threes),
        );
    }
    match blocks.len() / BLOCK_BYTES {
        0 => {}
        1 => in_integers::<D, 1>(cpu, table, blocks),
        _ => in_integers::<D, 2>(cpu, table, blocks),
    }
}

/// Does `blocks`, `COUNT` at a time. It never runs inside a vector instruction set, where LLVM
/// would vectorise it and halve its speed.
#[inline(always)]
fn in_integers<D: Direction, const COUNT: usize>(
    cpu: Cpu<'_, Portable>,
    table: Pairs<'_>,
    blocks: &mut Data<'_, '_>,
) {
    cpu.enter(
        #[inline(always)]
        move || {
            while blocks.len() >= COUNT * BLOCK_BYTES {
                groups::<D, Word32, COUNT>(
                    cpu,
                    table,
                    &mut blocks.split_front(COUNT * BLOCK_BYTES),
                );
            }
        },
    );
}

impl<I: Plan> Kernels<I> for Pairs<'_> {
    type Batch = I::ModeBatch;

    #[inline(always)]
    fn single<D: Direction>(self, cpu: Cpu<'_, I>, mut block: Data<'_, '_>) {
        in_integers::<D, 1>(cpu.with(Portable), self, &mut block);
    }

    #[inline(always)]
    fn batch<D: Direction>(self, cpu: Cpu<'_, I>, mut blocks: Data<'_, '_>) {
        if const { I::VECTORS } {
            I::step::<D>(cpu, self, &mut blocks);
            debug_assert!(blocks.is_empty(), "`ModeBatch` must fit one step");
        } else {
            in_integers::<D, 2>(cpu.with(Portable), self, &mut blocks);
        }
    }
}
