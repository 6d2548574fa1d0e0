//! The part of wiping that depends on the CPU.
//!
//! Each `Wiper` is made before the guarded work. Its `wipe(bottom)` comes after, and overwrites the
//! stack below the caller as far as the address `bottom`. By then the registers that a call may
//! change are clear, and the others hold the caller's own values again.

#![allow(unsafe_code)]

cfg_select! {
    all(target_arch = "x86_64", target_feature = "sse2", not(miri)) => {
        mod x86_64;
        pub use x86_64::Wiper;
    }
    _ => {
        mod portable;
        mod registers;
        pub use portable::Wiper;
    }
}

/// The end of the calling function's frame, which holds a local at the address `local`.
#[inline(always)]
pub fn stack_pointer(local: usize) -> usize {
    cfg_select! {
        all(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "arm"), not(miri)) => {
            let mut address = local;
            // SAFETY: this only copies one register to another.
            unsafe {
                core::arch::asm!(
                    #[cfg(target_arch = "x86_64")]
                    "mov {:r}, rsp",
                    #[cfg(not(target_arch = "x86_64"))]
                    "mov {}, sp",
                    inout(reg) address,
                    options(nomem, preserves_flags),
                );
            }
            address
        }
        _ => {
            /// The address of a local in this function lies just beyond the caller's frame.
            #[inline(never)]
            fn in_callee(local: usize) -> usize {
                core::hint::black_box(&raw const local).addr()
            }
            in_callee(local)
        }
    }
}
