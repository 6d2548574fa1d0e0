//! The guard: it measures how much stack a call used, and wipes that much.
//!
//! Frames differ with the compiler, the optimisation level and the back end, so no fixed depth
//! would be both safe and quick. Instead, each function that may have a large frame *marks* how
//! deep it is. The stack grows downwards:
//!
//! ```text
//! the caller, with the place for the result
//! the work                  marks              ┐ wiped once the
//! a kernel                  marks              │ work has returned
//! small helpers, such as memcpy                ┘
//! ```

use super::arch;
use core::cell::Cell;
use core::mem::MaybeUninit;

/// The room allowed below the deepest mark for helpers that make no mark of their own.
const HELPER_BYTES: usize = if cfg!(debug_assertions) {
    256 * size_of::<usize>()
} else {
    192
};

/// How deep the stack has been during one guarded call. Dropping it does the wiping.
///
/// Only [`guard`] makes one, so a function that asks for it cannot be called unguarded.
pub struct Stack {
    deepest: Cell<usize>,
}

/// Runs `work` in a frame of its own, then wipes the stack that it used, and the registers.
///
/// Make this the tail expression of a public function. The result is then written straight to the
/// caller's place, with no copy outside the wiped frames. A small result comes back in registers
/// instead, and outlives their clearing. So it must hold no secret, and have no unused field that a
/// secret could stay in.
#[inline(always)]
pub fn guard<R>(work: impl FnOnce(&Stack) -> R) -> R {
    let stack = Stack {
        deepest: Cell::new(usize::MAX),
    };
    arch::call(
        #[inline(always)]
        || in_own_frame(&stack, work),
    )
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
        self.reach::<A>(0);
    }

    /// [`Self::mark`], and `bytes` below that frame too, for code that makes no marks.
    #[inline(always)]
    pub fn mark_below(&self, bytes: usize) {
        self.reach::<u8>(bytes);
    }

    #[inline(always)]
    fn reach<A>(&self, below: usize) {
        // Asking for a local's address makes sure that the frame has been set up by now.
        let local = MaybeUninit::<A>::uninit();
        let bottom = arch::stack_pointer(local.as_ptr().addr()).saturating_sub(below);
        self.deepest.set(self.deepest.get().min(bottom));
    }
}

impl Drop for Stack {
    #[inline(always)]
    fn drop(&mut self) {
        arch::clean_up(self.deepest.get().saturating_sub(HELPER_BYTES));
    }
}
