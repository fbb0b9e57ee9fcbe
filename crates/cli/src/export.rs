//! Rescuing games from the app's data folder, without the app.

use std::path::Path;

use chrono::Utc;
use dobbar_games::Moment;
use dobbar_player::backup::BackupWriter;
use dobbar_protocol::{SaveFault, SaveWarning};
use dobbar_store::{Folder, PlainJson, RealDisk, folder_of, list_profiles};
use serde_json::json;

use crate::{Answer, Outcome};

/// If anything is damaged, it prints the rest and then fails.
pub fn export(folder: &Path, print: impl Fn(Answer) -> Outcome<()>) -> Outcome<()> {
    let name = folder.display();
    std::fs::read_dir(folder).map_err(|error| format!("cannot read {name}: {error}"))?;
    let profiles =
        list_profiles(&RealDisk(PlainJson), folder).map_err(|why| format!("cannot read {why}"))?;
    let folders = Vec::from_iter(profiles.into_iter().map(|profile| folder_of(folder, profile)));
    for other in folders.iter().skip(1) {
        eprintln!("dobbar-cli: another player's games are in {}", other.display());
    }
    let folder = folders.first().map_or(folder, |first| first);
    let (_, loaded) = Folder::load(&RealDisk(PlainJson), folder, true, Utc::now());
    // A part must not pass for the whole.
    if let Some(warning) = loaded.unread_file() {
        return Err(describe(warning).into());
    }
    let mut warnings: Vec<String> = loaded.warnings.iter().map(describe).collect();
    let has_save = loaded.player.is_some() || !loaded.stand_ins.is_empty();
    // Only games with no moves are dealt here, and a backup leaves those out.
    let player = loaded.into_player(&mut Moment::new(Utc::now(), [0; 32]));
    let damaged = player.games.history().unreadable();
    if damaged > 0 {
        warnings.push(format!("damaged entries in the history, which were left out: {damaged}"));
    }
    let writer = BackupWriter::new(&player);
    let games = writer.count_games();
    if !has_save && games == 0 {
        warnings.push(format!("{name} has no save and no history to read"));
        return Err(warnings.join("; ").into());
    }
    let backup = writer.write();
    let text = backup.trim_end().into();
    print(Answer { text, json: json!({"backup": backup, "games": games}) })?;
    if warnings.is_empty() { Ok(()) } else { Err(warnings.join("; ").into()) }
}

fn describe(SaveWarning { fault, detail }: &SaveWarning) -> String {
    match fault {
        SaveFault::UsedPreviousSave => "the save is damaged, so its previous copy was used".into(),
        SaveFault::NoUsableSave => "the save is damaged, so open games are missing".into(),
        SaveFault::NewerSave => "the save is from a newer version: update dobbar-cli".into(),
        SaveFault::CannotRead | SaveFault::CannotReadHistory | SaveFault::CannotReadOrKeep => {
            format!("cannot read {detail}")
        }
        SaveFault::CannotSave | SaveFault::NotKept => format!("cannot write {detail}"),
    }
}
