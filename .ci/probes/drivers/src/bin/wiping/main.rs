//! Looks for secrets on the dead stack, in the registers and in dropped values.
//!
//! It needs no knowledge of any layout. Every case runs under two sets of secrets at the same
//! addresses, and any byte that differs between the two runs depends on a secret. Only copies of
//! what a subject has published are let pass.
//!
//! The variable `ONLY` limits the run to the subjects whose names contain it.

#![cfg_attr(target_os = "none", no_std, no_main)]

extern crate alloc;

mod callers;
mod controls;
mod machine;
mod published;
mod residue;

use alloc::vec::Vec;
use drivers::{Case, cases, cases_of, host, say};
use residue::{Leak, leaks};

/// Prints a line for each call that leaks in `cases`, which differ only in their lengths.
/// Returns the number of lines.
fn report(cases: &[Case]) -> usize {
    let mut found: Vec<(usize, Leak)> = Vec::new();
    for case in cases {
        found.extend(leaks(case).into_iter().map(|leak| (case.len, leak)));
    }
    let site = |(_, leak): &(usize, Leak)| (leak.call, leak.place);
    found.sort_by_key(site);

    let Case {
        subject, backend, ..
    } = cases[0];
    let sites = found.chunk_by(|a, b| site(a) == site(b));
    for alike in sites.clone() {
        let (len, worst) = alike
            .iter()
            .max_by_key(|(_, leak)| leak.offsets.len())
            .unwrap();
        let (name, times) = (subject.name, alike.len());
        say!("LEAK {name} | {backend:?} | length {len} (worst of {times}) | {worst}");
    }
    sites.count()
}

fn check() {
    machine::prepare();
    controls::assert_caught();

    let filter = host::variable("ONLY").unwrap_or_default();
    let cases = cases().chain(callers::SUBJECTS.iter().flat_map(cases_of));
    let cases: Vec<_> = cases
        .filter(|case| case.subject.name.contains(&filter))
        .collect();
    assert!(!cases.is_empty(), "no subject's name contains {filter}");

    let groups = cases.chunk_by(|a, b| (a.subject.name, a.backend) == (b.subject.name, b.backend));
    let leaks: usize = groups.map(report).sum();
    say!(
        "{leaks} leaks in {} cases on {:?}",
        cases.len(),
        drivers::backends()
    );
    assert_eq!(leaks, 0);
}

#[cfg(not(target_os = "none"))]
fn main() {
    let thread = std::thread::Builder::new().stack_size(4 * machine::MAX_DEPTH);
    thread.spawn(check).unwrap().join().unwrap();
}

#[cfg(target_os = "none")]
#[unsafe(no_mangle)]
extern "C" fn main() -> core::ffi::c_int {
    check();
    0
}
