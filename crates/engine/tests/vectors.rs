//! Results from an independent implementation of the rules, and known counts.
#![cfg(test)]

use std::collections::HashSet;

use dobbar_engine::{Board, Deal, Game, Record, Rules, Swipe, change, day};
use serde_json::{Value, json};

fn vectors(name: &str) -> Vec<Value> {
    let path = format!("{}/../../tests/vectors/{name}.json", env!("CARGO_MANIFEST_DIR"));
    let cases: Vec<Value> = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert!(!cases.is_empty());
    cases
}

fn parsed<T: std::str::FromStr<Err: std::fmt::Debug>>(value: &Value) -> T {
    value.as_str().unwrap().parse().unwrap()
}

#[test]
fn deals() {
    for case in vectors("deals") {
        let deal: Deal = parsed(&case["deal"]);
        assert_eq!(json!(deal.words().take(20).collect::<Vec<_>>()), case["words"]);
        assert_eq!(json!(Game::new(Rules::CLASSIC, deal).board().cells()), case["opening"]);
    }
}

#[test]
fn slides() {
    for case in vectors("slides") {
        let cells = serde_json::from_value(case["before"].clone()).unwrap();
        let mut board = Board::new(parsed(&case["rules"]), cells).unwrap();
        let gained = board.slide(Swipe::from_letter(parsed(&case["swipe"])).unwrap());
        assert_eq!(json!(board.cells()), case["after"], "{case}");
        assert_eq!(json!(gained.unwrap_or(0)), case["gained"], "{case}");
        assert_eq!(gained.is_some(), case["before"] != case["after"], "{case}");
    }
}

#[test]
fn games() {
    for case in vectors("games") {
        let game = parsed::<Record>(&case["record"]).replay().unwrap();
        let found = json!({
            "record": game.record().to_string(), "cells": game.board().cells(),
            "score": game.score(), "moves": game.moves().len(), "over": game.is_over(),
        });
        assert_eq!(found, case);
    }
}

#[test]
fn limits() {
    for case in vectors("limits") {
        let cells = case["total"].as_array().unwrap().len();
        let steps = change::limits(&parsed(&case["tiles"]), cells, 1);
        let (totals, tops): (Vec<_>, Vec<_>) =
            steps.iter().map(|step| (step.total.to_string(), step.top.to_string())).unzip();
        assert_eq!((&json!(totals), &json!(tops)), (&case["total"], &case["top"]));
    }
}

fn with_a_new_tile(board: &Board) -> Vec<Board> {
    let places = (0..board.empty_cells().count()).flat_map(|nth| [(nth, false), (nth, true)]);
    let place = |(nth, rare)| {
        let mut next = board.clone();
        next.place(nth, rare).unwrap();
        next
    };
    places.map(place).collect()
}

#[test]
fn reachable_boards() {
    for (rules, boards, total) in
        [("2x2:powers-of-two", 662, 60), ("2x3:powers-of-two", 85_844, 252)]
    {
        let first = with_a_new_tile(&Board::empty(rules.parse().unwrap()));
        let mut waiting: Vec<Board> = first.iter().flat_map(with_a_new_tile).collect();
        let mut seen = HashSet::new();
        while let Some(board) = waiting.pop() {
            if seen.insert(board.clone()) {
                for swipe in board.legal_swipes() {
                    let mut slid = board.clone();
                    slid.slide(swipe);
                    waiting.extend(with_a_new_tile(&slid));
                }
            }
        }
        assert_eq!((seen.len(), seen.iter().map(Board::total).max()), (boards, Some(total)));
    }
}

#[test]
fn the_day_turns_at_midnight_in_kathmandu() {
    let at = |instant: &str| day::at(instant.parse().unwrap()).to_string();
    let end = |date: &str| day::end_of(day::parse(date).unwrap()).to_rfc3339();
    assert_eq!(at("2026-12-25T18:14:59Z"), "2026-12-25");
    assert_eq!(at("2026-12-25T18:15:00Z"), "2026-12-26");
    assert_eq!(end("2026-12-25"), "2026-12-25T18:15:00+00:00");
    assert_eq!(end("1985-12-31"), "1985-12-31T18:30:00+00:00");
}
