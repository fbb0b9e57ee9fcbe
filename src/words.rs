//! Numbers, dates, names and errors, in the player's language.

use dobbar_protocol::{Date, Face, Family, GameSummary, RequestError, Rules, Tile};

use crate::language::{self, say};

/// Writes any digits in the language's own script.
pub fn digits(text: impl ToString) -> String {
    let own = |c: char| language::current().digits.chars().nth(c.to_digit(10)? as usize);
    text.to_string().chars().map(|c| own(c).unwrap_or(c)).collect()
}

/// A whole number of any size, grouped as the language does.
pub fn number(value: impl ToString) -> String {
    let (language, plain) = (language::current(), value.to_string());
    let mut grouped = String::new();
    for (index, digit) in plain.char_indices() {
        let left = plain.len() - index;
        if index > 0 && left >= 3 && (left - 3).is_multiple_of(language.later_groups) {
            grouped.push_str(language.separator);
        }
        grouped.push(digit);
    }
    digits(grouped)
}

pub fn percent(share: f32) -> String {
    digits(format!("{}%", (share * 100.0).round() as i32))
}

/// What a tile says, exactly, in Western digits.
pub fn face(face: Face) -> String {
    match face {
        Face::Number(number) => number.to_string(),
        Face::Note(note) => say::notes(note.into()).into(),
        Face::Tenths(tenths) => {
            let (sign, size) = (if tenths < 0 { "−" } else { "" }, tenths.unsigned_abs());
            match size % 10 {
                0 => format!("{sign}{}", size / 10),
                fraction => format!("{sign}{}.{fraction}", size / 10),
            }
        }
    }
}

pub fn tile(tile: Tile) -> String {
    digits(face(tile.face))
}

/// How to swipe on a board with this many axes: one sentence for each pair of them.
pub fn ways_to_swipe(axes: usize) -> impl Iterator<Item = &'static str> {
    let ways = [say::way_in_a_box(), say::way_between_boxes(), say::way_between_halves()];
    ways.into_iter().take(axes.div_ceil(2))
}

pub fn weekday(date: Date) -> &'static str {
    say::weekdays(date.weekday as usize)
}

pub fn month(date: Date) -> &'static str {
    say::months(date.month as usize + 11)
}

pub fn day(date: Date) -> String {
    say::long_date(weekday(date), digits(date.day), month(date))
}

pub fn short_date(date: Date) -> String {
    say::short_date(digits(date.day), month(date))
}

pub fn date(date: Date) -> String {
    say::full_date(digits(date.day), month(date), digits(date.year))
}

pub fn shape(sides: &[u8]) -> String {
    match sides {
        [3, 3, 3] | [2, 2, 2, 2] | [2, 2, 2, 2, 2] => format!("{}D", sides.len()),
        _ => digits(sides.iter().map(u8::to_string).collect::<Vec<_>>().join("×")),
    }
}

pub fn rules(rules: &Rules) -> String {
    match rules.family {
        _ if *rules == Rules::classic() => say::classic().into(),
        Family::PowersOfTwo => shape(&rules.sides),
        Family::Fifths | Family::Numberwang => say::family(rules.family).into(),
        _ => format!("{} {}", say::family(rules.family), shape(&rules.sides)),
    }
}

pub fn game(game: &GameSummary) -> String {
    match game.date {
        Some(_) if game.rules == Rules::classic() => say::daily_game().into(),
        _ => rules(&game.rules),
    }
}

pub fn error(error: &RequestError) -> String {
    let as_number = error.detail.parse::<u64>().map(number).unwrap_or_default();
    say::cause(error.cause, &error.detail, as_number)
}
