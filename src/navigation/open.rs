//! Opening a game from the history or from pasted text. Either may raise a question first.

use std::sync::Arc;

use dobbar_protocol::{
    Action, AnswerInvitation, Consent, FollowLink, OpenFile, OpenOne, Opened, Paste, PlayerKey,
    PuzzleAct, Replay, Request, RequestError, Restore, Restored, Watch, WatchTarget,
};
use leptos::{prelude::*, task::spawn_local};

use super::{Destination, navigate, open_page, open_replay};
use crate::{
    actions::play,
    consent::{self, Purpose},
    friends, ipc,
    language::say,
    state::{refresh, show_error, state, toast},
    words,
};

/// Hands the game to `show`, which opens its replay, its review or its sharing.
pub fn watch(target: WatchTarget, show: fn(Replay)) {
    state().last_link.set(None);
    open(
        move |consent| Watch { target: target.clone(), consent },
        Consent::default(),
        show,
        show_error,
    );
}

/// Shows, starts or restores whatever the text holds, or else hands `failed` the reason.
pub fn open_pasted(text: String, failed: impl Fn(&RequestError) + Copy + Send + Sync + 'static) {
    state().last_link.set(None);
    let request = move |consent| Paste { text: text.clone(), consent };
    open(request, Consent::default(), open_replay, failed);
}

pub fn open_file(failed: impl Fn(&RequestError) + Copy + Send + Sync + 'static) {
    state().last_link.set(None);
    open(OpenFile, Consent::default(), open_replay, failed);
}

pub fn restore_a_file(failed: impl Fn(&RequestError) + Copy + Send + Sync + 'static) {
    open(|_| Restore::FromFile, Consent::default(), open_replay, failed);
}

/// With none, for a new player.
pub fn restore_for(player: Option<PlayerKey>) {
    open(move |_| Restore::For(player.clone()), Consent::default(), open_replay, show_error);
}

pub fn open_one(list: u32, index: usize) {
    let request = move |consent| OpenOne { list, index, consent };
    open(request, Consent::default(), open_replay, show_error);
}

pub fn answer_invitation(answer: AnswerInvitation) {
    state().last_link.set(None);
    open(move |_| answer.clone(), Consent::default(), open_replay, show_error);
}

pub fn open_link(fragment: String, failed: fn(&RequestError)) {
    let request = move |consent| FollowLink(Paste { text: fragment.clone(), consent });
    open(request, Consent::default(), open_replay, failed);
}

/// Only one game opens at a time. A long one takes a while, so it is not queued with the swipes.
fn open<R: Request<Answer = Opened> + 'static>(
    request: impl Fn(Consent) -> R + Clone + Send + Sync + 'static,
    consent: Consent,
    show: fn(Replay),
    failed: impl Fn(&RequestError) + Copy + Send + Sync + 'static,
) {
    let is_opening = state().is_opening;
    if is_opening.get_untracked() {
        return;
    }
    is_opening.set(true);
    spawn_local(async move {
        let answer = ipc::ask(request(consent)).await;
        is_opening.set(false);
        match answer {
            Ok(Opened::Playing) => play(Action::Refresh),
            Ok(Opened::Watching(replay)) => {
                show(*replay);
                refresh();
            }
            Ok(Opened::Arrived(arrived)) => friends::follow(arrived),
            Ok(Opened::Invitation(invitation)) => friends::invite(invitation),
            Ok(Opened::Several(several)) => navigate(Destination::Several(several)),
            Ok(Opened::Restored(restored)) => report(restored),
            Ok(Opened::WhoseBackup { name, games }) => {
                navigate(Destination::WhoseBackup(name, games))
            }
            Ok(Opened::Page(name)) => open_page(name),
            Ok(Opened::Board(cells)) => navigate(Destination::Analysis(cells)),
            Ok(Opened::Puzzle(date)) => {
                navigate(Destination::Puzzle(PuzzleAct::OpenDaily(Some(date))))
            }
            Ok(Opened::Nothing) => {}
            Err(error) => {
                let retry = move |consent| open(request.clone(), consent, show, failed);
                if !consent::ask(&error, Purpose::Watch, consent, Arc::new(retry)) {
                    failed(&error);
                }
            }
        }
    });
}

fn report(Restored { games, new, skipped }: Restored) {
    let restored = say::restored(words::number(games), words::number(new));
    toast(match skipped {
        0 => restored,
        _ => format!("{restored} {}", say::backups_skipped(words::number(skipped))),
    });
    refresh();
}
