//! The command line.

use crate::folder::Folder;

#[test]
fn help_goes_to_standard_output_and_does_nothing_else() {
    let folder = Folder::with(b"message");
    let before = folder.contents();
    for line in ["--help", "-h", "keygen --help", "seal key plain --help"] {
        assert!(folder.run(line).starts_with(b"usage: "), "{line}");
    }
    assert!(folder.contents() == before);
}

#[test]
fn a_bad_command_line_gets_the_usage() {
    let folder = Folder::with(b"message");
    for line in [
        "",
        "encrypt key plain sealed",
        "keygen",
        "keygen a b",
        "seal key plain",
        "open key a b c",
    ] {
        folder.check_fails(line, "usage: ");
    }
}

#[test]
fn an_option_is_not_taken_for_a_file() {
    let folder = Folder::with(b"message");
    for line in ["keygen --force", "seal key plain -o", "--version"] {
        folder.check_fails(line, "unknown option");
    }
}

#[test]
fn a_file_whose_name_starts_with_a_dash_can_be_reached() {
    let folder = Folder::with(b"message");
    folder.run("seal key plain ./-");
    folder.run("open key ./- ./--help");
    assert_eq!(folder.read("--help"), b"message");
}

#[test]
fn standard_input_cannot_be_both_the_key_and_the_input() {
    Folder::with(b"").check_fails("seal - - sealed", "cannot both be standard input");
}
