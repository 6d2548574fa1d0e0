//! What the tool inherits from its parent: actions for signals, limits, and calls that fail.

use super::checked;
use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_JSET, BPF_LD, BPF_RET, BPF_W};
use libc::{c_int, c_long, c_ulong, seccomp_data, sighandler_t, sock_filter, sock_fprog};
use std::mem::offset_of;
use std::os::unix::process::CommandExt;
use std::process::Command;

pub fn inherit_action(command: &mut Command, signal: c_int, action: sighandler_t) {
    assert!(action == libc::SIG_DFL || action == libc::SIG_IGN);
    // SAFETY: `signal` may be called after a fork, and neither action runs any code.
    unsafe {
        command.pre_exec(move || {
            libc::signal(signal, action);
            Ok(())
        })
    };
}

pub fn limit_file_size(command: &mut Command, bytes: usize) {
    let limit = libc::rlimit {
        rlim_cur: bytes as _,
        rlim_max: bytes as _,
    };
    // SAFETY: This is one system call, which only reads `limit`.
    unsafe {
        command.pre_exec(move || checked(libc::setrlimit(libc::RLIMIT_FSIZE, &limit)).map(drop))
    };
}

pub fn allow_core_dumps(command: &mut Command) {
    let mut limit = libc::rlimit {
        rlim_cur: 0,
        rlim_max: 0,
    };
    // SAFETY: These are two system calls, which touch only `limit`.
    unsafe {
        command.pre_exec(move || {
            checked(libc::getrlimit(libc::RLIMIT_CORE, &mut limit))?;
            limit.rlim_cur = limit.rlim_max;
            checked(libc::setrlimit(libc::RLIMIT_CORE, &limit)).map(drop)
        })
    };
}

/// A system call that the kernel is to refuse.
#[derive(Clone, Copy)]
pub struct Refusal {
    pub call: c_long,
    /// The index of an argument, and bits of which it must have one. `None` refuses every call.
    pub only_with: Option<(usize, u32)>,
    pub error: c_int,
}

impl Refusal {
    pub const fn always(call: c_long, error: c_int) -> Self {
        Self {
            call,
            only_with: None,
            error,
        }
    }

    /// A seccomp program that returns the error, or runs off its end.
    fn program(self) -> Vec<sock_filter> {
        let load = |offset: usize| instruction(BPF_LD | BPF_W | BPF_ABS, offset as u32, 0);
        let mut refuse = vec![instruction(
            BPF_RET,
            libc::SECCOMP_RET_ERRNO | self.error as u32,
            0,
        )];
        if let Some((index, bits)) = self.only_with {
            let low_half = if cfg!(target_endian = "big") { 4 } else { 0 };
            let argument = load(offset_of!(seccomp_data, args) + 8 * index + low_half);
            refuse.splice(..0, [argument, instruction(BPF_JMP | BPF_JSET, bits, 1)]);
        }
        let is_the_call = instruction(BPF_JMP | BPF_JEQ, self.call as u32, refuse.len());
        [
            vec![load(offset_of!(seccomp_data, nr)), is_the_call],
            refuse,
        ]
        .concat()
    }
}

fn instruction(code: u32, operand: u32, skip_if_false: usize) -> sock_filter {
    sock_filter {
        code: code as u16,
        jt: 0,
        jf: skip_if_false as u8,
        k: operand,
    }
}

pub fn refuse(command: &mut Command, refusals: &[Refusal]) {
    let mut program: Vec<_> = refusals
        .iter()
        .copied()
        .flat_map(Refusal::program)
        .collect();
    program.push(instruction(BPF_RET, libc::SECCOMP_RET_ALLOW, 0));
    let [off, on, filter] = [0, 1, libc::SECCOMP_MODE_FILTER].map(c_ulong::from);
    // SAFETY: These are two system calls, which only read `program`.
    unsafe {
        command.pre_exec(move || {
            let program = sock_fprog {
                len: program.len() as u16,
                filter: program.as_mut_ptr(),
            };
            checked(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, on, off, off, off))?;
            checked(libc::prctl(
                libc::PR_SET_SECCOMP,
                filter,
                &raw const program,
            ))
            .map(drop)
        })
    };
}
