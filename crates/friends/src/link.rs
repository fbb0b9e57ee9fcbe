//! What a link to beat tells: a game, who played it, and perhaps a group's last days.

use chrono::{Days, NaiveDate};
use dobbar_engine::{Error, Game, Sent};

use crate::{Id, Luck, Mark, Member, Score, note};

/// A whole week, and the day after it.
pub const DAYS_IN_A_LINK: u8 = 8;
/// Some chat apps cut a longer one.
const LONGEST_LINK: usize = 2_000;

#[derive(Debug, Clone, PartialEq)]
pub struct Challenge {
    pub luck: Luck,
    /// None if the sender has not played yet.
    pub score: Option<Score>,
    /// None in version 1.
    pub sender: Option<(Id, Member)>,
    pub group: Option<GroupNews>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct GroupNews {
    pub id: Id,
    pub name: String,
    /// The day on which it was sent, and how many days it tells of, ending with that one.
    pub day: NaiveDate,
    pub days_told: u8,
    /// The sender first.
    pub members: Vec<Told>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Told {
    pub id: Id,
    pub member: Member,
    pub scores: Vec<(NaiveDate, Score)>,
}

impl GroupNews {
    /// The latest first.
    pub(crate) fn days(&self) -> impl Iterator<Item = NaiveDate> + use<> {
        let day = self.day;
        (0..self.days_told).filter_map(move |back| day.checked_sub_days(Days::new(back.into())))
    }
}

impl Challenge {
    /// `game` has been replayed, so its score is never taken on trust.
    pub fn read(game: &Game, note: &[u8]) -> Result<Self, Error> {
        let luck = Luck::of(game.record());
        let score = |mark| (!game.moves().is_empty()).then(|| Score::of_game(game, mark));
        if note.is_empty() {
            let score = score(Mark::unknown(game.is_over()));
            return Ok(Self { luck, score, sender: None, group: None });
        }
        let (mark, sender, mut group) = note::read(note, luck).ok_or(Error::LinkAltered)?;
        let score = score(match mark {
            Mark::Finished | Mark::Unfinished => Mark::unknown(game.is_over()),
            mark => mark,
        });
        let counted = luck.day().zip(score.clone().filter(|it| it.counts_at(luck)));
        if let Some(sender) = group.as_mut().and_then(|group| group.members.first_mut()) {
            sender.scores.extend(counted);
        }
        Ok(Self { luck, score, sender: Some(sender), group })
    }

    /// For a game that came with no name. The same game always gets the same id.
    pub fn sender_id(&self) -> Id {
        let moves =
            self.score.iter().flat_map(|score| score.moves.iter()).flat_map(|it| it.bytes());
        let fnv = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        self.sender
            .as_ref()
            .map_or_else(|| moves.fold(0xcbf2_9ce4_8422_2325, fnv).into(), |it| it.0)
    }

    /// Whether its game has these moves, or the first of them.
    pub fn is_part_of(&self, moves: &str) -> bool {
        self.score.iter().filter_map(|score| score.moves.as_deref()).any(|it| moves.starts_with(it))
    }

    /// The link. If it would be too long, a group's oldest days are left out.
    pub fn write(mut self, address: &str) -> String {
        let record = self.luck.record(self.score.as_ref());
        loop {
            let link = address.to_owned() + &record.fragment(Sent::ToBeat(note::write(&self)));
            match &mut self.group {
                Some(group) if link.len() > LONGEST_LINK && group.days_told > 1 => {
                    group.days_told -= 1;
                }
                _ => return link,
            }
        }
    }
}
