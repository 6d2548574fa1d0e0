//! Each instruction set's choice of batch, and the entries into it.

use super::BLOCK_BYTES;
use super::round::batch;
use super::table::View;
use crate::block_glue::{BatchSize, Direction, Engine, Mode, ModeKernels, run_mode};
use crate::simd::{Isa, Portable, Word32, by_architecture};
use cipher::InOutBuf;
use cipher::consts::*;

type Data<'i, 'o> = InOutBuf<'i, 'o, u8>;

/// A vector takes as long as this many bytes take in integer registers.
const SCALAR_BYTES: usize = 3 * BLOCK_BYTES;

pub trait Plan: Isa {
    /// The batch that the mode crates see, in blocks.
    type ModeBatch: BatchSize;

    /// Does all of `blocks`. By default, in integer registers.
    #[inline(always)]
    fn run<D: Direction>(self, table: &View<'_>, blocks: &mut Data<'_, '_>) {
        let threes = match blocks.len() / BLOCK_BYTES {
            // Two and two beats three and one.
            count @ 4.. if count % 3 == 1 => count / 3 - 1,
            count => count / 3,
        };
        let len = blocks.len().min(3 * BLOCK_BYTES * threes);
        let (mut threes, mut rest) = blocks.reborrow().split_at(len);
        if !threes.is_empty() {
            run_in_integers::<D, 3>(table, &mut threes);
        }
        match rest.len() / BLOCK_BYTES {
            0 => {}
            1 => run_in_integers::<D, 1>(table, &mut rest),
            _ => run_in_integers::<D, 2>(table, &mut rest),
        }
    }
}

/// Does `blocks`, `COUNT` at a time. It never runs inside a vector instruction set, where LLVM
/// would vectorise it and halve its speed.
#[inline(always)]
fn run_in_integers<D: Direction, const COUNT: usize>(table: &View<'_>, blocks: &mut Data<'_, '_>) {
    Portable.enter(
        #[inline(always)]
        move || {
            let mut blocks = blocks.reborrow();
            while blocks.len() >= COUNT * BLOCK_BYTES {
                blocks = batch::<D, Word32, COUNT>(Portable, table.keys::<D>(), blocks);
            }
        },
    );
}

impl Plan for Portable {
    type ModeBatch = U2;
}

/// Implements [`Plan`] from a table: for so many bytes, so many groups. A round is one long chain,
/// so it takes several groups to keep the vector units busy.
#[allow(unused_macros)]
macro_rules! plan {
    ($token:ty, $lanes:ty, modes see $mode_batch:ty; $($bytes:pat => $groups:literal),+) => {
        impl Plan for $token {
            type ModeBatch = $mode_batch;

            #[inline(always)]
            #[allow(clippy::match_overlapping_arm)]
            fn run<D: Direction>(self, table: &View<'_>, blocks: &mut Data<'_, '_>) {
                self.enter(
                    #[inline(always)]
                    || {
                        let mut blocks = blocks.reborrow();
                        while blocks.len() > SCALAR_BYTES {
                            let keys = table.keys::<D>();
                            blocks = match blocks.len() {
                                $($bytes => batch::<D, $lanes, $groups>(self, keys, blocks),)+
                            };
                        }
                        if !blocks.is_empty() {
                            Portable.run::<D>(table, &mut blocks.reborrow());
                        }
                    },
                );
            }
        }
    };
}

by_architecture! {
    x86 {
        use crate::simd::{Avx2, Avx512, Ssse3, Ymm, Zmm};

        plan!(Avx512, Zmm, modes see U16; 0..=256 => 1, 0..=512 => 2, 0..=1024 => 4, _ => 5);
        plan!(Avx2, Ymm, modes see U16; 0..=256 => 2, 0..=512 => 4, _ => 6);

        /// SSSE3 has neither the multiplication nor a shift for each lane.
        impl Plan for Ssse3 {
            type ModeBatch = U2;
        }
    }
    neon {
        use crate::simd::{Neon, Quad};

        plan!(Neon, Quad, modes see U8; 0..=128 => 2, _ => 4);
    }
}

/// [`Engine::process`].
#[inline(always)]
pub fn process<D: Direction>(isa: impl Plan, table: &View<'_>, blocks: &mut Data<'_, '_>) {
    match blocks.len() {
        BLOCK_BYTES => run_in_integers::<D, 1>(table, blocks),
        0..=SCALAR_BYTES => Portable.run::<D>(table, blocks),
        _ => isa.run::<D>(table, blocks),
    }
}

/// [`Engine::drive`].
#[inline(always)]
pub fn drive<E: Engine>(isa: impl Plan, table: &View<'_>, engine: &E, mode: impl Mode<E>) {
    run_mode(isa, engine, ForModes(isa, table), mode);
}

struct ForModes<'a, I>(I, &'a View<'a>);

impl<I: Plan> ModeKernels for ForModes<'_, I> {
    type Batch = I::ModeBatch;

    #[inline(always)]
    fn single<D: Direction>(&self, mut block: Data<'_, '_>) {
        run_in_integers::<D, 1>(self.1, &mut block);
    }

    #[inline(always)]
    fn batch<D: Direction>(&self, mut blocks: Data<'_, '_>) {
        self.0.run::<D>(self.1, &mut blocks);
    }
}
