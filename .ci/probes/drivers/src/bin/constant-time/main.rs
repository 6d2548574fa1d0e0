//! Runs the cases for the tracer or valgrind to watch.

mod parts;
#[cfg(target_arch = "x86_64")]
mod publish_tag;

use drivers::{Case, cases, freeze, noise};
use std::collections::BTreeMap;
use subjects::{Size, Watcher};

/// The cases that are short enough to step, on the back ends that are not left to valgrind.
fn small_cases() -> Vec<Case> {
    let tainted = std::env::var("TAINTED_BACKENDS").unwrap_or_default();
    let is_tainted = |case: &Case| {
        case.subject.has_backends && tainted.split(' ').any(|name| name == case.backend.name())
    };
    cases()
        .filter(|case| case.subject.size == Size::Small && !is_tainted(case))
        .collect()
}

/// Marks every part of every case, and names each as `CASE.PART`.
fn survey() {
    for (index, case) in small_cases().iter().enumerate() {
        let mut secrets: Vec<_> = noise().take(case.secret_bytes()).collect();
        parts::run(case, &mut secrets, format!("part {index}."), None);
    }
}

/// Marks the named parts, under each of several secrets. A part's label says whether its traces
/// should be alike, and where it comes from.
fn trace(names: &[String]) {
    let mut chosen = BTreeMap::<usize, Vec<usize>>::new();
    for name in names {
        let (case, part) = name.split_once('.').unwrap();
        chosen
            .entry(case.parse().unwrap())
            .or_default()
            .push(part.parse().unwrap());
    }

    let cases = small_cases();
    let most = cases.iter().map(Case::secret_bytes).max().unwrap();
    let mut secrets: Vec<_> = noise().take(most).collect();
    let kinds = [secrets.clone(), vec![0; most], vec![0xff; most]];
    // The CPU is detected only once.
    cases[0].run(&mut secrets, Watcher::NONE);
    for (index, parts) in chosen {
        let case @ Case {
            subject,
            backend,
            len,
        } = cases[index];
        let (alike, name) = (subject.constant_time, subject.name);
        let label = format!("{alike}\t{name}\t{backend:?}\tlength {len}, part ");
        for kind in &kinds {
            secrets.copy_from_slice(kind);
            parts::run(&case, &mut secrets, label.clone(), Some(parts.clone()));
        }
    }
}

/// Memory fresh from the allocator is what valgrind follows. A control runs only if it is named.
fn taint(control: Option<&String>) {
    let chosen = |&Case { subject, len, .. }: &Case| match control {
        Some(name) => subject.name.contains(name),
        // Unoptimised code is slow. It is run for its overflow checks, which all kernels share.
        None if cfg!(debug_assertions) => {
            let ends = [subject.lengths.first(), subject.lengths.last()];
            subject.constant_time && subject.size == Size::Small && ends.contains(&Some(&len))
        }
        None => subject.constant_time,
    };
    for case in cases().filter(chosen) {
        let mut secrets = freeze(Box::new_uninit_slice(case.secret_bytes()));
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
        _ => panic!("usage: constant-time survey | trace CASE.PART... | taint [CONTROL]"),
    }
}
