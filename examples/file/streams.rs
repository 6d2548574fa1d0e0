//! Reading and writing files so that no secret, and no unfinished file, is left behind.

use super::common::{Result, progress_bar};
use falcon_cipher::cipher::zeroize::Zeroize;
use indicatif::ProgressBar;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::ops::{Deref, DerefMut};
use std::path::Path;

/// A vector that is wiped on drop. It must not outgrow its capacity, which would leave a copy.
pub struct SecretBuffer(Vec<u8>);

impl SecretBuffer {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }
}

impl Deref for SecretBuffer {
    type Target = Vec<u8>;

    fn deref(&self) -> &Vec<u8> {
        &self.0
    }
}

impl DerefMut for SecretBuffer {
    fn deref_mut(&mut self) -> &mut Vec<u8> {
        &mut self.0
    }
}

impl Drop for SecretBuffer {
    fn drop(&mut self) {
        self.0.clear();
        self.0.spare_capacity_mut().zeroize();
    }
}

fn cannot(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> String {
    move |error| format!("cannot {verb} {path:?}: {error}")
}

/// A file that is read with no buffer but the caller's.
pub struct Input<'a> {
    path: &'a Path,
    file: File,
    progress: ProgressBar,
}

impl<'a> Input<'a> {
    pub fn open(path: &'a Path) -> Result<Self> {
        Ok(Self {
            path,
            file: File::open(path).map_err(cannot("read", path))?,
            progress: ProgressBar::hidden(),
        })
    }

    pub fn with_progress(self) -> Self {
        let len = self.file.metadata().map_or(0, |metadata| metadata.len());
        let progress = progress_bar(len, "{wide_bar} {bytes} at {bytes_per_sec}, {eta} left");
        Self { progress, ..self }
    }

    pub fn path(&self) -> &'a Path {
        self.path
    }

    /// Replaces what `buffer` holds by the next `len` bytes, or by all that are left. Returns how
    /// many that was.
    pub fn read(&mut self, buffer: &mut Vec<u8>, len: usize) -> Result<usize> {
        buffer.clear();
        let read = (&self.file).take(len as u64).read_to_end(buffer);
        let len = read.map_err(cannot("read", self.path))?;
        self.progress.inc(len as u64);
        Ok(len)
    }
}

/// A new file that only its owner can read.
///
/// It has no name until it is finished, so the system deletes it even if the program is killed.
pub struct Output<'a> {
    path: &'a Path,
    file: File,
}

impl<'a> Output<'a> {
    pub fn create(path: &'a Path) -> Result<Self> {
        // This only saves wasted work. It is `finish` that can never replace a file.
        if path.symlink_metadata().is_ok() {
            return Err(format!("{path:?} already exists").into());
        }
        let file = tempfile::tempfile_in(folder_of(path)).map_err(cannot("create", path))?;
        Ok(Self { path, file })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result {
        let written = self.file.write_all(bytes);
        Ok(written.map_err(cannot("write", self.path))?)
    }

    /// Gives the file its name, unless something else has taken it.
    pub fn finish(self) -> Result {
        let Self { path, file } = self;
        // Some file systems report a full disk only now.
        file.sync_all().map_err(cannot("write", path))?;
        let named = link(&file, path).or_else(|_| copy(&file, path));
        Ok(named.map_err(cannot("write", path))?)
    }
}

fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

/// Names a nameless file in one step, which most of Linux's file systems can do.
#[cfg(target_os = "linux")]
fn link(file: &File, path: &Path) -> io::Result<()> {
    use std::ffi::{CString, c_char, c_int};
    use std::os::unix::prelude::*;

    // `std::fs::hard_link` would not follow the link in /proc.
    unsafe extern "C" {
        fn linkat(
            _: c_int,
            from: *const c_char,
            _: c_int,
            to: *const c_char,
            flags: c_int,
        ) -> c_int;
    }
    const AT_FDCWD: c_int = -100;
    const AT_SYMLINK_FOLLOW: c_int = 0x400;

    file.set_permissions(PermissionsExt::from_mode(0o600))?;
    let from = CString::new(format!("/proc/self/fd/{}", file.as_raw_fd()))?;
    let to = CString::new(path.as_os_str().as_bytes())?;
    // SAFETY: Both strings end in a zero byte, and outlive the call.
    match unsafe {
        linkat(
            AT_FDCWD,
            from.as_ptr(),
            AT_FDCWD,
            to.as_ptr(),
            AT_SYMLINK_FOLLOW,
        )
    } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Copies a finished file to a hidden name and renames that, so `path` is whole or absent.
fn copy(mut file: &File, path: &Path) -> io::Result<()> {
    let mut copy = tempfile::NamedTempFile::new_in(folder_of(path))?;
    file.rewind()?;
    io::copy(&mut file, copy.as_file_mut())?;
    copy.as_file().sync_all()?;
    copy.persist_noclobber(path)?;
    Ok(())
}
