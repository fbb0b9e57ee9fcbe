//! One person's result at one game.

use std::sync::Arc;

use chrono::NaiveDate;
use dobbar_engine::{Deal, Game, Record, Rules, Swipe};
use dobbar_games::{Games, SavedGame};

/// All that two games must share for their scores to be compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Luck {
    pub rules: Rules,
    pub deal: Deal,
}

/// Links and backups hold these by their numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Practice,
    /// A ranked game that was left, or is still being played.
    Unfinished,
    /// A day's try that Undo or the coach cut short.
    Helped,
    Finished,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Score {
    pub points: u64,
    pub top: u64,
    pub mark: Mark,
    /// It came with its moves, in its player's own link.
    pub is_replayed: bool,
    /// One letter for each, while they are kept.
    pub moves: Option<Arc<str>>,
}

impl Luck {
    pub fn of_day(date: NaiveDate) -> Self {
        Self { rules: Rules::CLASSIC, deal: Deal::Daily(date) }
    }

    pub fn of(record: &Record) -> Self {
        Self { rules: record.rules, deal: record.deal }
    }

    /// The day whose game this is.
    pub fn day(self) -> Option<NaiveDate> {
        self.deal.date().filter(|_| self.rules == Rules::CLASSIC)
    }

    /// With no moves if there is no score, or its moves are not known.
    pub fn record(self, score: Option<&Score>) -> Record {
        let moves = score.and_then(|score| Swipe::from_letters(score.moves.as_deref()?));
        Record { rules: self.rules, deal: self.deal, moves: moves.unwrap_or_default() }
    }
}

impl Mark {
    pub(crate) fn numbered(number: u8) -> Option<Self> {
        [Self::Practice, Self::Unfinished, Self::Helped, Self::Finished]
            .get(usize::from(number))
            .copied()
    }

    /// For a game that came with no word of how it was played.
    pub fn unknown(is_over: bool) -> Self {
        if is_over { Self::Finished } else { Self::Unfinished }
    }

    /// For one of the player's own games. Load the history first.
    pub fn of(game: &SavedGame, games: &Games, today: NaiveDate) -> Self {
        let Some(date) = game.ranked_day() else {
            return if game.meta.is_ranked() { Self::unknown(game.over) } else { Self::Practice };
        };
        match games.result_on(date, today) {
            // A second try, from another device.
            Some((_, result)) if !result.covers(game) => Self::Practice,
            Some((Some(_), _)) if !game.over => Self::Helped,
            _ => Self::unknown(game.over),
        }
    }
}

impl Score {
    pub fn of_game(game: &Game, mark: Mark) -> Self {
        let moves = Some(Swipe::letters(game.moves()).into());
        Self { points: game.score(), top: game.board().top(), mark, is_replayed: true, moves }
    }

    pub fn of_saved(game: &SavedGame, mark: Mark) -> Self {
        let moves = Some(game.letters().into());
        Self { points: game.score, top: game.top, mark, is_replayed: true, moves }
    }

    /// At a day's game only the ranked try does. Any other luck can only be taken up as practice.
    pub fn counts_at(&self, luck: Luck) -> bool {
        self.mark != Mark::Practice || luck.day().is_none()
    }

    /// Of two for one person and one game, whether this is the one to keep.
    pub(crate) fn outranks(&self, other: &Self) -> bool {
        fn order(it: &Score) -> impl Ord {
            (it.mark != Mark::Practice, it.is_replayed, it.points, it.top, it.mark, &it.moves)
        }
        order(self) > order(other)
    }
}
