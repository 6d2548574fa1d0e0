//! x86-64. A few instructions do in half the time what takes Rust four calls.

use core::arch::{asm, naked_asm};

#[inline(always)]
pub fn stack_pointer(local: usize) -> usize {
    let mut address = local;
    // SAFETY: this only copies one register to another.
    unsafe { asm!("mov {:r}, rsp", inout(reg) address, options(nomem, preserves_flags)) }
    address
}

#[inline(always)]
pub fn call<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// This goes by the CPU and not by the back end, as the system's `memcpy` uses all the registers
/// that there are.
#[inline(always)]
pub fn clean_up(bottom: usize) {
    cpufeatures::new!(avx, "avx");
    cpufeatures::new!(avx512, "avx512vl");
    let avx512 = avx512::get();
    // SAFETY: each flag is set only if the CPU has those instructions.
    unsafe { wipe(bottom as u64, avx512 || avx::get(), avx512) }
}

/// It has no frame, so it leaves no gap. It writes only to stack that it has just claimed, from the
/// top down, as any function may.
///
/// # Safety
///
/// The CPU must have AVX if `avx` is set, and AVX-512 if `avx512` is.
#[unsafe(naked)]
unsafe extern "sysv64" fn wipe(bottom: u64, avx: bool, avx512: bool) {
    naked_asm!(
        "mov rax, rsp",
        "test dl, dl",
        "jz 2f",
        // Writing the low part of a register clears the rest.
        ".irp n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
        r"vpxord xmm\n, xmm\n, xmm\n",
        ".endr",
        "2:",
        // The return address leaves the stack 8 or 24 bytes above a multiple of 32. Wipe as far
        // as both, and go on from that multiple.
        "push 0",
        "push 0",
        "push 0",
        "add rsp, 16",
        "and rsp, -32",
        "test sil, sil",
        "jz 5f",
        ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15",
        r"vpxor xmm\n, xmm\n, xmm\n",
        ".endr",
        "3:",
        "sub rsp, 128",
        ".irp offset, 96,64,32,0",
        r"vmovaps [rsp + \offset], ymm0",
        ".endr",
        "cmp rsp, rdi",
        "ja 3b",
        "4:",
        "mov rsp, rax",
        ".irp register, eax,ecx,edx,esi,edi,r8d,r9d,r10d,r11d",
        r"xor \register, \register",
        ".endr",
        "ret",
        // The same without AVX.
        "5:",
        ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15",
        r"xorps xmm\n, xmm\n",
        ".endr",
        "6:",
        "sub rsp, 32",
        "movaps [rsp + 16], xmm0",
        "movaps [rsp], xmm0",
        "cmp rsp, rdi",
        "ja 6b",
        "jmp 4b",
    )
}
