//! The server's command line.

use std::{
    net::{IpAddr, SocketAddr},
    path::PathBuf,
    process::ExitCode,
};

use clap::{Parser, Subcommand};
use dobbar_server::commands::{self, Origin, Setup, Site};

/// Keeps Dobbar 2048 players' games and daily standings
#[derive(Parser)]
#[command(name = "dobbar-server", version)]
struct Options {
    /// The address to serve plain HTTP on. Put HTTPS in front of any but loopback
    #[arg(long, default_value = "127.0.0.1:2048")]
    listen: SocketAddr,
    /// The SQLite file. Serving makes it if it is missing
    #[arg(long, global = true, default_value = "dobbar.sqlite")]
    database: PathBuf,
    /// Believe the X-Forwarded-For header from this address. May be repeated
    #[arg(long)]
    trusted_proxy: Vec<IpAddr>,
    /// Also serve the browser's app, from the folder that `scripts/package web` writes
    #[arg(long, value_name = "FOLDER")]
    site: Option<PathBuf>,
    /// Let the browser's app at this address use the account. May be repeated
    #[arg(long, value_name = "ADDRESS")]
    allow_origin: Vec<Origin>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Copy the database to a new file. Safe while the server runs
    Backup { to: PathBuf },
    /// Keep a player's name out of the standings for good. Safe while the server runs
    Hide { name: String },
    /// Delete a player, with their games and ranks. Safe while the server runs
    Remove { name: String },
}

fn run(options: Options) -> anyhow::Result<()> {
    let Options { listen, database, trusted_proxy, site, allow_origin, command } = options;
    match command {
        None => {
            let site = site.map(|folder| Site::new(&folder, &database)).transpose()?;
            let setup =
                Setup { trusted_proxies: trusted_proxy, allowed_origins: allow_origin, site };
            commands::serve(&database, listen, setup)?;
        }
        Some(Command::Backup { to }) => commands::back_up(&database, &to)?,
        Some(Command::Hide { name }) => println!("Hid {}", commands::hide(&database, &name)?),
        Some(Command::Remove { name }) => {
            println!("Removed {}", commands::remove(&database, &name)?);
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    let Err(error) = run(Options::parse()) else { return ExitCode::SUCCESS };
    eprintln!("dobbar-server: {error:#}");
    ExitCode::FAILURE
}
