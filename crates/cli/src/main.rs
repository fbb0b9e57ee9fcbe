//! Dobbar 2048 without a window. The commands, flags and JSON keys here are public: add, never
//! change.

mod change;
mod coach;
mod export;
mod games;
mod input;
mod table;

use std::{io::Write, path::PathBuf, process::ExitCode};

use clap::{Parser, Subcommand};
use dobbar_coach::Effort;
use dobbar_engine::Rules;

/// Dobbar 2048 on the command line
#[derive(Parser)]
#[command(name = "dobbar-cli", version)]
struct Options {
    /// Print JSON instead of text
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Args)]
struct GivenBoard {
    /// classic, 3d, 4d, 5d, fifths, numberwang, or a shape and a tile set such as 4x4:fibonacci.
    /// If left out, those of the board code, or else classic
    #[arg(long)]
    rules: Option<Rules>,
    /// In index order, with 0 for an empty cell and commas, spaces or / between; or a board code
    #[arg(long, allow_hyphen_values = true)]
    cells: String,
}

#[derive(Subcommand)]
enum Command {
    /// Name Today's game, and say when the next one starts
    Today {
        /// An RFC 3339 instant to use instead of now
        #[arg(long)]
        at: Option<String>,
    },
    /// Swipe a board once, with no new tile
    Slide {
        #[command(flatten)]
        board: GivenBoard,
        /// L, R, U or D; in more dimensions also W, E, N, S, I and O
        #[arg(long)]
        swipe: String,
    },
    /// Play a record through and show how it ends
    Replay {
        /// Any text with a record, a link or another program's game; standard input if left out
        file: Option<PathBuf>,
        /// Print a line for each game in the text, and not only the first
        #[arg(long)]
        all: bool,
        /// Print the game in another program's format
        #[arg(long = "as", value_name = "FORMAT", value_parser = ["verse"], conflicts_with = "all")]
        format: Option<String>,
    },
    /// Rank each day's results from every link in a text
    Table {
        /// Any text, such as an exported chat; standard input if left out
        file: Option<PathBuf>,
    },
    /// Work out the largest total and tile that some cells can hold
    Limit {
        /// A tile set, or a list of coin values such as 1,5,10,25
        #[arg(long, allow_hyphen_values = true)]
        tiles: String,
        /// From 0 to 64
        #[arg(long, allow_hyphen_values = true)]
        cells: String,
        /// The largest tile that appears by itself
        #[arg(long, default_value = "1", allow_hyphen_values = true)]
        largest_spawn: String,
    },
    /// Pay an amount greedily, and with the fewest coins
    Change {
        /// A tile set, or a list of coin values such as 1,5,10,25
        #[arg(long, allow_hyphen_values = true)]
        tiles: String,
        /// From 0 to 10^18
        #[arg(long, allow_hyphen_values = true)]
        amount: String,
    },
    /// Ask the coach for the best swipe on a board
    Hint {
        #[command(flatten)]
        board: GivenBoard,
        /// quick or deep
        #[arg(long, default_value = "deep")]
        effort: Effort,
    },
    /// Let the coach play whole games
    Autoplay(coach::Autoplay),
    /// Grade each move of a classic game
    Review {
        /// Any text with a record, a link or another program's game; standard input if left out
        file: Option<PathBuf>,
    },
    /// Show a day's puzzle. Only the JSON gives its first swipe away
    Puzzle {
        /// YYYY-MM-DD; today in Kathmandu if left out
        #[arg(long)]
        date: Option<String>,
    },
    /// Print a backup of the games in the app's data folder, and change nothing there
    Export {
        /// The folder that holds save.json and history.jsonl
        #[arg(long)]
        data: PathBuf,
    },
}

/// One result, for people and for programs.
struct Answer {
    text: String,
    json: serde_json::Value,
}

type Outcome<T = Answer> = Result<T, Box<dyn std::error::Error>>;

fn run(options: Options) -> Outcome<()> {
    let print = |answer: Answer| -> Outcome<()> {
        let line = if options.json { answer.json.to_string() } else { answer.text };
        Ok(writeln!(std::io::stdout(), "{line}")?)
    };
    print(match options.command {
        Command::Today { at } => games::today(at.as_deref())?,
        Command::Slide { board, swipe } => games::slide(&board, &swipe)?,
        Command::Replay { file, all: true, .. } => {
            return games::replay_all(file.as_deref(), print);
        }
        Command::Replay { file, format: Some(_), .. } => games::as_verse(file.as_deref())?,
        Command::Replay { file, .. } => games::replay(file.as_deref())?,
        Command::Table { file } => table::table(file.as_deref())?,
        Command::Limit { tiles, cells, largest_spawn } => {
            change::limit(&tiles, &cells, &largest_spawn)?
        }
        Command::Change { tiles, amount } => change::change(&tiles, &amount)?,
        Command::Hint { board, effort } => coach::hint(&board, effort)?,
        Command::Autoplay(autoplay) => return coach::autoplay(&autoplay, print),
        Command::Review { file } => coach::review(file.as_deref())?,
        Command::Puzzle { date } => coach::puzzle(date.as_deref())?,
        Command::Export { data } => return export::export(&data, print),
    })
}

fn main() -> ExitCode {
    let Err(error) = run(Options::parse()) else { return ExitCode::SUCCESS };
    let io_kind = error.downcast_ref().map(std::io::Error::kind);
    if io_kind != Some(std::io::ErrorKind::BrokenPipe) {
        eprintln!("dobbar-cli: {error}");
    }
    ExitCode::FAILURE
}
