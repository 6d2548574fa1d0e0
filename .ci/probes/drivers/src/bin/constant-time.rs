//! Runs every subject on several secrets, for the tracer or valgrind to watch.

use drivers::{Secrets, cases, run};
use falcon_cipher::Backend;
use std::arch::asm;
use subjects::Subject;

/// Starts or ends a trace.
#[inline(always)]
fn mark() {
    // SAFETY: the tracer takes the trap, and the hint does nothing.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!("int3");
        #[cfg(target_arch = "aarch64")]
        asm!("hint #0x7f");
    }
}

/// One copy of this code serves every trace, so that its addresses are the same.
#[inline(never)]
fn run_traced(subject: &Subject, backend: Backend, secrets: &mut Secrets) {
    mark();
    run(subject, backend, secrets);
    mark();
}

/// Prints a line for each trace: whether it should equal the others of its case, and the case.
fn trace() {
    let mut secrets: Secrets = [0; _];
    for (subject, backend) in cases() {
        for kind in ["random", "zeros", "ones"] {
            match kind {
                "random" => getrandom::fill(&mut secrets).unwrap(),
                "zeros" => secrets.fill(0),
                _ => secrets.fill(0xff),
            }
            println!("{}\t{}\t{backend:?}", subject.constant_time, subject.name);
            if kind == "random" {
                // Detecting the CPU and binding symbols happen only once.
                run(subject, backend, &mut secrets.clone());
            }
            run_traced(subject, backend, &mut secrets);
        }
    }
}

/// Memory fresh from the allocator is what valgrind follows.
fn taint(constant_time: bool) {
    for (subject, backend) in cases() {
        if subject.constant_time == constant_time {
            let mut secrets = Box::<Secrets>::new_uninit();
            // SAFETY: for all that the compiler knows, the empty block initialises the memory.
            let mut secrets = unsafe {
                asm!("/* {} */", in(reg) secrets.as_mut_ptr());
                secrets.assume_init()
            };
            run(subject, backend, &mut secrets);
        }
    }
    println!("  ran on {:?}", drivers::backends());
}

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("taint") => taint(true),
        Some("taint-control") => taint(false),
        _ => trace(),
    }
}
