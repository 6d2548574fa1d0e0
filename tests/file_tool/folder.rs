//! A scratch folder in which to run the tool.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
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
        folder.run("seal key plain sealed").unwrap();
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

    /// Runs a command line, whose files are in this folder.
    pub fn run(&self, line: &str) -> Result<(), String> {
        let mut words = line.split_whitespace();
        let command = words.next().map(Into::into);
        let paths = words.map(|name| self.path(name).into());
        let arguments: Vec<_> = command.into_iter().chain(paths).collect();
        crate::tool::run(&arguments).map_err(|error| error.to_string())
    }

    /// Checks that a command line fails in one line that gives `reason`, and changes no file.
    #[track_caller]
    pub fn check_fails(&self, line: &str, reason: &str) {
        let before = self.contents();
        let error = self.run(line).unwrap_err();
        assert!(error.contains(reason) && !error.contains('\n'), "{error}");
        assert!(self.contents() == before, "`{line}` changed the folder");
    }
}
