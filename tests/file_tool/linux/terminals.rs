//! What the tool shows on a terminal.

use super::checked;
use crate::folder::Folder;
use crate::program::{failed, succeeded};
use std::fs::File;
use std::io::Read;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::fs::OpenOptionsExt;
use std::process::{Command, Output};

/// Runs a command that `attach` has given a new terminal. Returns how it ended, and what it showed.
fn on_a_terminal(
    mut command: Command,
    attach: fn(&mut Command, File) -> &mut Command,
) -> (Output, String) {
    let mut options = File::options();
    options.read(true).write(true).custom_flags(libc::O_NOCTTY);
    let mut screen = options.open("/dev/ptmx").unwrap();
    let flags = libc::O_RDWR | libc::O_NOCTTY | libc::O_CLOEXEC;
    // SAFETY: Neither call touches memory, and nothing else owns the new descriptor.
    let terminal = unsafe {
        checked(libc::unlockpt(screen.as_raw_fd())).unwrap();
        let peer = libc::ioctl(screen.as_raw_fd(), libc::TIOCGPTPEER, flags);
        File::from_raw_fd(checked(peer).unwrap())
    };
    let child = attach(&mut command, terminal).env("TERM", "xterm").spawn();
    drop(command);

    // A terminal that nothing has open any more ends in this error.
    let mut shown = Vec::new();
    let end = screen.read_to_end(&mut shown).unwrap_err();
    assert_eq!(end.raw_os_error(), Some(libc::EIO));
    let ended = child.unwrap().wait_with_output().unwrap();
    (ended, String::from_utf8_lossy(&shown).into())
}

#[test]
fn sealed_bytes_are_refused() {
    let folder = Folder::with(b"message");
    let (ended, shown) = on_a_terminal(folder.command("seal key plain -"), Command::stdout);
    failed(ended, "terminal");
    assert_eq!(shown, "");
}

#[test]
fn everything_else_is_allowed() {
    let folder = Folder::with(b"message");
    let shown_by = |line| {
        let (ended, shown) = on_a_terminal(folder.command(line), Command::stdout);
        succeeded(ended);
        shown
    };
    assert_eq!(shown_by("seal key plain sealed"), "");
    assert_eq!(shown_by("open key sealed -"), "message");
    assert_eq!(shown_by("keygen -").trim_end().len(), 64);
}

#[test]
fn progress_shows_only_from_a_file_to_a_file() {
    let folder = Folder::with(b"message");
    for (line, has_bar) in [
        ("seal key plain sealed", true),
        ("open key sealed -", false),
        ("seal key - empty", false),
    ] {
        let (ended, shown) = on_a_terminal(folder.command(line), Command::stderr);
        succeeded(ended);
        assert_eq!(!shown.is_empty(), has_bar, "{line}: {shown:?}");
    }
}
