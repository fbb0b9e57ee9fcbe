//! Numbers, dates, names and problems, in the player's language.

use dobbar_protocol::{Cause, Date, Face, Family, Problem, Rules, Swipe, Tile};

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

pub fn swipe(swipe: Swipe) -> &'static str {
    say::swipes(swipe as usize)
}

pub fn month(date: Date) -> &'static str {
    say::months(date.month as usize + 11)
}

pub fn day(date: Date) -> String {
    say::long_date(say::weekdays(date.weekday as usize), digits(date.day), month(date))
}

pub fn date(date: Date) -> String {
    say::full_date(digits(date.day), month(date), digits(date.year))
}

pub fn family(family: Family) -> &'static str {
    say::families(family as usize)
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
        Family::Fifths | Family::Numberwang => family(rules.family).into(),
        _ => format!("{} {}", family(rules.family), shape(&rules.sides)),
    }
}

pub fn problem(problem: &Problem) -> String {
    let detail = &problem.detail;
    match problem.cause {
        Cause::UnknownTag => say::unknown_tag(detail),
        Cause::UnknownRules => say::unknown_rules(detail),
        Cause::UnknownDeal => say::unknown_deal(detail),
        Cause::MovesNothing => say::moves_nothing(number(detail)),
        Cause::BadBackupEntry => say::bad_backup_entry(number(detail)),
        Cause::NotANumber => say::not_a_number(detail),
        Cause::FileFailed => say::file_failed(detail),
        Cause::NoRecord => say::no_record().into(),
        Cause::CutShort => say::cut_short().into(),
        Cause::TooLarge => say::too_large().into(),
        Cause::FutureDate => say::future_date().into(),
        Cause::NoBackup => say::no_backup().into(),
        Cause::NewerBackup => say::newer_backup().into(),
        Cause::BackupCutShort => say::backup_cut_short().into(),
        Cause::BackupAltered => say::backup_altered().into(),
        Cause::Negative => say::negative().into(),
        Cause::NumberTooLarge => say::number_too_large().into(),
        Cause::NoOne => say::no_one().into(),
        Cause::BadList => say::bad_list().into(),
        Cause::TooManyCoins => say::too_many_coins().into(),
        Cause::WouldBeHelp => say::see_the_luck_why().into(),
        Cause::ShareFailed => say::share_failed().into(),
        Cause::NotPossible | Cause::Stopped => say::not_possible().into(),
        Cause::NoServer => say::no_server().into(),
        Cause::BadAddress => say::bad_address().into(),
        Cause::Offline => say::offline().into(),
        Cause::BadName => say::bad_name().into(),
        Cause::NameTaken => say::name_taken().into(),
        Cause::BadPassword => say::bad_password().into(),
        Cause::WrongPassword => say::wrong_password().into(),
        Cause::SignedOut => say::signed_out().into(),
        Cause::SlowDown => say::slow_down().into(),
        Cause::ServerFailed => say::server_failed().into(),
    }
}
