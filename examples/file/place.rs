//! Where bytes come from or go to.

use std::fmt::{self, Display};
use std::fs::File;
use std::io;
use std::path::PathBuf;

#[derive(PartialEq)]
pub enum Place {
    Path(PathBuf),
    StandardInput,
    StandardOutput,
}

impl Place {
    /// Opens a path for reading, or a standard stream in its own direction. A stream comes as a
    /// file, because `Stdin` and `Stdout` keep secrets in buffers that nothing can wipe.
    pub fn open(&self) -> io::Result<File> {
        match self {
            Self::Path(path) => File::open(path),
            Self::StandardInput => duplicate(io::stdin()),
            Self::StandardOutput => duplicate(io::stdout()),
        }
    }

    /// Turns an error into a message that says what failed, and where.
    pub fn cannot(&self, verb: &str) -> impl FnOnce(io::Error) -> String {
        move |error| format!("cannot {verb} {self}: {error}")
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Path(path) => write!(f, "{path:?}"),
            Self::StandardInput => f.write_str("standard input"),
            Self::StandardOutput => f.write_str("standard output"),
        }
    }
}

#[cfg(unix)]
fn duplicate(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
fn duplicate(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}
