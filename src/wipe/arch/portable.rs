//! Any CPU: the stack is wiped by Rust functions whose frames are arrays of zeros.

use super::{registers, stack_pointer};
use core::mem::MaybeUninit;
use zeroize::{optimization_barrier, zeroize_stack};

#[derive(Clone, Copy)]
pub struct Wiper;

impl Wiper {
    /// The functions that wipe cannot reach their own return addresses and padding.
    pub const HAS_FRAMES: bool = true;

    #[inline(always)]
    pub fn new() -> Self {
        Self
    }

    /// This cannot wait for [`Self::wipe`], which may push any register just to align its frame.
    #[inline(always)]
    pub fn clear_registers_early() {
        registers::clear();
    }

    #[inline(never)]
    pub fn wipe(self, bottom: usize) {
        // Miri has no stack, and the addresses of its locals say nothing about depth.
        if !cfg!(miri) {
            wipe(stack_pointer(0).saturating_sub(bottom));
        }
    }
}

/// Wipes at least `bytes` below the caller. A frame's size is fixed at compile time, so this picks
/// from a few.
#[inline(always)]
fn wipe(bytes: usize) {
    match bytes {
        0..=256 => zeroize_stack::<256>(),
        257..=384 => zeroize_stack::<384>(),
        385..=512 => zeroize_stack::<512>(),
        513..=768 => zeroize_stack::<768>(),
        769..=1024 => zeroize_stack::<1024>(),
        1025..=1536 => zeroize_stack::<1536>(),
        1537..=2048 => zeroize_stack::<2048>(),
        _ => {
            wipe_deeper(bytes);
            zeroize_stack::<2048>();
        }
    }
}

/// Steps down the stack and wipes the rest from there. The step is shorter than the caller's own
/// wipe, which so covers the return addresses and padding in between.
#[inline(never)]
fn wipe_deeper(bytes: usize) {
    let step = MaybeUninit::<[u8; 1536]>::uninit();
    wipe(bytes.saturating_sub(size_of_val(&step)));
    optimization_barrier(&step);
}
