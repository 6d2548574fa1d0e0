//! Seals and opens files and pipes of any size in bounded memory, and never replaces a file.
//!
//! ```text
//! cargo run --release --features aead --example file keygen KEY
//! cargo run --release --features aead --example file seal KEY INPUT OUTPUT
//! cargo run --release --features aead --example file open KEY INPUT OUTPUT
//! ```
//!
//! FALCON is a research cipher: do not trust it with sensitive data.
//!
//! `docs/modes.md` says how it treats pipes, signals and key files, and what a crash can leave.
//!
//! # Format
//!
//! A sealed file starts with a header of 27 bytes: the text `FALCON01`, then 19 random bytes. The
//! plaintext follows in chunks of 65536 bytes, of which the last is always shorter and may be
//! empty. Each chunk is sealed by `Falcon256Ocb`, with the header as associated data, and ends in
//! its 16-byte tag. Its nonce is that of STREAM: the random bytes, the chunk's number from 0 in
//! four big-endian bytes, and a byte that is 1 for the last chunk and 0 for the others.

mod common;
mod file {
    pub mod arguments;
    pub mod format;
    pub mod input;
    pub mod key;
    pub mod new_file;
    pub mod output;
    pub mod place;
    pub mod secret;
    #[cfg(unix)]
    pub mod signals;
}

use common::{Result, exit_status};
use falcon_cipher::{Falcon256Ocb, wipe_after};
use file::arguments::{Command, HELP, Places};
use file::input::Input;
use file::output::Output;
use file::place::Place;
use file::{format, key};
use std::io::{self, IsTerminal};
use std::process::ExitCode;

fn convert(places: &Places, how: fn(Falcon256Ocb, &mut Input, &mut Output) -> Result) -> Result {
    let aead = key::load(&places.key)?;
    let mut input = Input::open(&places.input)?;
    let mut output = Output::create(&places.output)?;
    match places.output {
        Place::Path(_) => input.show_progress(),
        // The tool would read what it wrote, until the disk was full.
        _ if input.is_standard_output() => {
            return Err(format!("{} is also the output", places.input).into());
        }
        // A bar would garble what this command, or the next, prints.
        _ => {}
    }
    how(aead, &mut input, &mut output)?;
    output.finish()
}

fn obey_arguments() -> Result {
    #[cfg(unix)]
    {
        file::signals::restore_inherited_actions();
        file::signals::forbid_core_dumps()?;
    }
    match Command::parse(std::env::args_os().skip(1))? {
        Command::Help => Output::write_whole(&Place::StandardOutput, HELP.as_bytes()),
        Command::Keygen(place) => key::generate(&place),
        Command::Seal(places) => {
            if places.output == Place::StandardOutput && io::stdout().is_terminal() {
                return Err("sealed bytes would garble the terminal: redirect them".into());
            }
            convert(&places, format::seal)
        }
        Command::Open(places) => convert(&places, format::open),
    }
}

fn main() -> ExitCode {
    // Each move of the cipher leaves a copy of its round keys on the stack.
    exit_status(wipe_after(obey_arguments))
}
