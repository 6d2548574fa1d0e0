//! Leaves every signal to the kernel.
//!
//! The tool has no handler, which would defeat `nohup`. It would also come too late in a pipeline:
//! Ctrl-C kills the writer too, so the input ends, and a shortened file could be committed.

use libc::{SIG_DFL, SIGBUS, SIGPIPE, SIGSEGV, c_int};
use std::io;
use std::sync::OnceLock;

/// Rust's runtime ignores the first of these and handles the others, from just before `main`.
const TAKEN_BY_RUST: [c_int; 3] = [SIGPIPE, SIGSEGV, SIGBUS];

static INHERITED_ACTIONS: OnceLock<[libc::sighandler_t; 3]> = OnceLock::new();

/// The loader calls the functions in this section before Rust's runtime starts.
#[used]
#[cfg_attr(
    target_vendor = "apple",
    unsafe(link_section = "__DATA,__mod_init_func")
)]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
static BEFORE_RUST_STARTS: extern "C" fn() = save_inherited_actions;

extern "C" fn save_inherited_actions() {
    // SAFETY: The default action runs none of this program's code.
    let take_action = |signal| unsafe { libc::signal(signal, SIG_DFL) };
    _ = INHERITED_ACTIONS.set(TAKEN_BY_RUST.map(take_action));
}

pub fn restore_inherited_actions() {
    let actions = INHERITED_ACTIONS.get().into_iter().flatten();
    for (signal, &action) in std::iter::zip(TAKEN_BY_RUST, actions) {
        // SAFETY: The action is one that `signal` returned for this same signal.
        unsafe { libc::signal(signal, action) };
    }
}

/// Some signals write the program's memory to a file, with the key and the plaintext in it.
pub fn forbid_core_dumps() -> io::Result<()> {
    let none = libc::rlimit {
        rlim_cur: 0,
        rlim_max: 0,
    };
    // SAFETY: The call only reads `none`.
    match unsafe { libc::setrlimit(libc::RLIMIT_CORE, &none) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}
