//! Accepts connections, within limits that axum's own `serve` does not set, until told to stop.

use std::{net::SocketAddr, pin::pin, sync::Arc, time::Duration};

use axum::Router;
use futures_util::future::join_all;
use http_body_util::BodyExt;
use hyper::{
    Request,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    io::{self, AsyncRead, AsyncWrite, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    sync::{Semaphore, watch},
    time::{sleep, timeout},
};
use tokio_rustls::TlsAcceptor;

use crate::{logging, routes::REQUEST_TIME};

const HEADER_TIME: Duration = Duration::from_secs(10);
const HEADER_BYTES: usize = 16 << 10;

pub struct Port {
    pub listener: TcpListener,
    pub router: Router,
    pub tls: Option<TlsAcceptor>,
    /// The most that are open at once.
    pub connections: usize,
}

/// Returns whether every request in flight at the stop was finished.
pub async fn serve(ports: Vec<Port>, stop: impl Future<Output = ()>) -> bool {
    let stopping = watch::Sender::new(());
    let accepting = join_all(ports.into_iter().map(|port| accept(port, &stopping)));
    tokio::select! { _ = accepting => {}, () = stop => {} }
    stopping.send_replace(());
    timeout(REQUEST_TIME, stopping.closed()).await.is_ok()
}

async fn accept(Port { listener, router, tls, connections }: Port, stopping: &watch::Sender<()>) {
    let permits = Arc::new(Semaphore::new(connections));
    while let Ok(permit) = Arc::clone(&permits).acquire_owned().await {
        match listener.accept().await {
            Ok((stream, peer)) => {
                let (router, stopping) = (router.clone(), stopping.subscribe());
                let connection = Connection { peer, router, stopping }.run(stream, tls.clone());
                tokio::spawn(async move {
                    let _permit = permit;
                    connection.await;
                });
            }
            // Most likely out of file descriptors, which come back as connections end.
            Err(cause) => {
                logging::error("could not accept a connection", cause);
                sleep(Duration::from_millis(250)).await;
            }
        }
    }
}

struct Connection {
    peer: SocketAddr,
    router: Router,
    stopping: watch::Receiver<()>,
}

impl Connection {
    async fn run(mut self, mut stream: TcpStream, tls: Option<TlsAcceptor>) {
        // TLS writes an answer in several pieces, and none should wait for the last to be taken.
        _ = stream.set_nodelay(true);
        let (is_handling, handling) = watch::channel(false);
        let serving = async {
            let is_stopping = match tls {
                None => self.answer(&mut stream, &is_handling).await,
                Some(tls) => match timeout(HEADER_TIME, tls.accept(&mut stream)).await {
                    Ok(Ok(stream)) => self.answer(stream, &is_handling).await,
                    _ => return,
                },
            };
            if !is_stopping {
                is_handling.send_if_modified(std::mem::take);
                tokio::select! { _ = linger(&mut stream) => {}, _ = self.stopping.changed() => {} }
            }
        };
        tokio::select! {
            () = serving => {}
            // Closing then resets the connection, so the kernel drops the unsent answer too.
            () = answer_overdue(handling) => { _ = stream.set_zero_linger() }
        }
    }

    /// Returns whether it was the server's stop that ended it.
    async fn answer(
        &mut self,
        stream: impl AsyncRead + AsyncWrite + Unpin,
        is_handling: &watch::Sender<bool>,
    ) -> bool {
        let (router, peer) = (TowerToHyperService::new(self.router.clone()), self.peer);
        let service = service_fn(|mut request: Request<_>| {
            request.extensions_mut().insert(peer);
            is_handling.send_replace(true);
            let (response, is_handling) = (router.call(request), is_handling.clone());
            async move {
                let response = response.await;
                is_handling.send_replace(false);
                // A large file may take as long as it needs, so long as it keeps moving.
                let note_progress = move |frame| {
                    is_handling.send_replace(false);
                    frame
                };
                response.map(|response| response.map(|body| body.map_frame(note_progress)))
            }
        });
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIME);
        http.max_buf_size(HEADER_BYTES);
        let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service));
        // An error here is the caller's: it hung up, fell silent, or did not speak HTTP.
        let is_stopping = tokio::select! {
            _ = connection.as_mut() => false,
            _ = self.stopping.changed() => true,
        };
        if is_stopping {
            connection.as_mut().graceful_shutdown();
            _ = connection.await;
        }
        is_stopping
    }
}

/// Waits for the caller to close too. Until then the kernel may still hold an answer that is not
/// being read, and closing on a body that was refused unread would destroy the refusal.
async fn linger(stream: &mut TcpStream) -> io::Result<u64> {
    stream.shutdown().await?;
    io::copy(stream, &mut io::sink()).await
}

/// Ends when an answer has not moved for the whole request limit, with no new request. hyper has
/// no limit on writing, and would wait for ever for a caller that does not read.
async fn answer_overdue(mut is_handling: watch::Receiver<bool>) {
    while timeout(REQUEST_TIME, is_handling.changed()).await.is_ok_and(|change| change.is_ok()) {
        // The routes limit their own time.
        _ = is_handling.wait_for(|is_handling| !is_handling).await;
    }
}

#[cfg(unix)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
    })
}

#[cfg(windows)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
