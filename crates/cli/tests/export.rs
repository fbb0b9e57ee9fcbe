//! `export`, through the real binary.
#![cfg(test)]

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use serde_json::Value;
use tempfile::{TempDir, tempdir};

fn sample(version: u32, name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../tests/formats/{version}/{name}"))
}

fn folder_with(version: u32, names: &[&str]) -> TempDir {
    let folder = tempdir().unwrap();
    for name in names {
        fs::copy(sample(version, name), folder.path().join(name)).unwrap();
    }
    folder
}

fn export(folder: &Path, flags: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dobbar-cli"));
    command.args(["export", "--data"]).arg(folder).args(flags).output().unwrap()
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

fn refusal(folder: &Path) -> String {
    let output = export(folder, &[]);
    assert!(!output.status.success() && output.stdout.is_empty());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_folder_of_each_version_gives_the_backup_that_the_app_gave_and_is_not_changed() {
    for version in [1, 2] {
        let folder = folder_with(version, &["save.json", "history.jsonl", "account.json"]);
        let before = contents(folder.path());
        let backup = fs::read_to_string(sample(version, "backup-as-written-now.txt")).unwrap();
        assert_eq!(String::from_utf8(export(folder.path(), &[]).stdout).unwrap(), backup);
        let json: Value =
            serde_json::from_slice(&export(folder.path(), &["--json"]).stdout).unwrap();
        assert_eq!(json["backup"], backup);
        assert_eq!(contents(folder.path()), before);
    }
}

#[test]
fn closed_games_are_rescued_from_beside_a_damaged_save_and_the_exit_says_so() {
    let folder = folder_with(1, &["history.jsonl"]);
    fs::write(folder.path().join("save.json"), "{").unwrap();
    let before = contents(folder.path());
    let output = export(folder.path(), &[]);
    assert_eq!(String::from_utf8(output.stdout).unwrap().matches("\nclosed,").count(), 2);
    assert!(String::from_utf8(output.stderr).unwrap().contains("the save is damaged"));
    assert!(!output.status.success());
    assert_eq!(contents(folder.path()), before);
}

#[test]
fn files_that_an_editor_has_saved_again_are_read_whole() {
    let folder = tempdir().unwrap();
    for name in ["save.json", "history.jsonl"] {
        let text = fs::read_to_string(sample(2, name)).unwrap();
        let resaved = format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
        fs::write(folder.path().join(name), resaved).unwrap();
    }
    let output = export(folder.path(), &[]);
    assert!(output.status.success() && output.stderr.is_empty());
    assert_eq!(output.stdout, fs::read(sample(2, "backup-as-written-now.txt")).unwrap());
}

#[test]
fn a_folder_that_cannot_be_exported_whole_is_refused_with_the_cause() {
    let folder = tempdir().unwrap();
    assert!(refusal(&folder.path().join("elsewhere")).contains("cannot read"));
    assert!(refusal(folder.path()).contains("no save and no history"));

    let folder = folder_with(1, &["save.json"]);
    fs::create_dir(folder.path().join("history.jsonl")).unwrap();
    assert!(refusal(folder.path()).contains("cannot read history.jsonl"));

    let folder = folder_with(1, &["history.jsonl"]);
    fs::write(folder.path().join("save.json"), r#"{"version": 99}"#).unwrap();
    assert!(refusal(folder.path()).contains("newer version"));
}
