//! The tool, held at a known point in its work.

use super::checked;
use crate::sealing::KNOWN;
use std::io::Write;
use std::process::{Child, Command, Output, Stdio};

/// The tool has read all of [`KNOWN`] but the last byte from standard input. Whether it seals or
/// opens, it has written one chunk, and can do no more.
pub struct Midway(Child);

impl Midway {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        pipe.write_all(&KNOWN[..KNOWN.len() - 1]).unwrap();
        while rustix::io::ioctl_fionread(&pipe).unwrap() > 0 {
            assert_eq!(child.try_wait().unwrap(), None, "the tool ended early");
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        child.stdin = Some(pipe);
        Self(child)
    }

    pub fn send(&self, signal: libc::c_int) {
        // SAFETY: The call touches no memory. Nothing has waited for the child, so the id is its.
        checked(unsafe { libc::kill(self.0.id() as _, signal) }).unwrap();
    }

    /// Ends the input here, as the death of its writer would.
    pub fn cut(self) -> Output {
        self.0.wait_with_output().unwrap()
    }

    pub fn finish(self) -> Output {
        let mut pipe = self.0.stdin.as_ref().unwrap();
        pipe.write_all(&KNOWN[KNOWN.len() - 1..]).unwrap();
        self.0.wait_with_output().unwrap()
    }
}
