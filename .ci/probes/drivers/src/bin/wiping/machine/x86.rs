//! 32-bit x86, at fixed addresses. The CPU is a 64-bit one, so it has SSE2 whatever the target says.

use super::{DEPTH, INTEGERS, PAINT, SAVED_AFTER, SAVED_BEFORE, STACK, VECTORS, WIDTH};
use core::arch::{asm, naked_asm};

pub fn vector_width() -> usize {
    16 << u8::from(is_x86_feature_detected!("avx"))
}

// SAFETY: see the parent module.
#[unsafe(naked)]
pub extern "C" fn clean() {
    naked_asm!(
        "mov edx, edi",
        "lea edi, [{saved}]",
        ".irp r, ebx,ebp,esi,edx", r"mov eax, \r", "stosd", ".endr",
        "mov eax, {paint}",
        "mov ecx, [{depth}]",
        "mov edi, esp",
        "sub edi, ecx",
        "rep stosb",
        "mov edi, edx",
        "xor eax, eax; xor edx, edx",
        ".irp n, 0,1,2,3,4,5,6,7", r"xorps xmm\n, xmm\n", ".endr",
        "cmp byte ptr [{width}], 32",
        "jb 2f",
        "vzeroall",
        "2:",
        "ret",
        depth = sym DEPTH,
        width = sym WIDTH,
        saved = sym SAVED_BEFORE,
        paint = const PAINT,
    )
}

// SAFETY: see the parent module.
#[unsafe(naked)]
pub extern "C" fn capture() {
    naked_asm!(
        "mov [{integers}], eax; mov [{integers} + 4], ecx; mov [{integers} + 8], edx",
        "lea ecx, [{saved}]",
        ".irp r, ebx,ebp,esi,edi", r"mov [ecx], \r", "add ecx, 4", ".endr",
        "mov eax, esi; mov edx, edi",
        "mov ecx, [{depth}]",
        "lea esi, [esp + 4]",
        "sub esi, ecx",
        "lea edi, [{stack}]",
        "rep movsb",
        "mov esi, eax; mov edi, edx",
        ".irp n, 0,1,2,3,4,5,6,7", r"movups [{vectors} + 64 * \n], xmm\n", ".endr",
        "cmp byte ptr [{width}], 32",
        "jb 2f",
        ".irp n, 0,1,2,3,4,5,6,7", r"vmovups [{vectors} + 64 * \n], ymm\n", ".endr",
        "2:",
        "ret",
        depth = sym DEPTH,
        width = sym WIDTH,
        stack = sym STACK,
        vectors = sym VECTORS,
        integers = sym INTEGERS,
        saved = sym SAVED_AFTER,
    )
}

pub fn plant_in_vector(secret: &[u8; 16]) {
    // SAFETY: it reads the array, and writes the register that it declares.
    unsafe { asm!("movups xmm7, [{}]", in(reg) secret, out("xmm7") _) }
}

pub fn plant_in_integer(secret: u8) {
    // SAFETY: there is no instruction here.
    unsafe { asm!("", in("edx") usize::from(secret)) }
}
