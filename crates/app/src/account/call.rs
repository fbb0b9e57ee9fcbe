//! Asking the server, and putting its refusals into the interface's terms.

use dobbar_protocol::{Cause, RequestError};
use dobbar_sync::{Call, Reason, SyncError};
use serde::de::DeserializeOwned;

use crate::{Effect, core::Core};

pub(super) fn request_error(error: SyncError) -> RequestError {
    let cause = match error {
        SyncError::BadAddress => Cause::BadAddress,
        SyncError::Unreachable(_) => Cause::Offline,
        SyncError::Garbled(404) => Cause::OldServer,
        SyncError::Garbled(_) => Cause::ServerFailed,
        SyncError::Refused(reason) => match reason {
            Reason::BadName => Cause::BadName,
            Reason::BadPassword => Cause::BadPassword,
            Reason::NameTaken => Cause::NameTaken,
            Reason::WrongPassword => Cause::WrongPassword,
            Reason::SignedOut => Cause::SignedOut,
            Reason::SlowDown => Cause::SlowDown,
            Reason::Unavailable => Cause::ServerBusy,
            Reason::FutureDay => Cause::FutureDate,
            Reason::TooLarge => Cause::TooLarge,
            Reason::NotFound => Cause::OldServer,
            // A game that is refused gets a receipt, and never fails its request.
            Reason::IllegalGame | Reason::Malformed => Cause::ServerFailed,
        },
    };
    cause.into()
}

pub(crate) async fn call<T: DeserializeOwned>(
    core: &Core,
    call: Call<T>,
) -> Result<T, RequestError> {
    let url = call.request.url.clone();
    let result = core.ask(|ticket| Effect::Http(call.request, ticket)).await;
    Call::read(result).inspect_err(|error| log::warn!("{url}: {error:?}")).map_err(request_error)
}
