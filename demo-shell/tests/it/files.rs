use demo_shell::{storage, write_atomically};
use std::fs;

#[test]
fn a_write_replaces_the_file_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scores");
    write_atomically(&path, b"the old contents").unwrap();
    write_atomically(&path, b"new").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_write_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real"), folder.path().join("link"));
    fs::write(&real, b"old").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    write_atomically(&link, b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(&real).unwrap(), b"new");
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_save_clears_up_abandoned_drafts_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let names = [".tmpKilled", ".tmpInUse1", ".tmpJustM8", ".tmp-notes", "other"];
    let paths = names.map(|name| folder.path().join(name));
    paths.iter().for_each(|path| fs::write(path, "half").unwrap());
    let in_use = fs::File::open(&paths[1]).unwrap();
    in_use.lock().unwrap();
    fs::write(&paths[2], "").unwrap();
    storage::write(&folder.path().join("save"), "whole").unwrap();
    assert_eq!(paths.map(|path| path.exists()), [false, true, true, true, true]);
}

#[test]
fn writers_that_lock_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("new/tally");
    let add_marks = || {
        for _ in 0..10 {
            let _lock = storage::lock(path).unwrap();
            let marks = storage::read(path).map_or(0, |marks| marks.len());
            storage::write(path, &"|".repeat(marks + 1)).unwrap();
        }
    };
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(add_marks))));
    assert_eq!(storage::read(path).unwrap().len(), 40);
}

#[test]
fn an_export_never_replaces_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let name = folder.path().join("edits.json");
    let paths = ["first", "second"].map(|text| storage::export(&name, text).unwrap());
    assert_eq!(paths, [name, folder.path().join("edits-2.json")]);
    assert_eq!(paths.map(|path| fs::read_to_string(path).unwrap()), ["first", "second"]);
}
