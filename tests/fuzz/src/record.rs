//! A record that is read writes itself back, and replays to one game by every route.

use dobbar_engine::{Error, Record, Sent, text};
use dobbar_games::{Kind, Origin, Replaying};
use dobbar_views::summary::frame_after;

use crate::{
    device::{AS_HELP, Device},
    samples,
};

pub(crate) fn records() -> Vec<Record> {
    let devices = samples::devices();
    let games = devices.iter().map(|device| &device.player.games);
    let games = games.flat_map(|games| games.closed_games().chain(games.open_ranked_games()));
    games.filter(|game| game.origin() == Origin::Dealt).map(|game| game.record().unwrap()).collect()
}

pub fn seeds() -> Vec<Vec<u8>> {
    records().iter().map(|record| format!("Look:\n> {record}.").into()).collect()
}

pub fn check(input: &[u8]) -> bool {
    let text = text::decode("", input);
    let found = match (Record::find(&text), text.split_once('[')) {
        (Err(Error::WrongCount { found, .. }), Some((start, _))) => {
            Record::find(&format!("{start}[{found}]"))
        }
        (found, _) => found,
    };
    found.is_ok_and(|(record, _)| replays(&record))
}

pub(crate) fn replays(record: &Record) -> bool {
    let written = record.to_string();
    assert_eq!(written.parse().as_ref(), Ok(record));
    let mut device = Device::new(1);
    let meta = device.event(|_, moment| moment.new_meta(Kind::Practice));
    let watched = match Replaying::new(meta, record.clone()).step().and_then(Replaying::finish) {
        Ok(watched) => watched,
        Err(refusal) => {
            assert!(matches!(refusal, Error::MovesNothing(number) if number <= record.moves.len()));
            assert_eq!(record.replay().err(), Some(refusal));
            return false;
        }
    };
    assert_eq!(record.fragment(Sent::ToWatch).parse().as_ref(), Ok(record));
    let saved = watched.saved();
    assert_eq!((saved.record_text(), saved.record()), (written.as_str(), Ok(record.clone())));
    assert_eq!(saved.replay().unwrap().board(), watched.game.board());
    let halfway = record.moves.len() / 2;
    if let Ok(view) = device.play_on(&watched, halfway, AS_HELP) {
        assert_eq!(view.frame, frame_after(&watched.game, halfway, false));
    }
    true
}
