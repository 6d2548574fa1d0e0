//! 64-bit ARM.

use core::arch::asm;

/// The end of the calling function's frame, which holds a local at the address `local`.
#[inline(always)]
pub fn stack_pointer(local: usize) -> usize {
    let mut address = local;
    // SAFETY: this only copies one register to another.
    unsafe { asm!("mov {:x}, sp", inout(reg) address, options(nomem, preserves_flags)) }
    address
}

#[inline(always)]
pub fn clear_integer_registers() {
    // SAFETY: a call may change these registers.
    unsafe {
        asm!(
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17",
            r"mov x\n, xzr",
            ".endr",
            clobber_abi("C"),
            options(nostack),
        );
    }
}

#[inline(always)]
pub fn clear_vector_registers() {
    // SAFETY: the target has NEON, and the compiler is told that every vector register changes.
    unsafe {
        asm!(
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15",
            r"movi v\n\().2d, #0",
            ".endr",
            ".irp n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            r"movi v\n\().2d, #0",
            ".endr",
            clobber_abi("C"),
            options(nostack),
        );
    }
}
