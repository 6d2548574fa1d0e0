//! The entries into a back end's instruction set.
//!
//! Jobs and buffers cross an entry by reference. Copying one would read its fields with a wider
//! load than wrote them, which stalls for as long as a round takes.

use super::BLOCK_BYTES;
use super::jobs::{Blocks, Job};
use super::key_schedule::{self, MasterKey, Slots};
use super::plans::Plan;
use super::round::{InverseMixWords, MixWords};
use super::rounds::RoundKeys;
use crate::block_glue::{Direction, Engine, Mode, ModeKernels, run_mode};
use cipher::InOutBuf;

#[inline(always)]
pub fn expand<I: Plan>(isa: I, key: MasterKey<'_>, slots: Slots<'_>) {
    isa.enter(
        #[inline(always)]
        move || key_schedule::expand::<I::Single>(isa.single_circuit(), key, slots),
    );
}

/// Does all of `data`.
#[inline(always)]
pub fn run(isa: impl Plan, job: &mut impl Job, data: &mut InOutBuf<'_, '_, u8>) {
    if data.len() <= BLOCK_BYTES {
        return run_single(isa, job, data);
    }
    isa.enter_with(
        job,
        data,
        (),
        #[inline(always)]
        move |job, data, ()| {
            let (mut job, mut data) = (job.clone(), data.reborrow());
            while data.len() > BLOCK_BYTES {
                data = isa.step(&mut job, data);
            }
            if !data.is_empty() {
                run_single(isa, &mut job.clone(), &mut data.reborrow());
            }
        },
    );
}

/// An entry of its own, so that a single block does not pay for the frame of the batches.
#[inline(always)]
fn run_single<I: Plan>(isa: I, job: &mut impl Job, block: &mut InOutBuf<'_, '_, u8>) {
    isa.enter_with(
        job,
        block,
        (),
        #[inline(always)]
        move |job, block, ()| _ = job.batch::<I::Single, 1>(isa.single_circuit(), block.reborrow()),
    );
}

#[inline(always)]
fn run_mode_batch(isa: impl Plan, job: &mut impl Job, blocks: &mut InOutBuf<'_, '_, u8>) {
    isa.enter(
        #[inline(always)]
        move || isa.mode_batch(job, blocks.reborrow()),
    );
}

/// Calls `$run` with the job that encrypts or the one that decrypts.
macro_rules! in_direction {
    ($encrypt:expr, $run:ident($isa:expr, $keys:expr, $data:expr)) => {
        if $encrypt {
            $run($isa, &mut Blocks::<MixWords>::new($keys), &mut $data)
        } else {
            $run($isa, &mut Blocks::<InverseMixWords>::new($keys), &mut $data)
        }
    };
}

/// [`Engine::process`].
#[inline(always)]
pub fn process(
    isa: impl Plan,
    keys: &RoundKeys<'_>,
    encrypt: bool,
    mut blocks: InOutBuf<'_, '_, u8>,
) {
    in_direction!(encrypt, run(isa, keys, blocks));
}

/// [`Engine::drive`].
#[inline(always)]
pub fn drive<E: Engine>(isa: impl Plan, keys: &RoundKeys<'_>, engine: &E, mode: impl Mode<E>) {
    run_mode(isa, engine, ForModes(isa, keys), mode);
}

struct ForModes<'a, I>(I, &'a RoundKeys<'a>);

impl<I: Plan> ModeKernels for ForModes<'_, I> {
    type Batch = I::ModeBatch;

    #[inline(always)]
    fn single<D: Direction>(&self, mut block: InOutBuf<'_, '_, u8>) {
        in_direction!(D::ENCRYPT, run_single(self.0, self.1, block));
    }

    #[inline(always)]
    fn batch<D: Direction>(&self, mut blocks: InOutBuf<'_, '_, u8>) {
        in_direction!(D::ENCRYPT, run_mode_batch(self.0, self.1, blocks));
    }
}
