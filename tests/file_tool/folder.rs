//! A scratch folder in which to run the tool.

use crate::program::{PROGRAM, failed, succeeded};
use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::thread;
use tempfile::TempDir;

pub const KEY: &str = "a0a1a2a3a4a5a6a7a8a9aaabacadaeafb0b1b2b3b4b5b6b7b8b9babbbcbdbebf";

pub struct Folder(TempDir);

impl Folder {
    /// A folder that holds [`KEY`] as `key`, and `plain` as `plain`.
    pub fn with(plain: &[u8]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("key", KEY);
        folder.write("plain", plain);
        folder
    }

    /// The same, with `plain` sealed as `sealed`.
    pub fn with_sealed(plain: &[u8]) -> Self {
        let folder = Self::with(plain);
        folder.run("seal key plain sealed");
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Every name in the folder, with its contents if it can be read.
    pub fn contents(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let paths = fs::read_dir(&self.0).unwrap().map(|e| e.unwrap().path());
        paths
            .map(|path| (path.clone(), fs::read(path).ok()))
            .collect()
    }

    /// A command line that is to run in this folder, with no input and with pipes for its outputs.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(&*PROGRAM);
        command.args(line.split_whitespace()).current_dir(&self.0);
        command.stdin(Stdio::null());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs a command line that must succeed, and returns its standard output.
    #[track_caller]
    pub fn run(&self, line: &str) -> Vec<u8> {
        succeeded(self.command(line).output().unwrap())
    }

    /// Runs a command line with `input` on a pipe.
    pub fn pipe(&self, line: &str, input: &[u8]) -> Output {
        let mut child = self.command(line).stdin(Stdio::piped()).spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        thread::scope(|scope| {
            // The tool may fail before it has read everything.
            scope.spawn(move || _ = pipe.write_all(input));
            child.wait_with_output().unwrap()
        })
    }

    /// Checks that a command line fails for `reason`, has no output, and changes no file.
    #[track_caller]
    pub fn check_fails(&self, line: &str, reason: &str) {
        self.check_command_fails(&mut self.command(line), reason);
    }

    #[track_caller]
    pub fn check_command_fails(&self, command: &mut Command, reason: &str) {
        let before = self.contents();
        assert_eq!(failed(command.output().unwrap(), reason), b"");
        assert!(self.contents() == before, "{command:?} changed the folder");
    }
}
