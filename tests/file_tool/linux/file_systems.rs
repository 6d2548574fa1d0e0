//! File systems that lack a feature. Mounting one needs root, so the kernel is told to refuse the
//! calls that it would refuse.

use super::faults::{Refusal, refuse};
use super::midway::Midway;
use crate::common::vectors::counting;
use crate::folder::Folder;
use crate::program::{failed, succeeded};
use crate::sealing::{CHUNK, DAMAGED};
use libc::{EINVAL, ENOENT, ENOSPC, ENOSYS, EOPNOTSUPP, EPERM};
use std::os::unix::fs::MetadataExt;
use std::process::Command;

const NO_LINKS: Refusal = Refusal::always(libc::SYS_linkat, EPERM);
const NO_PROC: Refusal = Refusal::always(libc::SYS_linkat, ENOENT);
const NO_CHMOD: Refusal = Refusal::always(libc::SYS_fchmod, ENOSYS);
const NO_UNNAMED_FILES: Refusal = Refusal {
    call: libc::SYS_openat,
    only_with: Some((2, (libc::O_TMPFILE & !libc::O_DIRECTORY) as u32)),
    error: EOPNOTSUPP,
};
const NO_CAREFUL_RENAME: Refusal = Refusal {
    call: libc::SYS_renameat2,
    only_with: Some((4, libc::RENAME_NOREPLACE)),
    error: EINVAL,
};

const FAT: &[Refusal] = &[NO_UNNAMED_FILES, NO_LINKS, NO_CHMOD];
const FAT_THROUGH_FUSE: &[Refusal] = &[NO_UNNAMED_FILES, NO_LINKS, NO_CHMOD, NO_CAREFUL_RENAME];
const NFS: &[Refusal] = &[NO_UNNAMED_FILES, NO_CAREFUL_RENAME];
const EVERY_KIND: [&[Refusal]; 6] = [&[], FAT, FAT_THROUGH_FUSE, NFS, &[NO_LINKS], &[NO_PROC]];

fn open_on(file_system: &[Refusal], folder: &Folder) -> Command {
    let mut command = folder.command("open key - opened");
    refuse(&mut command, file_system);
    command
}

#[test]
fn one_private_file_appears_and_only_at_the_end() {
    for file_system in EVERY_KIND {
        let folder = Folder::with(b"");
        let before = folder.contents();
        let tool = Midway::start(&mut open_on(file_system, &folder));
        assert!(!folder.path("opened").exists());
        succeeded(tool.finish());
        assert!(folder.read("opened") == counting(CHUNK + 45));
        assert_eq!(
            folder.path("opened").metadata().unwrap().mode() & 0o777,
            0o600
        );
        assert_eq!(folder.contents().len(), before.len() + 1);
    }
}

#[test]
fn an_output_that_appears_meanwhile_is_not_replaced() {
    for file_system in EVERY_KIND {
        let folder = Folder::with(b"");
        let before = folder.contents();
        let tool = Midway::start(&mut open_on(file_system, &folder));
        folder.write("opened", "theirs");
        failed(tool.finish(), "cannot write \"opened\": File exists");
        assert_eq!(folder.read("opened"), b"theirs");
        assert_eq!(folder.contents().len(), before.len() + 1);
    }
}

#[test]
fn a_cut_input_leaves_no_file() {
    for file_system in EVERY_KIND {
        let folder = Folder::with(b"");
        let before = folder.contents();
        failed(
            Midway::start(&mut open_on(file_system, &folder)).cut(),
            DAMAGED,
        );
        assert!(folder.contents() == before);
    }
}

/// The other architectures rename by another call.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[test]
fn a_rename_that_fails_leaves_no_file() {
    let folder = Folder::with(b"");
    let mut command = folder.command("keygen new");
    refuse(&mut command, FAT_THROUGH_FUSE);
    refuse(&mut command, &[Refusal::always(libc::SYS_renameat, ENOSPC)]);
    folder.check_command_fails(&mut command, "No space");
}

#[test]
fn without_unnamed_files_a_kill_leaves_only_the_draft_that_the_manual_names() {
    let folder = Folder::with(b"");
    let before = folder.contents();
    let tool = Midway::start(&mut open_on(FAT, &folder));
    tool.send(libc::SIGKILL);
    tool.cut();
    let mut left = folder
        .contents()
        .into_keys()
        .filter(|path| !before.contains_key(path));
    let draft = left.next().unwrap();
    assert!(
        draft
            .file_name()
            .unwrap()
            .to_str()
            .unwrap()
            .starts_with("unfinished-")
    );
    assert_eq!(draft.metadata().unwrap().mode() & 0o777, 0o600);
    assert_eq!(left.next(), None);
}
