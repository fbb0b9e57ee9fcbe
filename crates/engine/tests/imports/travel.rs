//! However a valid text is wrapped, quoted, padded or joined to another, it gives the same game or
//! a refusal, and never a different game. `DOBBAR_CASES` asks for more cases.

use dobbar_engine::{Deal, Found, Sent, read_message};

use crate::samples::{Outcome, league, open_fun, outcome, played_on, verse};

const WORDS: [&str; 14] = [
    "Thanks, and see you at 5.",
    "Hi",
    "Bye",
    "ok",
    "512",
    "gg",
    ":)",
    "2nd try",
    "```",
    "-- ",
    "Can you beat it?",
    "हेर त!",
    "29/12/2026, 10:15 - Didi: wow 😀",
    "Sent from my café",
];

struct Luck(Box<dyn Iterator<Item = u32>>);

impl Luck {
    fn below(&mut self, limit: usize) -> usize {
        self.0.next().unwrap() as usize % limit
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}

fn any_game(luck: &mut Luck) -> (String, Outcome) {
    let (kind, seed) = (luck.below(8), luck.below(1 << 30) as u64);
    let size = if kind < 3 { luck.pick(&["4x4", "3x3", "3x4", "2x4"]) } else { "4x4" };
    let moves = [1 + luck.below(12), 1 + luck.below(90), usize::MAX][luck.below(3)];
    let (game, steps) = played_on(size, seed, moves);
    let text = match kind {
        0..3 => verse(size, luck.pick(&[0, 37, 401]), &steps),
        3..6 => league(&steps),
        6 => open_fun(&steps, game.board()),
        _ if seed % 2 == 0 => game.record().to_string(),
        _ => format!("https://d.example/{}", game.record().fragment(Sent::ToWatch)),
    };
    // Nothing can show that a last step which was a space has been trimmed off.
    if text.ends_with(' ') { any_game(luck) } else { (text, outcome(&game)) }
}

/// At a fixed width, or as mail does it: at a space where there is one, which is dropped.
fn wrap(text: &str, width: usize, at_spaces: bool) -> Vec<String> {
    let (mut rest, mut lines) = (Vec::from_iter(text.chars()), Vec::new());
    while rest.len() > width {
        let space = rest[..width].iter().rposition(|&c| c == ' ' && at_spaces).filter(|&at| at > 0);
        lines.push(String::from_iter(rest.drain(..space.unwrap_or(width))));
        rest.drain(..usize::from(space.is_some()));
    }
    lines.into_iter().chain([String::from_iter(rest)]).collect()
}

fn sent(text: &str, luck: &mut Luck) -> String {
    let (open, close) = luck.pick(&[
        ("", ""),
        ("", ""),
        ("", ""),
        ("\"", "\""),
        ("`", "`"),
        ("“", "”"),
        ("Look at this: ", "."),
        ("Mine is ", " if you want it"),
        ("See (", ")!"),
    ]);
    let text = format!("{open}{text}{close}");
    let (width, at_spaces) = (luck.pick(&[usize::MAX, 20, 40, 72, 76]), luck.below(2) == 0);
    let lines = text.lines().flat_map(|line| wrap(line, width, at_spaces));
    let margin = luck.pick(&["", "", "", "> ", ">", ">> ", "    ", " ", "\t"]);
    let padding = luck.pick(&["", "", "", " ", "  ", "\t"]);
    let end = luck.pick(&["\n", "\n", "\r\n", "\r\r\n", "\n\n"]);
    let is_hanging = luck.below(8) == 0;
    let line = |(number, line): (usize, String)| {
        format!("{}{line}{padding}{end}", if is_hanging && number == 0 { "" } else { margin })
    };
    lines.enumerate().map(line).collect()
}

/// Each game that was read, or None for one that was refused.
fn read(text: &str) -> Vec<Option<Outcome>> {
    let game = |found| match found {
        Ok(Found::Record(record, _)) => record.replay().ok().as_ref().map(outcome),
        Ok(Found::Imported(game)) => Some(outcome(&game)),
        Ok(Found::Board(board)) => Some((board.cells().into(), 0, 0)),
        _ => None,
    };
    read_message(text).into_iter().flatten().map(game).collect()
}

fn cases() -> impl Iterator<Item = Luck> {
    let count = std::env::var("DOBBAR_CASES").map_or(1500, |count| count.parse().unwrap());
    (0..count).map(|seed| Luck(Box::new(Deal::Seed(seed).words())))
}

#[test]
fn a_clean_text_gives_its_game() {
    for mut luck in cases() {
        let (text, game) = any_game(&mut luck);
        assert_eq!(read(&text), [Some(game)], "{text:?}");
    }
}

#[test]
fn travel_never_gives_a_different_game_and_seldom_a_refusal() {
    let (mut games_sent, mut games_read) = (0, 0);
    for mut luck in cases() {
        let (mut text, mut games) = (String::new(), Vec::new());
        for _ in 0..luck.pick(&[1, 1, 2, 3]) {
            let (clean, game) = any_game(&mut luck);
            let mut words = || match luck.below(3) {
                0 => format!("{}\n", luck.pick(&WORDS)),
                _ => String::new(),
            };
            let [before, after] = [words(), words()];
            text += &format!("{before}{}{after}", sent(&clean, &mut luck));
            games.push(game);
        }
        let mut expected = games.iter();
        for game in read(&text).into_iter().flatten() {
            assert!(expected.any(|it| *it == game), "{game:?} is not in {text:?}");
            games_read += 1;
        }
        games_sent += games.len();
    }
    println!("{games_read} of {games_sent} games were read");
    assert!(10 * games_read > 7 * games_sent);
}
