//! Building the tool, and judging how it ended.

use serde_json::{Deserializer, Value};
use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::LazyLock;

/// Cargo tells a test nothing of the examples, and under `--test` does not build them. After
/// `cargo test --all-features` this finds the tool up to date.
pub static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let profile = if cfg!(debug_assertions) {
        "--profile=test"
    } else {
        "--profile=release"
    };
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
    cargo.args(["build", "--quiet", "--all-features", "--example=file"]);
    cargo.args([profile, "--message-format=json-render-diagnostics"]);
    let built = cargo.output().unwrap();
    let errors = String::from_utf8_lossy(&built.stderr);
    assert!(built.status.success(), "{errors}");

    let mut messages = Deserializer::from_slice(&built.stdout).into_iter::<Value>();
    let path = messages.find_map(|message| message.unwrap()["executable"].as_str().map(Into::into));
    path.expect("cargo names what it built")
});

/// Checks that the tool succeeded without a message, and returns its standard output.
#[track_caller]
pub fn succeeded(ended: Output) -> Vec<u8> {
    assert_eq!(String::from_utf8_lossy(&ended.stderr), "");
    assert!(ended.status.success(), "{}", ended.status);
    ended.stdout
}

/// Checks that the tool failed in one line that gives `reason`, and returns its standard output.
#[track_caller]
pub fn failed(ended: Output, reason: &str) -> Vec<u8> {
    let error = String::from_utf8_lossy(&ended.stderr);
    assert_eq!(ended.status.code(), Some(1), "{}: {error}", ended.status);
    assert!(error.contains(reason), "{error}");
    assert_eq!(error.lines().count(), 1, "{error}");
    ended.stdout
}
