//! Traces the `constant-time` driver, and compares the traces that differ only in their secrets.
//!
//! A trace is the address of every instruction and of every memory access, and the operands of
//! every division.

mod ptrace;
mod qemu;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

#[derive(Default)]
pub struct Trace {
    steps: u64,
    hasher: DefaultHasher,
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

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let (labels, traces) = match &arguments[1..] {
        [method, driver] if method == "ptrace" => ptrace::trace(driver),
        [method, driver] if method == "qemu" => qemu::trace(driver),
        _ => panic!("usage: tracer ptrace|qemu DRIVER"),
    };
    assert_eq!(labels.lines().count(), traces.len());

    let mut cases = BTreeMap::<&str, Vec<Trace>>::new();
    for (label, trace) in labels.lines().zip(traces) {
        cases.entry(label).or_default().push(trace);
    }

    let (mut steps, mut controls, mut failures) = (BTreeMap::<&str, u64>::new(), 0, 0);
    for (label, traces) in &cases {
        let [expected, name, backend] = label.split('\t').collect::<Vec<_>>()[..] else {
            panic!("bad label: {label}");
        };
        assert!(
            traces.len() > 1 && traces[0].steps > 50,
            "{name} was hardly traced"
        );
        let same = traces
            .iter()
            .all(|trace| trace.hasher.finish() == traces[0].hasher.finish());
        match (expected == "true", same) {
            (true, true) => *steps.entry(backend).or_default() += traces[0].steps,
            (false, false) => {
                println!("  control caught, as it must be: {name}");
                controls += 1;
            }
            (_, same) => {
                println!("FAILED: {name} on {backend}: the traces are the same: {same}");
                failures += 1;
            }
        }
    }
    for (backend, steps) in steps {
        println!("  {backend}: {steps} instructions, alike for every secret");
    }
    assert!(failures == 0 && controls > 0);
}
