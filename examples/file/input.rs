//! Reading with no buffer but the caller's.

use super::place::Place;
use crate::common::{Result, progress_bar};
use indicatif::ProgressBar;
use std::fs::{File, Metadata};
use std::io::Read;

pub struct Input<'a> {
    place: &'a Place,
    file: File,
    progress: ProgressBar,
}

impl<'a> Input<'a> {
    pub fn open(place: &'a Place) -> Result<Self> {
        Ok(Self {
            place,
            file: place.open().map_err(place.cannot("read"))?,
            progress: ProgressBar::hidden(),
        })
    }

    pub fn place(&self) -> &'a Place {
        self.place
    }

    /// Shows a bar from now on, if the input has a length.
    pub fn show_progress(&mut self) {
        if let Some(metadata) = regular(&self.file) {
            let template = "{wide_bar} {bytes} at {bytes_per_sec}, {eta} left";
            self.progress = progress_bar(metadata.len(), template);
        }
    }

    /// Whether standard output leads to this same file, as after `>> INPUT`.
    #[cfg(unix)]
    pub fn is_standard_output(&self) -> bool {
        use std::os::unix::fs::MetadataExt;

        let identity = |file: &File| regular(file).map(|file| (file.dev(), file.ino()));
        let (input, output) = (identity(&self.file), Place::StandardOutput.open());
        input.is_some() && output.is_ok_and(|output| identity(&output) == input)
    }

    /// Stable Rust cannot tell the identity of a file here.
    #[cfg(windows)]
    pub fn is_standard_output(&self) -> bool {
        false
    }

    /// Replaces what `buffer` holds by the next `len` bytes, or by all that are left. Returns how
    /// many that was.
    pub fn read(&mut self, buffer: &mut Vec<u8>, len: usize) -> Result<usize> {
        buffer.clear();
        let read = (&self.file).take(len as u64).read_to_end(buffer);
        let len = read.map_err(self.place.cannot("read"))?;
        self.progress.inc(len as u64);
        Ok(len)
    }
}

/// The metadata of a regular file, but not of a pipe or a device.
fn regular(file: &File) -> Option<Metadata> {
    file.metadata().ok().filter(Metadata::is_file)
}
