//! Standard input and output.

use crate::common::vectors::counting;
use crate::common::{flipped, pattern};
use crate::folder::Folder;
use crate::program::{failed, succeeded};
use crate::sealing::{CHUNK, DAMAGED, HEADER, KNOWN, TAG};

#[test]
fn bytes_come_back_through_pipes_and_no_file_appears() {
    let folder = Folder::with(b"");
    let before = folder.contents();
    for len in [0, 1, CHUNK, 2 * CHUNK + 1] {
        let sealed = succeeded(folder.pipe("seal key - -", &pattern(len)));
        let opened = succeeded(folder.pipe("open key - -", &sealed));
        assert!(opened == pattern(len), "{len} bytes");
    }
    assert!(folder.contents() == before);
}

#[test]
fn pipes_and_files_mix() {
    let folder = Folder::with(b"from a file");
    succeeded(folder.pipe("open key - opened", &folder.run("seal key plain -")));
    assert_eq!(folder.read("opened"), b"from a file");

    succeeded(folder.pipe("seal key - sealed", b"from a pipe"));
    assert_eq!(folder.run("open key sealed -"), b"from a pipe");
}

#[test]
fn only_the_chunks_before_a_cut_or_damage_are_written() {
    let folder = Folder::with(b"");
    let second_chunk = HEADER + CHUNK + TAG;
    for (sealed, verified) in [
        (&KNOWN[..second_chunk - 1], 0),
        (&KNOWN[..second_chunk], CHUNK),
        (&KNOWN[..KNOWN.len() - 1], CHUNK),
        (&flipped(KNOWN, 8 * HEADER), 0),
        (&flipped(KNOWN, 8 * second_chunk), CHUNK),
        (&[KNOWN, b"\n"].concat(), CHUNK),
    ] {
        let written = failed(folder.pipe("open key - -", sealed), DAMAGED);
        assert!(written == counting(verified), "{} bytes", written.len());
    }
}

#[cfg(unix)]
#[test]
fn the_input_cannot_be_the_output() {
    let folder = Folder::with(b"message");
    let append = std::fs::File::options()
        .append(true)
        .open(folder.path("plain"));
    let mut command = folder.command("seal key plain -");
    folder.check_command_fails(command.stdout(append.unwrap()), "is also the output");
}
