//! The replay of 2048league and of the old 2048verse: the word `replay`, and one character a step.
//! Spaces and quotes are steps too, so where it ends is found by what is legal.

use super::{Builder, lines, size_at};
use crate::{Board, Error, Rules, Swipe};

const WORD: &str = "replay";
const AFTER_ASCII: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá";
/// Ordinary words after "replay" can pass for a few steps, and never for this many.
const SURELY_STEPS: usize = 8;
const MOST_TRIED: usize = 20;

fn number(c: char) -> Option<usize> {
    match c {
        ' '..='~' => Some(c as usize - 32),
        _ => AFTER_ASCII.chars().position(|other| other == c).map(|place| 95 + place),
    }
}

pub(super) fn find(text: &str) -> Option<Result<Builder, Error>> {
    let mut flaw = None;
    for (at, _) in text.match_indices(WORD).take(MOST_TRIED) {
        let (before, after) = (&text[..at], &text[at + WORD.len()..]);
        let marked = after.strip_prefix(['_', ':']);
        let size = size_at(marked.unwrap_or(after));
        if let Some(size) = size.filter(|&size| size != "4x4") {
            flaw = flaw.or(Some(Error::OtherSize(size.into())));
            continue;
        }
        // A mark or a size could also be read as steps, so each reading is tried, likeliest first.
        let sized = size.map(|size| &marked.unwrap_or(after)[size.len()..]);
        let readings =
            [sized.and_then(|it| it.strip_prefix(['_', ':', '-'])), sized, marked, Some(after)];
        for (rank, steps) in readings.into_iter().flatten().enumerate() {
            let is_marked = after.starts_with('_') && rank == 0;
            match read(steps, before.chars().next_back()) {
                Ok(game) if is_marked || game.steps >= SURELY_STEPS => return Some(Ok(game)),
                Ok(game) if rank == 0 && game.steps > 2 && !is_words(lines(steps).0) => {
                    return Some(Ok(game));
                }
                Err(error @ Error::IllegalStep(step)) if is_marked || step > SURELY_STEPS => {
                    flaw = flaw.or(Some(error));
                    break;
                }
                _ => {}
            }
        }
    }
    flaw.map(Err)
}

/// One step in four is a swipe left, which is an accented letter, and most others are signs.
fn is_words(text: &str) -> bool {
    !text.contains(|c: char| AFTER_ASCII.contains(c) || "$%*+[\\]^`{|}~".contains(c))
}

fn read(steps: &str, before: Option<char>) -> Result<Builder, Error> {
    let (first, later) = lines(steps);
    // A quote that opens just before the word closes on the same line.
    let quote = before.filter(|c| "\"'`".contains(*c));
    let first =
        quote.and_then(|quote| first.rsplit_once(quote)).map_or(first, |(quoted, _)| quoted);
    let mut game = Builder::new(Board::empty(Rules::CLASSIC));
    if !play(&mut game, first)? {
        return Ok(game);
    }
    // Mail may have wrapped it.
    for line in later.take_while(|line| !line.trim().is_empty()) {
        let is_legal = || play(&mut game.clone(), line) == Ok(true);
        let is_more = if line.len() < SURELY_STEPS {
            !is_words(line) && is_legal()
        } else {
            !is_words(line) || is_legal()
        };
        if !is_more || !play(&mut game, line)? {
            break;
        }
    }
    Ok(game)
}

/// False if other words follow the steps.
fn play(game: &mut Builder, line: &str) -> Result<bool, Error> {
    for (at, c) in line.char_indices() {
        let swipes = [Swipe::Up, Swipe::Right, Swipe::Down, Swipe::Left];
        let step = number(c)
            .map(|it| game.step_or_open(swipes[it >> 5], [it >> 2 & 3, it & 3], it & 16 != 0));
        let is_gap = c.is_whitespace() || "”’»".contains(c);
        match step {
            Some(Ok(())) => {}
            _ if (is_gap || game.is_over()) && is_words(&line[at..]) => return Ok(false),
            _ => return Err(game.illegal()),
        }
    }
    Ok(true)
}
