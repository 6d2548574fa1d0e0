//! Single-stepping on aarch64, from the registers that qemu logs before each instruction.

use crate::Trace;
use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

/// The stack pointer follows the 31 general registers.
type Registers = [u64; 32];

enum Instruction {
    Mark,
    /// With the registers that make up its address, or that it divides, and their masks.
    Observing(Vec<(usize, u64)>),
}

fn register(name: &str) -> Option<(usize, u64)> {
    match name.split_at_checked(1)? {
        ("s", "p") => Some((31, u64::MAX)),
        ("x", number) => Some((number.parse().ok()?, u64::MAX)),
        ("w", number) => Some((number.parse().ok()?, u32::MAX.into())),
        _ => None,
    }
}

/// The log gives each instruction's text once, when it is first translated.
fn decode(text: &str) -> Instruction {
    let observed = match text.split_whitespace().next().unwrap() {
        "hint" if text.contains("#0x7f") => return Instruction::Mark,
        ".byte" => panic!("cannot decode {text}"),
        "udiv" | "sdiv" => text.split_once(',').unwrap().1,
        // A bracket after a register picks a lane; after a space it holds an address.
        _ => text.split_once(" [").map_or("", |(_, address)| address),
    };
    Instruction::Observing(
        observed
            .split([' ', ',', ']'])
            .filter_map(register)
            .collect(),
    )
}

fn hex(digits: &str) -> u64 {
    u64::from_str_radix(digits, 16).unwrap()
}

/// What the driver printed, and its traces.
pub fn trace(driver: &str) -> (String, Vec<Trace>) {
    let mut child = Command::new("qemu-aarch64")
        .args(["-L", "/usr/aarch64-linux-gnu", "-cpu", "cortex-a72"])
        .args(["-d", "in_asm,cpu,nochain", "-D", "/dev/stderr", driver])
        // The option was renamed, and each version ignores the other's variable.
        .envs([("QEMU_SINGLESTEP", "1"), ("QEMU_ONE_INSN_PER_TB", "1")])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();

    let (mut code, mut traces, mut open) = (HashMap::new(), Vec::new(), None::<Trace>);
    let (mut pc, mut registers): (u64, Registers) = (0, [0; _]);
    for line in BufReader::with_capacity(1 << 20, child.stderr.take().unwrap()).lines() {
        let line = line.unwrap();
        if let Some((address, rest)) = line.strip_prefix("0x").and_then(|l| l.split_once(':')) {
            let (_encoding, text) = rest.trim().split_once(' ').unwrap();
            code.insert(hex(address), decode(text));
        } else if line.starts_with("PSTATE") {
            // The last line of a dump.
            match (&code[&pc], &mut open) {
                (Instruction::Mark, None) => open = Some(Trace::default()),
                (Instruction::Mark, Some(_)) => traces.extend(open.take()),
                (Instruction::Observing(used), Some(trace)) => {
                    trace.step(pc);
                    used.iter()
                        .for_each(|&(r, mask)| trace.observe(registers[r] & mask));
                }
                (Instruction::Observing(_), None) => {}
            }
        } else {
            for (name, value) in line.split(' ').filter_map(|field| field.split_once('=')) {
                match name {
                    "PC" => pc = hex(value),
                    "SP" => registers[31] = hex(value),
                    _ => registers[name[1..].parse::<usize>().unwrap()] = hex(value),
                }
            }
        }
    }
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "the driver failed");
    (String::from_utf8(output.stdout).unwrap(), traces)
}
