//! A ticket goes out with an effect, and brings its result back to the flow that awaits it.

use std::{any::Any, future::pending, marker::PhantomData};

use futures_channel::oneshot;

use crate::Input;

/// Every ticket uses one type of channel, since a browser would have to fetch the code for each.
type AnyResult = Box<dyn Any + Send>;

#[must_use = "the core is waiting for the result"]
pub struct Ticket<T>(oneshot::Sender<AnyResult>, PhantomData<fn(T)>);

/// A ticket with its result.
pub struct Done(oneshot::Sender<AnyResult>, AnyResult);

impl<T: Send + 'static> Ticket<T> {
    /// With its result, which never comes if the ticket is dropped.
    pub(crate) fn new() -> (Self, impl Future<Output = T>) {
        let (sender, receiver) = oneshot::channel::<AnyResult>();
        let result = async {
            match receiver.await.map(|result| result.downcast()) {
                Ok(Ok(result)) => *result,
                _ => pending().await,
            }
        };
        (Self(sender, PhantomData), result)
    }

    /// The input that brings this result to the core.
    pub fn done(self, result: T) -> Input {
        Input::Done(Done(self.0, Box::new(result)))
    }

    pub(crate) fn give(self, result: T) {
        Done(self.0, Box::new(result)).deliver();
    }

    pub(crate) fn is_awaited(&self) -> bool {
        !self.0.is_canceled()
    }
}

impl Done {
    /// The flow may have been cancelled.
    pub(crate) fn deliver(self) {
        let _ = self.0.send(self.1);
    }
}
