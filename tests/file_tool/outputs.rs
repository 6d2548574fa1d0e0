//! What the tool does to the folder: it adds one private file, or changes nothing.

use crate::folder::Folder;

#[test]
fn no_file_is_overwritten() {
    let folder = Folder::with_sealed(b"message");
    for line in [
        "keygen key",
        "seal key plain sealed",
        "seal key plain plain",
        "seal key plain key",
        "open key sealed plain",
    ] {
        folder.check_fails(line, "already exists");
    }
}

#[test]
fn a_bad_path_is_named() {
    let folder = Folder::with(b"message");
    std::fs::create_dir(folder.path("folder")).unwrap();
    for (line, verb, name) in [
        ("seal absent plain sealed", "read", "absent"),
        ("seal key absent sealed", "read", "absent"),
        ("seal key folder sealed", "read", "folder"),
        ("seal key plain absent/sealed", "create", "absent/sealed"),
    ] {
        folder.check_fails(line, &format!("cannot {verb} {name:?}"));
    }
}

#[test]
fn an_output_with_no_name_is_refused_before_any_work() {
    let folder = Folder::with(b"message");
    for output in ["absent/", "absent/.", "absent/.."] {
        let line = format!("seal key plain {output}");
        folder.check_fails(&line, "does not end in the name of a file");
    }
}

#[cfg(unix)]
#[test]
fn a_name_may_be_as_long_as_the_file_system_allows() {
    let folder = Folder::with(b"message");
    folder.run(&format!("seal key plain {}", "n".repeat(255)));
    let too_long = format!("seal key plain {}", "n".repeat(2000));
    folder.check_fails(&too_long, "cannot create");
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_a_new_file() {
    use std::os::unix::fs::MetadataExt;

    let folder = Folder::with_sealed(b"message");
    folder.run("keygen new");
    folder.run("open key sealed opened");
    for name in ["new", "sealed", "opened"] {
        assert_eq!(folder.path(name).metadata().unwrap().mode() & 0o777, 0o600);
    }
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_not_followed() {
    let folder = Folder::with(b"message");
    std::os::unix::fs::symlink(folder.path("elsewhere"), folder.path("link")).unwrap();
    folder.check_fails("seal key plain link", "already exists");
}
