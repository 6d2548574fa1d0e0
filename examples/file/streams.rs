//! Reading and writing files so that no secret, and no unfinished file, is left behind.

use super::common::{Result, progress_bar};
use falcon_cipher::cipher::zeroize::Zeroize;
use indicatif::ProgressBar;
use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};
use tempfile::NamedTempFile;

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

/// The temporary name of the latest [`Output`], for [`interrupt`] to find.
static UNFINISHED: LazyLock<Mutex<PathBuf>> = LazyLock::new(Mutex::default);

/// Ends the program on a signal, which runs no destructor.
pub fn interrupt() {
    if let Ok(path) = UNFINISHED.lock() {
        _ = std::fs::remove_file(&*path);
    }
    eprintln!("error: interrupted");
    std::process::exit(130);
}

/// A new file that only its owner can read. Until it is finished, it has a temporary name, and
/// dropping it deletes it.
pub struct Output<'a> {
    path: &'a Path,
    file: NamedTempFile,
}

impl<'a> Output<'a> {
    pub fn create(path: &'a Path) -> Result<Self> {
        // This only saves wasted work. It is `finish` that can never replace a file.
        if path.symlink_metadata().is_ok() {
            return Err(format!("{path:?} already exists").into());
        }
        let mut unfinished = UNFINISHED.lock()?;
        let file = NamedTempFile::with_prefix_in("unfinished-", folder_of(path));
        let file = file.map_err(cannot("create", path))?;
        *unfinished = file.path().into();
        Ok(Self { path, file })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result {
        let written = self.file.as_file().write_all(bytes);
        Ok(written.map_err(cannot("write", self.path))?)
    }

    /// Gives the file its name, unless something else has taken it.
    pub fn finish(self) -> Result {
        let Self { path, file } = self;
        // Some file systems report a full disk only now.
        file.as_file().sync_all().map_err(cannot("write", path))?;
        let named = file.persist_noclobber(path);
        named.map_err(|failure| cannot("write", path)(failure.error))?;
        Ok(())
    }
}

fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}
