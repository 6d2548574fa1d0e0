//! Looks for secrets on the dead stack, in the vector registers and in dropped values.
//!
//! It needs no knowledge of any layout. Every case runs under two sets of secrets at the same
//! addresses, and any byte that differs between the two runs depends on a secret.
//!
//! An argument limits the run to the subjects whose names contain it.

mod callers;
mod controls;
mod machine;
mod residue;

use drivers::{Case, cases, cases_of};
use residue::{Leak, leaks};
use std::process::ExitCode;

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
        println!("LEAK {name} | {backend:?} | length {len} (worst of {times}) | {worst}");
    }
    sites.count()
}

fn check() -> ExitCode {
    controls::assert_caught();

    let filter = std::env::args().nth(1).unwrap_or_default();
    let cases = cases().chain(callers::SUBJECTS.iter().flat_map(cases_of));
    let cases: Vec<_> = cases
        .filter(|case| case.subject.name.contains(&filter))
        .collect();
    assert!(!cases.is_empty(), "no subject's name contains {filter}");

    let groups = cases.chunk_by(|a, b| (a.subject.name, a.backend) == (b.subject.name, b.backend));
    let leaks: usize = groups.map(report).sum();
    println!(
        "{leaks} leaks in {} cases on {:?}",
        cases.len(),
        drivers::backends()
    );
    ExitCode::from(u8::from(leaks > 0))
}

fn main() -> ExitCode {
    // Unlike the main thread's, this stack is all mapped from the start.
    let thread = std::thread::Builder::new().stack_size(8 * machine::MAX_DEPTH);
    thread.spawn(check).unwrap().join().unwrap()
}
