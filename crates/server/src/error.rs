//! Every failure is JSON with a reason for programs and a message for people.

use std::fmt::{self, Display};

use axum::{
    Json,
    extract::rejection::JsonRejection,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use dobbar_sync::{ApiError, Reason};

use crate::logging;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    Api(ApiError),
    /// The server's own fault. The cause goes to the log, and the caller is told `unavailable`.
    Internal(String),
}

impl Error {
    pub fn internal(cause: impl Display) -> Self {
        Self::Internal(cause.to_string())
    }
}

/// With the usual message for the reason.
pub fn api_error(reason: Reason) -> ApiError {
    ApiError { error: reason, message: describe(reason).1.into() }
}

fn describe(reason: Reason) -> (StatusCode, &'static str) {
    use StatusCode as Status;

    match reason {
        Reason::Malformed => (Status::BAD_REQUEST, "the request is not what this route takes"),
        Reason::TooLarge => (Status::PAYLOAD_TOO_LARGE, "the body is too large"),
        Reason::NotFound => (Status::NOT_FOUND, "there is no such route"),
        Reason::BadName => (Status::UNPROCESSABLE_ENTITY, "a name has 2 to 24 visible characters"),
        Reason::BadPassword => (Status::UNPROCESSABLE_ENTITY, "a password has 8 to 128 characters"),
        Reason::NameTaken => (Status::CONFLICT, "that name is taken"),
        Reason::WrongPassword => (Status::FORBIDDEN, "the name, password or code is wrong"),
        Reason::SignedOut => (Status::UNAUTHORIZED, "the token is missing, expired or revoked"),
        Reason::IllegalGame => (Status::UNPROCESSABLE_ENTITY, "that is not a ranked game"),
        Reason::FutureDay => (Status::UNPROCESSABLE_ENTITY, "that day has not begun in Kathmandu"),
        Reason::SlowDown => (Status::TOO_MANY_REQUESTS, "too many requests: wait and try again"),
        Reason::Unavailable => (Status::SERVICE_UNAVAILABLE, "that could not be done just now"),
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let body = match self {
            Self::Api(body) => body,
            Self::Internal(cause) => {
                logging::error("a request failed", cause);
                api_error(Reason::Unavailable)
            }
        };
        (describe(body.error).0, Json(body)).into_response()
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Api(ApiError { message, .. }) | Self::Internal(message)) = self;
        f.write_str(message)
    }
}

impl std::error::Error for Error {}

impl From<ApiError> for Error {
    fn from(error: ApiError) -> Self {
        Self::Api(error)
    }
}

impl From<Reason> for Error {
    fn from(reason: Reason) -> Self {
        Self::Api(api_error(reason))
    }
}

impl From<JsonRejection> for Error {
    fn from(rejection: JsonRejection) -> Self {
        let too_large = rejection.status() == StatusCode::PAYLOAD_TOO_LARGE;
        if too_large { Reason::TooLarge } else { Reason::Malformed }.into()
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::internal(error)
    }
}

impl From<argon2::password_hash::Error> for Error {
    fn from(error: argon2::password_hash::Error) -> Self {
        Self::internal(error)
    }
}
