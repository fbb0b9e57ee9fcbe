//! The bytes that a link carries beside its game. This is a public format: see docs/formats.md.

use chrono::{Days, NaiveDate};
use dobbar_games::is_storable;

use crate::{
    Challenge, DAYS_IN_A_LINK, GroupNews, Id, Luck, MAX_MEMBERS, Mark, Member, Score, Told, name,
};

/// In a name, the bytes from 128 up are the Devanagari block.
const DEVANAGARI: u32 = 0x900;
const END_OF_NAME: u8 = 0;
/// The next number is any other character.
const ESCAPE: u8 = 1;
/// Classic's largest tile is 2 to this power.
const HIGHEST_POWER: u8 = 17;

struct Writer(Vec<u8>);

pub(crate) fn write(challenge: &Challenge) -> Vec<u8> {
    let Challenge { luck, score, sender: Some((id, sender)), group } = challenge else {
        return Vec::new();
    };
    let mut note = Writer(vec![score.as_ref().map_or(Mark::Unfinished, |it| it.mark) as u8]);
    note.person(*id, sender);
    let Some((group, date)) = group.as_ref().zip(luck.day()) else { return note.0 };
    note.0.extend(group.id.0);
    note.name(Some(&group.name));
    note.0.extend([(group.day - date).num_days() as u8, group.days_told]);
    let has_game = score.as_ref().is_some_and(|it| it.moves.is_some());
    for (place, told) in group.members.iter().enumerate() {
        if place > 0 {
            note.person(told.id, &told.member);
            note.0.push((group.day - told.member.heard).num_days().max(0) as u8);
        }
        let is_the_game = |day| place == 0 && has_game && day == date;
        let on = |day| told.scores.iter().find(|it| it.0 == day && !is_the_game(day));
        let days = group.days().enumerate();
        note.0.push(days.map(|(back, day)| u8::from(on(day).is_some()) << back).sum());
        for (_, score) in group.days().filter_map(on) {
            note.number(score.points / 4);
            note.0.push((score.mark as u8) << 5 | score.top.max(1).ilog2() as u8);
        }
    }
    note.0
}

impl Writer {
    /// Seven bits a byte, the lowest first. The top bit says that more follow.
    fn number(&mut self, mut number: u64) {
        while number >= 128 {
            self.0.push(number as u8 | 128);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    fn name(&mut self, name: Option<&str>) {
        for c in name.unwrap_or_default().chars() {
            match c {
                ' '..='~' => self.0.push(c as u8),
                '\u{900}'..='\u{97f}' => self.0.push((u32::from(c) - DEVANAGARI) as u8 | 128),
                _ => {
                    self.0.push(ESCAPE);
                    self.number(c.into());
                }
            }
        }
        self.0.push(END_OF_NAME);
    }

    fn person(&mut self, id: Id, member: &Member) {
        self.0.extend(id.0);
        self.number(member.renamings.into());
        self.name(member.name.as_deref());
    }
}

struct Reader<'a>(&'a [u8]);

/// None if the app could not have written it.
pub(crate) fn read(note: &[u8], luck: Luck) -> Option<(Mark, (Id, Member), Option<GroupNews>)> {
    let mut note = Reader(note);
    let mark = Mark::numbered(note.byte()?)?;
    let (sender, mut member) = note.person()?;
    member.heard = luck.day().unwrap_or_default();
    if note.0.is_empty() {
        return Some((mark, (sender, member), None));
    }
    let (id, name) = (note.id()?, name::tidy(&note.name()?)?);
    let (later, days_told) = (note.byte()?, note.byte()?);
    member.heard = luck.day()?.checked_add_days(Days::new(later.into()))?;
    let mut group = GroupNews { id, name, day: member.heard, days_told, members: Vec::new() };
    let is_sound = later < DAYS_IN_A_LINK && (1..=DAYS_IN_A_LINK).contains(&days_told);
    let scores = note.scores(&group).filter(|_| is_sound)?;
    group.members.push(Told { id: sender, member: member.clone(), scores });
    while !note.0.is_empty() {
        let (id, mut member) = note.person()?;
        member.heard = group.day.checked_sub_days(Days::new(note.byte()?.into()))?;
        let is_new = group.members.iter().all(|told| told.id != id);
        if !is_new || !is_storable(member.heard) || group.members.len() == MAX_MEMBERS {
            return None;
        }
        group.members.push(Told { id, member, scores: note.scores(&group)? });
    }
    Some((mark, (sender, member), Some(group)))
}

/// Making a tile takes some points, and no board with that top tile can have scored more than this.
fn could_be_classic(points: u64, power: u8) -> bool {
    let least = u64::from(power.saturating_sub(2)) << power;
    let most = 16 * (u64::from(power.saturating_sub(1)) << power);
    (1..=HIGHEST_POWER).contains(&power) && (least..=most).contains(&points)
}

impl Reader<'_> {
    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    fn number(&mut self) -> Option<u32> {
        let mut number = 0;
        for shift in (0..35).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 127) << shift;
            if byte < 128 {
                return number.try_into().ok();
            }
        }
        None
    }

    fn id(&mut self) -> Option<Id> {
        self.0.split_off(..6)?.try_into().ok().map(Id)
    }

    fn name(&mut self) -> Option<String> {
        let mut name = String::new();
        loop {
            name.push(char::from_u32(match self.byte()? {
                END_OF_NAME => return Some(name),
                ESCAPE => self.number()?,
                byte @ 128.. => DEVANAGARI + u32::from(byte - 128),
                byte => byte.into(),
            })?);
        }
    }

    fn person(&mut self) -> Option<(Id, Member)> {
        let (id, renamings, name) = (self.id()?, self.number()?, name::tidy(&self.name()?));
        Some((id, Member { renamings, name, ..Member::default() }))
    }

    fn scores(&mut self, group: &GroupNews) -> Option<Vec<(NaiveDate, Score)>> {
        let played = self.byte()?;
        let days = group.days().zip(0..u8::BITS).filter(|(_, back)| played >> back & 1 == 1);
        let score = |(day, _)| {
            let (points, byte) = (4 * u64::from(self.number()?), self.byte()?);
            let (mark, power) = (Mark::numbered(byte >> 5)?, byte & 31);
            let score = Score { points, top: 1 << power, mark, is_replayed: false, moves: None };
            (mark != Mark::Practice && could_be_classic(points, power)).then_some((day, score))
        };
        days.map(score).collect()
    }
}
