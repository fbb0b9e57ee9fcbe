//! `table`: each day's ranking, from every link in a chat.

use std::path::Path;

use dobbar_engine::{Error, Found, Sent};
use dobbar_friends::{Challenge, Mark, Place, Table, rank};
use serde_json::json;

use crate::{Answer, Outcome, input};

pub fn table(file: Option<&Path>) -> Outcome {
    let (mut links, mut flaws) = (Vec::new(), Vec::new());
    for found in input::games(file)? {
        let (record, note) = match found {
            Ok(Found::Record(record, Sent::ToBeat(note))) => (record, note),
            Ok(Found::Record(record, Sent::ToWatch)) => (record, Vec::new()),
            Ok(_) => continue,
            Err(broken) => {
                flaws.push(broken.why);
                continue;
            }
        };
        match record.replay().and_then(|game| Challenge::read(&game, &note)) {
            Ok(link) => links.push(link),
            Err(why) => flaws.push(why),
        }
    }
    if links.is_empty() {
        return Err(flaws.into_iter().next().unwrap_or(Error::NoRecord).into());
    }
    flaws.iter().for_each(|why| eprintln!("dobbar-cli: a link was left out: {why}"));

    let (table, mut text, mut days) = (Table::of_chat(&links), Vec::new(), Vec::new());
    for (date, luck) in table.games() {
        text.push(format!("{}{date}", if days.is_empty() { "" } else { "\n" }));
        let places = rank(luck, table.scores(luck).map(|(id, score)| (id, Some(score.clone()))));
        let (lines, results): (Vec<_>, Vec<_>) =
            places.iter().filter_map(|it| row(&table, it)).unzip();
        text.extend(lines);
        days.push(json!({"date": date.to_string(), "results": results}));
    }
    let text = if days.is_empty() { "No link has a day's result.".into() } else { text.join("\n") };
    Ok(Answer { text, json: json!({"days": days}) })
}

fn row(table: &Table, place: &Place) -> Option<(String, serde_json::Value)> {
    let (rank, score) = (place.rank?, place.score.as_ref()?);
    let name = table.member(place.id).and_then(|member| member.name.as_deref());
    let mut json = json!({"name": name, "score": score.points, "top": score.top});
    let mut line =
        format!("{rank:>3} {:>8} {:>6}  {}", score.points, score.top, name.unwrap_or("(no name)"));
    if score.mark == Mark::Helped {
        json["helped"] = true.into();
        line += " (cut short by help)";
    }
    Some((line, json))
}
