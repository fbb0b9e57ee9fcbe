//! State that several flows use, and can wait on.

use std::{
    future::poll_fn,
    sync::{Mutex, MutexGuard, PoisonError},
    task::{Poll, Waker},
};

#[derive(Default)]
pub(crate) struct Shared<T> {
    value: Mutex<T>,
    waiting: Mutex<Vec<Waker>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self { value: Mutex::new(value), waiting: Mutex::default() }
    }

    /// The compiler refuses a flow that holds this across an `await`. Do not hold it twice.
    pub fn get(&self) -> MutexGuard<'_, T> {
        debug_assert!(self.value.try_lock().is_ok(), "held twice");
        lock(&self.waiting).drain(..).for_each(Waker::wake);
        lock(&self.value)
    }

    /// Looks again each time that anything has used [`Self::get`].
    pub fn wait_for<R>(&self, look: impl Fn(&mut T) -> Option<R>) -> impl Future<Output = R> {
        poll_fn(move |context| {
            let found = look(&mut lock(&self.value));
            let mut waiting = lock(&self.waiting);
            if found.is_none() && !waiting.iter().any(|it| it.will_wake(context.waker())) {
                waiting.push(context.waker().clone());
            }
            found.map_or(Poll::Pending, Poll::Ready)
        })
    }

    pub fn until(&self, is_so: impl Fn(&T) -> bool) -> impl Future<Output = ()> {
        self.wait_for(move |value| is_so(value).then_some(()))
    }
}
