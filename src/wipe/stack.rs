//! The guard: it measures how much stack a call used, and wipes that much.
//!
//! Frames differ with the compiler, the optimisation level and the back end, so no fixed depth
//! would be both safe and quick. Instead, each function that may have a large frame *marks* how
//! deep it is. The stack grows downwards:
//!
//! ```text
//! the caller, with the place for the result
//! a spacer, in some builds                     ┐
//! the work                  marks              │ wiped once the
//! a kernel                  marks              │ work has returned
//! small helpers, such as memcpy                ┘
//! ```

use super::DEBUG_BUILD;
use super::arch::{Wiper, stack_pointer};
use core::cell::Cell;
use core::mem::MaybeUninit;

/// The room allowed below the deepest mark for helpers that make no mark of their own.
const HELPER_BYTES: usize = match DEBUG_BUILD {
    // Unoptimised, an operation on 512 bits has a frame of up to 3 KiB, and calls others.
    true if cfg!(target_feature = "sse2") => 6 << 10,
    true => 256 * size_of::<usize>(),
    false => 192,
};

/// The frames that lead to the wipe are alive during it, so it cannot reach their gaps. Where there
/// are such frames, a spacer takes their place first, so that no secret ever lies there.
const SPACER_WORDS: usize = match (DEBUG_BUILD, Wiper::HAS_FRAMES) {
    (true, _) => 48,
    (false, true) if cfg!(any(windows, target_os = "uefi")) => 24,
    (false, true) => 8,
    (false, false) => 0,
};

/// The least that lies between two stacks: an unmapped page.
const GAP_BETWEEN_STACKS: usize = 4096;

/// How deep the stack has been during one guarded call. Dropping it does the wiping.
///
/// Only [`guard!`] makes one, so a function that asks for it cannot be called unguarded.
pub struct Stack {
    top: usize,
    deepest: Cell<usize>,
    wiper: Wiper,
}

/// Runs a closure in a frame of its own, then wipes the stack that it used, and the registers.
/// Meanwhile a 64-bit ARM is in its mode for data-independent timing, if it has one.
///
/// Make this the tail expression of a public function. The result is then written straight to the
/// caller's place, with no copy outside the wiped frames. A small result comes back in registers
/// instead, and outlives their clearing. So it must hold no secret, and have no unused field that a
/// secret could stay in.
macro_rules! guard {
    ($work:expr) => {
        // Out of line, the closure would have a frame that no mark covers.
        crate::wipe::Stack::guard(
            #[inline(always)]
            $work,
        )
    };
}
pub(crate) use guard;

impl Stack {
    /// The body of [`guard!`].
    #[inline(always)]
    pub fn guard<R>(work: impl FnOnce(&Self) -> R) -> R {
        #[cfg(all(target_arch = "aarch64", not(miri)))]
        let timing = aarch64_dit::Dit::init();
        #[cfg(all(target_arch = "aarch64", not(miri)))]
        let _restores_timing = timing.enable();

        let (wiper, top) = (Wiper::new(), frame_end::<u8>());
        let stack = Self {
            top,
            deepest: Cell::new(top),
            wiper,
        };
        if const { SPACER_WORDS == 0 } {
            stack.in_own_frame(work)
        } else {
            stack.below_spacer(work)
        }
    }

    #[inline(never)]
    fn below_spacer<R>(&self, work: impl FnOnce(&Self) -> R) -> R {
        let _spacer = Spacer(MaybeUninit::uninit());
        self.in_own_frame(work)
    }

    #[inline(never)]
    fn in_own_frame<R>(&self, work: impl FnOnce(&Self) -> R) -> R {
        self.mark();
        work(self)
    }

    /// Notes that the frame of the calling function needs wiping.
    #[inline(always)]
    pub fn mark(&self) {
        self.mark_aligned::<u8>();
    }

    /// [`Self::mark`], which also aligns the frame as for an `A`.
    #[inline(always)]
    pub fn mark_aligned<A>(&self) {
        self.reach(frame_end::<A>());
    }

    /// [`Self::mark`], and `bytes` below that frame too, for code that makes no marks.
    #[inline(always)]
    pub fn mark_below(&self, bytes: usize) {
        self.reach(frame_end::<u8>().saturating_sub(bytes));
    }

    #[inline(always)]
    fn reach(&self, address: usize) {
        self.deepest.set(self.deepest.get().min(address));
    }

    /// Whether the calling function certainly runs on this stack.
    ///
    /// A closure of the user's can move to another, as a coroutine does. A mark from there would
    /// send the wipe through all the memory in between. So whatever such a closure can call must ask
    /// this before it marks, and otherwise pass a guard of its own.
    #[inline(always)]
    pub fn is_current(&self) -> bool {
        let farthest = self.deepest.get().saturating_sub(GAP_BETWEEN_STACKS);
        cfg!(miri) || (farthest..=self.top).contains(&frame_end::<u8>())
    }
}

/// The lowest address of the calling function's frame, which this aligns as for an `A`.
#[inline(always)]
fn frame_end<A>() -> usize {
    // Asking for a local's address makes sure that the frame has been set up by now. Were it not a
    // constant, unoptimised code would fill it from whatever register was at hand.
    let local = const { MaybeUninit::<[A; 1]>::uninit() };
    stack_pointer(local.as_ptr().addr())
}

impl Drop for Stack {
    #[inline(always)]
    fn drop(&mut self) {
        let bottom = self.deepest.get().saturating_sub(HELPER_BYTES);
        self.wiper.wipe(bottom);
    }
}

struct Spacer(MaybeUninit<[usize; SPACER_WORDS]>);

impl Drop for Spacer {
    #[inline(always)]
    fn drop(&mut self) {
        zeroize::optimization_barrier(&self.0);
        Wiper::clear_registers_early();
    }
}
