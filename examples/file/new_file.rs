//! A file that appears whole or not at all, and never in the place of another.
//!
//! `atomic-write-file` does not fit: it commits through a temporary name and replaces what it
//! finds, so a kill could leave both the plaintext and an empty file that claimed the name.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use tempfile::{NamedTempFile, TempPath};

/// Dropping this deletes the file. On Unix, only its owner can read it.
pub struct NewFile<'a> {
    path: &'a Path,
    draft: Draft,
}

enum Draft {
    /// The kernel frees this one however the program ends.
    #[cfg(target_os = "linux")]
    Unnamed(File),
    Named(NamedTempFile),
}

impl<'a> NewFile<'a> {
    pub fn create(path: &'a Path) -> io::Result<Self> {
        if !ends_in_a_name(path) {
            return Err(io::Error::other("it does not end in the name of a file"));
        }
        // This only saves wasted work. It is `commit` that can never replace a file.
        match path.symlink_metadata() {
            Ok(_) => return Err(io::Error::other("it already exists")),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        #[cfg(target_os = "linux")]
        if let Ok(draft) = unnamed::create_beside(path).map(Draft::Unnamed) {
            return Ok(Self { path, draft });
        }
        let draft = Draft::Named(create_named_beside(path)?);
        Ok(Self { path, draft })
    }

    pub fn as_file(&self) -> &File {
        match &self.draft {
            #[cfg(target_os = "linux")]
            Draft::Unnamed(file) => file,
            Draft::Named(file) => file.as_file(),
        }
    }

    /// Gives the file its name, unless something else has taken it.
    pub fn commit(self) -> io::Result<()> {
        // Some file systems report a full disk only now.
        self.as_file().sync_all()?;
        match self.draft {
            #[cfg(target_os = "linux")]
            Draft::Unnamed(file) => unnamed::commit(file, self.path)?,
            Draft::Named(file) => rename(file.into_temp_path(), self.path)?,
        }
        // The user may delete the input next, so the name should outlast a power cut too. The file
        // is complete by now, so a folder that cannot be read or synced is no error.
        #[cfg(unix)]
        let _ = File::open(folder_of(self.path)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// An empty path, or one such as `absent/`, would fail only once all the work was done.
fn ends_in_a_name(path: &Path) -> bool {
    let whole = path.as_os_str().as_encoded_bytes();
    path.file_name()
        .is_some_and(|name| whole.ends_with(name.as_encoded_bytes()))
}

fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

fn create_named_beside(path: &Path) -> io::Result<NamedTempFile> {
    NamedTempFile::with_prefix_in("unfinished-", folder_of(path))
}

fn rename(draft: TempPath, path: &Path) -> io::Result<()> {
    let Err(failure) = draft.persist_noclobber(path) else {
        return Ok(());
    };
    // Some file systems have only a rename that replaces, so give it a file of ours to replace. If
    // the name is taken, this fails too.
    File::create_new(path)?;
    failure.path.persist(path).map_err(|failure| {
        _ = fs::remove_file(path);
        failure.error
    })
}

#[cfg(target_os = "linux")]
mod unnamed {
    use super::{create_named_beside, folder_of, rename};
    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, openat};
    use rustix::io::Errno;
    use std::fs::File;
    use std::io::{self, Seek};
    use std::os::fd::AsRawFd;
    use std::path::Path;

    pub fn create_beside(path: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        Ok(openat(CWD, folder_of(path), flags, Mode::RUSR | Mode::WUSR)?.into())
    }

    pub fn commit(mut file: File, path: &Path) -> io::Result<()> {
        let descriptor = format!("/proc/self/fd/{}", file.as_raw_fd());
        match linkat(CWD, descriptor, CWD, path, AtFlags::SYMLINK_FOLLOW) {
            // Without /proc or without hard links, only a copy can have a name.
            Err(Errno::NOENT | Errno::PERM | Errno::OPNOTSUPP) => {
                let mut copy = create_named_beside(path)?;
                file.rewind()?;
                io::copy(&mut file, copy.as_file_mut())?;
                copy.as_file().sync_all()?;
                rename(copy.into_temp_path(), path)
            }
            linked => Ok(linked?),
        }
    }
}
