//! Translates between the engine's types and those that the interface draws.

use chrono::{Datelike, NaiveDate};
use dobbar_engine::{
    Bikram, Board, Deal, Error, Game, Move, Rules, Shape, Swipe, TileSet, VariantArray,
    change::Coins, fifths, numberwang,
};
use dobbar_games::{Consent, Refusal, is_storable};
use dobbar_protocol::{self as wire, Cause, Face, Family, RequestError};

use crate::joins::Join;

/// Gives the tiles of one game their faces and shades. Numberwang's labels depend on the deal.
#[derive(Clone, Copy)]
pub struct TileStyler(pub Rules, pub Deal);

impl TileStyler {
    pub fn of(game: &Game) -> Self {
        Self(game.rules(), game.deal())
    }

    /// For pictures that belong to no deal.
    pub fn sample(rules: Rules) -> Self {
        Self(rules, Deal::Seed(0))
    }

    pub fn tile(self, tile: u64) -> wire::Tile {
        match self.0 {
            Rules::Sums(_, set) => wire::Tile { face: Face::Number(tile), shade: set.rank(tile) },
            Rules::Fifths => {
                let note = fifths::note(tile);
                wire::Tile { face: Face::Note(note), shade: note.into() }
            }
            Rules::Numberwang => wire::Tile {
                face: Face::Tenths(numberwang::label(self.1, tile)),
                shade: TileSet::PowersOfTwo.rank(tile),
            },
        }
    }

    /// A game's largest tile, as a measure of how far it got. A note alone would not say.
    pub fn top(self, tile: u64) -> wire::Tile {
        match (self.0, fifths::laps(tile)) {
            (Rules::Fifths, laps @ 1..) => {
                wire::Tile { face: Face::Laps(laps), shade: TileSet::PowersOfTwo.rank(2048) }
            }
            _ => self.tile(tile),
        }
    }

    pub fn tiles(self, tiles: &[u64]) -> Vec<wire::Tile> {
        tiles.iter().map(|&tile| self.tile(tile)).collect()
    }

    pub fn board(self, board: &Board) -> wire::Board {
        let cells = board.cells().iter().map(|&tile| (tile > 0).then(|| self.tile(tile)));
        wire::Board { sides: self.0.shape().sides().to_vec(), cells: cells.collect() }
    }

    pub fn path(self, path: dobbar_engine::Path) -> wire::Path {
        wire::Path { from: path.from, to: path.to, tile: self.tile(path.tile), joins: path.joins }
    }

    pub fn join(self, Join { makes, run }: &Join) -> wire::Join {
        wire::Join { tiles: self.tiles(run), makes: self.tile(*makes), is_out_of_reach: false }
    }
}

/// A game as it stands, with the move that just led there.
pub fn frame(game: &Game, made: Option<Move>) -> wire::Frame {
    let styler = TileStyler::of(game);
    let motion = made.zip(game.moves().last()).map(|(made, &last)| wire::Motion {
        swipe: swipe(last),
        paths: made.paths.into_iter().map(|path| styler.path(path)).collect(),
        appeared: Some(made.appeared),
        gained: made.gained,
    });
    let board = styler.board(game.board());
    wire::Frame { board, motion, score: game.score(), moves: game.moves().len() }
}

/// A board after a swipe and before its new tile. It stays as it is if nothing moves.
pub fn slide(board: &Board, way: Swipe) -> wire::Frame {
    let (styler, mut board, mut paths) =
        (TileStyler::sample(board.rules()), board.clone(), Vec::new());
    let gained = board.slide_tracing(way, |path| paths.push(styler.path(path)));
    let motion =
        gained.map(|gained| wire::Motion { swipe: swipe(way), paths, appeared: None, gained });
    wire::Frame { board: styler.board(&board), motion, ..wire::Frame::default() }
}

pub fn swipe(swipe: Swipe) -> wire::Swipe {
    match swipe {
        Swipe::Left => wire::Swipe::Left,
        Swipe::Right => wire::Swipe::Right,
        Swipe::Up => wire::Swipe::Up,
        Swipe::Down => wire::Swipe::Down,
        Swipe::West => wire::Swipe::West,
        Swipe::East => wire::Swipe::East,
        Swipe::North => wire::Swipe::North,
        Swipe::South => wire::Swipe::South,
        Swipe::In => wire::Swipe::In,
        Swipe::Out => wire::Swipe::Out,
    }
}

pub fn read_swipe(wanted: wire::Swipe) -> Option<Swipe> {
    Swipe::VARIANTS.iter().copied().find(|&one| swipe(one) == wanted)
}

pub fn family(set: TileSet) -> Family {
    match set {
        TileSet::PowersOfTwo => Family::PowersOfTwo,
        TileSet::Fibonacci => Family::Fibonacci,
        TileSet::ThreeSmooth => Family::ThreeSmooth,
        TileSet::Threes => Family::Threes,
        TileSet::Practical => Family::Practical,
        TileSet::A126684 => Family::A126684,
        TileSet::Mersenne => Family::Mersenne,
        TileSet::Primes => Family::Primes,
    }
}

fn read_set(wanted: Family) -> Result<TileSet, RequestError> {
    let found = TileSet::VARIANTS.iter().copied().find(|&set| family(set) == wanted);
    found.ok_or(Cause::NotPossible.into())
}

pub fn coins(coins: &Coins) -> wire::Coins {
    coins
        .set()
        .map_or_else(|| wire::Coins::Typed(coins.to_string()), |set| wire::Coins::Set(family(set)))
}

pub fn read_coins(coins: &wire::Coins) -> Result<Coins, RequestError> {
    match coins {
        wire::Coins::Set(family) => read_set(*family).map(Coins::from),
        wire::Coins::Typed(typed) => typed.parse().map_err(|why| match why {
            // The field asks for numbers, though a set's name works in it too.
            Error::UnknownTiles(word) => Cause::NotACoin.with(word),
            why => error(why),
        }),
    }
}

pub fn rules(rules: Rules) -> wire::Rules {
    let family = match rules {
        Rules::Sums(_, set) => family(set),
        Rules::Fifths => Family::Fifths,
        Rules::Numberwang => Family::Numberwang,
    };
    wire::Rules { sides: rules.shape().sides().to_vec(), family }
}

pub fn read_rules(rules: &wire::Rules) -> Result<Rules, RequestError> {
    Ok(match rules.family {
        Family::Fifths => Rules::Fifths,
        Family::Numberwang => Rules::Numberwang,
        family => {
            Rules::Sums(Shape::new(&rules.sides).ok_or(Cause::NotPossible)?, read_set(family)?)
        }
    })
}

/// A classic board that some game could come to.
pub fn read_board(typed: &str) -> Result<Board, RequestError> {
    let board = Board::read(Rules::CLASSIC, typed).map_err(error)?;
    board.check_possible().map(|()| board).map_err(error)
}

pub fn date(date: NaiveDate) -> wire::Date {
    let weekday = date.weekday().num_days_from_sunday();
    let bikram =
        Bikram::of(date).map(|Bikram { year, month, day }| wire::Bikram { year, month, day });
    wire::Date { year: date.year(), month: date.month(), day: date.day(), weekday, bikram }
}

pub fn read_date(date: wire::Date) -> Result<NaiveDate, RequestError> {
    let real = NaiveDate::from_ymd_opt(date.year, date.month, date.day);
    real.filter(|&date| is_storable(date)).ok_or(Cause::NotPossible.into())
}

pub fn read_consent(wire::Consent { help, play_first, replace }: wire::Consent) -> Consent {
    Consent { help, play_first, replace }
}

pub fn refusal(refusal: Refusal) -> RequestError {
    match refusal {
        Refusal::WouldBeHelp(score) => Cause::WouldBeHelp.with(score),
        Refusal::RankedBoard(score) => Cause::RankedBoard.with(score),
        Refusal::WouldReplace(score) => Cause::WouldReplace.with(score),
        Refusal::FutureDate => Cause::FutureDate.into(),
        Refusal::WaitsForSave => Cause::WaitsForSave.into(),
        Refusal::NotPossible => Cause::NotPossible.into(),
    }
}

pub fn error(error: Error) -> RequestError {
    match error {
        Error::NoRecord => Cause::NoRecord.into(),
        Error::UnknownTag(tag) => Cause::UnknownTag.with(tag),
        Error::UnknownRules(name) | Error::BadShape(name) | Error::UnknownTiles(name) => {
            Cause::UnknownRules.with(name)
        }
        Error::UnknownDeal(name) | Error::UnknownDate(name) => Cause::UnknownDeal.with(name),
        Error::MissingCount | Error::WrongCount { .. } => Cause::CutShort.into(),
        Error::LinkCutShort => Cause::LinkCutShort.into(),
        Error::LinkAltered => Cause::LinkAltered.into(),
        Error::NewerLink => Cause::NewerLink.into(),
        Error::MovesNothing(number) => Cause::MovesNothing.with(number),
        Error::TooLarge => Cause::TooLarge.into(),
        Error::TooManyGames => Cause::TooManyGames.with(dobbar_engine::MAX_FOUND),
        Error::NotUnicode => Cause::NotUnicode.into(),
        Error::NotLatin1 => Cause::NotLatin1.into(),
        Error::RichText => Cause::RichText.into(),
        Error::UnclearEnd => Cause::UnclearEnd.into(),
        Error::NotANumber(typed) => Cause::NotANumber.with(typed),
        Error::Negative(typed) => Cause::Negative.with(typed),
        Error::NumberTooLarge => Cause::NumberTooLarge.into(),
        Error::NoOne => Cause::NoOne.into(),
        Error::LongList => Cause::LongList.into(),
        Error::NotACoin(typed) => Cause::NotACoin.with(typed),
        Error::UnclearCommas(typed) => Cause::UnclearCommas.with(typed),
        Error::TooManyCoins => Cause::TooManyCoins.into(),
        Error::NoBoard => Cause::NoBoard.into(),
        Error::CellCount { given, .. } => Cause::CellCount.with(given),
        Error::NotATile(number) => Cause::NotATile.with(number),
        Error::TotalTooLarge => Cause::NumberTooLarge.into(),
        Error::NoNewTile => Cause::NoNewTile.into(),
        Error::NoRoomFor(tile) => Cause::NoRoomFor.with(tile),
        Error::IllegalStep(number) => Cause::IllegalStep.with(number),
        Error::ImportCutShort => Cause::ImportCutShort.into(),
        Error::OtherSize(size) => Cause::OtherSize.with(size),
        Error::OtherVersion(version) => Cause::OtherVersion.with(version),
        // Only the command line's arguments lead to these.
        Error::UnknownSwipe(_)
        | Error::TooManyCells
        | Error::BeyondSearch { .. }
        | Error::NoCoinThatLarge => Cause::NotPossible.with(error),
    }
}
