//! Any CPU: the stack is wiped by Rust functions whose frames are arrays of zeros.

#[path = "registers.rs"]
mod registers;

use core::mem::MaybeUninit;
use zeroize::{optimization_barrier, zeroize_stack};

#[cfg(all(any(target_arch = "aarch64", target_arch = "arm"), not(miri)))]
#[inline(always)]
pub fn stack_pointer(local: usize) -> usize {
    let mut address = local;
    // SAFETY: this only copies one register to another.
    unsafe { core::arch::asm!("mov {}, sp", inout(reg) address, options(nomem)) }
    address
}

/// The address of a local in this function lies just beyond the caller's frame.
#[cfg(not(all(any(target_arch = "aarch64", target_arch = "arm"), not(miri))))]
#[inline(never)]
pub fn stack_pointer(local: usize) -> usize {
    core::hint::black_box(&raw const local).addr()
}

/// The functions that wipe cannot reach their own return addresses and padding. This frame takes
/// that place first, so that no secret ever lies there.
#[inline(never)]
pub fn call<R>(work: impl FnOnce() -> R) -> R {
    let _spacer = Spacer(MaybeUninit::uninit());
    work()
}

struct Spacer(MaybeUninit<[usize; 8]>);

impl Drop for Spacer {
    #[inline(always)]
    fn drop(&mut self) {
        optimization_barrier(&self.0);
        // This cannot wait for `clean_up`, which may push any register just to align its frame.
        registers::clear();
    }
}

#[inline(never)]
pub fn clean_up(bottom: usize) {
    // Miri has no stack, and the addresses of its locals say nothing about depth.
    if !cfg!(miri) {
        wipe(stack_pointer(0).saturating_sub(bottom));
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
