//! Starts the server, and stops it with nothing lost.

use std::{
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    path::Path,
};

use anyhow::{Context, Result};
use serde_json::json;
use tokio::{net::TcpListener, runtime::Runtime};

use crate::{
    https::{self, Https},
    listen::{self, Port},
    logging,
    routes::{self, Setup},
    store::Store,
};

/// Together these stay under the usual limit of 1,024 open files.
const CONNECTIONS: usize = 900;
const REDIRECT_CONNECTIONS: usize = 50;

/// Returns after SIGTERM or Ctrl+C, once everything is in the database's one file.
pub fn serve(database: &Path, at: Option<SocketAddr>, https: &Https, setup: Setup) -> Result<()> {
    logging::start();
    let runtime = Runtime::new()?;
    let at = at.or(https.domain.is_none().then_some((Ipv4Addr::LOCALHOST, 2048).into()));
    // Bind first, so that the database is not migrated under an older server on the same port.
    let listener = bind(&runtime, at, 443)?;
    let (mut ports, mut tls) = (Vec::new(), None);
    let mut listening = json!({"message": "listening", "address": listener.local_addr()?});
    let mut renewal = None;
    if let Some(domain) = &https.domain {
        let router = domain.redirect(listener.local_addr()?.port());
        let listener = bind(&runtime, https.redirect_from, 80)?;
        listening["redirect_from"] = json!(listener.local_addr()?);
        ports.push(Port { listener, router, tls: None, connections: REDIRECT_CONNECTIONS });
        let folder = database.with_file_name("certificates");
        (tls, renewal) = Some(https.certify(domain, &folder)?).unzip();
    }
    let (store, writer) =
        Store::open(database).with_context(|| format!("cannot open {}", database.display()))?;
    listening["serves_game"] = setup.site.is_some().into();
    let mut router = routes::router(store, setup);
    if tls.is_some() {
        router = router.layer(axum::middleware::map_response(https::insist));
    }
    ports.push(Port { listener, router, tls, connections: CONNECTIONS });
    let served = runtime.block_on(async {
        let stop = listen::stop_signal()?;
        logging::info(listening);
        renewal.map(tokio::spawn);
        anyhow::Ok(listen::serve(ports, stop).await)
    });
    // Dropping the tasks that are left drops the store, which lets the writer finish.
    drop(runtime);
    writer.join().context("the -wal file still holds data, so keep it with the database")?;
    logging::info(json!({"message": "stopped", "finished": served?}));
    Ok(())
}

/// With no address, takes the port on every interface. Except on Windows, IPv6's socket takes IPv4.
fn bind(runtime: &Runtime, address: Option<SocketAddr>, port: u16) -> Result<TcpListener> {
    let (tries, name) = match address {
        Some(address) => (vec![address], address.to_string()),
        None => {
            let all = [(Ipv6Addr::UNSPECIFIED, port).into(), (Ipv4Addr::UNSPECIFIED, port).into()];
            (all[usize::from(cfg!(windows))..].to_vec(), format!("port {port}"))
        }
    };
    runtime.block_on(TcpListener::bind(&*tries)).with_context(|| format!("cannot listen on {name}"))
}
