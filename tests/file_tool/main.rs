//! The example `file`, run as a child process on real files, pipes and terminals.

#![cfg(any(unix, windows))]

#[path = "../common/mod.rs"]
mod common;

mod arguments;
mod folder;
mod keys;
#[cfg(target_os = "linux")]
mod linux;
mod outputs;
mod pipes;
mod program;
mod sealing;
