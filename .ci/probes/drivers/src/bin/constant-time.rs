//! Runs the cases for the tracer or valgrind to watch.

use drivers::{Case, SECRET_BYTES, cases, freeze, noise};
use std::arch::asm;
use subjects::{Size, Watcher};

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
fn run_marked(case: &Case, secrets: &mut [u8]) {
    mark();
    case.run(secrets, Watcher::NONE);
    mark();
}

fn small_cases() -> Vec<Case> {
    cases()
        .filter(|case| case.subject.size == Size::Small)
        .collect()
}

/// Runs each case once, so that the tracer can see which of them reach new instructions.
fn survey() {
    let mut secrets = noise();
    for case in small_cases() {
        run_marked(&case, &mut secrets);
        println!("surveyed");
    }
}

/// Runs the chosen cases of the survey on several secrets. Prints a line for each trace: whether
/// it should equal the others of its case, and the case.
fn trace(chosen: &[String]) {
    let (cases, mut secrets) = (small_cases(), noise());
    let kinds = [noise(), vec![0; SECRET_BYTES], vec![0xff; SECRET_BYTES]];
    for index in chosen {
        let case @ Case {
            subject,
            backend,
            len,
        } = cases[index.parse::<usize>().unwrap()];
        // Detecting the CPU and binding symbols happen only once.
        case.run(&mut secrets, Watcher::NONE);
        for kind in &kinds {
            println!(
                "{}\t{}\t{backend:?}\t{len}",
                subject.constant_time, subject.name
            );
            secrets.copy_from_slice(kind);
            run_marked(&case, &mut secrets);
        }
    }
}

/// Memory fresh from the allocator is what valgrind follows. A control runs only if it is named.
fn taint(control: Option<&String>) {
    let chosen = |Case { subject, .. }: &Case| {
        control.map_or(subject.constant_time, |name| subject.name.contains(name))
    };
    for case in cases().filter(chosen) {
        let mut secrets = freeze(Box::new_uninit_slice(SECRET_BYTES));
        case.run(&mut secrets, Watcher::NONE);
    }
    println!("  ran on {:?}", drivers::backends());
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.first().map(String::as_str) {
        Some("survey") => survey(),
        Some("trace") => trace(&arguments[1..]),
        Some("taint") => taint(arguments.get(1)),
        _ => panic!("usage: constant-time survey | trace INDEX... | taint [CONTROL]"),
    }
}
