//! What every flow is given: the state, a part for each module, and the means to await effects.

use std::{
    ops::Deref,
    pin::Pin,
    sync::{Arc, Weak},
    time::Duration,
};

use async_executor::{Executor, Task};
use chrono::NaiveDate;
use dobbar_games::{Games, Moment, Refusal};
use dobbar_player::Player;
use dobbar_protocol::{Cause, Event, RequestError, RequestId};
use dobbar_views::to_view;

use crate::{
    Addresses, Device, Effect, Profile, Storage, Ticket, Work, account::Account,
    coaching::Coaching, friends, loading::OpenProfile, requests::Requests, saving, saving::Saving,
    shared::Shared, sync, sync::Syncing,
};

#[derive(Clone)]
pub(crate) struct Core {
    state: Arc<State>,
    /// The one that this flow is answering.
    pub request: Option<RequestId>,
}

pub(crate) struct State {
    flows: Weak<Executor<'static>>,
    effects: Shared<Vec<Effect>>,
    /// Of the input that is being handled.
    pub moment: Shared<Moment>,
    pub site: Option<String>,
    /// Waits for the page, which may not have loaded yet.
    pub link: Shared<Option<String>>,
    pub player: Shared<Player>,
    pub profile: Shared<OpenProfile>,
    /// Of all the device's players, in order.
    pub profiles: Shared<Vec<Profile>>,
    /// The players' names, as they were when last read.
    pub names: Shared<Vec<(Profile, String)>>,
    pub saving: Shared<Saving>,
    pub account: Shared<Account>,
    pub sync: Shared<Syncing>,
    /// None until its code is here.
    pub start_sync: Shared<Option<sync::StartSync>>,
    /// None until the code that calls a server is here. It is, before any save has been read.
    pub revoke: Shared<Option<fn(&Core)>>,
    /// Each sends what a player left unsent when their turn ended.
    pub partings: Shared<Vec<(Profile, Flow)>>,
    pub coaching: Coaching,
    pub links: Shared<friends::Links>,
    pub requests: Requests,
}

/// A running flow. Dropping this cancels it.
#[must_use]
pub(crate) struct Flow(Option<Task<()>>);

impl Flow {
    /// Lets it run for as long as the app does.
    pub fn detach(self) {
        self.0.into_iter().for_each(Task::detach);
    }
}

impl Deref for Core {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

impl Core {
    pub fn new(addresses: Addresses, mut moment: Moment, flows: &Arc<Executor<'static>>) -> Self {
        let Addresses { server, site } = addresses;
        let state = State {
            flows: Arc::downgrade(flows),
            effects: Shared::default(),
            site: (!site.is_empty()).then(|| format!("{}/", site.trim_end_matches('/'))),
            link: Shared::default(),
            player: Shared::new(Player::new(&mut moment)),
            moment: Shared::new(moment),
            profile: Shared::default(),
            profiles: Shared::default(),
            names: Shared::default(),
            saving: Shared::default(),
            account: Shared::new(Account::new(server)),
            sync: Shared::default(),
            start_sync: Shared::default(),
            revoke: Shared::default(),
            partings: Shared::default(),
            coaching: Coaching::default(),
            links: Shared::default(),
            requests: Requests::default(),
        };
        Self { state: Arc::new(state), request: None }
    }

    /// It starts once the caller is waiting.
    pub fn spawn<F>(&self, flow: impl FnOnce(Self) -> F) -> Flow
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let core = Self { state: self.state.clone(), request: None };
        // Boxed, so that the executor is compiled for one type.
        let flow: Pin<Box<dyn Future<Output = ()> + Send>> = Box::pin(flow(core));
        Flow(self.flows.upgrade().map(|flows| flows.spawn(flow)))
    }

    pub fn emit(&self, effect: Effect) {
        self.effects.get().push(effect);
    }

    pub fn take_effects(&self) -> Vec<Effect> {
        std::mem::take(&mut self.effects.get())
    }

    pub fn tell(&self, event: Event) {
        self.emit(Effect::Tell(event));
    }

    pub async fn ask<T: Send + 'static>(&self, effect: impl FnOnce(Ticket<T>) -> Effect) -> T {
        let (ticket, result) = Ticket::new();
        self.emit(effect(ticket));
        result.await
    }

    pub fn store<T: Send + 'static>(
        &self,
        storage: impl FnOnce(Ticket<T>) -> Storage,
    ) -> impl Future<Output = T> {
        self.ask(|ticket| Effect::Store(storage(ticket)))
    }

    pub fn device<T: Send + 'static>(
        &self,
        device: impl FnOnce(Ticket<T>) -> Device,
    ) -> impl Future<Output = T> {
        self.ask(|ticket| Effect::Device(device(ticket)))
    }

    /// For a computation that no swipe should wait for.
    pub fn work<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> impl Future<Output = T> {
        self.ask(|ticket| Effect::Work(Work(Box::new(|| ticket.done(job())))))
    }

    pub async fn sleep(&self, time: Duration) {
        self.ask(|ticket| Effect::Wake(time, ticket)).await;
    }

    pub fn today(&self) -> NaiveDate {
        self.moment.get().today()
    }

    pub fn keep_changes(&self) {
        saving::soon(self);
        sync::after_a_pause(self);
    }

    /// Saves and syncs whatever `change` does, even if it goes on to refuse.
    pub fn change_games<T>(
        &self,
        change: impl FnOnce(&mut Games, &mut Moment) -> Result<T, Refusal>,
    ) -> Result<T, RequestError> {
        self.keep_changes();
        change(&mut self.player.get().games, &mut self.moment.get()).map_err(to_view::refusal)
    }

    /// The app may be killed without another word.
    pub fn suspend(&self) {
        saving::at_once(self);
        sync::unsent_moves(self);
    }
}

/// Logs a shell's error, and makes it this cause's detail.
pub(crate) fn failure(cause: Cause) -> impl Fn(String) -> RequestError {
    move |why| {
        log::warn!("{cause:?}: {why}");
        cause.with(why)
    }
}
