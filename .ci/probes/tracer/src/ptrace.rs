//! Single-stepping on x86-64. It runs on the CPU itself, so it covers GFNI and AVX-512.

use crate::Trace;
use iced_x86::{
    Decoder, DecoderOptions, InstructionInfoFactory, Mnemonic, OpAccess, Register, UsedMemory,
};
use nix::libc::user_regs_struct;
use nix::sys::ptrace;
use nix::sys::signal::Signal::SIGTRAP;
use nix::sys::wait::{WaitStatus, waitpid};
use nix::unistd::Pid;
use std::collections::HashMap;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

struct Decoded {
    mnemonic: Mnemonic,
    memory: Vec<UsedMemory>,
    reads: Vec<Register>,
}

fn peek(pid: Pid, address: u64) -> u64 {
    ptrace::read(pid, address as ptrace::AddressType).unwrap() as u64
}

fn decode(pid: Pid, address: u64) -> Decoded {
    let bytes = [0, 8].map(|offset| peek(pid, address + offset).to_le_bytes());
    let instruction =
        Decoder::with_ip(64, bytes.as_flattened(), address, DecoderOptions::NONE).decode();
    assert!(!instruction.is_invalid(), "cannot decode {address:#x}");
    assert!(
        !instruction.is_vsib(),
        "a gather or scatter at {address:#x}"
    );

    let mut factory = InstructionInfoFactory::new();
    let info = factory.info(&instruction);
    let reads = info
        .used_registers()
        .iter()
        .filter(|used| used.access() != OpAccess::Write);
    Decoded {
        mnemonic: instruction.mnemonic(),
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
        for access in &decoded.memory {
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

/// What the driver printed, and its traces.
#[expect(clippy::zombie_processes, reason = "`stopped` reaps it")]
pub fn trace(driver: &str) -> (String, Vec<Trace>) {
    let mut command = Command::new(driver);
    // SAFETY: the closure makes one system call and allocates nothing.
    unsafe { command.pre_exec(|| Ok(ptrace::traceme()?)) };
    let child = command.stdout(Stdio::piped()).spawn().unwrap();
    let pid = Pid::from_raw(child.id() as i32);
    let labels = std::thread::spawn(|| std::io::read_to_string(child.stdout.unwrap()).unwrap());

    let (mut code, mut traces) = (HashMap::new(), Vec::new());
    assert!(stopped(pid));
    loop {
        ptrace::cont(pid, None).unwrap();
        if !stopped(pid) {
            return (labels.join().unwrap(), traces);
        }
        traces.push(step_to_mark(pid, &mut code));
    }
}
