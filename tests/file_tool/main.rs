//! The example `file`, on real files. Its code is called directly, so that the tests need no
//! second binary and run under an emulator too.

#![cfg(any(unix, windows))]

#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code, reason = "the tool's `main` is not called")]
#[path = "../../examples/file.rs"]
mod tool;

mod folder;
mod keys;
mod outputs;
mod sealing;
