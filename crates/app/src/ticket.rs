//! A ticket goes out with an effect, and holds what the core will do with its result.

use dobbar_protocol::{Cause, Request, RequestError, Responder};

use crate::{App, Effect, Input};

type Continuation<T> = Box<dyn FnOnce(&mut App, T) + Send>;

#[must_use = "the core is waiting for the result"]
pub struct Ticket<T>(Continuation<T>);

/// A ticket with its result.
pub struct Done(Box<dyn FnOnce(&mut App) + Send>);

/// A ticket for a step that may fail.
pub(crate) type Next<T> = Ticket<Result<T, RequestError>>;

impl<T: Send + 'static> Ticket<T> {
    /// The input that brings this result to the core.
    pub fn done(self, result: T) -> Input {
        Input::Done(Done(Box::new(|app| self.call(app, result))))
    }

    pub(crate) fn new(then: impl FnOnce(&mut App, T) + Send + 'static) -> Self {
        Self(Box::new(then))
    }

    pub(crate) fn ignored() -> Self {
        Self::new(|_, _| {})
    }

    pub(crate) fn call(self, app: &mut App, result: T) {
        self.0(app, result);
    }

    /// A ticket for a result that must be converted first.
    pub(crate) fn via<U: Send + 'static>(
        self,
        convert: impl FnOnce(U) -> T + Send + 'static,
    ) -> Ticket<U> {
        Ticket::new(|app, result| self.call(app, convert(result)))
    }
}

impl<T: Send + 'static> Next<T> {
    /// A ticket for a shell's result, whose error is logged and becomes this cause's detail.
    pub(crate) fn failing_as(self, cause: Cause) -> Ticket<Result<T, String>> {
        self.via(move |result: Result<T, String>| {
            result.inspect_err(|why| log::warn!("{cause:?}: {why}")).map_err(|why| cause.with(why))
        })
    }
}

impl<R: Request + 'static> From<Responder<R>> for Next<R::Answer> {
    fn from(responder: Responder<R>) -> Self {
        Self(Box::new(|app, answer| app.reply(responder, answer)))
    }
}

impl Done {
    pub(crate) fn deliver(self, app: &mut App) {
        self.0(app);
    }
}

impl App {
    pub(crate) fn reply<R: Request>(
        &mut self,
        responder: Responder<R>,
        answer: Result<R::Answer, RequestError>,
    ) {
        let json = answer.and_then(|answer| {
            serde_json::to_string(&answer).map_err(|error| Cause::NotPossible.with(error))
        });
        if let Err(RequestError { cause, detail }) = &json {
            log::info!("{} was refused: {cause:?} {detail}", R::COMMAND);
        }
        self.emit(Effect::Reply(responder.0, json));
    }

    /// Puts a step before `next`. The step is skipped, and `next` gets the error, if what comes
    /// before it fails or the account changes meanwhile.
    pub(crate) fn then<T: Send + 'static, U: Send + 'static>(
        &self,
        next: Next<U>,
        step: impl FnOnce(&mut App, T, Next<U>) + Send + 'static,
    ) -> Next<T> {
        let epoch = self.epoch;
        Ticket::new(move |app, result| match result {
            _ if app.epoch != epoch => next.call(app, Err(Cause::Stopped.into())),
            Ok(value) => step(app, value, next),
            Err(error) => next.call(app, Err(error)),
        })
    }

    /// As [`Self::then`], for a step that gives the result at once.
    pub(crate) fn finally<T: Send + 'static, U: Send + 'static>(
        &self,
        next: Next<U>,
        step: impl FnOnce(&mut App, T) -> Result<U, RequestError> + Send + 'static,
    ) -> Next<T> {
        self.then(next, |app, value, next| {
            let result = step(app, value);
            next.call(app, result);
        })
    }
}
