//! On a 64-bit ARM with data-independent timing (DIT), a call sets that mode, and leaves the
//! caller's setting as it was, even if it unwinds.

#![cfg_attr(not(target_arch = "aarch64"), no_main)]
#![cfg(target_arch = "aarch64")]

use falcon_cipher::cipher::consts::U32;
use falcon_cipher::cipher::*;
use falcon_cipher::{Falcon256, wipe_after};
use std::arch::asm;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

const DIT_BIT: u64 = 1 << 24;

fn dit() -> bool {
    let state: u64;
    // SAFETY: this only reads the mode. A CPU without it ends the program.
    unsafe { asm!(".arch_extension dit", "mrs {}, dit", out(reg) state) };
    state & DIT_BIT != 0
}

fn set_dit(on: bool) {
    // SAFETY: the mode changes only how long instructions take.
    unsafe { asm!(".arch_extension dit", "msr dit, {}", in(reg) DIT_BIT * u64::from(on)) };
}

/// Takes the place of the C library's function, since older versions of qemu have the mode but do not
/// announce it.
// SAFETY: it has that function's type, and zero is the answer for an unknown entry.
#[unsafe(no_mangle)]
extern "C" fn getauxval(entry: libc::c_ulong) -> libc::c_ulong {
    match entry {
        libc::AT_HWCAP => libc::HWCAP_DIT,
        _ => 0,
    }
}

/// Runs the function that it is given in the midst of a call.
type Call = fn(&mut dyn FnMut());

fn in_a_mode(work: &mut dyn FnMut()) {
    struct Mode<'a>(&'a mut dyn FnMut());

    impl BlockSizeUser for Mode<'_> {
        type BlockSize = U32;
    }

    impl BlockCipherEncClosure for Mode<'_> {
        fn call<B: BlockCipherEncBackend>(self, _: &B) {
            self.0();
        }
    }

    Falcon256::new(&[7; 32].into()).encrypt_with_backend(Mode(work));
}

fn after_an_inner_call(work: &mut dyn FnMut()) {
    wipe_after(|| {
        wipe_after(|| ());
        work();
    });
}

/// A control: it restores the mode only if the work returns.
fn careless(work: &mut dyn FnMut()) {
    let before = dit();
    set_dit(true);
    work();
    set_dit(before);
}

#[derive(Debug, PartialEq)]
enum Fault {
    NotSet,
    NotRestored,
}

fn check(call: Call) -> Result<(), Fault> {
    for (before, unwinds) in [(false, false), (true, false), (false, true), (true, true)] {
        let mut during = false;
        let mut work = || {
            during = dit();
            if unwinds {
                resume_unwind(Box::new(()));
            }
        };
        set_dit(before);
        let outcome = catch_unwind(AssertUnwindSafe(|| call(&mut work)));
        assert_eq!(outcome.is_err(), unwinds);
        during.then_some(()).ok_or(Fault::NotSet)?;
        (dit() == before).then_some(()).ok_or(Fault::NotRestored)?;
    }
    Ok(())
}

fn main() {
    assert_eq!(check(|work| work()), Err(Fault::NotSet));
    assert_eq!(check(careless), Err(Fault::NotRestored));
    println!("controls caught, as they must be: a mode that is not set, and one not restored");

    assert_eq!(check(|work| wipe_after(work)), Ok(()));
    assert_eq!(check(in_a_mode), Ok(()));
    assert_eq!(check(after_an_inner_call), Ok(()));
    println!("a call sets DIT, and restores it on returning and on unwinding");
}
