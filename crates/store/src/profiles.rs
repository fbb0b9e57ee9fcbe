//! Which players a data folder has. The folders themselves say, so that no list can be lost.

use std::{
    io,
    path::{Path, PathBuf},
};

use dobbar_app::Profile;

use crate::{Disk, describe, if_there};

pub fn folder_of(data_folder: &Path, profile: Profile) -> PathBuf {
    match profile {
        Profile::First => data_folder.into(),
        other => data_folder.join(other.to_string()),
    }
}

fn names(disk: &impl Disk, folder: &Path) -> Result<Vec<String>, String> {
    let listed = if_there(disk.list(folder)).or_else(|error| match error.kind() {
        io::ErrorKind::NotADirectory => Ok(None),
        _ => Err(describe(folder, &error)),
    });
    Ok(listed?.unwrap_or_default())
}

/// The save itself is last, so that a removal which is cut short leaves a player with their name.
fn files(disk: &impl Disk, folder: &Path) -> Result<Vec<PathBuf>, String> {
    let mut names = names(disk, folder)?;
    names.retain(|name| {
        name == "history.jsonl" || (name.starts_with("save") && name.ends_with(".json"))
    });
    names.sort_by_key(|name| name == "save.json");
    Ok(names.iter().map(|name| folder.join(name)).collect())
}

pub fn list_profiles(disk: &impl Disk, data_folder: &Path) -> Result<Vec<Profile>, String> {
    let mut named = vec![Profile::First];
    for parent in Profile::PARENTS {
        let names = names(disk, &data_folder.join(parent))?;
        named.extend(names.iter().filter_map(|name| Profile::parse(&format!("{parent}/{name}"))));
    }
    let mut stored = Vec::new();
    for profile in named {
        if !files(disk, &folder_of(data_folder, profile))?.is_empty() {
            stored.push(profile);
        }
    }
    Ok(stored)
}

pub(crate) fn remove(disk: &impl Disk, folder: &Path) -> Result<(), String> {
    for file in files(disk, folder)? {
        disk.remove(&file).map_err(|error| describe(&file, &error))?;
        disk.sync_folder(&file);
    }
    Ok(())
}
