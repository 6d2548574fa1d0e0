//! Every signal has its inherited action, and leaves no file.

use super::faults::{allow_core_dumps, inherit_action};
use super::midway::Midway;
use crate::folder::Folder;
use crate::program::{failed, succeeded};
use crate::sealing::KNOWN;
use libc::{SIG_DFL, SIG_IGN, SIGBUS, SIGHUP, SIGINT, SIGKILL, SIGPIPE, SIGQUIT, SIGSEGV, SIGTERM};
use std::os::unix::process::ExitStatusExt;
use std::process::Output;

/// The input ends right after the signal, as it does when Ctrl-C stops a whole pipeline.
#[test]
fn a_signal_ends_the_tool_and_leaves_no_output_no_draft_and_no_core() {
    let folder = Folder::with(b"");
    let before = folder.contents();
    for signal in [
        SIGHUP, SIGINT, SIGTERM, SIGKILL, SIGPIPE, SIGQUIT, SIGSEGV, SIGBUS,
    ] {
        for line in ["seal key - output", "open key - output"] {
            let mut command = folder.command(line);
            inherit_action(&mut command, signal, SIG_DFL);
            allow_core_dumps(&mut command);
            let tool = Midway::start(&mut command);
            tool.send(signal);
            assert_eq!(tool.cut().status.signal(), Some(signal), "{line}");
            assert!(folder.contents() == before, "{line}, signal {signal}");
        }
    }
}

/// `nohup` ignores the first, and a shell the second for a job in the background.
#[test]
fn an_ignored_signal_stays_ignored() {
    let folder = Folder::with(b"");
    let ignored = [SIGHUP, SIGINT, SIGTERM, SIGPIPE];
    let mut command = folder.command("seal key - sealed");
    for signal in ignored {
        inherit_action(&mut command, signal, SIG_IGN);
    }
    let tool = Midway::start(&mut command);
    for signal in ignored {
        tool.send(signal);
    }
    succeeded(tool.finish());
    assert!(folder.run("open key sealed -") == KNOWN);
}

/// The input is endless, so the tool meets the closed pipe however late that is closed.
fn seal_into_a_closed_pipe(action: libc::sighandler_t) -> Output {
    let folder = Folder::with(b"");
    let mut command = folder.command("seal key /dev/zero -");
    inherit_action(&mut command, SIGPIPE, action);
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    child.wait_with_output().unwrap()
}

#[test]
fn a_closed_pipe_ends_the_tool_in_silence() {
    let ended = seal_into_a_closed_pipe(SIG_DFL);
    assert_eq!(ended.status.signal(), Some(SIGPIPE));
    assert_eq!(ended.stderr, b"");
}

#[test]
fn a_closed_pipe_is_an_error_if_its_signal_is_ignored() {
    let ended = seal_into_a_closed_pipe(SIG_IGN);
    failed(ended, "cannot write standard output: Broken pipe");
}
