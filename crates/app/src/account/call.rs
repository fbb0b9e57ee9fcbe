//! Asking the server, and putting its refusals into the interface's terms.

use dobbar_protocol::{Cause, RequestError};
use dobbar_sync::{Call, Reason, SyncError};
use serde::de::DeserializeOwned;

use crate::{App, Effect, ticket::Next};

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
            Reason::IllegalGame => Cause::MovesNothing,
            Reason::Malformed => Cause::ServerFailed,
        },
    };
    cause.into()
}

impl App {
    pub(crate) fn call<T: DeserializeOwned + Send + 'static>(
        &mut self,
        call: Call<T>,
        next: Next<T>,
    ) {
        let url = call.request.url.clone();
        let ticket = next.via(move |result| {
            let answer = Call::read(result).inspect_err(|error| log::warn!("{url}: {error:?}"));
            answer.map_err(request_error)
        });
        self.emit(Effect::Http(call.request, ticket));
    }
}
