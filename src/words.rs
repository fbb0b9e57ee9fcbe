//! Numbers, dates, names and errors, in the player's language.

use dobbar_protocol::{
    Date, Face, Family, GameSummary, Origin, PlayerName, RequestError, Rules, SomeGames, Tile, View,
};

use leptos::prelude::GetUntracked;

use crate::{
    language::{self, say},
    state::{peek, state},
};

/// Writes any digits in the script that the player has chosen.
pub fn digits(text: impl ToString) -> String {
    let own = |c: char| language::digits().chars().nth(c.to_digit(10)? as usize);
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

/// As [`number`], for one so long that it may have to wrap between its groups.
pub fn breakable(value: &str) -> String {
    let separator = language::current().separator;
    number(value).replace(separator, &format!("{separator}\u{200b}"))
}

/// Thousandths as a decimal, cut to one or two places as a stopwatch does.
pub fn decimal(thousandths: u64, places: u32) -> String {
    let (fraction, width) = (thousandths % 1000 / 10_u64.pow(3 - places), places as usize);
    digits(format!("{}.{fraction:0width$}", thousandths / 1000))
}

/// As 0:46.0, or 1:02:03.4.
pub fn time(millis: u64, places: u32) -> String {
    let (hours, minutes, rest) = (millis / 3_600_000, millis / 60_000 % 60, millis % 60_000);
    let start = if hours > 0 { format!("{hours}:{minutes:02}") } else { minutes.to_string() };
    digits(format!("{start}:{}", if rest < 10_000 { "0" } else { "" })) + &decimal(rest, places)
}

pub fn percent(share: f32) -> String {
    digits(format!("{}%", (share * 100.0).round() as i32))
}

/// An estimate is never shown as certain, nor as impossible unless it is.
pub fn chance(chance: f32) -> String {
    match chance {
        1.0.. => say::sure().into(),
        0.0 => percent(0.0),
        _ => percent(chance.clamp(0.01, 0.99)),
    }
}

/// As 81.2%.
pub fn thousandths(share: u16) -> String {
    if share >= 1000 { percent(1.0) } else { decimal(u64::from(share) * 100, 1) + "%" }
}

/// A solved chance. It is shown as certain only if it is.
pub fn exact_chance(chance: f32) -> String {
    thousandths((chance * 1000.0).round().min(if chance < 0.9999 { 999.0 } else { 1000.0 }) as u16)
}

/// As it might be typed.
pub fn typed_board(board: &dobbar_protocol::Board) -> String {
    Vec::from_iter(board.numbers().iter().map(u64::to_string)).join(",")
}

/// What a tile says, exactly, in Western digits.
pub fn face(face: Face) -> String {
    match face {
        Face::Number(number) | Face::Laps(number) => number.to_string(),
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
    match tile.face {
        Face::Laps(laps) => say::laps_of_the_circle(number(laps)),
        other => digits(face(other)),
    }
}

pub fn you_made(goal: Tile) -> String {
    match goal.face {
        Face::Laps(1) => say::circle_closed().into(),
        Face::Laps(laps) => say::circle_closed_again(number(laps)),
        // Its label means nothing outside the game.
        Face::Tenths(_) => say::made_the_crimson().into(),
        _ => say::you_made(tile(goal)),
    }
}

/// How to swipe on a board with this many axes: one line for each pair of them.
pub fn ways_to_swipe(axes: usize) -> impl Iterator<Item = String> {
    let ways = [
        (say::way_in_a_box(), say::keys_in_a_box()),
        (say::way_between_boxes(), say::keys_between_boxes()),
        (say::way_between_halves(), say::keys_between_halves()),
    ];
    ways.into_iter().take(axes.div_ceil(2)).map(|(way, keys)| with_keys(way, keys))
}

/// Keys are named only where there is a keyboard.
pub fn with_keys(sentence: &str, keys: &str) -> String {
    match state().has_keyboard.get_untracked() {
        true => format!("{sentence} {keys}"),
        false => sentence.into(),
    }
}

/// "21:15"
pub fn clock(hours: u32, minutes: u32) -> String {
    digits(format!("{hours}:{minutes:02}"))
}

/// When the day changes by the device's clock. None in Nepal, where that is midnight.
pub fn change_of_day_abroad() -> Option<String> {
    let end = js_sys::Date::new(&(peek(|view| view.day_ends) as f64).into());
    Some((end.get_hours(), end.get_minutes()))
        .filter(|&it| it != (0, 0))
        .map(|it| clock(it.0, it.1))
}

pub fn when_the_day_changes() -> String {
    change_of_day_abroad().map_or(say::day_changes().into(), say::day_changes_abroad)
}

/// "Today’s game", or "Friday’s game"
pub fn days_game(date: Date) -> String {
    match peek(|view| view.today == date) {
        true => say::todays_game().into(),
        false => say::days_game(weekday(date)),
    }
}

pub fn weekday(date: Date) -> &'static str {
    say::weekdays(date.weekday as usize)
}

/// A day in one calendar, in words.
pub struct Written {
    pub day: String,
    pub month: &'static str,
    pub year: String,
}

impl Written {
    pub fn western(date: Date) -> Self {
        let month = say::months(date.month as usize + 11);
        Self { day: digits(date.day), month, year: digits(date.year) }
    }

    pub fn bikram(date: Date) -> Option<Self> {
        let date = date.bikram?;
        let month = say::bikram_months(date.month as usize + 11);
        Some(Self { day: digits(date.day), month, year: digits(date.year) })
    }

    /// In both calendars where both are known, with the language's own first.
    fn both(date: Date) -> (Self, Option<Self>) {
        match Self::bikram(date) {
            Some(bikram) if language::current().bikram_first => (bikram, Some(Self::western(date))),
            bikram => (Self::western(date), bikram),
        }
    }

    fn short(&self) -> String {
        say::short_date(&self.day, self.month)
    }
}

fn beside(first: String, second: Option<Written>) -> String {
    second.into_iter().fold(first, |first, second| format!("{first} · {}", second.short()))
}

/// "Friday 25 December · 10 Poush"
pub fn day(date: Date) -> String {
    let (first, second) = Written::both(date);
    beside(say::with_weekday(weekday(date), first.short()), second)
}

/// "Friday 25 December"
pub fn western_day(date: Date) -> String {
    say::with_weekday(weekday(date), Written::western(date).short())
}

/// "25 December"
pub fn short_date(date: Date) -> String {
    Written::both(date).0.short()
}

/// "10 Poush", as long as Bikram Sambat is known
pub fn nepali_date(date: Date) -> String {
    Written::bikram(date).unwrap_or(Written::western(date)).short()
}

/// "25 December · 10 Poush"
pub fn short_dates(date: Date) -> String {
    beside(short_date(date), Written::both(date).1)
}

/// "25 December 2026"
pub fn date(date: Date) -> String {
    let first = Written::both(date).0;
    format!("{} {}", first.short(), first.year)
}

/// "25 December 2026 · 10 Poush"
pub fn dates(day: Date) -> String {
    unbroken(&beside(date(day), Written::both(day).1))
}

/// As [`day`], for a narrow place. It may wrap after the weekday, but not inside a date.
pub fn wrapping_day(date: Date) -> String {
    unbroken(&day(date)).replacen('\u{a0}', " ", 1)
}

/// Two dates, which may then wrap only between them.
fn unbroken(dates: &str) -> String {
    dates.replace(' ', "\u{a0}").replace("·\u{a0}", "· ")
}

pub fn shape(sides: &[u8]) -> String {
    match sides {
        [3, 3, 3] | [2, 2, 2, 2] | [2, 2, 2, 2, 2] => digits(format!("{}D", sides.len())),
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
    match (game.date, game.finish) {
        (Some(date), _) if game.rules == Rules::classic() => days_game(date),
        (_, Some((target, millis))) if game.rules == Rules::classic() => {
            say::race_in(tile(target), time(millis, 2))
        }
        (_, Some((target, millis))) => {
            format!("{} {}", rules(&game.rules), say::race_in(tile(target), time(millis, 2)))
        }
        _ => rules(&game.rules),
    }
}

/// None for a ranked game.
pub fn label(game: &GameSummary) -> Option<&'static str> {
    (!game.ranked)
        .then(|| if game.origin == Origin::Imported { say::imported() } else { say::practice() })
}

pub fn error(error: &RequestError) -> String {
    let as_number = error.detail.parse::<u64>().map(number).unwrap_or_default();
    say::cause(error.cause, &error.detail, as_number)
}

pub fn player(PlayerName { name, number, is_namesake }: &PlayerName) -> String {
    match name {
        Some(name) if *is_namesake => format!("{name} ({})", digits(number)),
        Some(name) => name.clone(),
        None => say::player_number(digits(number)),
    }
}

/// On a shared device, "You" would not say who.
pub fn own_side(view: &View) -> String {
    view.turn_of.as_ref().map_or_else(|| say::you().into(), player)
}

/// How many, when, and the best.
pub fn some_games(games: &SomeGames) -> String {
    let Some((first, last)) = games.days else { return say::no_games_at_all().into() };
    let (count, best) = (number(games.count), number(games.best));
    match games.count {
        0 => say::a_spent_try(date(last)),
        1 => say::one_game_on(date(last), best),
        _ if first == last => say::games_on(count, date(last), best),
        _ => say::games_between(count, date(first), date(last), best),
    }
}
