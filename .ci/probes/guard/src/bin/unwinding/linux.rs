//! Traps arrive as signals, and the C library unwinds.

use libc::{REG_EFL, REG_RIP, SA_SIGINFO, SIGTRAP, c_int, sigaction, siginfo_t, ucontext_t};
use std::{mem, ptr};

pub fn handle_steps() {
    extern "C" fn handler(_: c_int, _: &siginfo_t, context: &mut ucontext_t) {
        let registers = &mut context.uc_mcontext.gregs;
        let (instruction, flags) = (registers[REG_RIP as usize], registers[REG_EFL as usize]);
        registers[REG_EFL as usize] = crate::on_step(instruction as usize, flags as u32).into();
    }

    // SAFETY: zeros are a valid `sigaction`, and the handler has the type that its flag asks for.
    unsafe {
        let action = sigaction {
            sa_sigaction: handler as *const () as usize,
            sa_flags: SA_SIGINFO,
            ..mem::zeroed()
        };
        assert_eq!(sigaction(SIGTRAP, &action, ptr::null_mut()), 0);
    }
}

/// The return addresses, from the one in this function outwards.
#[inline(never)]
pub fn backtrace() -> Vec<usize> {
    let mut frames = [0; 128];
    // SAFETY: the array has room for that many addresses.
    let count = unsafe { libc::backtrace(frames.as_mut_ptr().cast(), frames.len() as c_int) };
    frames[..count as usize].into()
}
