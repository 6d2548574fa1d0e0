//! Cleans and captures the dead stack and the vector registers.
//!
//! `clean` and `capture` are naked functions, because a frame would overwrite the evidence. They
//! keep to the C calling convention, and write only to the statics here and below the stack
//! pointer, where nothing lives. One thread uses them.

#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
#[cfg_attr(target_arch = "x86_64", path = "x86_64.rs")]
mod arch;

pub use arch::{REGISTER_BYTES, capture, clean, plant_in_register};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub const MAX_DEPTH: usize = 1 << 20;
const PAGE: usize = 4096;
/// What a clean stack holds. It is not zero, so that wiping shows as use.
const PAINT: u8 = 0xa5;

pub type Word = [u8; 8];

static DEPTH: AtomicUsize = AtomicUsize::new(0);
static mut STACK: [u8; MAX_DEPTH] = [0; _];
static mut REGISTERS: [u8; 32 * REGISTER_BYTES] = [0; _];
static mut CALLEE_SAVED: [Word; arch::CALLEE_SAVED_WORDS] = [[0; 8]; _];

/// Sets how many bytes of stack are cleaned and captured. It must come before either.
pub fn watch_stack(depth: usize) {
    assert!(depth <= MAX_DEPTH && depth.is_multiple_of(PAGE));
    DEPTH.store(depth, Relaxed);
    arch::detect_registers();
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

/// The registers that `clean` had to leave alone, because they belong to its caller.
pub fn callers_words() -> Vec<Word> {
    // SAFETY: only `clean` writes it, on this thread.
    unsafe { CALLEE_SAVED }.to_vec()
}

pub fn captured_registers() -> Box<[u8]> {
    // SAFETY: only `capture` writes it, on this thread.
    Box::new(unsafe { REGISTERS })
}
