//! Gives the core its inputs, and sends each effect to whatever carries it out.

use std::{
    collections::HashMap,
    fs::File,
    io,
    path::PathBuf,
    sync::{Arc, OnceLock},
    time::Duration,
};

use dobbar_app::{Addresses, App, CoachJob, Effect, Input, Storage, Ticket};
use dobbar_coach::Coach;
use dobbar_protocol::{AnyRequest, Cause, Event, RequestError, RequestId};
use dobbar_store::{RealDisk, Store};
use dobbar_sync::Client;
use parking_lot::{Condvar, Mutex};
use serde_json::{Value, json};
use tauri::{
    AppHandle, Manager, Runtime, async_runtime,
    ipc::{Invoke, InvokeBody, InvokeResolver, InvokeResponseBody, Response},
};

use crate::{clock, device, store, workers::Worker};

/// A phone kills an app that takes much longer to suspend.
const MOST_WAIT_FOR_SAVE: Duration = Duration::from_secs(4);
const MOST_WAIT_FOR_SYNC: Duration = Duration::from_secs(2);

pub struct Shell<R: Runtime> {
    tauri: AppHandle<R>,
    core: Mutex<Core<R>>,
    handled: Condvar,
    storage: Worker<Storage>,
    coach: Worker<(CoachJob, Ticket<Result<String, String>>)>,
    client: OnceLock<Client>,
}

struct Core<R: Runtime> {
    app: App,
    unanswered: HashMap<RequestId, InvokeResolver<R>>,
    requests: u64,
    folder_lock: Option<File>,
    /// The folder has been given up, so nothing more may be stored.
    is_closed: bool,
}

impl<R: Runtime> Shell<R> {
    /// Fails only if another copy of the app is using the folder.
    pub fn start(tauri: &AppHandle<R>, data: PathBuf, private: PathBuf) -> io::Result<()> {
        let folder_lock = store::lock(&data)?;
        let mut store = Store::new(RealDisk(store::Plugin(tauri.clone())), data, private);
        let handle = tauri.clone();
        let storage = Worker::new(move |storage| {
            store.carry_out(storage).into_iter().for_each(|done| Self::of(&handle).send(done));
        });
        let (handle, mut coach) = (tauri.clone(), Coach::default());
        let coach = Worker::new(move |(job, ticket): (CoachJob, Ticket<_>)| {
            Self::of(&handle).send(ticket.done(job.run(&mut coach).map_err(|it| it.to_string())));
        });
        // Only names that begin with TAURI reach a build that Xcode runs: see scripts/package-ios.
        let addresses = Addresses {
            server: option_env!("DOBBAR_SERVER")
                .or(option_env!("TAURI_DOBBAR_SERVER"))
                .unwrap_or(""),
            site: option_env!("DOBBAR_SITE").or(option_env!("TAURI_DOBBAR_SITE")).unwrap_or(""),
        };
        let (app, effects) = App::start(addresses, clock::moment());
        tauri.manage(Arc::new(Self {
            tauri: tauri.clone(),
            core: Mutex::new(Core {
                app,
                unanswered: HashMap::new(),
                requests: 0,
                folder_lock,
                is_closed: false,
            }),
            handled: Condvar::new(),
            storage,
            coach,
            client: OnceLock::new(),
        }));
        let shell = Self::of(tauri);
        effects.into_iter().for_each(|effect| shell.carry_out(effect));
        Ok(())
    }

    pub fn of(tauri: &AppHandle<R>) -> Arc<Self> {
        Arc::clone(&tauri.state::<Arc<Self>>())
    }

    /// Every IPC command comes here. Its name picks the request's type from the protocol's table.
    pub fn request(self: &Arc<Self>, Invoke { message, resolver, .. }: Invoke<R>) {
        let argument = match message.payload() {
            InvokeBody::Json(body) => &body["request"],
            InvokeBody::Raw(_) => &Value::Null,
        };
        let request =
            match serde_json::from_value::<AnyRequest>(json!({message.command(): argument})) {
                Ok(request) => request,
                Err(error) => {
                    log::error!("the page sent a bad {}: {error}", message.command());
                    return resolver.reject(Cause::NotPossible.with(error));
                }
            };
        let mut core = self.core.lock();
        core.requests += 1;
        let id = RequestId(core.requests);
        core.unanswered.insert(id, resolver);
        drop(core);
        self.send(Input::Request(id, request.into()));
    }

    pub fn send(self: &Arc<Self>, input: Input) {
        let mut core = self.core.lock();
        let mut effects = Vec::new();
        for effect in core.app.handle(input, clock::moment()) {
            match effect {
                Effect::Store(_) if core.is_closed => {}
                // Queued under the lock, so that they stay in order.
                Effect::Store(storage) => self.storage.give(storage),
                other => effects.push(other),
            }
        }
        drop(core);
        self.handled.notify_all();
        effects.into_iter().for_each(|effect| self.carry_out(effect));
    }

    fn carry_out(self: &Arc<Self>, effect: Effect) {
        match effect {
            Effect::Reply(id, answer) => self.reply(id, answer),
            Effect::Store(storage) => self.storage.give(storage),
            Effect::Coach(job, ticket) => self.coach.give((job, ticket)),
            Effect::Work(work) => self.run_blocking(|_| Some(work.run())),
            Effect::Http(request, ticket) => self.run_blocking(|shell| {
                Some(ticket.done(shell.client.get_or_init(Client::default).send(request)))
            }),
            Effect::Device(effect) => self.run_blocking(|it| device::carry_out(&it.tauri, effect)),
            Effect::Wake(after, ticket) => {
                let shell = Arc::clone(self);
                async_runtime::spawn(async move {
                    tokio::time::sleep(after).await;
                    shell.send(ticket.done(()));
                });
            }
            Effect::Tell(event) => self.tell(&event),
        }
    }

    fn reply(&self, id: RequestId, answer: Result<String, RequestError>) {
        let Some(resolver) = self.core.lock().unanswered.remove(&id) else { return };
        match answer {
            Ok(json) => resolver.resolve(Response::new(InvokeResponseBody::Json(json))),
            Err(error) => resolver.reject(error),
        }
    }

    fn run_blocking(self: &Arc<Self>, job: impl FnOnce(&Self) -> Option<Input> + Send + 'static) {
        let shell = Arc::clone(self);
        async_runtime::spawn_blocking(move || job(&shell).map(|done| shell.send(done)));
    }

    /// Unlike a Tauri event, a DOM event needs no capability.
    fn tell(&self, event: &Event) {
        let script =
            format!("dispatchEvent(new CustomEvent('dobbar', {{detail: {}}}))", json!(event));
        for window in self.tauri.webview_windows().values() {
            // A page that is not there yet asks for all that it shows when it loads.
            let _ = window.eval(&script);
        }
    }

    /// Returns once the games are on the disk.
    #[cfg(mobile)]
    pub fn suspend(self: &Arc<Self>) {
        self.send(Input::Suspend);
        let mut core = self.core.lock();
        self.handled.wait_while_for(&mut core, |core| core.app.is_saving(), MOST_WAIT_FOR_SAVE);
    }

    /// Gives up the folder before it waits for the server, so that the app can be opened again.
    pub fn close(self: &Arc<Self>) {
        self.send(Input::Suspend);
        let mut core = self.core.lock();
        self.handled.wait_while_for(&mut core, |core| core.app.is_saving(), MOST_WAIT_FOR_SAVE);
        core.is_closed = true;
        drop(core.folder_lock.take());
        // A phone would reopen the app in this same process, which is about to end.
        if cfg!(desktop) {
            self.handled.wait_while_for(
                &mut core,
                |core| core.app.is_syncing(),
                MOST_WAIT_FOR_SYNC,
            );
        }
    }
}
