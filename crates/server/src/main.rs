//! The server's command line.

use std::{
    io::{IsTerminal, stdin},
    net::{IpAddr, SocketAddr},
    num::NonZeroUsize,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Result, ensure};
use clap::{Args, Parser, Subcommand};
use dobbar_server::{Https, Origin, Owner, Setup, Site, backups, moderation, serve, stats};

/// Serves Dobbar 2048, and keeps its players' games and daily standings
#[derive(Parser)]
#[command(name = "dobbar-server", version)]
struct Options {
    /// The SQLite file. Serving makes it if it is missing
    #[arg(long, global = true, env = "DOBBAR_DATABASE", default_value = "dobbar.sqlite")]
    database: PathBuf,
    #[command(flatten)]
    https: Https,
    #[command(flatten)]
    owner: Owner,
    #[command(flatten)]
    serving: Serving,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Args)]
struct Serving {
    /// Where to serve [default: port 443 with --domain, or else 127.0.0.1:2048]
    #[arg(long, value_name = "ADDRESS")]
    listen: Option<SocketAddr>,
    /// Believe the X-Forwarded-For header from this address, as from loopback. May be repeated
    #[arg(long, value_name = "IP")]
    trusted_proxy: Vec<IpAddr>,
    /// Serve the game from the folder that `scripts/package web` writes
    #[arg(long, value_name = "FOLDER")]
    site: Option<PathBuf>,
    /// Let the game at this address use the account. May be repeated
    #[arg(long, value_name = "ADDRESS")]
    allow_origin: Vec<Origin>,
}

#[derive(Subcommand)]
enum Command {
    /// Copy the database to a new file, and check the copy
    Backup {
        to: PathBuf,
        /// Write a dated file in the folder TO, and keep only this many there
        #[arg(long, value_name = "COUNT")]
        keep: Option<NonZeroUsize>,
    },
    /// Put a backup in place of the database, which is kept. Stop the server first
    Restore { from: PathBuf },
    /// Count the players, and their games by day
    Stats {
        /// How many days to list
        #[arg(long, default_value_t = 14, value_parser = clap::value_parser!(u16).range(1..))]
        days: u16,
    },
    /// List the names that players have reported, and those that are hidden
    Reports,
    /// Keep a player's name out of the standings
    Hide { name: String },
    /// Let a name be seen: undo `hide`, and dismiss its reports
    Unhide { name: String },
    /// Delete a player, with their games and ranks. At a terminal it asks first
    Remove { name: String },
}

fn operate(command: Command, database: &Path) -> Result<()> {
    match command {
        Command::Backup { to, keep: None } => backups::write(database, &to)?,
        Command::Backup { to, keep: Some(keep) } => {
            println!("Wrote {}", backups::rotate(database, &to, keep)?.display());
        }
        Command::Restore { from } => {
            let replaced = backups::restore(database, &from)?;
            println!("Restored {} to {}", from.display(), std::path::absolute(database)?.display());
            match replaced {
                Some(replaced) => println!("What was there is now {}", replaced.display()),
                None => println!(
                    "There was no database there. If the server's is elsewhere, give --database"
                ),
            }
            println!(
                "Accounts, passwords and hidden names are as they were then, so repeat any later hide or remove"
            );
        }
        Command::Stats { days } => print!("{}", stats::count(database, days)?),
        Command::Reports => {
            let reports = moderation::reports(database)?;
            println!(
                "{}",
                if reports.is_empty() { "No name is reported" } else { "Reports  Name" }
            );
            for (name, count) in reports {
                println!("{count:>7}  {name}");
            }
            moderation::hidden(database)?.iter().for_each(|name| println!(" Hidden  {name}"));
        }
        Command::Hide { name } => println!("Hid {}", moderation::hide(database, &name)?),
        Command::Unhide { name } => println!("Allowed {}", moderation::unhide(database, &name)?),
        Command::Remove { name } => {
            println!("Removed {}", moderation::remove(database, &name, ask)?)
        }
    }
    Ok(())
}

/// A script has nobody to ask, so it is only told.
fn ask(loss: &str) -> Result<()> {
    eprintln!("This deletes {loss}.");
    if stdin().is_terminal() {
        eprint!("It cannot be undone. Type yes to go on: ");
        let answer = stdin().lines().next().transpose()?.unwrap_or_default();
        ensure!(answer.trim().eq_ignore_ascii_case("yes"), "nothing was deleted");
    }
    Ok(())
}

fn run(Options { database, https, owner, serving, command }: Options) -> Result<()> {
    if let Some(command) = command {
        return operate(command, &database);
    }
    let setup = Setup {
        trusted_proxies: serving.trusted_proxy,
        allowed_origins: serving.allow_origin,
        site: Site::new(serving.site.as_deref(), &database, owner)?,
    };
    serve(&database, serving.listen, &https, setup)
}

fn main() -> ExitCode {
    let Err(error) = run(Options::parse()) else { return ExitCode::SUCCESS };
    eprintln!("dobbar-server: {error:#}");
    ExitCode::FAILURE
}
