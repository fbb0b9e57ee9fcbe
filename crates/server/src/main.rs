//! The account server. Its flags and routes are public: see docs/server.md.

mod listen;
mod names;
mod rates;
mod refusal;
mod routes;
mod secrets;
mod store;

use std::{
    error::Error,
    net::{IpAddr, SocketAddr},
    path::PathBuf,
    process::ExitCode,
};

use clap::{Parser, Subcommand};

/// Keeps Dobbar 2048 players' best games and daily standings
#[derive(Parser)]
#[command(name = "dobbar-server", version)]
struct Options {
    /// The address to serve plain HTTP on. Put HTTPS in front of any but loopback
    #[arg(long, default_value = "127.0.0.1:2048")]
    listen: SocketAddr,
    /// The SQLite file, which is made if it is missing
    #[arg(long, global = true, default_value = "dobbar.sqlite")]
    database: PathBuf,
    /// Believe the X-Forwarded-For header from this address. May be repeated
    #[arg(long)]
    trusted_proxy: Vec<IpAddr>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Copy the database to a new file. Safe while the server runs
    Backup { to: PathBuf },
}

fn run(options: Options) -> Result<(), Box<dyn Error>> {
    if let Some(Command::Backup { to }) = options.command {
        return store::back_up(&options.database, &to);
    }
    tracing_subscriber::fmt().json().flatten_event(true).with_target(false).init();
    let router = routes::router(store::Store::open(&options.database)?, options.trusted_proxy);
    tokio::runtime::Runtime::new()?.block_on(listen::serve(options.listen, router))
}

fn main() -> ExitCode {
    let Err(error) = run(Options::parse()) else { return ExitCode::SUCCESS };
    eprintln!("dobbar-server: {error}");
    ExitCode::FAILURE
}
