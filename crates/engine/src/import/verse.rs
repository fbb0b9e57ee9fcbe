//! A 2048verse replay: `4x4-`, a board code, `_`, and three characters a step.

use super::{Builder, lines, size_at};
use crate::{Error, Swipe, board_text};

/// No word is this long, so a line of so many of the alphabet's characters is more of the replay.
const LONGER_THAN_A_WORD: usize = 20;

fn digit(c: char) -> Option<u32> {
    let from = |first: char, value: u32| Some(value + u32::from(c) - u32::from(first));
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

pub(super) fn find(text: &str) -> Option<Result<Builder, Error>> {
    text.match_indices('-').find_map(|(dash, _)| {
        let size = size_at(text.get(dash.checked_sub(3)?..)?)?;
        let rest = &text[dash + 1..];
        let (code, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphanumeric())?);
        let steps = rest.strip_prefix('_').filter(|_| code.len() >= 4)?;
        Some(read(size, code, steps))
    })
}

fn read(size: &str, code: &str, steps: &str) -> Result<Builder, Error> {
    if !matches!((size, code.len()), ("4x4", 16) | ("3x3", 9)) {
        return Err(if matches!(size, "4x4" | "3x3") {
            Error::NoBoard
        } else {
            Error::OtherSize(size.into())
        });
    }
    let mut game = Builder::new(board_text::from_code(code).ok_or(Error::NoBoard)?);
    let (mut line, mut later) = lines(steps);
    let mut unread = Vec::new();
    loop {
        let (steps, after) = line.split_at(line.find(|c| digit(c).is_none()).unwrap_or(line.len()));
        unread.extend(steps.chars().filter_map(digit));
        play(&mut game, &mut unread)?;
        if is_damage(after) {
            return Err(game.illegal());
        }
        // Mail may have wrapped it, and quoted each line.
        let next = later.next().map(|next| next.trim_start_matches(['>', ' ']).trim_end());
        match next.filter(|next| after.trim().is_empty() && goes_on(&game, &unread, next)) {
            Some(next) => line = next,
            None => return if unread.is_empty() { Ok(game) } else { Err(Error::ImportCutShort) },
        }
    }
}

/// Whether what stopped the steps is a character that went wrong, and not the start of other words.
fn is_damage(after: &str) -> bool {
    let mut following = after.chars();
    let is_garbled =
        matches!(following.next(), Some(char::REPLACEMENT_CHARACTER | '\u{300}'..='\u{36f}'));
    is_garbled || following.take_while(|&c| digit(c).is_some()).count() >= LONGER_THAN_A_WORD
}

fn goes_on(game: &Builder, unread: &[u32], line: &str) -> bool {
    let mut digits = Vec::from_iter(line.chars().map_while(digit));
    let is_certain = digits.len() >= LONGER_THAN_A_WORD || !unread.is_empty();
    let is_one_word = !digits.is_empty() && !line.contains(' ');
    is_certain
        || (is_one_word && digits.len() % 3 == 0 && play(&mut game.clone(), &mut digits).is_ok())
}

/// Takes every whole step from the digits.
fn play(game: &mut Builder, digits: &mut Vec<u32>) -> Result<(), Error> {
    let (steps, _) = digits.as_chunks();
    for [first, second, third] in steps {
        let step = (first << 14 | second << 7 | third) as usize;
        let swipe = [Swipe::Up, Swipe::Down, Swipe::Left, Swipe::Right][step & 3];
        game.step_or_open(swipe, [step >> 4 & 7, step >> 7 & 7], step & 4 != 0)?;
    }
    digits.drain(..digits.len() / 3 * 3);
    Ok(())
}
