//! Key files, as the tool writes them and as editors save them.

use crate::folder::{Folder, KEY};

#[test]
fn a_new_key_is_a_line_of_new_digits_that_works() {
    let folder = Folder::with(b"message");
    for line in [
        "keygen new",
        "keygen newer",
        "seal new plain sealed",
        "open new sealed opened",
    ] {
        folder.run(line).unwrap();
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
fn case_line_endings_and_a_byte_order_mark_make_no_difference() {
    for text in [
        KEY.to_uppercase(),
        format!("{KEY}\n"),
        format!("{KEY}\r\n"),
        format!("{KEY}\r"),
        format!("\u{feff}{KEY}\r\n"),
        format!("\n\t{KEY} \n\n"),
    ] {
        let folder = Folder::with_sealed(b"message");
        folder.write("key", &text);
        assert_eq!(folder.run("open key sealed opened"), Ok(()), "{text:?}");
    }
}

#[test]
fn anything_else_is_not_a_key() {
    let folder = Folder::with(b"message");
    for text in [
        String::new(),
        KEY[..62].into(),
        KEY[..63].into(),
        KEY.replace('f', "g"),
        format!("{KEY}00"),
        format!("{KEY}\n{KEY}\n"),
        format!("{KEY}{:5000}{KEY}", ""),
    ] {
        folder.write("key", text);
        folder.check_fails("seal key plain sealed", "is not a key file");
    }
}
