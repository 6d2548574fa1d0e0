//! A profiler or a debugger can stop a call at any instruction, and must find its way back from
//! there. So this steps through calls with x86's trap flag, and takes a backtrace at every step.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use falcon_cipher::cipher::{BlockCipherEncrypt, KeyIvInit, StreamCipher};
use falcon_cipher::{Backend, Falcon256, Falcon256Ctr, wipe_after};
use std::arch::{asm, naked_asm};
use std::collections::BTreeSet;
use std::hint::black_box;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

const TRAP_FLAG: u32 = 0x100;

static IS_STEPPING: AtomicBool = AtomicBool::new(false);
/// The stepped code neither takes this lock nor allocates, so the handler of a trap may do both.
static WALK: Mutex<Walk> = Mutex::new(Walk::new());

struct Walk {
    /// The return addresses with which every backtrace must end.
    callers: Vec<usize>,
    steps: usize,
    /// The instructions from which a backtrace got lost.
    lost: BTreeSet<usize>,
}

impl Walk {
    const fn new() -> Self {
        Self {
            callers: Vec::new(),
            steps: 0,
            lost: BTreeSet::new(),
        }
    }
}

/// Handles the trap before an instruction, and returns the flags with which to go on.
fn on_step(instruction: usize, flags: u32) -> u32 {
    if !IS_STEPPING.load(SeqCst) {
        return flags & !TRAP_FLAG;
    }
    let mut walk = WALK.lock().unwrap();
    walk.steps += 1;
    if !is_toolchains_gap(instruction) && !system::backtrace().ends_with(&walk.callers) {
        walk.lost.insert(instruction);
    }
    flags | TRAP_FLAG
}

/// The two places where the toolchain leaves any program without a description. The linker leads
/// some calls to the C library through a bare jump. And LLVM puts `vzeroupper` after the pops of an
/// epilogue, which Windows then does not recognise as one.
fn is_toolchains_gap(instruction: usize) -> bool {
    const JUMP_THROUGH_TABLE: [u8; 2] = [0xff, 0x25];
    const VZEROUPPER_AND_RETURN: [u8; 4] = [0xc5, 0xf8, 0x77, 0xc3];

    // SAFETY: code can be read, and each comparison stops within the instructions that will run.
    let code =
        (instruction..).map(|at| unsafe { std::ptr::with_exposed_provenance::<u8>(at).read() });
    let after_pops = code
        .clone()
        .skip_while(|byte| matches!(byte, 0x41 | 0x58..=0x5f));
    code.take(2).eq(JUMP_THROUGH_TABLE)
        || cfg!(windows) && after_pops.take(4).eq(VZEROUPPER_AND_RETURN)
}

#[inline(never)]
fn step_through(work: &mut dyn FnMut()) -> Walk {
    // The first run binds the library functions and detects the CPU.
    work();
    // The first two addresses lie in `backtrace` and here.
    WALK.lock().unwrap().callers = system::backtrace().split_off(2);
    IS_STEPPING.store(true, SeqCst);
    // SAFETY: the handler takes each trap, and the stack pointer ends where it began.
    unsafe { asm!("pushfq", "or qword ptr [rsp], {}", "popfq", const TRAP_FLAG) };
    black_box(work)();
    IS_STEPPING.store(false, SeqCst);
    std::mem::replace(&mut WALK.lock().unwrap(), Walk::new())
}

fn check(name: &str, mut work: impl FnMut()) {
    let Walk { steps, lost, .. } = step_through(&mut work);
    assert!(steps > 100, "{name} was not stepped");
    assert!(lost.is_empty(), "{name}: lost at {lost:x?}");
    println!("unwinds from all {steps} steps of {name}");
}

/// The control: a frame that no table describes.
// SAFETY: it restores the stack pointer, and changes no other register that a caller relies on.
#[unsafe(naked)]
extern "C" fn undescribed() {
    naked_asm!("push 0", "pop rax", "ret")
}

fn main() {
    system::handle_steps();
    assert!(!step_through(&mut || undescribed()).lost.is_empty());
    println!("control caught, as it must be: a frame with no unwind information");

    let (key, iv, mut data) = ([7; 32].into(), [9; 32].into(), [0; 100]);
    check("wipe_after", || wipe_after(|| ()));
    check("a stream's life", || {
        Falcon256Ctr::new(&key, &iv).apply_keystream(black_box(&mut data));
    });
    for backend in Backend::available() {
        let cipher = Falcon256::<2>::new_on(backend, &key, 256).unwrap();
        check(&format!("a block on {backend:?}"), || {
            cipher.encrypt_block(black_box(&mut [0; 32].into()));
        });
    }
}
