//! x86, in 64 and 32 bits.

use core::arch::asm;

/// The end of the calling function's frame, which holds a local at the address `local`.
#[inline(always)]
pub fn stack_pointer(local: usize) -> usize {
    let mut address = local;
    // SAFETY: this only copies one register to another.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!("mov {:r}, rsp", inout(reg) address, options(nomem, preserves_flags));
        #[cfg(target_arch = "x86")]
        asm!("mov {:e}, esp", inout(reg) address, options(nomem, preserves_flags));
    }
    address
}

#[inline(always)]
pub fn clear_integer_registers() {
    // SAFETY: there is no instruction. The compiler sets each input, and expects it to be lost.
    unsafe {
        asm!("", inout("eax") 0 => _, inout("ecx") 0 => _, inout("edx") 0 => _, options(nostack));
        #[cfg(target_arch = "x86_64")]
        asm!(
            "", inout("esi") 0 => _, inout("edi") 0 => _, inout("r8d") 0 => _,
            inout("r9d") 0 => _, inout("r10d") 0 => _, inout("r11d") 0 => _, options(nostack),
        );
    }
}

/// This goes by the CPU and not by the back end, as the system's `memcpy` uses all that there are.
#[inline(always)]
pub fn clear_vector_registers() {
    cpufeatures::new!(avx, "avx");
    if avx::get() {
        // SAFETY: the CPU has the instruction, and a call may change every register that it does.
        unsafe { asm!("vzeroall", clobber_abi("C"), options(nostack)) }
    } else {
        // SAFETY: the target has SSE2, and a call may change these registers.
        unsafe {
            asm!(
                ".irp n, 0,1,2,3,4,5,6,7",
                r"xorps xmm\n, xmm\n",
                ".endr",
                clobber_abi("C"),
                options(nostack),
            );
            #[cfg(target_arch = "x86_64")]
            asm!(
                ".irp n, 8,9,10,11,12,13,14,15",
                r"xorps xmm\n, xmm\n",
                ".endr",
                clobber_abi("C"),
                options(nostack),
            );
        }
    }

    #[cfg(target_arch = "x86_64")]
    {
        cpufeatures::new!(avx512, "avx512vl");
        if avx512::get() {
            // SAFETY: as for `vzeroall`. Writing the low part of a register clears the rest.
            unsafe {
                asm!(
                    ".irp n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                    r"vpxord xmm\n, xmm\n, xmm\n",
                    ".endr",
                    clobber_abi("C"),
                    options(nostack),
                );
            }
        }
    }
}
