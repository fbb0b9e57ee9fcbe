//! A record that is read writes itself back, and replays to one game by every route.

use dobbar_engine::{Error, Record, Sent, text};
use dobbar_player::{History, Replaying};

use crate::{
    Outcome, Reader,
    device::{AS_HELP, Device},
    mutate::Mutator,
    samples,
};

pub const READER: Reader = Reader { name: "record", samples: records, mutate, check };

fn records() -> Vec<Vec<u8>> {
    let released = History::read(crate::history::RELEASED);
    let devices = samples::devices();
    let fresh = devices.iter().map(|device| &device.player).flat_map(|player| {
        player.closed_games().chain(player.open_ranked_games()).filter(|game| !game.meta.summit)
    });
    let records = released.games().iter().chain(fresh).map(|game| game.record_text().into());
    let links =
        released.games().iter().map(|game| game.record().unwrap().fragment(Sent::ToBeat).into());
    records.chain(links).collect()
}

fn mutate(mutator: &mut Mutator, parent: &[u8]) -> Vec<u8> {
    let input = mutator.text(parent);
    let bracket = input.iter().position(|&byte| byte == b'[');
    match (Record::find(&text::decode("", &input)), bracket) {
        (Err(Error::WrongCount { found, .. }), Some(at)) => {
            [&input[..at], format!("[{found}]").as_bytes()].concat()
        }
        _ => input,
    }
}

fn check(input: &[u8]) -> Outcome {
    let record = match Record::find(&text::decode("", input)) {
        Ok((record, _)) => record,
        Err(
            Error::NoRecord | Error::UnknownTag(_) | Error::MissingCount | Error::WrongCount { .. },
        ) => return Outcome::BadHeader,
        Err(Error::LinkCutShort | Error::LinkAltered | Error::NewerLink) => {
            return Outcome::BadHeader;
        }
        Err(_) => return Outcome::BadContent,
    };
    let written = record.to_string();
    assert_eq!(written.parse().as_ref(), Ok(&record));
    let mut device = Device::new(1);
    let meta = device.event(|_, moment| moment.new_meta(false));
    let watched = match Replaying::new(meta, record.clone()).step().and_then(Replaying::finish) {
        Ok(watched) => watched,
        Err(refusal) => {
            assert!(matches!(refusal, Error::MovesNothing(number) if number <= record.moves.len()));
            assert_eq!(record.replay().err(), Some(refusal));
            return Outcome::BadContent;
        }
    };
    assert_eq!(record.fragment(Sent::ToWatch).parse().as_ref(), Ok(&record));
    let saved = watched.saved();
    assert_eq!((saved.record_text(), saved.record()), (written.as_str(), Ok(record.clone())));
    assert_eq!(saved.replay().unwrap().board(), watched.game.board());
    let halfway = record.moves.len() / 2;
    if let Ok(view) = device.play_on(&watched, halfway, AS_HELP) {
        assert_eq!(view.frame, watched.frame(halfway, false));
    }
    Outcome::Accepted
}
