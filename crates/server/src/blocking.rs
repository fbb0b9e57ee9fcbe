//! Heavy work, kept off the async threads.

use tokio::sync::Semaphore;

use crate::error::{Error, Result};

/// Waits for a permit, and holds it until the work really ends, even if its request is given up.
pub async fn run<T: Send + 'static>(
    permits: &'static Semaphore,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let permit = permits.acquire().await.map_err(Error::internal)?;
    let work = move || {
        let _permit = permit;
        work()
    };
    tokio::task::spawn_blocking(work).await.map_err(Error::internal)?
}
