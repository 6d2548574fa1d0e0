//! Steering the optimiser with empty assembly, which leaves values in their registers.
//!
//! LLVM turns a tree of XORs into a chain, makes two shuffles of one, and changes the order of
//! chains that were interleaved on purpose. This stops that. It is for speed alone: no result and no
//! timing promise depends on it. So under Miri, which cannot run assembly, it does nothing.

#![allow(unsafe_code)]

/// `$value`, by way of a register of the given class, with further options for `asm!`.
macro_rules! hide {
    ($class:ident, $value:expr $(, $option:ident)*) => {{
        #[cfg_attr(miri, allow(unused_mut))]
        let mut value = $value;
        #[cfg(not(miri))]
        // SAFETY: there is no instruction here, so nothing is read, written or changed.
        unsafe {
            core::arch::asm!(
                "/* {0} */",
                inout($class) value,
                options($($option,)* nostack, preserves_flags),
            );
        }
        value
    }};
}
pub(super) use hide;

/// Asks for each `$value` in a register of the given class. Such demands keep their order.
macro_rules! demand {
    ($class:ident, $($value:expr),+) => {{
        #[cfg(not(miri))]
        // SAFETY: there is no instruction here, so nothing is read, written or changed.
        unsafe {
            core::arch::asm!(
                concat!($("/* {} ", stringify!($value), " */"),+),
                $(in($class) $value,)+
                options(nomem, nostack, preserves_flags),
            );
        }
    }};
}
pub(super) use demand;

/// Hides a word, and keeps loads on their own side of it. LLVM would start so many at once that it
/// ran out of registers.
#[inline(always)]
pub fn opaque_in_order(word: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    let word = hide!(reg, word);
    word
}

/// Hides a word, which also keeps it out of the vector registers.
#[inline(always)]
pub fn opaque_word(word: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    let word = hide!(reg, word, pure, nomem);
    word
}

/// Loads a constant at this point, so that it does not take up a register throughout a loop.
#[inline(always)]
pub fn load_anew(word: &u64) -> u64 {
    // SAFETY: a reference is valid for reads, and aligned.
    unsafe { core::ptr::read_volatile(word) }
}

/// Emits nothing, but LLVM then reads memory anew, and does not vectorise the loop that this is in.
#[inline(always)]
pub fn fence() {
    core::sync::atomic::compiler_fence(core::sync::atomic::Ordering::SeqCst);
}
