//! Tells valgrind that SIV's tag is public from the moment when the crate says so.

use std::arch::asm;

/// From valgrind's `memcheck.h`.
const MAKE_MEM_DEFINED: usize = 0x4d43_0002;

/// The name asks valgrind to run this in place of `*publish_tag*`, in this program itself.
// SAFETY: no other symbol has this name.
#[unsafe(export_name = "_vgr00000ZZ_NONE_ZapublishZutagZa")]
extern "C" fn replacement(tag: &mut [u8; 32]) {
    let request = [
        MAKE_MEM_DEFINED,
        tag.as_mut_ptr().expose_provenance(),
        tag.len(),
        0,
        0,
        0,
    ];
    // SAFETY: the rotations add up to whole turns, so a CPU changes only its flags. valgrind takes
    // them for a request, which it reads at rax and answers in rdx.
    unsafe {
        asm!(
            "rol rdi, 3; rol rdi, 13; rol rdi, 61; rol rdi, 51",
            "xchg rbx, rbx",
            in("rax") &request,
            out("rdx") _,
        );
    }
}

/// Nothing calls it, so the linker would drop it.
#[used]
static KEEP: extern "C" fn(&mut [u8; 32]) = replacement;
