//! A board as people write it: its numbers, or a board code with one character for each cell.

use crate::{Board, Error, Found, Rules, Shape, TileSet, compact, read_message, text};

pub(crate) const LINK: &str = "#board1/";
pub(crate) const OTHERS_LINK: &str = "2048verse.com/p/";
/// In bytes, for a code that has words around it.
const LONGEST_MESSAGE: usize = 400;
/// 131072, the largest tile that sixteen cells can hold.
const LARGEST_POWER: u32 = 17;

/// The boards that other programs play on. Each has its own number of cells.
const SHAPES: [Shape; 4] =
    [Shape::flat(4, 4), Shape::flat(3, 3), Shape::flat(3, 4), Shape::flat(2, 4)];

fn rules_with(is_wanted: impl Fn(&Shape) -> bool) -> Option<Rules> {
    Some(Rules::Sums(SHAPES.into_iter().find(is_wanted)?, TileSet::PowersOfTwo))
}

/// From a size such as `3x4`.
pub(crate) fn empty_of_size(size: &str) -> Option<Board> {
    rules_with(|shape| shape.to_string() == size).map(Board::empty)
}

/// From each cell's power of two, with 0 for empty.
pub(crate) fn from_powers(powers: &[u32]) -> Option<Board> {
    let tile = |&power: &u32| (power <= LARGEST_POWER).then(|| (1 << power) & !1);
    let rules = rules_with(|shape| shape.cells() == powers.len())?;
    Board::new(rules, powers.iter().map(tile).collect::<Option<_>>()?).ok()
}

pub(crate) fn from_code(code: &str) -> Option<Board> {
    from_powers(&code.chars().map(|digit| digit.to_digit(36)).collect::<Option<Vec<_>>>()?)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

/// A square board's code that is a whole text: in one word, or in a word for each row.
fn whole_code(words: &[&str]) -> Option<Board> {
    let is_square = matches!(words, [code] if matches!(code.len(), 9 | 16))
        || (matches!(words.len(), 3 | 4) && words.iter().all(|row| row.len() == words.len()));
    is_square.then(|| from_code(&words.concat()))?
}

/// A board among other words: a code of sixteen characters, or four lines of four.
fn code_among_words(message: &str, tidied: &str) -> Option<Board> {
    // Any sixteen hex digits look like a code, and a longer text is likely to have some.
    if tidied.len() > LONGEST_MESSAGE || tidied.contains("seed/") {
        return None;
    }
    let lines = message.lines().map(text::squeeze);
    let lines = Vec::from_iter(lines.filter(|line| !line.is_empty()));
    let in_rows = lines.windows(4).filter(|rows| rows.iter().all(|row| row.len() == 4));
    let mut codes = words(tidied).map(String::from).chain(in_rows.map(<[_]>::concat));
    let is_code = |word: &str| word.len() == 16 && word.contains(|c: char| c.is_ascii_digit());
    codes.find_map(|word| is_code(&word).then(|| from_code(&word))?)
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
            _ if fills_board(&numbers) => None,
            [code] if code.len() == rules.shape().cells() => from_code(code),
            _ => whole_code(&numbers),
        };
        let tile = |&number: &&str| if number == "." { Ok(0) } else { text::number(number) };
        let cells = match coded {
            Some(board) => Ok(board.cells().into()),
            None => numbers.iter().map(tile).collect(),
        };
        Self::new(rules, cells?)
    }

    /// The board of a text: a link's, a code's, or its numbers. Only those need `rules`.
    pub fn in_text(typed: &str, rules: Rules) -> Result<Self, Error> {
        let as_written = Self::read(rules, typed);
        if as_written.is_ok() {
            return as_written;
        }
        match read_message(typed).map(|found| found.into_iter().find_map(Result::ok)) {
            Ok(Some(Found::Board(board))) => Ok(board),
            Err(Error::NoBoard) => Err(Error::NoBoard),
            _ => as_written,
        }
    }

    /// Finds a board that has no link: a board code, or a classic board's numbers alone.
    pub(crate) fn find(message: &str) -> Option<Result<Self, Error>> {
        let tidied = text::tidy(message);
        let is_numbers = words(&tidied).nth(7).is_some() && !tidied.contains(char::is_alphabetic);
        let is_ascii_alone = tidied.is_ascii() && tidied.contains(|c: char| c.is_ascii_digit());
        let parts = Vec::from_iter(tidied.split([' ', '/']).filter(|it| !it.is_empty()).take(5));
        let coded = whole_code(&parts).filter(|_| is_ascii_alone);
        (coded.or_else(|| code_among_words(message, &tidied)).map(Ok))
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
        compact::sort_by_key(&mut tiles, |&tile| std::cmp::Reverse(tile));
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
