//! The vectors are xmm, ymm or zmm, whichever this CPU has.

use super::{DEPTH, INTEGERS, PAINT, SAVED_AFTER, SAVED_BEFORE, STACK, VECTORS, WIDTH};
use core::arch::{asm, naked_asm};

/// Windows gives a callee this much of its caller's frame.
const SHADOW_BYTES: usize = if cfg!(windows) { 32 } else { 0 };

pub fn vector_width() -> usize {
    cfg_select! {
        target_feature = "sse2" => {
            16 << u8::from(is_x86_feature_detected!("avx"))
                << u8::from(is_x86_feature_detected!("avx512bw"))
        }
        _ => 0,
    }
}

/// Repeats an instruction for each `\n` in the range.
macro_rules! each {
    ($first:literal..$end:literal, $instruction:literal) => {
        concat!(
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,",
            "16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n",
            concat!(r".if \n >= ", $first, r" && \n < ", $end, "\n"),
            $instruction,
            "\n.endif\n.endr"
        )
    };
}

// SAFETY: see the parent module.
#[unsafe(naked)]
pub extern "C" fn clean() {
    naked_asm!(
        "mov rdx, rdi",
        "lea rdi, [rip + {saved}]",
        ".irp r, rbx,rbp,r12,r13,r14,r15", r"mov rax, \r", "stosq", ".endr",
        // Windows adds rdi, rsi, and the low 16 bytes of ten vectors.
        #[cfg(windows)]
        "mov [rdi], rdx; mov [rdi + 8], rsi",
        #[cfg(windows)]
        each!(6..16, r"movups [rdi + 16 * (\n - 5)], xmm\n"),
        "mov eax, {paint}",
        "mov rcx, [rip + {depth}]",
        "mov rdi, rsp",
        "sub rdi, rcx",
        "rep stosb",
        "add rdi, 8",
        "mov ecx, {shadow}",
        "rep stosb",
        "mov rdi, rdx",
        // A callee may push any of these to align its frame.
        ".irp r, rax,rdx,r8,r9,r10,r11", r"xor \r, \r", ".endr",
        #[cfg(not(windows))]
        "xor esi, esi; xor edi, edi",
        "cmp byte ptr [rip + {width}], 32",
        "jb 3f",
        "je 2f",
        each!(16..32, r"vpxord zmm\n, zmm\n, zmm\n"),
        each!(0..8, r"kxorq k\n, k\n, k\n"),
        "2:",
        "vzeroupper",
        "3:",
        each!(0..6, r"xorps xmm\n, xmm\n"),
        #[cfg(not(windows))]
        each!(6..16, r"xorps xmm\n, xmm\n"),
        "ret",
        depth = sym DEPTH,
        width = sym WIDTH,
        saved = sym SAVED_BEFORE,
        paint = const PAINT,
        shadow = const SHADOW_BYTES,
    )
}

// SAFETY: see the parent module.
#[unsafe(naked)]
pub extern "C" fn capture() {
    naked_asm!(
        // Each goes in the place of its number.
        "mov [rip + {integers}], rax",
        "lea rax, [rip + {integers}]",
        "mov [rax + 8], rcx; mov [rax + 16], rdx",
        #[cfg(not(windows))]
        "mov [rax + 48], rsi; mov [rax + 56], rdi",
        each!(8..12, r"mov [rax + 8 * \n], r\n"),
        "lea rcx, [rip + {saved}]",
        ".irp r, rbx,rbp,r12,r13,r14,r15", r"mov [rcx], \r", "add rcx, 8", ".endr",
        #[cfg(windows)]
        "mov [rcx], rdi; mov [rcx + 8], rsi",
        "mov r8, rsi; mov r9, rdi",
        "mov rcx, [rip + {depth}]",
        // The span ends where the caller's own frame starts, so that depths count from there.
        "lea rsi, [rsp + 8 + {shadow}]",
        "sub rsi, rcx",
        "lea rdi, [rip + {stack}]",
        "rep movsb",
        "mov rsi, r8; mov rdi, r9",
        "lea rcx, [rip + {vectors}]",
        "cmp byte ptr [rip + {width}], 32",
        "ja 3f",
        "je 2f",
        #[cfg(target_feature = "sse2")]
        each!(0..16, r"movups [rcx + 64 * \n], xmm\n"),
        "ret",
        "2:",
        each!(0..16, r"vmovups [rcx + 64 * \n], ymm\n"),
        "ret",
        "3:",
        each!(0..32, r"vmovups [rcx + 64 * \n], zmm\n"),
        // The masks count as the integers 16 to 23.
        each!(0..8, r"kmovq [rax + 8 * (16 + \n)], k\n"),
        "ret",
        depth = sym DEPTH,
        width = sym WIDTH,
        stack = sym STACK,
        vectors = sym VECTORS,
        integers = sym INTEGERS,
        saved = sym SAVED_AFTER,
        shadow = const SHADOW_BYTES,
    )
}

pub fn plant_in_vector(secret: &[u8; 16]) {
    // SAFETY: it reads the array, and writes the register that it declares.
    unsafe { asm!("movups xmm5, [{}]", in(reg) secret, out("xmm5") _) }
}

pub fn plant_in_integer(secret: u8) {
    // SAFETY: there is no instruction here.
    unsafe { asm!("", in("r10") usize::from(secret)) }
}
