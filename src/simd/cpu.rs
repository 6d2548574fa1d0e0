//! Tokens, and the way into their instruction sets.

use super::{Halves, Register, Transpose64};
use crate::wipe::{DEBUG_BUILD, Stack};

/// A token for an instruction set. Kernels reach its methods through a [`Cpu`].
pub trait Isa: Copy {
    /// A type with the alignment that the frames of kernels should have.
    type Frame;

    /// Calls `kernel` in a function of its own, compiled for this instruction set.
    fn call<R>(self, kernel: impl FnOnce() -> R) -> R;

    /// The same, but the optimiser may inline it into a caller that has the instruction set.
    fn call_inline<R>(self, kernel: impl FnOnce() -> R) -> R;
}

/// The token of a whole back end.
pub trait BackendIsa: Isa + Into<<Self::Widest as Register>::Isa> {
    const NAME: &str;

    /// The widest register. Back ends that differ only in AES or GFNI share it, and so share the
    /// machine code that needs neither.
    type Widest: Transpose64;
    type Halves: Halves<Whole = Self::Widest>;
}

/// What a kernel runs on: an instruction set, and a stack that will be wiped afterwards.
///
/// Every closure given to these methods must be `#[inline(always)]`.
#[derive(Clone, Copy)]
pub struct Cpu<'a, I> {
    pub isa: I,
    pub stack: &'a Stack,
}

impl<'a, I: Isa> Cpu<'a, I> {
    /// The same stack with another instruction set.
    #[inline(always)]
    pub fn with<J>(self, isa: J) -> Cpu<'a, J> {
        let stack = self.stack;
        Cpu { isa, stack }
    }

    /// Runs `kernel` in a function of its own, compiled for the instruction set.
    #[inline(always)]
    pub fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        self.isa.call(
            #[inline(always)]
            move || self.marked(kernel),
        )
    }

    /// [`Self::enter`] for a caller that is probably in the instruction set already. If it is,
    /// the kernel can be inlined, and values can stay in registers on the way in and out.
    #[inline(always)]
    pub fn reenter<R>(self, kernel: impl FnOnce() -> R) -> R {
        self.isa.call_inline(
            #[inline(always)]
            move || self.marked(kernel),
        )
    }

    /// [`in_debug_frame!`] around a closure. LLVM orders the instructions of such a step differently,
    /// and Xymmer is about 5% faster so on AVX2.
    #[inline(always)]
    pub fn in_debug_frame<R>(self, step: impl FnOnce() -> R) -> R {
        if const { DEBUG_BUILD } {
            self.reenter(step)
        } else {
            step()
        }
    }

    /// [`Self::in_debug_frame`] for a large step with several callers. CPUs of under 64 bits tend
    /// to have little flash, so there the callers may share one copy in a release build too.
    #[inline(always)]
    pub fn in_shared_frame<R>(self, step: impl FnOnce() -> R) -> R {
        if cfg!(any(target_pointer_width = "64", target_family = "wasm")) {
            self.in_debug_frame(step)
        } else {
            self.reenter(step)
        }
    }

    /// The frame is aligned so that no spilled register lies across a cache line or a page. One
    /// that did would make the speed depend on where the caller's stack happened to end.
    #[inline(always)]
    fn marked<R>(self, kernel: impl FnOnce() -> R) -> R {
        self.stack.mark_aligned::<I::Frame>();
        kernel()
    }
}

impl<'a, I: BackendIsa> Cpu<'a, I> {
    /// The instruction set of the widest register alone.
    #[inline(always)]
    pub fn widest(self) -> Cpu<'a, <I::Widest as Register>::Isa> {
        self.with(self.isa.into())
    }
}

/// Runs one step of a kernel: inline in a release build, and in a frame of its own in a debug build.
/// Unoptimised code never reuses a stack slot, so the kernel's frame would otherwise be the sum of
/// all its steps, which is hundreds of KiB.
///
/// A macro leaves a release build with no closure. LLVM optimises each function before it inlines
/// it, so every layer around so much code would slow the build.
macro_rules! in_debug_frame {
    ($cpu:expr, $step:expr) => {
        if const { crate::wipe::DEBUG_BUILD } {
            $cpu.reenter(
                #[inline(always)]
                || $step,
            )
        } else {
            $step
        }
    };
}
pub(crate) use in_debug_frame;
