//! The guard: it measures how much stack a call used, and wipes that much.
//!
//! Frames differ with the compiler, the optimisation level and the back end, so no fixed depth
//! would be both safe and quick. Instead, each function that may have a large frame *marks* how
//! deep it is. The stack grows downwards:
//!
//! ```text
//! the caller, with the place for the result
//! a spacer                                     ┐
//! the work                  marks              │ wiped once the
//! a kernel                  marks              │ work has returned
//! small helpers, such as memcpy                ┘
//! ```

use super::cpu;
use core::cell::Cell;
use core::mem::MaybeUninit;
use zeroize::{optimization_barrier, zeroize_stack};

/// The room allowed below the deepest mark for helpers that make no mark of their own.
const HELPER_BYTES: usize = size_of::<usize>() * if cfg!(debug_assertions) { 256 } else { 32 };

/// How deep the stack has been during one guarded call. Dropping it does the wiping.
///
/// Only [`guard`] makes one, so a function that asks for it cannot be called unguarded.
pub struct Stack {
    deepest: Cell<usize>,
}

/// Runs `work` in a frame of its own, then wipes the stack that it used, and the registers.
///
/// Make this the tail expression of a public function. The result is then written straight to the
/// caller's place, with no copy outside the wiped frames.
#[inline(always)]
pub fn guard<R>(work: impl FnOnce(&Stack) -> R) -> R {
    let stack = Stack {
        deepest: Cell::new(usize::MAX),
    };
    below_spacer(&stack, work)
}

/// The functions that wipe cannot reach their own return addresses and padding. This frame takes
/// that place first, so that no secret ever lies there.
#[inline(never)]
fn below_spacer<R>(stack: &Stack, work: impl FnOnce(&Stack) -> R) -> R {
    let _spacer = Spacer(MaybeUninit::uninit());
    in_own_frame(stack, work)
}

struct Spacer(MaybeUninit<[usize; 12]>);

impl Drop for Spacer {
    #[inline(always)]
    fn drop(&mut self) {
        optimization_barrier(&self.0);
        // This cannot wait for `clean_up`, which may push any of them just to align its frame.
        cpu::clear_integer_registers();
    }
}

#[inline(never)]
fn in_own_frame<R>(stack: &Stack, work: impl FnOnce(&Stack) -> R) -> R {
    stack.mark();
    work(stack)
}

impl Stack {
    /// Notes that the frame of the calling function needs wiping.
    #[inline(always)]
    pub fn mark(&self) {
        self.mark_aligned::<u8>();
    }

    /// [`Self::mark`], which also aligns the frame as for an `A`.
    #[inline(always)]
    pub fn mark_aligned<A>(&self) {
        // Asking for a local's address makes sure that the frame has been set up by now.
        let local = MaybeUninit::<A>::uninit();
        let here = cpu::stack_pointer(local.as_ptr().addr());
        self.deepest.set(self.deepest.get().min(here));
    }

    /// Adds `bytes` below the deepest mark so far, for code that makes no marks.
    #[inline(always)]
    pub(super) fn extend(&self, bytes: usize) {
        self.deepest.set(self.deepest.get().saturating_sub(bytes));
    }
}

impl Drop for Stack {
    #[inline(always)]
    fn drop(&mut self) {
        // Miri has no stack, and the addresses of its locals say nothing about depth.
        if !cfg!(miri) {
            clean_up(self.deepest.get());
        }
    }
}

#[inline(never)]
fn clean_up(deepest: usize) {
    cpu::clear_vector_registers();
    wipe(cpu::stack_pointer(0).saturating_sub(deepest) + HELPER_BYTES);
}

/// Wipes at least `bytes` below the caller. A frame's size is fixed at compile time, so this picks
/// from a few.
#[inline(always)]
fn wipe(bytes: usize) {
    match bytes {
        0..=256 => zeroize_stack::<256>(),
        257..=512 => zeroize_stack::<512>(),
        513..=768 => zeroize_stack::<768>(),
        769..=1024 => zeroize_stack::<1024>(),
        1025..=1536 => zeroize_stack::<1536>(),
        1537..=2048 => zeroize_stack::<2048>(),
        2049..=3072 => zeroize_stack::<3072>(),
        _ => {
            wipe_deeper(bytes);
            zeroize_stack::<3072>();
        }
    }
}

/// Steps down the stack and wipes the rest from there. The step is shorter than the caller's own
/// wipe, which so covers the return addresses and padding in between.
#[inline(never)]
fn wipe_deeper(bytes: usize) {
    let step = MaybeUninit::<[u8; 2560]>::uninit();
    wipe(bytes.saturating_sub(size_of_val(&step)));
    optimization_barrier(&step);
}
