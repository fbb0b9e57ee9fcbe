//! Accepts connections, within limits that axum's own `serve` does not set, until told to stop.

use std::{net::SocketAddr, pin::pin, sync::Arc, time::Duration};

use axum::Router;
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
use serde_json::json;
use tokio::{
    io::{self, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    sync::{Semaphore, watch},
    time::{sleep, timeout},
};

use crate::{logging, routes::REQUEST_TIME};

const CONNECTIONS: usize = 900;
const HEADER_TIME: Duration = Duration::from_secs(10);
const HEADER_BYTES: usize = 16 << 10;

/// Returns whether every request in flight at the stop was finished.
pub async fn serve(listener: TcpListener, router: Router) -> io::Result<bool> {
    let mut stop = pin!(stop_signal()?);
    logging::info(json!({"message": "listening", "address": listener.local_addr()?}));
    let (permits, stopping) = (Arc::new(Semaphore::new(CONNECTIONS)), watch::Sender::new(()));
    loop {
        let next = async { (Arc::clone(&permits).acquire_owned().await, listener.accept().await) };
        let (permit, accepted) = tokio::select! { next = next => next, () = &mut stop => break };
        match accepted {
            Ok((stream, peer)) => {
                let connection = connection(stream, peer, router.clone(), stopping.subscribe());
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
    drop(listener);
    stopping.send_replace(());
    Ok(timeout(REQUEST_TIME, stopping.closed()).await.is_ok())
}

async fn connection(
    mut stream: TcpStream,
    peer: SocketAddr,
    router: Router,
    mut stopping: watch::Receiver<()>,
) {
    let (is_handling, handling) = watch::channel(false);
    let router = TowerToHyperService::new(router);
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
    let serving = async {
        {
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIME);
            http.max_buf_size(HEADER_BYTES);
            let mut connection = pin!(http.serve_connection(TokioIo::new(&mut stream), service));
            // An error here is the caller's: it hung up, fell silent, or did not speak HTTP.
            let is_stopping = tokio::select! {
                _ = connection.as_mut() => false,
                _ = stopping.changed() => true,
            };
            if is_stopping {
                connection.as_mut().graceful_shutdown();
                _ = connection.await;
                return;
            }
        }
        is_handling.send_if_modified(std::mem::take);
        tokio::select! { _ = linger(&mut stream) => {}, _ = stopping.changed() => {} }
    };
    tokio::select! {
        () = serving => {}
        // Closing then resets the connection, so the kernel drops the unsent answer too.
        () = answer_overdue(handling) => { _ = stream.set_zero_linger() }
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
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
