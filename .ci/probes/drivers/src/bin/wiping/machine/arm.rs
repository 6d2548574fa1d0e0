//! 32-bit ARM, at fixed addresses. Only the integer registers are watched.

use super::{DEPTH, INTEGERS, PAINT, SAVED_AFTER, SAVED_BEFORE, STACK};
use core::arch::{asm, naked_asm};

pub fn vector_width() -> usize {
    0
}

// SAFETY: see the parent module.
#[unsafe(naked)]
pub extern "C" fn clean() {
    naked_asm!(
        "ldr r0, ={saved}",
        "stm r0!, {{r4-r11}}",
        "vstm r0, {{d8-d15}}",
        "ldr r0, ={depth}",
        "ldr r0, [r0]",
        "mov r1, sp",
        "ldr r2, ={paint} * 0x01010101",
        "mov r3, r2",
        "2:",
        ".rept 8", "stmdb r1!, {{r2, r3}}", ".endr",
        "subs r0, r0, 64",
        "bne 2b",
        ".irp r, r1,r2,r3,r12", r"mov \r, r0", ".endr",
        "bx lr",
        depth = sym DEPTH,
        saved = sym SAVED_BEFORE,
        paint = const PAINT,
    )
}

// SAFETY: see the parent module.
#[unsafe(naked)]
pub extern "C" fn capture() {
    naked_asm!(
        // No integer register is free for an address.
        "vmov s0, lr",
        "ldr lr, ={integers}",
        "stm lr, {{r0-r3}}",
        "str r12, [lr, 48]",
        "vmov lr, s0",
        "ldr r0, ={saved}",
        "stm r0, {{r4-r11}}",
        "ldr r0, ={depth}",
        "ldr r0, [r0]",
        "sub r1, sp, r0",
        "ldr r2, ={stack}",
        "2:",
        "vldm r1!, {{d0-d7}}",
        "vstm r2!, {{d0-d7}}",
        "subs r0, r0, 64",
        "bne 2b",
        "bx lr",
        depth = sym DEPTH,
        stack = sym STACK,
        integers = sym INTEGERS,
        saved = sym SAVED_AFTER,
    )
}

pub fn plant_in_vector(_: &[u8; 16]) {}

pub fn plant_in_integer(secret: u8) {
    // SAFETY: there is no instruction here.
    unsafe { asm!("", in("r12") usize::from(secret)) }
}
