//! Single-stepping on aarch64, from the registers that qemu logs before each instruction.

use crate::{Method, Trace, hex};
use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Output, Stdio};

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

fn traces_in(log: impl Read) -> Vec<Trace> {
    let (mut code, mut traces, mut open) = (HashMap::new(), Vec::new(), None::<Trace>);
    let (mut pc, mut registers): (u64, Registers) = (0, [0; _]);
    for line in BufReader::with_capacity(1 << 20, log).lines() {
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
    traces
}

/// Runs `driver`, and logs `items` to the file `log`.
fn emulator(driver: &str, items: &str, log: &str) -> Command {
    let mut command = Command::new("qemu-aarch64");
    command.args(["-L", "/usr/aarch64-linux-gnu", "-cpu", "cortex-a72"]);
    command
        .args(["-d", items, "-D", log, driver])
        .stdout(Stdio::piped());
    command
}

fn printed(output: Output) -> String {
    assert!(output.status.success(), "the driver failed");
    String::from_utf8(output.stdout).unwrap()
}

pub struct Qemu;

impl Method for Qemu {
    /// Code is logged when it is first translated, between the lines that end the parts.
    fn survey(driver: &str) -> Vec<(String, bool)> {
        let mut command = emulator(driver, "in_asm", "/dev/stdout");
        let log = printed(command.arg("survey").output().unwrap());
        let (mut parts, mut novel) = (Vec::new(), false);
        for line in log.lines() {
            let ends_part = line.starts_with("part ");
            if ends_part {
                parts.push((line.into(), novel));
            }
            novel = !ends_part;
        }
        parts
    }

    fn trace(driver: &str, arguments: &[&str]) -> (String, Vec<Trace>) {
        let mut child = emulator(driver, "in_asm,cpu,nochain", "/dev/stderr")
            .args(arguments)
            // The option was renamed, and each version ignores the other's variable.
            .envs([("QEMU_SINGLESTEP", "1"), ("QEMU_ONE_INSN_PER_TB", "1")])
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let log = child.stderr.take().unwrap();
        let traces = std::thread::spawn(|| traces_in(log));
        (
            printed(child.wait_with_output().unwrap()),
            traces.join().unwrap(),
        )
    }
}
