//! The vectors are NEON's.

use super::{DEPTH, INTEGERS, MAX_DEPTH, PAGE, PAINT, SAVED_AFTER, SAVED_BEFORE, STACK, VECTORS};
use core::arch::{asm, naked_asm};

pub fn vector_width() -> usize {
    if cfg!(target_feature = "neon") { 16 } else { 0 }
}

// SAFETY: see the parent module.
#[unsafe(naked)]
pub extern "C" fn clean() {
    naked_asm!(
        "adrp x0, {saved}",
        "add x0, x0, :lo12:{saved}",
        ".irp r, x19,x20,x21,x22,x23,x24,x25,x26,x27,x28,x29", r"str \r, [x0], 8", ".endr",
        // The low halves of these belong to the caller too.
        #[cfg(target_feature = "neon")]
        ".irp n, 8,9,10,11,12,13,14,15; str d\\n, [x0], 8; mov v\\n\\().d[1], xzr; .endr",
        #[cfg(target_feature = "neon")]
        ".irp n, 0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
            movi v\\n\\().16b, 0
        .endr",
        "adrp x0, {depth}",
        "ldr x0, [x0, :lo12:{depth}]",
        "mov x1, sp",
        "mov x2, {paint}",
        "mov x3, 0x0101010101010101",
        "mul x2, x2, x3",
        "2:",
        ".rept 4", "stp x2, x2, [x1, -16]!", ".endr",
        "subs x0, x0, 64",
        "b.ne 2b",
        ".irp n, 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18", r"mov x\n, xzr", ".endr",
        "ret",
        depth = sym DEPTH,
        saved = sym SAVED_BEFORE,
        paint = const PAINT,
    )
}

// SAFETY: see the parent module.
#[unsafe(naked)]
pub extern "C" fn capture() {
    naked_asm!(
        // No register is free for an address, so the return address waits beyond the watched stack.
        "sub sp, sp, {beyond}",
        "str x30, [sp]",
        "adrp x30, {integers}",
        "add x30, x30, :lo12:{integers}",
        ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18", r"str x\n, [x30], 8", ".endr",
        "ldr x30, [sp]",
        "add sp, sp, {beyond}",
        "adrp x0, {saved}",
        "add x0, x0, :lo12:{saved}",
        ".irp r, x19,x20,x21,x22,x23,x24,x25,x26,x27,x28,x29", r"str \r, [x0], 8", ".endr",
        "adrp x0, {vectors}",
        "add x0, x0, :lo12:{vectors}",
        #[cfg(target_feature = "neon")]
        ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
            str q\\n, [x0], 64
        .endr",
        "adrp x0, {depth}",
        "ldr x0, [x0, :lo12:{depth}]",
        "sub x1, sp, x0",
        "adrp x2, {stack}",
        "add x2, x2, :lo12:{stack}",
        "2:",
        ".rept 4", "ldp x3, x4, [x1], 16", "stp x3, x4, [x2], 16", ".endr",
        "subs x0, x0, 64",
        "b.ne 2b",
        "ret",
        depth = sym DEPTH,
        stack = sym STACK,
        vectors = sym VECTORS,
        integers = sym INTEGERS,
        saved = sym SAVED_AFTER,
        beyond = const MAX_DEPTH + PAGE,
    )
}

pub fn plant_in_vector(_secret: &[u8; 16]) {
    #[cfg(target_feature = "neon")]
    // SAFETY: it reads the array, and writes the register that it declares.
    unsafe {
        asm!("ldr q31, [{}]", in(reg) _secret, out("v31") _)
    }
}

pub fn plant_in_integer(secret: u8) {
    // SAFETY: there is no instruction here.
    unsafe { asm!("", in("x15") usize::from(secret)) }
}
