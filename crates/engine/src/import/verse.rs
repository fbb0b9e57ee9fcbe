//! A 2048verse replay: a header such as `4x4-1_`, and three characters a step.

use super::{ELLIPSES, LONGER_THAN_A_WORD, Position, Step, garbled, is_plain_word, size_at};
use crate::{
    Board, Error, Game, Rules, Swipe, board_text,
    times::{SCALES, code_for, millis_for},
};

const LONGEST_FIELD: usize = 64;
/// About one word of three letters in twenty is a legal step. This many in a row never are.
const SURELY_STEPS: usize = 5;

const SWIPES: [Swipe; 4] = [Swipe::Up, Swipe::Down, Swipe::Left, Swipe::Right];
const TIME_SCALES: [(u64, u64); 8] = {
    let [a, b, c, d, e] = SCALES;
    [a, b, c, d, e, (65536, 768), (266_734, 3072), (1_053_166, 12288)]
};
const UNKNOWN_TIME: u64 = 2047;

pub struct Header {
    opening: Result<Board, Error>,
    /// Its field is one that real replays have, so it is no accident of ordinary words.
    pub is_usual: bool,
}

impl Header {
    /// With its length. The text is ASCII.
    pub fn at_start_of(text: &str) -> Option<(Self, usize)> {
        let size = size_at(text)?;
        let rest = text[size.len()..].strip_prefix('-')?;
        let field = &rest[..rest.bytes().take(LONGEST_FIELD).position(|c| c == b'_')?];
        let empty = board_text::empty_of_size(size).ok_or(Error::OtherSize(size.into()));
        let is_of_size = |it: &Board| empty.as_ref().is_ok_and(|empty| it.rules() == empty.rules());
        let given = board_text::from_code(field).filter(is_of_size);
        let is_usual = given.is_some() || field.bytes().all(|c| c.is_ascii_digit());
        Some((Self { opening: given.map_or(empty, Ok), is_usual }, size.len() + field.len() + 2))
    }
}

fn digit(c: char) -> Option<usize> {
    let from = |first: char, value: usize| Some(value + c as usize - first as usize);
    match c {
        '0'..='9' => from('0', 0),
        'a'..='z' => from('a', 10),
        'A'..='Z' => from('A', 36),
        'À'..='ÿ' => from('À', 62),
        '¤' => Some(126),
        '¾' => Some(127),
        _ => None,
    }
}

/// None if its tile is neither a 2 nor a 4.
fn step([first, second, third]: [usize; 3]) -> Option<Step> {
    let number = first << 14 | second << 7 | third;
    let swipe = Some(SWIPES[number & 3]);
    let code = ((number >> 10 & 7) << 8 | number >> 13) as u64;
    let millis = millis_for(code, &TIME_SCALES).filter(|_| code != UNKNOWN_TIME);
    let (x, y, is_four) = (number >> 4 & 7, number >> 7 & 7, number & 4 != 0);
    (number & 8 == 0).then_some(Step { swipe, x, y, is_four, millis })
}

/// Runs of the alphabet, each with its place. All else between them is taken for wrapping.
fn runs(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let runs = text.split(|c| digit(c).is_none()).filter(|run| !run.is_empty());
    runs.map(move |run| (run.as_ptr().addr() - text.as_ptr().addr(), run))
}

/// A place where the game might end: between two runs, and between two steps.
struct End {
    at: usize,
    position: Position,
}

/// The steps that have been read, and the digits of the next.
struct Reader {
    position: Position,
    steps: Vec<Step>,
    digits: Vec<usize>,
}

impl Reader {
    fn at(position: Position) -> Self {
        Self { position, steps: Vec::new(), digits: Vec::new() }
    }

    fn take(&mut self, run: &str) -> Result<(), Error> {
        for digit in run.chars().filter_map(digit) {
            self.digits.push(digit);
            if let Ok(digits) = self.digits[..].try_into() {
                let step = step(digits).ok_or(self.position.illegal())?;
                self.position.step(step)?;
                self.steps.push(step);
                self.digits.clear();
            }
        }
        Ok(())
    }
}

/// `text` is all that follows the header.
pub fn read(header: &Header, text: &str) -> Result<Game, Error> {
    let opening = Position::new(header.opening.clone()?);
    // In UTF-8, each of the alphabet's accented letters starts with the byte that is Ã in Latin-1.
    let is_stray = |c: char| !c.is_ascii() && !c.is_whitespace() && digit(c).is_none();
    if text.split('Ã').skip(1).any(|after| after.starts_with(is_stray)) {
        return Err(Error::NotLatin1);
    }
    let mut reader = Reader::at(opening.clone());
    let mut ends =
        Vec::from_iter(opening.has_begun().then(|| End { at: 0, position: opening.clone() }));
    let (mut flaw, mut reached) = (Error::ImportCutShort, 0);
    for (at, run) in runs(text) {
        if reader.position.is_over() {
            break;
        }
        check_gap(&text[reached..at])?;
        reached = at + run.len();
        if let Err(illegal) = reader.take(run) {
            flaw = illegal;
            break;
        }
        if reader.digits.is_empty() && reader.position.has_begun() {
            ends.retain(|end| end.position.steps + SURELY_STEPS > reader.position.steps);
            ends.push(End { at: reached, position: reader.position.clone() });
        }
    }
    let mut after = text[reached..].split(|c| digit(c).is_some());
    let is_garbled = check_gap(after.next().unwrap_or_default());
    let Some((last, earlier)) = ends.split_last() else { return is_garbled.and(Err(flaw)) };
    if !last.position.is_over() {
        is_garbled?;
        if reader.position.steps >= last.position.steps + SURELY_STEPS {
            return Err(flaw);
        }
        check_what_follows(&last.position, &text[last.at..], flaw)?;
        let could_be_words = |end: &End| {
            end.at > 0
                && runs(&text[end.at..last.at]).all(|(_, run)| run.is_ascii() || is_plain_word(run))
        };
        if earlier.iter().any(could_be_words) {
            return Err(Error::UnclearEnd);
        }
    }
    opening.play(reader.steps.into_iter().take(last.position.steps))
}

fn check_gap(gap: &str) -> Result<(), Error> {
    let cut = ELLIPSES.iter().any(|it| gap.contains(it)).then_some(Error::ImportCutShort);
    gap.chars().find_map(garbled).or(cut).map_or(Ok(()), Err)
}

/// Refuses unless what follows an unfinished game is ordinary words, and no more of it.
fn check_what_follows(position: &Position, rest: &str, flaw: Error) -> Result<(), Error> {
    let is_address = |word: &&str| word.contains("://");
    let words = rest.split_whitespace().filter(|word| !is_address(word));
    for (index, (_, run)) in words.flat_map(runs).enumerate() {
        let (length, is_odd) = (run.chars().count(), !is_plain_word(run));
        if length >= LONGER_THAN_A_WORD || (index == 0 && is_odd) {
            return Err(flaw);
        }
        let mut further = Reader::at(position.clone());
        if is_odd && length >= 3 && further.take(run).is_ok() {
            return Err(Error::UnclearEnd);
        }
    }
    Ok(())
}

pub fn has_verse_board(rules: Rules) -> bool {
    board_text::empty_of_size(&rules.shape().to_string()).is_some_and(|it| it.rules() == rules)
}

/// None unless the game is on one of that site's boards.
pub fn write_verse(game: &Game) -> Option<String> {
    let size = has_verse_board(game.rules()).then(|| game.rules().shape())?;
    let columns = usize::from(*size.sides().last()?);
    let alphabet = Vec::from_iter(
        ('0'..='9').chain('a'..='z').chain('A'..='Z').chain('À'..='ÿ').chain(['¤', '¾']),
    );
    let write = |swipe: Swipe, cell: usize, tile: u64, millis: Option<u64>| {
        let code = millis.map_or(UNKNOWN_TIME, |it| {
            code_for(it, &TIME_SCALES).unwrap_or(UNKNOWN_TIME).min(UNKNOWN_TIME - 1)
        });
        let (time, way) = (code as usize, SWIPES.iter().position(|&it| it == swipe).unwrap_or(0));
        let place = (cell / columns) << 7 | (cell % columns) << 4;
        let number =
            (time & 255) << 13 | (time >> 8) << 10 | place | usize::from(tile == 4) << 2 | way;
        [14, 7, 0].map(|shift| alphabet[number >> shift & 127])
    };
    let mut replayed = game.clone();
    let moves = replayed.rewind(0);
    let opening = replayed.board().cells().iter().copied().enumerate().rev();
    let opening = Vec::from_iter(opening.filter(|&(_, tile)| tile > 0));
    let mut text = match opening[..] {
        [(_, 2 | 4), (_, 2 | 4)] => {
            let steps = opening.iter().flat_map(|&(cell, tile)| write(Swipe::Up, cell, tile, None));
            format!("{size}-1_{}", String::from_iter(steps))
        }
        _ => format!("{size}-{}_", replayed.board().code()),
    };
    let mut times = game.times().into_iter().flat_map(|times| times.steps());
    for swipe in moves {
        let cell = replayed.play(swipe)?.appeared;
        text.extend(write(swipe, cell, replayed.board().cells()[cell], times.next().flatten()));
    }
    Some(text)
}
