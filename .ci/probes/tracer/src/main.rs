//! Traces the `constant-time` driver, and compares the traces that differ only in their secrets.
//!
//! A trace is the address of every instruction and of every memory access, and the operands of
//! every division. Single-stepping is slow, so a survey first runs every case at full speed, and
//! only the parts that reach new instructions are traced.

mod ptrace;
mod qemu;

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

#[derive(Default)]
pub struct Trace {
    steps: u64,
    hasher: DefaultHasher,
    /// Whether it has a gather or scatter. Their addresses are in vectors, which are not read.
    gathers: bool,
}

impl Trace {
    fn step(&mut self, address: u64) {
        self.steps += 1;
        self.observe(address);
    }

    fn observe(&mut self, value: u64) {
        value.hash(&mut self.hasher);
    }
}

fn hex(digits: &str) -> u64 {
    u64::from_str_radix(digits, 16).unwrap()
}

/// A way to watch a driver, given by its path.
trait Method {
    /// What the driver printed after each part, and whether that part was the first to run some
    /// instruction.
    fn survey(driver: &str) -> Vec<(String, bool)>;

    /// What the driver printed, and its traces.
    fn trace(driver: &str, arguments: &[&str]) -> (String, Vec<Trace>);
}

fn check<M: Method>(driver: &str) {
    let parts = M::survey(driver);
    let novel = parts.iter().filter(|(_, novel)| *novel);
    let names = novel.map(|(line, _)| line.strip_prefix("part ").unwrap());
    let arguments: Vec<_> = ["trace"].into_iter().chain(names).collect();
    println!(
        "  {} of {} parts reach new instructions",
        arguments.len() - 1,
        parts.len()
    );

    let (labels, traces) = M::trace(driver, &arguments);
    assert_eq!(labels.lines().count(), traces.len());
    let mut cases = BTreeMap::<&str, Vec<Trace>>::new();
    for (label, trace) in labels.lines().zip(traces) {
        cases.entry(label).or_default().push(trace);
    }
    judge(&cases);
}

fn judge(cases: &BTreeMap<&str, Vec<Trace>>) {
    let mut steps = BTreeMap::<&str, u64>::new();
    let (mut controls, mut caught, mut failures) = (BTreeSet::new(), BTreeSet::new(), 0);
    for (label, traces) in cases {
        let [constant_time, name, backend, part] = label.split('\t').collect::<Vec<_>>()[..] else {
            panic!("bad label: {label}");
        };
        assert!(traces.len() > 1, "{name} has nothing to be compared with");
        let digest = |trace: &Trace| trace.hasher.finish();
        let alike = traces
            .iter()
            .all(|trace| digest(trace) == digest(&traces[0]));
        if constant_time == "false" {
            controls.insert(name);
            caught.extend((!alike).then_some(name));
        } else if traces.iter().any(|trace| trace.gathers) {
            println!("FAILED: {name} on {backend}, {part}: a gather or scatter");
            failures += 1;
        } else if alike {
            *steps.entry(backend).or_default() += traces[0].steps;
        } else {
            println!("FAILED: {name} on {backend}, {part}: the traces differ");
            failures += 1;
        }
    }
    for (backend, steps) in steps {
        println!("  {backend}: {steps} instructions, alike for every secret");
    }
    assert!(
        !controls.is_empty() && caught == controls,
        "of {controls:?}, caught {caught:?}"
    );
    println!("  controls caught, as they must be: {caught:?}");
    assert_eq!(failures, 0);
}

fn main() {
    match &std::env::args().collect::<Vec<_>>()[1..] {
        [method, driver] if method == "ptrace" => check::<ptrace::Ptrace>(driver),
        [method, driver] if method == "qemu" => check::<qemu::Qemu>(driver),
        _ => panic!("usage: tracer ptrace|qemu DRIVER"),
    }
}
