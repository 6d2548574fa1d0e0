//! x86-64. A few instructions do in half the time what takes Rust four calls.

use core::arch::naked_asm;

/// The widest vectors that this CPU has. The back end does not decide that, as the system's `memcpy`
/// uses all the registers that there are.
#[derive(Clone, Copy)]
pub struct Wiper(Vectors);

#[derive(Clone, Copy)]
#[repr(u32)]
enum Vectors {
    Sse,
    Avx,
    Avx512,
}

impl Wiper {
    /// On Windows every caller has a frame, with room for its callee's arguments.
    pub const HAS_FRAMES: bool = cfg!(windows);

    #[inline(always)]
    pub fn new() -> Self {
        cpufeatures::new!(avx, "avx");
        cpufeatures::new!(avx512, "avx512vl");
        Self(match avx512::get() {
            true => Vectors::Avx512,
            false if avx::get() => Vectors::Avx,
            false => Vectors::Sse,
        })
    }

    /// [`Self::wipe`] stores no register but the caller's own, so it can clear them itself.
    #[inline(always)]
    pub fn clear_registers_early() {}

    #[inline(always)]
    pub fn wipe(self, bottom: usize) {
        // SAFETY: `new` has found these vectors.
        unsafe { wipe(bottom as u64, self.0) }
    }
}

// What the two calling conventions do not share. The prologue sets up a frame pointer, describes it
// for unwinders, and leaves `bottom` in rax and `vectors` in edx.
cfg_select! {
    any(windows, target_os = "cygwin", target_os = "uefi") => {
        macro_rules! convention {
            (prologue) => {
                ".seh_proc {wipe}
                endbr64
                push rbp
                .seh_pushreg rbp
                mov rbp, rsp
                .seh_setframe rbp, 0
                .seh_endprologue
                mov rax, rcx"
            };
            (scratch vectors) => { "0,1,2,3,4,5" };
            (scratch integers) => { "eax,ecx,edx,r8d,r9d,r10d,r11d" };
            (epilogue) => {
                "pop rbp
                ret
                .seh_endproc"
            };
        }
    }
    _ => {
        macro_rules! convention {
            (prologue) => {
                ".cfi_startproc # {wipe}
                endbr64
                push rbp
                .cfi_def_cfa_offset 16
                .cfi_offset rbp, -16
                mov rbp, rsp
                .cfi_def_cfa_register rbp
                mov rax, rdi
                mov edx, esi"
            };
            (scratch vectors) => { "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15" };
            (scratch integers) => { "eax,ecx,edx,esi,edi,r8d,r9d,r10d,r11d" };
            (epilogue) => {
                "pop rbp
                .cfi_def_cfa rsp, 8
                .cfi_restore rbp
                ret
                .cfi_endproc"
            };
        }
    }
}

/// Its frame has no gap. It writes only to stack that it has just claimed, from the top down, as any
/// function may.
///
/// # Safety
///
/// The CPU must have `vectors`.
#[unsafe(naked)]
unsafe extern "C" fn wipe(bottom: u64, vectors: Vectors) {
    naked_asm!(
        convention!(prologue),
        // The stack now ends on a multiple of 32, or 16 bytes above one. Go on from that multiple.
        "push 0",
        "push 0",
        "mov rsp, rbp",
        "and rsp, -32",
        "cmp edx, {avx}",
        "jb 4f",
        "je 2f",
        // Writing the low part of a register clears the rest.
        ".irp n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
        r"vpxord xmm\n, xmm\n, xmm\n",
        ".endr",
        ".irp n, 0,1,2,3,4,5,6,7",
        r"kxorw k\n, k\n, k\n",
        ".endr",
        "2:",
        "vpxor xmm0, xmm0, xmm0",
        "3:",
        "sub rsp, 128",
        ".irp offset, 96,64,32,0",
        r"vmovaps [rsp + \offset], ymm0",
        ".endr",
        "cmp rsp, rax",
        "ja 3b",
        // This clears all but the low 16 bytes of the first sixteen vectors.
        "vzeroupper",
        "jmp 6f",
        // The same without AVX.
        "4:",
        "xorps xmm0, xmm0",
        "5:",
        "sub rsp, 32",
        "movaps [rsp + 16], xmm0",
        "movaps [rsp], xmm0",
        "cmp rsp, rax",
        "ja 5b",
        "6:",
        concat!(".irp n, ", convention!(scratch vectors)),
        r"xorps xmm\n, xmm\n",
        ".endr",
        concat!(".irp register, ", convention!(scratch integers)),
        r"xor \register, \register",
        ".endr",
        "mov rsp, rbp",
        convention!(epilogue),
        avx = const Vectors::Avx as u32,
        wipe = sym wipe,
    )
}
