//! Every failure is JSON with a reason for programs and a message for people.

use axum::{
    Json,
    extract::rejection::JsonRejection,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use dobbar_sync::{Reason, Refusal};

pub struct Refused(pub Reason, pub Option<String>);

pub type Outcome<T> = Result<T, Refused>;

impl Refused {
    /// The cause goes to the log, not to the caller.
    pub fn internal(cause: impl std::fmt::Display) -> Self {
        tracing::error!(%cause, "failed");
        Reason::Unavailable.into()
    }
}

impl From<Reason> for Refused {
    fn from(reason: Reason) -> Self {
        Self(reason, None)
    }
}

impl From<rusqlite::Error> for Refused {
    fn from(error: rusqlite::Error) -> Self {
        Self::internal(error)
    }
}

impl From<dobbar_engine::Error> for Refused {
    fn from(error: dobbar_engine::Error) -> Self {
        Self(Reason::IllegalGame, Some(error.to_string()))
    }
}

impl From<JsonRejection> for Refused {
    fn from(rejection: JsonRejection) -> Self {
        let too_large = rejection.status() == StatusCode::PAYLOAD_TOO_LARGE;
        if too_large { Reason::TooLarge } else { Reason::Malformed }.into()
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let (status, message) = match self.0 {
            Reason::Malformed => {
                (StatusCode::BAD_REQUEST, "the request is not what this route takes")
            }
            Reason::TooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "the body is too large"),
            Reason::NotFound => (StatusCode::NOT_FOUND, "there is no such route"),
            Reason::BadName => {
                (StatusCode::UNPROCESSABLE_ENTITY, "a name has 2 to 24 visible characters")
            }
            Reason::BadPassword => {
                (StatusCode::UNPROCESSABLE_ENTITY, "a password has 8 to 128 characters")
            }
            Reason::NameTaken => (StatusCode::CONFLICT, "that name is taken"),
            Reason::WrongPassword => (StatusCode::FORBIDDEN, "the name, password or code is wrong"),
            Reason::SignedOut => {
                (StatusCode::UNAUTHORIZED, "the token is missing, expired or revoked")
            }
            Reason::IllegalGame => (StatusCode::UNPROCESSABLE_ENTITY, "that is not a ranked game"),
            Reason::FutureDay => {
                (StatusCode::UNPROCESSABLE_ENTITY, "that day has not begun in Kathmandu")
            }
            Reason::SlowDown => {
                (StatusCode::TOO_MANY_REQUESTS, "too many requests: wait and try again")
            }
            Reason::Unavailable => {
                (StatusCode::SERVICE_UNAVAILABLE, "that could not be done just now")
            }
        };
        (status, Json(Refusal { error: self.0, message: self.1.unwrap_or(message.into()) }))
            .into_response()
    }
}
