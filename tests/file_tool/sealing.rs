//! The format of a sealed file, and every way of spoiling one.

use crate::common::vectors::counting;
use crate::common::{flipped, pattern};
use crate::folder::Folder;

pub const HEADER: usize = 27;
pub const CHUNK: usize = 65536;
pub const TAG: usize = 16;

pub const NOT_SEALED: &str = "is not a sealed file";
pub const DAMAGED: &str = "the key is wrong, or the file is damaged";

/// Two chunks: a whole one, and one of 45 bytes.
pub const KNOWN: &[u8] = include_bytes!("../data/sealed-file.bin");

#[track_caller]
fn check_refused(sealed: &[u8], reason: &str) {
    let folder = Folder::with(b"");
    folder.write("sealed", sealed);
    folder.check_fails("open key sealed opened", reason);
}

/// This pins sealing too, because opening takes only one file for each header and plaintext.
#[test]
fn known_answers_open() {
    let folder = Folder::with(b"");
    folder.write("sealed", KNOWN);
    folder.run("open key sealed opened");
    assert!(folder.read("opened") == counting(CHUNK + 45));
}

#[test]
fn files_around_the_multiples_of_a_chunk_come_back() {
    for len in [0, 1, CHUNK - TAG, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK] {
        let folder = Folder::with_sealed(&pattern(len));
        let chunks = len / CHUNK + 1;
        assert_eq!(folder.read("sealed").len(), HEADER + len + chunks * TAG);
        folder.run("open key sealed opened");
        assert!(folder.read("opened") == pattern(len), "{len} bytes");
        assert_eq!(folder.contents().len(), 4);
    }
}

#[test]
fn every_sealing_has_a_new_nonce() {
    let [first, second] = [(); 2].map(|()| Folder::with_sealed(b"").read("sealed"));
    assert_ne!(first[..HEADER], second[..HEADER]);
}

#[test]
fn damage_anywhere_is_refused() {
    let small = Folder::with_sealed(b"message").read("sealed");
    for byte in 0..small.len() {
        let reason = if byte < 8 { NOT_SEALED } else { DAMAGED };
        check_refused(&flipped(&small, 8 * byte), reason);
    }
    // Damage to the last chunk comes to light after the first has been written.
    for byte in [
        HEADER,
        HEADER + CHUNK,
        KNOWN.len() - TAG - 1,
        KNOWN.len() - 1,
    ] {
        check_refused(&flipped(KNOWN, 8 * byte), DAMAGED);
    }
}

#[test]
fn truncation_is_refused() {
    for len in [0, 8, HEADER - 1] {
        check_refused(&KNOWN[..len], NOT_SEALED);
    }
    for len in [
        HEADER,
        HEADER + TAG,
        HEADER + CHUNK,
        HEADER + CHUNK + TAG,
        KNOWN.len() - 1,
    ] {
        check_refused(&KNOWN[..len], DAMAGED);
    }
}

#[test]
fn extension_is_refused() {
    for extra in [&b"\n"[..], &[0; TAG], KNOWN] {
        check_refused(&[KNOWN, extra].concat(), DAMAGED);
    }
}

#[test]
fn chunks_out_of_place_are_refused() {
    let sealed = Folder::with_sealed(&[0; 2 * CHUNK]).read("sealed");
    let (header, chunks) = sealed.split_at(HEADER);
    let chunks: Vec<_> = chunks.chunks(CHUNK + TAG).collect();
    for order in [&[1, 0, 2][..], &[0, 0, 2], &[0, 2], &[0, 1], &[2]] {
        let chunks: Vec<_> = order.iter().map(|&i| chunks[i]).collect();
        check_refused(&[header, &chunks.concat()].concat(), DAMAGED);
    }
}

#[test]
fn a_wrong_key_is_refused() {
    let folder = Folder::with_sealed(b"message");
    folder.run("keygen other");
    folder.check_fails("open other sealed opened", DAMAGED);
}
