//! The history file's entries: `{"v":1,"sum":"1c291ca3","game":{…}}`, one to a line.

use dobbar_engine::checksum;

use super::History;
use crate::SavedGame;

/// Entries are found by how they begin, so a damaged line end cannot cost the next entry too.
const START: &str = r#"{"v":"#;

/// The first version that had all of the game's keys, so that no release reads a part of a game.
fn head(game: &str) -> String {
    let version =
        [(r#""times":"#, 3), (r#""given":"#, 2)].into_iter().find(|it| game.contains(it.0));
    let (version, sum) = (version.map_or(1, |it| it.1), checksum::of(game.as_bytes()));
    format!(r#"{START}{version},"sum":"{sum:08x}","game":"#)
}

fn read_entry(entry: &str) -> Option<SavedGame> {
    let (given_head, rest) = entry.split_at_checked(head("").len())?;
    // A game has no object inside it, so it ends at the first brace.
    let game = &rest[..=rest.find('}')?];
    (given_head == head(game)).then(|| serde_json::from_slice(game.as_bytes()).ok())?
}

impl History {
    /// The bytes that add these games to the file.
    pub fn entries(games: &[SavedGame]) -> std::io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for game in games {
            // The head is put in afterwards, so that a long game is not copied once more.
            let start = bytes.len();
            serde_json::to_writer(&mut bytes, game)?;
            let head = head(&String::from_utf8_lossy(&bytes[start..]));
            bytes.splice(start..start, head.bytes());
            bytes.extend(b"}\n");
        }
        Ok(bytes)
    }

    /// Reads every whole entry, and counts the others.
    pub fn read(file: &[u8]) -> Self {
        let text = String::from_utf8_lossy(file);
        let mut history = Self::default();
        // An editor may have added a byte-order mark.
        for line in text.trim_start_matches('\u{feff}').lines().filter(|line| !line.is_empty()) {
            let later_starts = line.match_indices(START).map(|(at, _)| at).filter(|&at| at > 0);
            let mut start = 0;
            for end in later_starts.chain([line.len()]) {
                match read_entry(&line[start..end]) {
                    Some(game) => _ = history.add(game),
                    None => history.unreadable += 1,
                }
                start = end;
            }
        }
        history
    }
}
