//! Writes that fail.

use super::faults::{Refusal, inherit_action, limit_file_size, refuse};
use crate::common::pattern;
use crate::folder::Folder;
use crate::sealing::CHUNK;
use libc::{SIG_DFL, SIG_IGN, SIGXFSZ};
use std::fs::File;
use std::os::unix::process::ExitStatusExt;

const TO_A_FILE: [&str; 3] = ["keygen new", "seal key plain new", "open key sealed new"];

#[test]
fn a_full_standard_output_is_an_error() {
    let folder = Folder::with_sealed(b"message");
    for line in [
        "--help",
        "keygen -",
        "seal key plain -",
        "open key sealed -",
    ] {
        let mut command = folder.command(line);
        command.stdout(File::options().write(true).open("/dev/full").unwrap());
        folder.check_command_fails(&mut command, "cannot write standard output: No space");
    }
}

#[test]
fn a_limit_on_size_leaves_no_file_whether_it_kills_or_not() {
    let folder = Folder::with_sealed(&pattern(CHUNK));
    let before = folder.contents();
    for line in TO_A_FILE {
        let mut command = folder.command(line);
        limit_file_size(&mut command, 40);
        inherit_action(&mut command, SIGXFSZ, SIG_DFL);
        assert_eq!(command.output().unwrap().status.signal(), Some(SIGXFSZ));
        assert!(folder.contents() == before, "{line}");

        inherit_action(&mut command, SIGXFSZ, SIG_IGN);
        folder.check_command_fails(&mut command, "cannot write \"new\": File too large");
    }
}

#[test]
fn a_disk_that_is_full_only_at_the_end_leaves_no_file() {
    let folder = Folder::with_sealed(b"message");
    for call in [libc::SYS_fsync, libc::SYS_linkat] {
        for line in TO_A_FILE {
            let mut command = folder.command(line);
            refuse(&mut command, &[Refusal::always(call, libc::ENOSPC)]);
            folder.check_command_fails(&mut command, "cannot write \"new\": No space");
        }
    }
}
