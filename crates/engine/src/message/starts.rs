//! Where each thing in a message starts.

use super::{MAX_FOUND, Unwrapped};
use crate::{
    Error, board_text, compact,
    import::{league, open_fun, verse},
    link, record,
};

pub const PUZZLE_LINK: &str = "#puzzle1/";
pub const RACE_LINK: &str = "#race";
pub const BACKUP_TAG: &str = "dobbar-backup";
/// A record's rules and the kind of its deal fit in this.
const LONGEST_RULES: usize = 40;

pub(super) enum Kind {
    Record,
    Link {
        is_to_beat: bool,
    },
    /// With the lengths that its code may have.
    Board(&'static [usize]),
    Puzzle,
    Backup,
    Verse(verse::Header),
    League,
    OpenFun,
}

/// Its places are in the original.
pub(super) struct Start {
    pub kind: Kind,
    pub at: usize,
    /// What follows its tag.
    pub body: usize,
    /// False if ordinary words might start so. It then counts only if it can be read.
    pub is_sure: bool,
}

struct Search<'a> {
    message: &'a Unwrapped<'a>,
    lower_case: String,
    starts: Vec<Start>,
}

pub(super) fn of_records(message: &Unwrapped) -> Result<Vec<Start>, Error> {
    Search::for_records(message).finish()
}

pub(super) fn of_everything(message: &Unwrapped) -> Result<Vec<Start>, Error> {
    let mut search = Search::for_records(message);
    search.add_tagged(board_text::LINK, |_| Some((Kind::Board(&[16]), true)));
    search.add_tagged(board_text::OTHERS_LINK, |_| Some((Kind::Board(&[16, 9]), true)));
    search.add_tagged(PUZZLE_LINK, |_| Some((Kind::Puzzle, true)));
    search.add_tagged(BACKUP_TAG, |rest| {
        let after_version = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_backup = starts_with_digit(rest) && after_version.bytes().take(1).all(|c| c == b';');
        is_backup.then_some((Kind::Backup, true))
    });
    search.add_verses();
    let files = open_fun::starts(message.original);
    search.add(files.map(|at| Start { kind: Kind::OpenFun, at, body: at, is_sure: true }));
    // Last, because it starts with an ordinary word, which any of the others may follow.
    search.add_old_replays();
    search.finish()
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

impl<'a> Search<'a> {
    fn for_records(message: &'a Unwrapped) -> Self {
        let lower_case = message.text.to_ascii_lowercase();
        let mut search = Self { message, lower_case, starts: Vec::new() };
        // "Dobbar 2048" is the app's name, and no tag.
        search.add_tagged(record::NAME, |rest| {
            let fields = &rest[..rest.len().min(LONGEST_RULES)];
            let fields = fields.split(record::NAME).next().unwrap_or_default();
            let has_deal = fields.contains("daily/") || fields.contains("seed/");
            (starts_with_digit(rest) && !rest.starts_with("2048"))
                .then_some((Kind::Record, has_deal))
        });
        for (tag, is_to_beat) in [(link::WATCH_TAG, false), (link::BEAT_TAG, true)] {
            search.add_tagged(tag, |rest| {
                let has_slash = rest.bytes().take(4).any(|c| c == b'/');
                starts_with_digit(rest).then_some((Kind::Link { is_to_beat }, has_slash))
            });
        }
        search
    }

    fn add(&mut self, starts: impl Iterator<Item = Start>) {
        self.starts.extend(starts.take(MAX_FOUND + 1));
    }

    /// `judge` sees what follows each tag, and gives the kind of thing and whether that is sure.
    fn add_tagged(&mut self, tag: &str, judge: impl Fn(&str) -> Option<(Kind, bool)>) {
        let starts = self.lower_case.match_indices(tag).filter_map(|(at, _)| {
            let (kind, is_sure) = judge(&self.lower_case[at + tag.len()..])?;
            let [at, body] = [at, at + tag.len()].map(|place| self.message.origin(place));
            Some(Start { kind, at, body, is_sure })
        });
        self.starts.extend(starts.take(MAX_FOUND + 1));
    }

    fn add_verses(&mut self) {
        let message = self.message;
        let starts = message.text.match_indices('-').filter_map(|(dash, _)| {
            let at = dash.checked_sub(3)?;
            let (header, length) = verse::Header::at_start_of(&message.text[at..])?;
            let before = &message.original[..message.origin(at)];
            let body = message.original.ceil_char_boundary(message.origin(at + length - 1) + 1);
            // Steps and words may look like an odd header, so that must be a word of its own.
            let is_own_word = !before.ends_with(char::is_alphanumeric)
                && !message.original[before.len()..body].contains(char::is_whitespace)
                && !league::is_just_after_tag(before);
            let is_usual = header.is_usual && message.is_one_word(at, at + length);
            (is_usual || is_own_word).then_some(Start {
                is_sure: header.is_usual,
                kind: Kind::Verse(header),
                at: before.len(),
                body,
            })
        });
        self.add(starts);
    }

    fn add_old_replays(&mut self) {
        let original = self.message.original;
        let mut others = Vec::from_iter(self.starts.iter().map(|start| start.at));
        compact::sort_by_key(&mut others, |&other| other);
        self.add(original.match_indices(league::TAG).filter_map(|(at, _)| {
            let next = others.get(others.partition_point(|&other| other <= at));
            let text = &original[at..*next.unwrap_or(&original.len())];
            let start = Start { kind: Kind::League, at, body: at, is_sure: true };
            league::starts(&original[..at], text).then_some(start)
        }));
    }

    fn finish(mut self) -> Result<Vec<Start>, Error> {
        compact::sort_by_key(&mut self.starts, |start| start.at);
        (self.starts.len() <= MAX_FOUND).then_some(self.starts).ok_or(Error::TooManyGames)
    }
}
