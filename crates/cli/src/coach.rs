//! `hint`, `puzzle`, `autoplay` and `review`.

use std::{
    collections::BTreeMap,
    hash::{BuildHasher, RandomState},
    io::{IsTerminal, stderr},
    path::Path,
    sync::{
        atomic::{AtomicU64, Ordering},
        mpsc,
    },
};

use dobbar_coach::{
    Coach, Effort,
    ending::Solution,
    habits::{Habit, Habits},
    judge::{Choice, Grade, Judged, Verdict},
    puzzle::book,
    review::Ending,
};
use dobbar_engine::{Deal, Game, MAX_MOVES, Rules, Swipe, day};
use serde_json::{Map, Value, json};

use crate::{Answer, GivenBoard, Outcome, games, input};

/// On a large board the coach might never lose.
const CAP_BEYOND_CLASSIC: usize = 20_000;

#[derive(clap::Args)]
pub struct Autoplay {
    #[arg(long, default_value = "classic")]
    rules: Rules,
    #[arg(long, default_value_t = 1)]
    games: u64,
    /// Up to 16 hex digits; game i plays this seed plus i. Random if left out
    #[arg(long, value_parser = |hex: &str| u64::from_str_radix(hex.trim_start_matches("0x"), 16))]
    seed: Option<u64>,
    /// quick or deep
    #[arg(long, default_value = "quick")]
    effort: Effort,
    /// How many games to play at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    threads: u8,
    /// Stop each game after this many moves. Unless it is classic, the default is 20000
    #[arg(long)]
    max_moves: Option<usize>,
}

pub fn hint(given: &GivenBoard, effort: Effort) -> Outcome {
    let (board, mut coach) = (games::read_board(given)?, Coach::default());
    let (mut hint, verdict) = (coach.hint(&board, effort)?, coach.verdict(&board)?);
    let choices = verdict.as_ref().map_or(&[][..], |verdict| &verdict.choices);
    if let Some(best) = choices.first().filter(|_| effort == Effort::Deep) {
        hint = hint.led_by(|swipe| swipe == best.swipe);
    }
    let by_swipe = |pairs: Vec<(Swipe, Value)>| {
        Map::from_iter(pairs.into_iter().map(|(swipe, value)| (swipe.letter().into(), value)))
    };
    let values = by_swipe(hint.0.iter().map(|&(swipe, value)| (swipe, json!(value))).collect());
    let mut json = json!({"best": hint.best().map(|swipe| swipe.letter()), "values": values});
    let mut text =
        hint.best().map_or("No move is left.".into(), |swipe| format!("Best: {swipe:?}"));
    let Some(Verdict { goal, ref solution, .. }) = verdict else {
        text.extend(
            hint.0.iter().map(|(swipe, value)| format!("\n{} {value:>9.0}", swipe.letter())),
        );
        return Ok(Answer { text, json });
    };
    let each = |value: fn(&Choice) -> Value| {
        by_swipe(choices.iter().map(|it| (it.swipe, value(it))).collect())
    };
    json["goal"] = json!(1u64 << goal);
    json["chances"] = each(|it| json!(it.chance)).into();
    json["grades"] = each(|it| json!(grade(it))).into();
    let (mut aim, mut places) = ((1u64 << goal).to_string(), 0);
    if let Some(Solution { ending, chances }) = solution {
        let (twin, exact) = (1u64 << ending.twin(), chances.iter().map(|it| it.0.letter()));
        json["solved"] = json!({"tile": twin, "exact": Vec::from_iter(exact)});
        text += &format!("\nSolved, if the {twin} and all bigger tiles stay still.");
        (aim, places) = (format!("another {twin}"), 1);
    }
    for choice in choices {
        let (letter, percent, width) =
            (choice.swipe.letter(), 100.0 * choice.chance, 3 + 2 * places);
        let is_estimate = solution.as_ref().is_some_and(|it| it.chance(choice.swipe).is_none());
        text += &format!(
            "\n{letter} {percent:>width$.places$}% of making {aim}{}: {}{}",
            if is_estimate { " (an estimate)" } else { "" },
            grade(choice),
            why(choice)
        );
    }
    Ok(Answer { text, json })
}

pub fn puzzle(date: Option<&str>) -> Outcome {
    let date = date.map_or_else(|| Ok(day::at(chrono::Utc::now())), day::parse)?;
    let puzzle = book::daily(date).ok_or("this build has no puzzles")?;
    let (board, goal, swipes) = (puzzle.board.board(), 1u64 << puzzle.goal, puzzle.swipes);
    Ok(Answer {
        text: format!(
            "{}Make {goal} in {swipes} swipes, wherever the new tiles fall.",
            games::drawn(&board)
        ),
        json: json!({"cells": board.cells(), "goal": goal, "swipes": swipes, "best": puzzle.answer(), "date": date}),
    })
}

/// Prints each game as soon as those before it are done.
pub fn autoplay(options: &Autoplay, print: impl Fn(Answer) -> Outcome<()>) -> Outcome<()> {
    let first_seed = options.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
    let cap = if options.rules == Rules::CLASSIC { MAX_MOVES } else { CAP_BEYOND_CLASSIC };
    let next = &AtomicU64::new(0);
    std::thread::scope(|threads| {
        let (sender, finished) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, options.threads.into()) {
            threads.spawn(move || {
                let mut coach = Coach::default();
                let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                numbers.take_while(|&number| number < options.games).try_for_each(|number| {
                    let mut game =
                        Game::new(options.rules, Deal::Seed(first_seed.wrapping_add(number)));
                    let played =
                        coach.play(&mut game, options.effort, options.max_moves.unwrap_or(cap));
                    sender.send((number, played.map(|()| game))).ok()
                })
            });
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (number, game) in finished {
            early.insert(number, game?);
            while let Some(game) = early.remove(&due) {
                print(played(&game))?;
                due += 1;
            }
        }
        Ok(())
    })
}

fn played(game: &Game) -> Answer {
    let (score, top, moves) = (game.score(), game.board().top(), game.moves().len());
    let capped = if game.is_over() { "" } else { " (stopped before the end)" };
    Answer {
        text: format!("{}: score {score}, top tile {top}, {moves} moves{capped}", game.deal()),
        json: json!({
            "record": game.record().to_string(), "score": score, "top": top,
            "moves": moves, "over": game.is_over(),
        }),
    }
}

pub fn review(file: Option<&Path>) -> Outcome {
    let (game, rest) = input::first_game(file)?;
    let shows_progress = stderr().is_terminal();
    let review = Coach::default().review(&game, |done| {
        if shows_progress && done % 100 == 0 {
            eprint!("{}%\r", 100 * done / game.moves().len());
        }
    })?;
    let moves = review.moves.iter().zip(game.moves()).enumerate().map(|(at, (judged, played))| {
        let mut keys = json!({
            "played": played, "best": played, "loss": 0.0, "grade": "best",
            "chance": review.chance_after(at + 1),
        });
        if let Some(Judged { goal, played, best, loss, .. }) = judged {
            (keys["best"], keys["loss"]) = (json!(best), json!(loss));
            (keys["goal"], keys["grade"]) = (json!(1u64 << goal), json!(grade(played)));
            if played.grade >= Grade::Mistake {
                keys["reason"] = json!(played.reason.map(|reason| reason.name()));
            }
        }
        keys
    });
    let (accuracy, goal) =
        ((f64::from(review.accuracy()) * 10.0).round() / 10.0, 2 * game.board().top());
    let habits = Habits::of(&game);
    let shares = Map::from_iter(Habit::ALL.map(|it| (it.name().into(), json!(habits.share(it)))));
    let in_words = Habit::ALL
        .into_iter()
        .filter_map(|it| Some(format!(" {} {:.0}%", it.name(), 100.0 * habits.share(it)?)));
    let in_words = Vec::from_iter(in_words).join(",");
    let in_words = if in_words.is_empty() { in_words } else { format!("\nHabits:{in_words}.") };
    let (lost_at, ending) = match review.ending() {
        Ending::LostAt(at) => (Some(at + 1), format!("It was lost at move {}.", at + 1)),
        Ending::Slips => (None, "It was lost by small slips, and by no one move.".into()),
        Ending::Luck => (None, "It was lost to luck.".into()),
        Ending::Unfinished => (None, "The game goes on.".into()),
    };
    let mistakes: String = review.mistakes().map(describe).collect();
    Ok(rest.add_to(Answer {
        text: format!(
            "Accuracy {accuracy:.1} over {} moves. {ending}{in_words}{mistakes}",
            review.moves.len()
        ),
        json: json!({
            "accuracy": accuracy, "goal": goal, "lost_at": lost_at, "habits": shares,
            "moves": Vec::from_iter(moves),
        }),
    }))
}

fn grade(choice: &Choice) -> String {
    format!("{:?}", choice.grade).to_lowercase()
}

fn why(choice: &Choice) -> String {
    choice.reason.map_or(String::new(), |reason| format!(" ({})", reason.name()))
}

fn describe((at, Judged { goal, played, best, loss, .. }): (usize, &Judged)) -> String {
    let (left, instead) = (100.0 * played.chance, 100.0 * (played.chance + loss));
    format!(
        "\nMove {}, {}{}: {:?} left a {left:.0}% chance of {}, and {best:?} {instead:.0}%.",
        at + 1,
        grade(played),
        why(played),
        played.swipe,
        1u64 << goal
    )
}
