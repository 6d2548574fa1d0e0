//! The registers are xmm, ymm or zmm, whichever this CPU has.

use super::{CALLEE_SAVED, DEPTH, PAINT, REGISTERS, STACK};
use std::arch::{asm, naked_asm};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

pub const REGISTER_BYTES: usize = 64;
pub const CALLEE_SAVED_WORDS: usize = 6;

/// The bytes in a vector register of this CPU.
static WIDTH: AtomicU8 = AtomicU8::new(16);

pub fn detect_registers() {
    if is_x86_feature_detected!("avx512f") {
        WIDTH.store(64, Relaxed);
    } else if is_x86_feature_detected!("avx") {
        WIDTH.store(32, Relaxed);
    }
}

/// Repeats an instruction for `\n` from 0 up to the count.
macro_rules! each {
    (16, $instruction:literal) => {
        concat!(
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n",
            $instruction,
            "\n.endr"
        )
    };
    (32, $instruction:literal) => {
        concat!(
            each!(16, $instruction),
            "\n.irp n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n",
            $instruction,
            "\n.endr"
        )
    };
}

// SAFETY: see the parent module.
#[unsafe(naked)]
pub extern "C" fn clean() {
    naked_asm!(
        "lea rdi, [rip + {saved}]",
        ".irp r, rbx,rbp,r12,r13,r14,r15", r"mov rax, \r", "stosq", ".endr",
        "mov rcx, [rip + {depth}]",
        "mov rdi, rsp",
        "sub rdi, rcx",
        "mov eax, {paint}",
        "rep stosb",
        // A callee may push any of these to align its frame.
        ".irp r, rax,rdx,rsi,rdi,r8,r9,r10,r11", r"xor \r, \r", ".endr",
        "cmp byte ptr [rip + {width}], 32",
        "ja 3f",
        "je 2f",
        each!(16, r"xorps xmm\n, xmm\n"),
        "ret",
        "3:",
        each!(32, r"vpxord zmm\n, zmm\n, zmm\n"),
        "2:",
        "vzeroall",
        "ret",
        depth = sym DEPTH,
        width = sym WIDTH,
        saved = sym CALLEE_SAVED,
        paint = const PAINT,
    )
}

// SAFETY: see the parent module.
#[unsafe(naked)]
pub extern "C" fn capture() {
    naked_asm!(
        "mov rcx, [rip + {depth}]",
        // The span ends with this call's return address, so that depths count from the caller.
        "lea rsi, [rsp + 8]",
        "sub rsi, rcx",
        "lea rdi, [rip + {stack}]",
        "rep movsb",
        "lea rdi, [rip + {registers}]",
        "cmp byte ptr [rip + {width}], 32",
        "ja 3f",
        "je 2f",
        each!(16, r"movups [rdi + 64 * \n], xmm\n"),
        "ret",
        "2:",
        each!(16, r"vmovups [rdi + 64 * \n], ymm\n"),
        "ret",
        "3:",
        each!(32, r"vmovups [rdi + 64 * \n], zmm\n"),
        "ret",
        depth = sym DEPTH,
        width = sym WIDTH,
        stack = sym STACK,
        registers = sym REGISTERS,
    )
}

pub fn plant_in_register(secret: &[u8; 16]) {
    // SAFETY: it reads the array, and writes the register that it declares.
    unsafe { asm!("movups xmm15, [{}]", in(reg) secret, out("xmm15") _) }
}
