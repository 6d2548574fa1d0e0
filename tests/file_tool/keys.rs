//! Key files, as the tool writes them and as editors save them.

use crate::folder::{Folder, KEY};
use crate::program::{failed, succeeded};

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes_of).collect()
}

#[test]
fn a_new_key_is_a_line_of_new_digits_that_works() {
    let folder = Folder::with(b"message");
    for line in [
        "keygen new",
        "keygen newer",
        "seal new plain sealed",
        "open new sealed opened",
    ] {
        folder.run(line);
    }
    let key = folder.read("new");
    assert_eq!(
        hex::decode(key.strip_suffix(b"\n").unwrap()).unwrap().len(),
        32
    );
    assert_ne!(key, folder.read("newer"));
    assert_eq!(folder.read("opened"), b"message");
}

#[test]
fn a_key_can_go_through_pipes_and_touch_no_disk() {
    let folder = Folder::with(b"message");
    let before = folder.contents();
    let key = folder.run("keygen -");
    assert!(folder.contents() == before);

    succeeded(folder.pipe("seal - plain sealed", &key));
    assert_eq!(succeeded(folder.pipe("open - sealed -", &key)), b"message");
    let no_key = folder.pipe("open - sealed -", b"");
    failed(no_key, "standard input is not a key file");
}

#[test]
fn case_line_endings_and_encoding_make_no_difference() {
    let folder = Folder::with_sealed(b"message");
    let marked = format!("\u{feff}{KEY}\r\n");
    for text in [
        KEY.to_uppercase().into(),
        format!("{KEY}\n").into(),
        format!("{KEY}\r\n").into(),
        format!("{KEY}\r").into(),
        format!("\n\t{KEY} \n\n").into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.into(),
    ] {
        folder.write("key", &text);
        assert_eq!(folder.run("open key sealed -"), b"message");
    }
}

#[test]
fn anything_else_is_refused_with_its_cause() {
    let folder = Folder::with(b"message");
    let little_endian = |text: &str| utf16(&format!("\u{feff}{text}"), u16::to_le_bytes);
    for (text, cause) in [
        (vec![], "it has 0 digits, not 64"),
        (KEY[..63].into(), "it has 63 digits"),
        (format!("{KEY}00").into(), "it has 66 digits"),
        (KEY.replace('f', "g").into(), "character 32 is not"),
        (format!("{KEY}\n{KEY}\n").into(), "character 65 is not"),
        (format!("{KEY}{:5000}{KEY}", "").into(), "it is far longer"),
        (utf16(KEY, u16::to_le_bytes), "it is binary, or UTF-16"),
        // Each byte of this character is a digit by itself.
        (little_endian(&KEY.replace('a', "慡")), "character 1 is not"),
        ([little_endian(KEY), vec![b'0']].concat(), "character 65"),
    ] {
        folder.write("key", text);
        let reason = format!("\"key\" is not a key file: {cause}");
        folder.check_fails("seal key plain sealed", &reason);
    }
}
