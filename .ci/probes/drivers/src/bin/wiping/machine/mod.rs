//! Cleans and captures the dead stack, and the registers that a call may change.
//!
//! `clean` and `capture` are naked functions, because a frame would overwrite the evidence. They
//! keep to the C calling convention, and write only to the statics here and below the stack
//! pointer, where nothing lives. One thread uses them.

#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
#[cfg_attr(target_arch = "arm", path = "arm.rs")]
#[cfg_attr(target_arch = "x86", path = "x86.rs")]
#[cfg_attr(target_arch = "x86_64", path = "x86_64.rs")]
mod arch;

use alloc::{boxed::Box, vec::Vec};
pub use arch::{capture, clean, plant_in_integer, plant_in_vector};
use core::hint::black_box;
use core::mem::MaybeUninit;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub const MAX_DEPTH: usize = 2 << 20;
const PAGE: usize = 4096;
/// What a clean stack holds. It is not zero, so that wiping shows as use.
const PAINT: u8 = 0xa5;

/// The room for each vector register in a capture.
pub const VECTOR_BYTES: usize = 64;

pub type Word = [u8; size_of::<usize>()];

static DEPTH: AtomicUsize = AtomicUsize::new(0);
/// The bytes in a vector register of this CPU, or zero if those are not watched.
static WIDTH: AtomicUsize = AtomicUsize::new(0);
static mut STACK: [u8; MAX_DEPTH] = [0; _];
static mut VECTORS: [u8; 32 * VECTOR_BYTES] = [0; _];
static mut INTEGERS: [usize; 32] = [0; _];
/// The registers that a callee must save, as `clean` and as `capture` found them.
static mut SAVED_BEFORE: [usize; 32] = [0; _];
static mut SAVED_AFTER: [usize; 32] = [0; _];

/// Comes before all else. Windows maps a stack only page by page, as a large frame does.
#[inline(never)]
pub fn prepare() {
    black_box(&MaybeUninit::<[u8; MAX_DEPTH + MAX_DEPTH / 2]>::uninit());
    WIDTH.store(arch::vector_width(), Relaxed);
}

pub fn watches_vectors() -> bool {
    WIDTH.load(Relaxed) > 0
}

/// Sets how many bytes of stack are cleaned and captured. It must come before either.
pub fn watch_stack(depth: usize) {
    assert!(depth <= MAX_DEPTH && depth.is_multiple_of(PAGE));
    DEPTH.store(depth, Relaxed);
}

/// The pages that were used, up to the frame that called `capture`.
pub fn captured_stack() -> Box<[u8]> {
    let stack = &raw const STACK;
    // SAFETY: only `capture` writes it, on this thread.
    let stack = &unsafe { &*stack }[..DEPTH.load(Relaxed)];
    let unused = stack
        .chunks(PAGE)
        .take_while(|page| *page == [PAINT; PAGE])
        .count();
    assert!(unused > 0, "a call went deeper than the stack is watched");
    stack[unused * PAGE..].into()
}

/// What the caller had in the registers that belong to it. It may move an argument through them
/// between `clean` and the call, so those after the call count too.
pub fn callers_words() -> Vec<Word> {
    // SAFETY: only `clean` and `capture` write them, on this thread.
    let words = unsafe { [SAVED_BEFORE, SAVED_AFTER] };
    words
        .as_flattened()
        .iter()
        .map(|word| word.to_ne_bytes())
        .collect()
}

pub fn captured_vectors() -> Box<[u8]> {
    // SAFETY: only `capture` writes it, on this thread.
    Box::new(unsafe { VECTORS })
}

pub fn captured_integers() -> Box<[u8]> {
    // SAFETY: only `capture` writes it, on this thread.
    let words = unsafe { INTEGERS }.map(usize::to_ne_bytes);
    words.as_flattened().into()
}
