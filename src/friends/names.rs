//! People and their results, in words.

use dobbar_protocol::{Mark, Person, Place, Ranking};

use crate::{language::say, state::peek, words};

/// As everybody else sees them.
pub fn public(Person { name, number, .. }: &Person) -> String {
    match (name, number.map(words::digits)) {
        (Some(name), None) => name.clone(),
        (Some(name), Some(number)) => format!("{name} ({number})"),
        (None, None) => say::your_friend().into(),
        (None, Some(number)) => say::friend_number(number),
    }
}

pub fn person(person: &Person) -> String {
    if person.is_you { peek(words::own_side) } else { public(person) }
}

pub fn list<'a>(
    people: impl IntoIterator<Item = &'a Person>,
    name: fn(&Person) -> String,
) -> String {
    Vec::from_iter(people.into_iter().map(name)).join(", ")
}

/// None for a ranked game that was played to its end.
pub fn mark(mark: Mark) -> Option<&'static str> {
    match mark {
        Mark::Practice => Some(say::practice()),
        Mark::Unfinished => Some(say::unfinished()),
        Mark::Helped => Some(say::took_help()),
        Mark::Finished => None,
    }
}

/// The game that a ranking is of.
pub fn game(ranking: &Ranking) -> String {
    let day = ranking.date.filter(|_| ranking.rules == dobbar_protocol::Rules::classic());
    day.map_or_else(|| words::rules(&ranking.rules), words::days_game)
}

/// Between the player and one friend, once both have a result that counts.
pub fn who_won(ranking: &Ranking) -> Option<String> {
    let points = |place: &Place| place.rank.and(place.score).map(|score| score.points);
    let [first, second] = &ranking.places[..] else { return None };
    let margin = points(first)? - points(second)?;
    Some(match margin {
        0 => say::a_tie().into(),
        _ if first.person.is_you => say::you_won_by(words::number(margin)),
        _ => say::they_won_by(public(&first.person), words::number(margin)),
    })
}
