//! The registers are NEON's.

use super::{CALLEE_SAVED, DEPTH, PAINT, REGISTERS, STACK};
use std::arch::{asm, naked_asm};

pub const REGISTER_BYTES: usize = 16;
pub const CALLEE_SAVED_WORDS: usize = 19;

/// Every CPU has the same.
pub fn detect_registers() {}

// SAFETY: see the parent module.
#[unsafe(naked)]
pub extern "C" fn clean() {
    naked_asm!(
        "adrp x0, {saved}",
        "add x0, x0, :lo12:{saved}",
        ".irp r, x19,x20,x21,x22,x23,x24,x25,x26,x27,x28,x29,d8,d9,d10,d11,d12,d13,d14,d15",
        r"str \r, [x0], 8",
        ".endr",
        "adrp x0, {depth}",
        "ldr x0, [x0, :lo12:{depth}]",
        "mov x1, sp",
        "movi v0.16b, {paint}",
        "2:",
        "stp q0, q0, [x1, -32]!",
        "subs x0, x0, 32",
        "b.ne 2b",
        ".irp n, 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18", r"mov x\n, xzr", ".endr",
        ".irp n, 0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
        r"movi v\n\().16b, 0",
        ".endr",
        // The low halves of these belong to the caller.
        ".irp n, 8,9,10,11,12,13,14,15", r"mov v\n\().d[1], xzr", ".endr",
        "ret",
        depth = sym DEPTH,
        saved = sym CALLEE_SAVED,
        paint = const PAINT,
    )
}

// SAFETY: see the parent module.
#[unsafe(naked)]
pub extern "C" fn capture() {
    naked_asm!(
        "adrp x0, {registers}",
        "add x0, x0, :lo12:{registers}",
        ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,\
                 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
        r"str q\n, [x0], 16",
        ".endr",
        "adrp x0, {depth}",
        "ldr x0, [x0, :lo12:{depth}]",
        "sub x1, sp, x0",
        "adrp x2, {stack}",
        "add x2, x2, :lo12:{stack}",
        "2:",
        "ldp q0, q1, [x1], 32",
        "stp q0, q1, [x2], 32",
        "subs x0, x0, 32",
        "b.ne 2b",
        "ret",
        depth = sym DEPTH,
        stack = sym STACK,
        registers = sym REGISTERS,
    )
}

pub fn plant_in_register(secret: &[u8; 16]) {
    // SAFETY: it reads the array, and writes the register that it declares.
    unsafe { asm!("ldr q31, [{}]", in(reg) secret, out("v31") _) }
}
