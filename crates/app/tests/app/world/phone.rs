//! A shell with no threads: effects wait in queues, and are carried out one at a time in any order
//! that real threads could give.

use std::{
    collections::{HashMap, VecDeque},
    path::PathBuf,
};

use chrono::{DateTime, TimeDelta, Utc};
use dobbar_app::{
    Addresses, App, Commit, Contents, Device, Effect, Input, Moment, Picked, Profile, Reminder,
    Reminding, Storage, Ticket,
};
use dobbar_coach::Coach;
use dobbar_games::SavedGame;
use dobbar_player::StoredSave;
use dobbar_protocol::{AnyRequest, Event, Request, RequestError, RequestId, Saved, Shared};
use dobbar_store::{Store, folder_of};
use fastrand::Rng;

use super::{FakeDisk, World, server::ADDRESS};

pub const DATA: &str = "data";

/// What the phone has done, for whoever checks on it.
pub enum Seen {
    /// With its closed games and its open ranked ones.
    CommitSent(Profile, Vec<SavedGame>),
    CommitEnded {
        succeeded: bool,
    },
    RemovalSent(Profile),
    Launched,
}

pub struct Phone {
    pub world: World,
    pub disk: FakeDisk,
    pub rng: Rng,
    pub clock_error: TimeDelta,
    /// Of every hundred requests to the server, this many go wrong in some way.
    pub network_faults: u32,
    pub is_offline: bool,
    /// As in a browser that has not fetched it, and has no network.
    pub has_no_coach: bool,
    /// The file that the player picks, and the text that they last shared.
    pub file: Option<Vec<u8>>,
    pub shared: Option<String>,
    /// What becomes of a reminder, and the last that was asked for.
    pub notifications: Reminding,
    pub reminder: Option<Reminder>,
    pub seen: Vec<Seen>,
    pub events: Vec<Event>,
    pub last_committed: Profile,
    /// The address in links, from the next launch.
    pub site: &'static str,
    pub coachs_jobs: usize,
    folder: PathBuf,
    requests: u64,
    process: Process,
}

/// All that a kill takes away.
struct Process {
    app: App,
    store: Store<FakeDisk>,
    coach: Coach,
    to_store: VecDeque<Storage>,
    jobs: Vec<Job>,
    timers: Vec<(DateTime<Utc>, Ticket<()>)>,
    replies: HashMap<RequestId, Result<String, RequestError>>,
}

enum Job {
    Effect(Effect),
    /// A result on its way back to the core.
    Result(Input),
}

impl Phone {
    pub fn launched(world: &World, disk: FakeDisk, folder: PathBuf, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let (process, effects) = Process::start(&disk, &folder, "", moment(world.now(), &mut rng));
        let mut phone = Self {
            world: world.clone(),
            disk,
            rng,
            clock_error: TimeDelta::zero(),
            network_faults: 0,
            is_offline: false,
            has_no_coach: false,
            file: None,
            shared: None,
            notifications: Reminding::NoNotifications,
            reminder: None,
            seen: Vec::new(),
            events: Vec::new(),
            last_committed: Profile::First,
            site: "",
            coachs_jobs: 0,
            folder,
            requests: 0,
            process,
        };
        phone.queue(effects);
        phone
    }

    pub fn now(&self) -> DateTime<Utc> {
        self.world.now() + self.clock_error
    }

    /// With no chance to save.
    pub fn kill_and_launch(&mut self) {
        self.disk.revive();
        let moment = moment(self.now(), &mut self.rng);
        let effects;
        (self.process, effects) = Process::start(&self.disk, &self.folder, self.site, moment);
        self.seen.push(Seen::Launched);
        self.queue(effects);
    }

    pub fn input(&mut self, input: Input) {
        let moment = moment(self.now(), &mut self.rng);
        let effects = self.process.app.handle(input, moment);
        self.queue(effects);
    }

    fn queue(&mut self, effects: Vec<Effect>) {
        let process = &mut self.process;
        for effect in effects {
            match effect {
                Effect::Reply(id, answer) => assert!(process.replies.insert(id, answer).is_none()),
                Effect::Wake(after, ticket) => {
                    process.timers.push((self.world.now() + after, ticket))
                }
                Effect::Store(storage) => {
                    if let Storage::Commit(profile, commit, _) = &storage {
                        self.last_committed = *profile;
                        self.seen.push(Seen::CommitSent(*profile, games_in(commit)));
                    }
                    if let Storage::RemoveProfile(profile, _) = &storage {
                        self.seen.push(Seen::RemovalSent(*profile));
                    }
                    process.to_store.push_back(storage);
                }
                Effect::Tell(event) => self.events.push(event),
                other => process.jobs.push(Job::Effect(other)),
            }
        }
    }

    /// Sends a request and does not wait.
    pub fn send(&mut self, request: impl Into<AnyRequest>) -> RequestId {
        self.requests += 1;
        self.input(Input::Request(RequestId(self.requests), request.into().into()));
        RequestId(self.requests)
    }

    /// What a browser's tab does when another wants to play. False if it keeps its turn.
    pub fn give_way(&mut self) -> bool {
        self.input(Input::Suspend);
        while self.process.app.is_saving() && self.step() {}
        !self.process.app.has_unsaved_games()
    }

    pub fn has_answered(&self, id: RequestId) -> bool {
        self.process.replies.contains_key(&id)
    }

    /// None if the process dies first.
    pub fn wait_for<R: Request>(
        &mut self,
        id: RequestId,
    ) -> Option<Result<R::Answer, RequestError>> {
        while !self.has_answered(id) && self.step() {}
        let answer = self.process.replies.remove(&id);
        assert!(answer.is_some() || self.disk.is_dead(), "{} was never answered", R::COMMAND);
        Some(answer?.map(|json| serde_json::from_str(&json).unwrap()))
    }

    /// Does one thing that is waiting. False if there is none, or the process is dead.
    pub fn step(&mut self) -> bool {
        let now = self.world.now();
        let process = &mut self.process;
        let due = process.timers.extract_if(.., |(at, _)| *at <= now);
        process.jobs.extend(due.map(|(_, ticket)| Job::Result(ticket.done(()))));
        let choices = process.jobs.len() + usize::from(!process.to_store.is_empty());
        if choices == 0 || self.disk.is_dead() {
            return false;
        }
        let choice = self.rng.usize(..choices);
        let done = match (choice < process.jobs.len()).then(|| process.jobs.swap_remove(choice)) {
            Some(Job::Result(input)) => {
                self.input(input);
                None
            }
            Some(Job::Effect(effect)) => self.carry_out(effect),
            None => self.store(),
        };
        self.process.jobs.extend(done.map(Job::Result));
        true
    }

    fn store(&mut self) -> Option<Input> {
        match self.process.to_store.pop_front()? {
            Storage::Commit(profile, commit, ticket) => {
                let committed = self.process.store.commit(profile, *commit);
                let succeeded = committed.result.is_ok() && !self.disk.is_dead();
                self.seen.push(Seen::CommitEnded { succeeded });
                Some(ticket.done(committed))
            }
            load @ Storage::Load { profile, .. } => {
                self.disk.forget_unread(&folder_of(&self.folder, profile));
                self.process.store.carry_out(load)
            }
            other => self.process.store.carry_out(other),
        }
    }

    fn carry_out(&mut self, effect: Effect) -> Option<Input> {
        Some(match effect {
            Effect::Work(work) => work.run(),
            Effect::Coach(_, ticket) if self.has_no_coach => ticket.done(Err("offline".into())),
            Effect::Coach(job, ticket) => {
                self.coachs_jobs += 1;
                ticket.done(Ok(job.run(&mut self.process.coach).unwrap()))
            }
            Effect::Http(request, ticket) => {
                let fault = (self.rng.u32(..100) < self.network_faults).then(|| self.rng.u8(..3));
                let mut server = self.world.server.borrow_mut();
                if self.is_offline || fault == Some(0) {
                    return Some(ticket.done(Err("the request was lost".into())));
                }
                let answer = server.answer(&request, self.world.now());
                if fault == Some(1) {
                    server.late_copies.push(request);
                }
                ticket.done(Some(answer).filter(|_| fault != Some(2)).ok_or("no answer".into()))
            }
            Effect::Device(Device::Share(message, ticket)) => {
                self.shared = Some(message.text);
                ticket.done(Ok(Shared::Copied))
            }
            Effect::Device(Device::SaveFile {
                contents: Contents::Text(text) | Contents::Calendar(text),
                ticket,
                ..
            }) => {
                self.file = Some(text.into());
                ticket.done(Ok(Saved::Written))
            }
            Effect::Device(Device::Remind(reminder, ticket)) => {
                self.reminder = reminder;
                ticket.done(Ok(self.notifications))
            }
            Effect::Device(Device::OpenFile(ticket)) => {
                let text = |bytes| Picked::Text(dobbar_engine::text::decode("", bytes).into());
                ticket.done(Ok(self.file.as_deref().map_or(Picked::Nothing, text)))
            }
            _ => return None,
        })
    }

    /// Lets this much time pass, and does all that falls due in it.
    pub fn run_for(&mut self, time: TimeDelta) {
        let end = self.world.now() + time;
        loop {
            let steps = std::iter::from_fn(|| self.step().then_some(())).take(100_000).count();
            assert!(steps < 100_000, "the core never comes to rest");
            let next = self.process.timers.iter().map(|&(at, _)| at).min();
            let next = next.filter(|&at| at <= end && !self.disk.is_dead());
            self.world.pass(next.unwrap_or(end) - self.world.now());
            if next.is_none() {
                return;
            }
        }
    }
}

impl Process {
    fn start(
        disk: &FakeDisk,
        folder: &std::path::Path,
        site: &str,
        moment: Moment,
    ) -> (Self, Vec<Effect>) {
        let (app, effects) = App::start(Addresses { server: ADDRESS, site }, moment);
        let store = Store::new(disk.clone(), folder.into(), folder.into());
        let (coach, to_store, jobs, timers, replies) = Default::default();
        (Self { app, store, coach, to_store, jobs, timers, replies }, effects)
    }
}

fn moment(now: DateTime<Utc>, rng: &mut Rng) -> Moment {
    Moment::new(now, std::array::from_fn(|_| rng.u8(..)))
}

fn games_in(commit: &Commit) -> Vec<SavedGame> {
    let save = StoredSave::in_step(commit.save.clone()).to_entries().unwrap();
    let slots = save["games"].as_object().unwrap().values();
    let open = slots.map(|slot| serde_json::from_value::<SavedGame>(slot["game"].clone()).unwrap());
    let open = open.filter(|game| game.is_ranked_game());
    open.chain(commit.closed_games.iter().cloned()).collect()
}
