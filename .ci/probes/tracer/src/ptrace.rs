//! Single-stepping on x86-64. It runs on the CPU itself, so it covers GFNI and AVX-512.

use crate::{Method, Trace, hex};
use iced_x86::{
    Decoder, DecoderOptions, Instruction, InstructionInfoFactory, Mnemonic, OpAccess, Register,
    UsedMemory,
};
use nix::libc::user_regs_struct;
use nix::sys::ptrace;
use nix::sys::signal::Signal::SIGTRAP;
use nix::sys::wait::{WaitStatus, waitpid};
use nix::unistd::Pid;
use std::collections::HashMap;
use std::fs::{self, File};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::thread::JoinHandle;

const INT3: u8 = 0xcc;

/// Keeps glibc from `rep movsb` and `rep stosb`, which take a step for every byte.
const TUNABLES: &str = "glibc.cpu.x86_rep_movsb_threshold=16777216:\
                        glibc.cpu.x86_rep_stosb_threshold=16777216";

struct Decoded {
    mnemonic: Mnemonic,
    gathers: bool,
    memory: Vec<UsedMemory>,
    reads: Vec<Register>,
}

fn peek(pid: Pid, address: u64) -> u64 {
    ptrace::read(pid, address as ptrace::AddressType).unwrap() as u64
}

fn instruction_at(address: u64, bytes: &[u8]) -> Instruction {
    let instruction = Decoder::with_ip(64, bytes, address, DecoderOptions::NONE).decode();
    assert!(!instruction.is_invalid(), "cannot decode {address:#x}");
    instruction
}

fn decode(pid: Pid, address: u64) -> Decoded {
    let bytes = [0, 8].map(|offset| peek(pid, address + offset).to_le_bytes());
    let instruction = instruction_at(address, bytes.as_flattened());

    let mut factory = InstructionInfoFactory::new();
    let info = factory.info(&instruction);
    let reads = info
        .used_registers()
        .iter()
        .filter(|used| used.access() != OpAccess::Write);
    Decoded {
        mnemonic: instruction.mnemonic(),
        gathers: instruction.is_vsib(),
        memory: info.used_memory().to_vec(),
        reads: reads.map(|used| used.register()).collect(),
    }
}

fn value(r: &user_regs_struct, register: Register) -> u64 {
    let general = [
        r.rax, r.rcx, r.rdx, r.rbx, r.rsp, r.rbp, r.rsi, r.rdi, r.r8, r.r9, r.r10, r.r11, r.r12,
        r.r13, r.r14, r.r15,
    ];
    if register.is_segment_register() {
        return 0;
    }
    assert!(register.is_gpr());
    general[register.full_register().number()] & u64::MAX >> (64 - 8 * register.size())
}

/// Whether the child stopped again, as opposed to exiting.
fn stopped(pid: Pid) -> bool {
    match waitpid(pid, None).unwrap() {
        WaitStatus::Stopped(_, SIGTRAP) => true,
        WaitStatus::Exited(_, 0) => false,
        other => panic!("the driver failed: {other:?}"),
    }
}

/// Steps up to the next mark, and over it.
fn step_to_mark(pid: Pid, code: &mut HashMap<u64, Decoded>) -> Trace {
    let mut trace = Trace::default();
    loop {
        let registers = ptrace::getregs(pid).unwrap();
        let decoded = code
            .entry(registers.rip)
            .or_insert_with(|| decode(pid, registers.rip));
        let divides = matches!(decoded.mnemonic, Mnemonic::Div | Mnemonic::Idiv);
        trace.step(registers.rip);
        trace.gathers |= decoded.gathers;
        for access in decoded.memory.iter().filter(|_| !decoded.gathers) {
            let address = access
                .virtual_address(0, |r, _, _| Some(value(&registers, r)))
                .unwrap();
            trace.observe(address);
            if divides {
                trace.observe(peek(pid, address) << (64 - 8 * access.memory_size().size()));
            }
        }
        if divides {
            decoded
                .reads
                .iter()
                .for_each(|&r| trace.observe(value(&registers, r)));
        }

        ptrace::step(pid, None).unwrap();
        assert!(stopped(pid));
        if decoded.mnemonic == Mnemonic::Int3 {
            return trace;
        }
    }
}

/// Starts the driver, stopped, with a thread that collects what it prints.
#[expect(clippy::zombie_processes, reason = "`stopped` reaps it")]
fn start(driver: &str, arguments: &[&str]) -> (Pid, JoinHandle<String>) {
    let mut command = Command::new(driver);
    command.args(arguments).env("GLIBC_TUNABLES", TUNABLES);
    // SAFETY: the closure makes one system call and allocates nothing.
    unsafe { command.pre_exec(|| Ok(ptrace::traceme()?)) };
    let child = command.stdout(Stdio::piped()).spawn().unwrap();
    let pid = Pid::from_raw(child.id() as i32);
    let output = std::thread::spawn(|| std::io::read_to_string(child.stdout.unwrap()).unwrap());
    assert!(stopped(pid));
    (pid, output)
}

/// Runs to the next trap, and returns whether there was one.
fn resume(pid: Pid) -> bool {
    ptrace::cont(pid, None).unwrap();
    stopped(pid)
}

/// The addresses of the driver's own code, which is mapped below the libraries'.
fn code_segment(pid: Pid) -> Range<u64> {
    let maps = fs::read_to_string(format!("/proc/{pid}/maps")).unwrap();
    let (range, _) = maps
        .lines()
        .find_map(|line| line.split_once(" r-xp "))
        .unwrap();
    let (start, end) = range.split_once('-').unwrap();
    hex(start)..hex(end)
}

pub struct Ptrace;

impl Method for Ptrace {
    /// Covers all the code with traps, and puts each instruction back when it is first reached.
    fn survey(driver: &str) -> Vec<(String, bool)> {
        let (pid, output) = start(driver, &["survey"]);
        let path = format!("/proc/{pid}/mem");
        let memory = File::options().read(true).write(true).open(path).unwrap();
        let Range { start, end } = code_segment(pid);
        let traps = vec![INT3; (end - start) as usize];
        let mut code = traps.clone();
        memory.read_exact_at(&mut code, start).unwrap();
        memory.write_all_at(&traps, start).unwrap();

        let (mut novel, mut open) = (Vec::new(), None);
        while resume(pid) {
            let mut registers = ptrace::getregs(pid).unwrap();
            let address = registers.rip - 1;
            let bytes = &code[(address - start) as usize..];
            match (bytes[0], open) {
                (INT3, None) => open = Some(false),
                (INT3, Some(_)) => novel.extend(open.take()),
                _ => {
                    let len = instruction_at(address, bytes).len();
                    memory.write_all_at(&bytes[..len], address).unwrap();
                    registers.rip = address;
                    ptrace::setregs(pid, registers).unwrap();
                    open = open.and(Some(true));
                }
            }
        }
        let names = output.join().unwrap();
        assert_eq!(names.lines().count(), novel.len());
        names.lines().map(String::from).zip(novel).collect()
    }

    fn trace(driver: &str, arguments: &[&str]) -> (String, Vec<Trace>) {
        let (pid, output) = start(driver, arguments);
        let (mut code, mut traces) = (HashMap::new(), Vec::new());
        while resume(pid) {
            traces.push(step_to_mark(pid, &mut code));
        }
        (output.join().unwrap(), traces)
    }
}
