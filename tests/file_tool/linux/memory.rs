//! What is in the tool's memory as it exits.

use super::checked;
use crate::folder::{Folder, KEY};
use falcon_cipher::hazmat::round_keys;
use libc::{PTRACE_CONT, PTRACE_O_TRACEEXIT, PTRACE_SETOPTIONS, PTRACE_TRACEME, pid_t};
use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::process::{Command, Output};

/// An allocator overwrites the start of what is freed, so each secret is sought by its end.
const SOUGHT_BYTES: usize = 16;

/// With no line end, all of it would wait in the buffer of `Stdout`.
const PLAINTEXT: &[u8] = b"Nobody may find this sentence once the tool is done with it.";

fn wait_until_stopped(id: pid_t) {
    let mut status = 0;
    // SAFETY: The call writes only to `status`.
    checked(unsafe { libc::waitpid(id, &mut status, 0) }).unwrap();
    assert!(libc::WIFSTOPPED(status));
}

fn writable_memory(id: pid_t) -> Vec<u8> {
    let memory = File::open(format!("/proc/{id}/mem")).unwrap();
    let maps = fs::read_to_string(format!("/proc/{id}/maps")).unwrap();
    let regions = maps.lines().filter_map(|line| line.split_once(" rw"));
    let read = |(range, _): (&str, _)| {
        let (start, end) = range.split_once('-').unwrap();
        let [start, end] = [start, end].map(|digits| u64::from_str_radix(digits, 16).unwrap());
        let mut bytes = vec![0; (end - start) as usize];
        memory.read_exact_at(&mut bytes, start).unwrap();
        bytes
    };
    regions.map(read).collect::<Vec<_>>().concat()
}

fn memory_at_exit(command: &mut Command) -> (Vec<u8>, Output) {
    let ptrace = |request, id: pid_t, data: usize| {
        // SAFETY: None of the requests below touches memory.
        checked(unsafe { libc::ptrace(request, id, 0_usize, data) }).map(drop)
    };
    // SAFETY: This is one system call.
    unsafe { command.pre_exec(move || ptrace(PTRACE_TRACEME, 0, 0)) };
    let child = command.spawn().unwrap();
    let id = child.id() as pid_t;
    wait_until_stopped(id);
    ptrace(PTRACE_SETOPTIONS, id, PTRACE_O_TRACEEXIT as usize).unwrap();
    ptrace(PTRACE_CONT, id, 0).unwrap();
    wait_until_stopped(id);
    let memory = writable_memory(id);
    ptrace(PTRACE_CONT, id, 0).unwrap();
    (memory, child.wait_with_output().unwrap())
}

fn holds(memory: &[u8], secret: &[u8]) -> bool {
    let sought = secret.last_chunk::<SOUGHT_BYTES>().unwrap();
    memory.array_windows().any(|window| window == sought)
}

fn holds_key(memory: &[u8], digits: &[u8]) -> bool {
    let key = hex::decode(digits).unwrap();
    let round_key = round_keys(&key, 256).unwrap()[1].map(u64::to_ne_bytes);
    let forms = [digits, &key, round_key.as_flattened()];
    forms.iter().any(|form| holds(memory, form))
}

#[test]
fn neither_the_key_nor_the_plaintext_is_left() {
    let folder = Folder::with_sealed(PLAINTEXT);
    for (line, input, status) in [
        ("seal key - -", "plain", 0),
        ("open key - -", "sealed", 0),
        ("open - sealed opened", "key", 0),
        ("open - plain -", "key", 1),
    ] {
        let mut command = folder.command(line);
        command.stdin(File::open(folder.path(input)).unwrap());
        let (memory, ended) = memory_at_exit(&mut command);
        assert_eq!(ended.status.code(), Some(status), "{line}");
        assert!(!holds(&memory, PLAINTEXT), "{line}");
        assert!(!holds_key(&memory, KEY.as_bytes()), "{line}");
    }
}

#[test]
fn a_new_key_is_not_left() {
    let folder = Folder::with(b"");
    let (memory, ended) = memory_at_exit(&mut folder.command("keygen -"));
    assert!(!holds_key(&memory, ended.stdout.trim_ascii()));
}

#[test]
fn the_search_finds_what_nothing_wipes() {
    let folder = Folder::with(b"");
    let (memory, _) = memory_at_exit(folder.command("--help").env("CONTROL", KEY));
    assert!(holds_key(&memory, KEY.as_bytes()));
}
