//! Records as people really pass them around.
#![cfg(test)]

use dobbar_engine::{Deal, Error, Game, Record, Rules, text};

const CLEAN: &str = "dobbar1 classic daily/2026-12-25 LDRD [4]";

#[test]
fn travel_does_not_change_a_record() {
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let marked = format!("\u{feff}हेर त! {CLEAN}");
    let forms: Vec<Vec<u8>> = vec![
        CLEAN.to_uppercase().into(),
        CLEAN.to_lowercase().into(),
        "> dobbar1 classic\r\n> daily/2026-12-25 LD\r\n> RD [4]\r\n".into(),
        "“dobbar1\u{a0}classic daily/२०२६-१२-२५ `L\u{200b}D'RD` [४]”".into(),
        "dobbar1 4x4:powers-of-two daily/2026-12-25 LDRD[4]".into(),
        format!("#Dobbar2048 dobbar1 classic daily/2026-12-25 LD… sorry:{CLEAN}!").into(),
        b"\x93dobbar1\xa0classic daily/2026-12-25 LDRD [4]\x94".into(),
        "dobbar1 classic daily/2026-12-\r\n25 LDRD [4]".into(),
        "dob\nbar1 clas\n> sic dai\nly/20\n26-12-25LDRD [\n4]".into(),
        CLEAN.replace('-', "\u{2011}").into(),
        CLEAN.replace('-', "–").into(),
        format!("Paste this into Dobbar 2048: {CLEAN}").into(),
        utf16("“dobbar1\u{a0}classic daily/2026-12-25 `L\u{200b}D’RD` [4]”", u16::to_le_bytes),
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(CLEAN, u16::to_le_bytes),
        utf16(CLEAN, u16::to_be_bytes),
    ];
    for form in forms {
        let read = text::decode("game.txt", &form).parse::<Record>();
        assert_eq!(read.map(|it| it.to_string()).as_deref(), Ok(CLEAN), "{form:?}");
    }
}

#[test]
fn a_refusal_names_its_cause() {
    for (from, to, error) in [
        ("dobbar1", "hello", Error::NoRecord),
        ("dobbar1", "Dobbar 2048", Error::NoRecord),
        ("daily/2026-12-25 L", "seed/00000000000000f D", Error::WrongCount { said: 4, found: 3 }),
        ("dobbar1", "dobbar2", Error::UnknownTag("dobbar2".into())),
        ("classic", "chess", Error::UnknownRules("chess".into())),
        ("classic", "9x9:primes", Error::BadShape("9x9".into())),
        ("12-25", "02-30", Error::UnknownDate("2026-02-30".into())),
        ("daily/2026-12-25", "seed/ff", Error::UnknownDeal("seed/ff".into())),
        (" [4]", "", Error::MissingCount),
        ("[4]", "[5]", Error::WrongCount { said: 5, found: 4 }),
        ("LDRD", "LDWD", Error::MovesNothing(3)),
        ("[4]", "[10000001]", Error::TooLarge),
    ] {
        let game = CLEAN.replace(from, to).parse::<Record>().and_then(|record| record.replay());
        assert_eq!(game.unwrap_err(), error);
    }
    assert_eq!(Record::find(&" ".repeat(text::MAX_BYTES + 1)), Err(Error::TooLarge));
}

#[test]
fn a_challenge_has_no_moves_and_the_short_name() {
    let record: Record = "dobbar1 2x2x2x2:powers-of-two seed/00000000000000FF [0]".parse().unwrap();
    assert_eq!(record.to_string(), "dobbar1 4d seed/00000000000000ff [0]");
}

#[test]
fn goals() {
    let goal = |name: &str| name.parse::<Rules>().unwrap().goal();
    assert_eq!(goal("3x3:powers-of-two"), Some(512));
    assert_eq!(goal("2x8:powers-of-two"), Some(2048));
    assert_eq!(goal("2x3:primes"), Some(101));
    assert_eq!((goal("3x4:powers-of-two"), goal("4x4:primes")), (None, None));
}

#[test]
fn numbers_take_separators_and_devanagari_but_no_guesses() {
    for typed in ["1234567", " 1,234,567 ", "१२,३४,५६७", "1 234 567", "1_234_567"] {
        assert_eq!(text::number(typed), Ok(1_234_567));
    }
    for typed in ["", "1,5", "1.234", "12a", ",123"] {
        assert_eq!(text::number(typed), Err(Error::NotANumber(typed.into())));
    }
    assert_eq!(text::number("-3"), Err(Error::Negative("-3".into())));
    assert_eq!(text::number("1000000000000000001"), Err(Error::NumberTooLarge));
}

#[test]
fn a_game_resumed_from_a_checkpoint_is_the_same_game_back_to_its_start() {
    let opening = Game::new("8x8:powers-of-two".parse().unwrap(), Deal::Seed(1));
    let mut whole = opening.clone().played_by(1100, |board| {
        let legal: Vec<_> = board.legal_swipes().collect();
        legal.get(board.total() as usize / 2 % legal.len().max(1)).copied()
    });
    let checkpoint = whole.recent_checkpoint().unwrap().clone();
    assert_eq!(checkpoint.moves, 768);
    let mut thinned = whole.clone();
    thinned.drop_old_checkpoints();
    let mut others = [opening.resume(checkpoint, whole.moves()).unwrap(), thinned];
    for kept in [1100, 800, 767, 3] {
        let taken_back = whole.rewind(kept);
        for other in &mut others {
            assert_eq!(other.rewind(kept), taken_back);
            assert_eq!((other.board(), other.score()), (whole.board(), whole.score()));
            assert_eq!(other.recent_checkpoint().is_some(), kept > 256);
        }
    }
}
