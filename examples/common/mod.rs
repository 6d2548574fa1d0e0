//! What the examples share: errors, and progress on a terminal.

// Each example uses its own part of this.
#![allow(dead_code)]

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::process::ExitCode;

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Prints an error as one plain line. Returning it from `main` would print its `Debug` form.
pub fn exit_status(result: Result) -> ExitCode {
    let result = result.inspect_err(|error| eprintln!("error: {error}"));
    result.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// A bar that shows only on a terminal, and clears itself when it is dropped.
pub fn progress_bar(len: u64, template: &str) -> ProgressBar {
    ProgressBar::new(len)
        .with_style(ProgressStyle::with_template(template).expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}

/// A bar for work whose unit means nothing to the user.
pub fn percent_bar(len: u64) -> ProgressBar {
    progress_bar(len, "{wide_bar} {percent}%, {eta} left")
}
