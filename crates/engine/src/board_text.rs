//! A board as people write it: its numbers, or a board code with one character for each cell.

use crate::{Board, Error, Rules, Shape, TileSet, text};

const LINK: &str = "#board1/";
const OTHERS_LINK: &str = "2048verse.com/p/";
/// In bytes, for a code that has words around it.
const LONGEST_MESSAGE: usize = 400;
/// 131072, the largest tile that sixteen cells can hold.
const LARGEST_POWER: u32 = 17;

/// From each cell's power of two, with 0 for empty. Nine cells make a 3x3 board.
pub(crate) fn from_powers(powers: &[u32]) -> Option<Board> {
    let side = [3, 4].into_iter().find(|&side: &u8| usize::from(side * side) == powers.len())?;
    let tile = |&power: &u32| (power <= LARGEST_POWER).then(|| (1 << power) & !1);
    let rules = Rules::Sums(Shape::new(&[side, side])?, TileSet::PowersOfTwo);
    Board::new(rules, powers.iter().map(tile).collect::<Option<_>>()?).ok()
}

pub(crate) fn from_code(code: &str) -> Option<Board> {
    from_powers(&code.chars().map(|digit| digit.to_digit(36)).collect::<Option<Vec<_>>>()?)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

/// The code after a link's address. An error if a link is there and its code is not whole.
fn linked(tidied: &str) -> Option<Result<Board, Error>> {
    let (_, rest) = tidied.split_once(LINK).or(tidied.split_once(OTHERS_LINK))?;
    let code = words(rest).next().filter(|code| code.len() == 16);
    Some(code.and_then(from_code).ok_or(Error::NoBoard))
}

impl Board {
    /// For powers of two.
    pub fn code(&self) -> String {
        self.cells().iter().filter_map(|tile| char::from_digit(tile.max(&1).ilog2(), 36)).collect()
    }

    /// With its `#`.
    pub fn fragment(&self) -> String {
        format!("{LINK}{}", self.code())
    }

    /// Reads a text that is one board and nothing else. A dot is an empty cell.
    pub fn read(rules: Rules, typed: &str) -> Result<Self, Error> {
        let tidied = text::tidy(typed);
        let split = |gaps: &str| {
            let parts = tidied.split(|c| gaps.contains(c)).map(|it| it.trim_matches(','));
            Vec::from_iter(parts.filter(|it| !it.is_empty()))
        };
        let fills_board = |numbers: &Vec<&str>| {
            numbers.len() == rules.shape().cells()
                && numbers.iter().all(|&it| it == "." || text::number(it).is_ok())
        };
        // Between commas a space may group the digits of one number, and between spaces a comma may.
        let numbers = [",", " /|;[]"].map(split).into_iter().find(fills_board);
        let numbers = numbers.unwrap_or_else(|| split(" ,/|;[]"));
        let coded = match numbers[..] {
            [code] => linked(&tidied).or(from_code(code).map(Ok)),
            _ => linked(&tidied),
        };
        let tile = |&number: &&str| if number == "." { Ok(0) } else { text::number(number) };
        match coded {
            Some(board) => Self::new(rules, board?.cells().into()),
            None => Self::new(rules, numbers.iter().map(tile).collect::<Result<_, _>>()?),
        }
    }

    /// Finds a classic board in a message: a link, a board code, or its numbers alone.
    pub fn find(message: &str) -> Option<Result<Self, Error>> {
        let tidied = text::tidy(message);
        let is_code = |word: &&str| word.len() == 16 && word.contains(|c: char| c.is_ascii_digit());
        // Any sixteen hex digits look like a code, and a longer text is likely to have some.
        let may_hold_code = tidied.len() <= LONGEST_MESSAGE && !tidied.contains("seed/");
        let codes = || words(&tidied).filter(|word| may_hold_code && is_code(word));
        let coded = || codes().find_map(from_code).map(Ok);
        let is_numbers = words(&tidied).nth(7).is_some() && !tidied.contains(char::is_alphabetic);
        linked(&tidied)
            .or_else(coded)
            .or_else(|| is_numbers.then(|| Self::read(Rules::CLASSIC, message)))
    }

    /// Refuses a classic board that no game could come to.
    pub fn check_possible(&self) -> Result<(), Error> {
        if self.cells().contains(&1) {
            return Err(Error::NotATile(1));
        }
        if !self.cells().iter().any(|tile| matches!(tile, 2 | 4)) {
            return Err(Error::NoNewTile);
        }
        // Each tile was built in the cells that the larger ones left free.
        let mut tiles = self.cells().to_vec();
        tiles.sort_unstable_by(|a, b| b.cmp(a));
        match (0..).zip(tiles).find(|&(larger, tile)| tile > 1 << (LARGEST_POWER - larger)) {
            Some((_, tile)) => Err(Error::NoRoomFor(tile)),
            None => Ok(()),
        }
    }

    /// Whether two classic boards are the same, but for being turned or mirrored.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_image = |way: usize| {
            (0..16).all(|cell| {
                let (row, column) =
                    if way & 4 == 0 { (cell / 4, cell % 4) } else { (cell % 4, cell / 4) };
                let image = 4 * (row ^ (3 * (way & 1))) + (column ^ (3 * (way >> 1 & 1)));
                self.cells()[cell] == other.cells()[image]
            })
        };
        [self.rules(), other.rules()] == [Rules::CLASSIC; 2]
            && self.total() == other.total()
            && (0..8).any(is_image)
    }
}
