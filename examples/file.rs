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
//! # Pipes
//!
//! `-` is standard input or output, for a KEY too, but only one of KEY and INPUT can be read from
//! there. Write `./-name` for a file whose name starts with `-`. Sealed bytes are never written to
//! a terminal. A file made by `>` is the shell's, so nothing under "Files" holds for it.
//!
//! Check the status of every command in a pipeline, as `set -o pipefail` does:
//!
//! - `open` writes each chunk as soon as it is verified. If the input is cut or damaged, the chunks
//!   before the fault have gone out by the time that it fails.
//! - `seal` cannot tell a writer that died from one that finished, and seals what it got.
//!
//! # Files
//!
//! OUTPUT appears only when it is complete, and only if nothing else has its name by then. On Unix
//! only its owner can read it. On Windows it inherits the permissions of its folder, and on FAT it
//! has those of the whole drive.
//!
//! An error, such as a full disk, leaves no file. Every signal keeps its inherited action, so
//! `nohup` works and Ctrl-C stops the tool at once. What a signal or a crash leaves depends on
//! where OUTPUT is:
//!
//! | Where | What is left |
//! |---|---|
//! | Linux, with `O_TMPFILE` (ext4, XFS, Btrfs, tmpfs) and `/proc` | Nothing |
//! | Anywhere else, such as FAT, NFS, macOS or Windows | A file `unfinished-*` beside OUTPUT |
//!
//! Delete that file: after `open` it holds plaintext, and after `keygen` a key. A file system that
//! has neither hard links nor a rename that refuses to replace, such as FAT through FUSE, also has
//! an empty OUTPUT for the instant before the rename.
//!
//! # Memory
//!
//! The tool wipes the key and the plaintext from its memory, unless a signal ends it first. On Unix
//! it turns off core dumps, which would hold both.
//!
//! # Format
//!
//! A key file holds 64 hexadecimal digits, in UTF-8 or in UTF-16 with a byte order mark.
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
