//! Clearing the registers that a call may change, on x86 and ARM. Other CPUs keep theirs.

cfg_select! {
    miri => {
        pub fn clear() {}
    }
    target_arch = "aarch64" => {
        #[inline(never)]
        pub fn clear() {
            // SAFETY: the target has each instruction, and each register is declared to change.
            unsafe {
                #[cfg(target_feature = "neon")]
                core::arch::asm!(
                    ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,\
                             16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                    r"movi v\n\().2d, #0",
                    ".endr",
                    clobber_abi("C"),
                    options(nostack),
                );
                // Some systems and builds reserve x18, and no `cfg` tells. So the compiler picks
                // the last register: where x18 is free, it is the only one that needs no saving.
                core::arch::asm!(
                    ".irp register, x0,x1,x2,x3,x4,x5,x6,x7,x8,x9,x10,x11,x12,x13,x14,x15,x16,x17,{}",
                    r"mov \register, xzr",
                    ".endr",
                    out(reg) _,
                    out("x0") _, out("x1") _, out("x2") _, out("x3") _, out("x4") _, out("x5") _,
                    out("x6") _, out("x7") _, out("x8") _, out("x9") _, out("x10") _, out("x11") _,
                    out("x12") _, out("x13") _, out("x14") _, out("x15") _, out("x16") _,
                    out("x17") _,
                    options(nostack),
                );
            }
        }
    }
    // Windows' variant for running beside x86 code leaves x13, x14, x18 and v16 to v31 unused.
    target_arch = "arm64ec" => {
        #[inline(never)]
        pub fn clear() {
            // SAFETY: each register is declared to change.
            unsafe {
                core::arch::asm!(
                    ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,15,16,17",
                    r"mov x\n, xzr",
                    ".endr",
                    ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15",
                    r"movi v\n\().2d, #0",
                    ".endr",
                    clobber_abi("C"),
                    options(nostack),
                );
            }
        }
    }
    target_arch = "arm" => {
        #[inline(always)]
        pub fn clear() {
            // SAFETY: the compiler sets each input, and is told that r12 changes.
            unsafe {
                core::arch::asm!(
                    "mov r12, r0",
                    in("r0") 0, in("r1") 0, in("r2") 0, in("r3") 0,
                    out("r12") _,
                    options(nostack),
                );
            }
        }
    }
    // Only soft-float targets come here, and their code has no vectors.
    target_arch = "x86_64" => {
        #[inline(always)]
        pub fn clear() {
            // SAFETY: each register is declared to change.
            unsafe {
                core::arch::asm!(
                    ".irp register, eax,ecx,edx,esi,edi,r8d,r9d,r10d,r11d",
                    r"xor \register, \register",
                    ".endr",
                    out("rax") _, out("rcx") _, out("rdx") _, out("rsi") _, out("rdi") _,
                    out("r8") _, out("r9") _, out("r10") _, out("r11") _,
                    options(nostack),
                );
            }
        }
    }
    // The vectors go by the CPU and not by the target, as the system's `memcpy` does.
    target_arch = "x86" => {
        #[inline(always)]
        pub fn clear() {
            cpufeatures::new!(sse, "sse");
            cpufeatures::new!(avx, "avx");
            // SAFETY: the CPU has each instruction that runs, and a call may change these registers.
            unsafe {
                if avx::get() {
                    core::arch::asm!("vzeroall", clobber_abi("C"), options(nostack));
                } else if sse::get() {
                    core::arch::asm!(
                        ".irp n, 0,1,2,3,4,5,6,7",
                        r"xorps xmm\n, xmm\n",
                        ".endr",
                        clobber_abi("C"),
                        options(nostack),
                    );
                }
                core::arch::asm!("", in("eax") 0, in("ecx") 0, in("edx") 0, options(nostack));
            }
        }
    }
    _ => {
        #[inline(always)]
        pub fn clear() {}
    }
}
