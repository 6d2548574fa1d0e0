//! Clearing the registers that a call may change, on ARM and on 32-bit x86. Other CPUs keep theirs.

#[cfg(all(target_arch = "aarch64", target_feature = "neon", not(miri)))]
#[inline(always)]
pub fn clear() {
    // SAFETY: the target has NEON, and the compiler is told that all these registers change.
    unsafe {
        core::arch::asm!(
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17",
            r"mov x\n, xzr",
            r"movi v\n\().2d, #0",
            ".endr",
            ".irp n, 18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            r"movi v\n\().2d, #0",
            ".endr",
            clobber_abi("C"),
            options(nostack),
        );
        // Most other systems keep this register for themselves.
        #[cfg(all(target_os = "linux", not(target_env = "ohos")))]
        core::arch::asm!("", in("x18") 0u64, options(nostack));
    }
}

#[cfg(all(target_arch = "x86", target_feature = "sse2", not(miri)))]
#[inline(always)]
pub fn clear() {
    use core::arch::asm;
    cpufeatures::new!(avx, "avx");
    // SAFETY: the CPU has each instruction that runs, and a call may change these registers.
    unsafe {
        if avx::get() {
            asm!("vzeroall", clobber_abi("C"), options(nostack));
        }
        asm!(
            ".irp n, 0,1,2,3,4,5,6,7",
            r"xorps xmm\n, xmm\n",
            ".endr",
            in("eax") 0, in("ecx") 0, in("edx") 0,
            clobber_abi("C"),
            options(nostack),
        );
    }
}

#[cfg(not(all(
    any(
        all(target_arch = "aarch64", target_feature = "neon"),
        all(target_arch = "x86", target_feature = "sse2"),
    ),
    not(miri),
)))]
#[inline(always)]
pub fn clear() {
    #[cfg(all(target_arch = "arm", not(miri)))]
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
