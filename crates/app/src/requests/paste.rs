//! Opening whatever was pasted, linked to, or picked as a file.

use std::sync::Arc;

use dobbar_engine::{
    BACKUP_TAG, Board, Broken, Deal, Found, Game, Record, Rules, Sent, read_message, text,
    unwrapped,
};
use dobbar_friends::RaceLink;
use dobbar_games::{GameMeta, Replaying, Watched};
use dobbar_player::{backup::BackupReader, unnamed_challenge};
use dobbar_protocol::{
    Answered, Arrived, Cause, Consent, FollowLink, Handles, Lead, OpenFile, Opened, PageName,
    Paste, RequestError, TakeLink,
};
use dobbar_views::to_view::{self, read_consent};

use super::{
    backup::{Source, restore},
    several::Things,
    watch::{replay, show, watch},
};
use crate::{
    Device, Picked,
    core::{Core, failure},
    friends, loading,
};

pub(super) enum Pasted {
    /// Every backup in a text that has nothing else.
    Backups(Box<BackupReader>),
    /// The same, from a link. Any web page can make one, so the player is always asked.
    LinkedBackup(Box<BackupReader>),
    /// Friends' links, each a game and a note, and why any others could not be read.
    Challenges(Vec<(Record, Vec<u8>)>, Vec<RequestError>),
    One(Found),
    Several(Things),
    Page(PageName),
    Race(RaceLink),
}

fn read_pasted(text: &str) -> Result<Pasted, RequestError> {
    if text.len() > text::MAX_BYTES {
        return BackupReader::new(text).map(Pasted::Backups);
    }
    let mut found = match read_message(text) {
        Ok(found) => found,
        Err(flaw) => {
            let text = unwrapped(text).unwrap_or_default();
            if let Some(race) = RaceLink::find(&text) {
                return race.map(Pasted::Race).map_err(to_view::error);
            }
            let page = PageName::find(&text);
            return Ok(Pasted::Page(page.ok_or(to_view::error(flaw))??));
        }
    };
    if found.iter().all(|it| matches!(it, Ok(Found::Backup(_)))) {
        return BackupReader::new(text).map(Pasted::Backups);
    }
    // A chat often shows a link again in its preview, or in a reply.
    found.dedup_by(|later, earlier| match (later, earlier) {
        (Ok(Found::Record(a, a_for)), Ok(Found::Record(b, b_for))) => (a, a_for) == (b, b_for),
        _ => false,
    });
    let (links, broken) = (challenges(&found), found.iter().filter_map(|it| it.as_ref().err()));
    if links.len() + broken.clone().count() == found.len() {
        return Ok(Pasted::Challenges(
            links,
            broken.map(|it| to_view::error(it.why.clone())).collect(),
        ));
    }
    Ok(match found.pop() {
        Some(Ok(one)) if found.is_empty() => Pasted::One(one),
        last => Pasted::Several(Things::new(text, found.into_iter().chain(last).collect())),
    })
}

pub(super) fn challenges(found: &[Result<Found, Broken>]) -> Vec<(Record, Vec<u8>)> {
    let challenge = |found: &Found| match found {
        Found::Record(record, Sent::ToBeat(note)) => Some((record.clone(), note.clone())),
        _ => None,
    };
    found.iter().flatten().filter_map(challenge).collect()
}

fn read_link(text: &str) -> Result<Pasted, RequestError> {
    // A backup's commas may have been escaped on the way.
    let bare = unwrapped(text).map_err(to_view::error)?;
    if bare.to_ascii_lowercase().contains(BACKUP_TAG) {
        return BackupReader::new(&bare).map(Pasted::LinkedBackup);
    }
    read_pasted(text)
}

impl Handles<Paste> for Core {
    async fn handle(&self, Paste { text, consent }: Paste) -> Answered<Paste> {
        open(self, Box::new(move || read_pasted(&text)), consent).await
    }
}

impl Handles<TakeLink> for Core {
    async fn handle(&self, _: TakeLink) -> Answered<TakeLink> {
        Ok(self.link.get().take())
    }
}

impl Handles<FollowLink> for Core {
    async fn handle(&self, FollowLink(link): FollowLink) -> Answered<FollowLink> {
        open(self, Box::new(move || read_link(&link.text)), link.consent).await
    }
}

impl Handles<OpenFile> for Core {
    async fn handle(&self, OpenFile(consent): OpenFile) -> Answered<OpenFile> {
        let asked_about = self.requests.picked_file.get().take();
        let file = match asked_about.filter(|_| consent != Consent::default()) {
            None => pick_file(self).await?.map(Arc::new),
            asked_about => asked_about,
        };
        let Some(text) = file.clone() else { return Ok(Opened::Nothing) };
        let opened = open(self, Box::new(move || read_pasted(&text)), consent).await;
        if opened.as_ref().is_err_and(|error| error.cause.asks_consent()) {
            *self.requests.picked_file.get() = file;
        }
        opened
    }
}

/// None if the player picks nothing.
pub(super) async fn pick_file(core: &Core) -> Result<Option<String>, RequestError> {
    match core.device(Device::OpenFile).await.map_err(failure(Cause::FileFailed))? {
        Picked::Nothing => Ok(None),
        Picked::TooLarge => Err(Cause::TooLarge.into()),
        Picked::Text(text) => Ok(Some(text)),
    }
}

type Reading = Box<dyn FnOnce() -> Result<Pasted, RequestError> + Send>;

pub(super) async fn open(
    core: &Core,
    read: Reading,
    consent: Consent,
) -> Result<Opened, RequestError> {
    let consent = read_consent(consent);
    let found = match core.work(read).await? {
        Pasted::Backups(reader) => return restore(core, reader, Source::Player).await,
        Pasted::LinkedBackup(reader) => return restore(core, reader, Source::Link).await,
        Pasted::Challenges(links, broken) => {
            return friends::arrive(core, links, broken, consent).await;
        }
        Pasted::Page(page) => return Ok(Opened::Page(page)),
        Pasted::Race(RaceLink { rules, seed, ghost }) => {
            // A history that cannot be read is no reason to refuse a race.
            let _ = loading::history(core).await;
            if core.player.get().games.has_raced(Deal::Seed(seed), &ghost) {
                let (lead, old_day, left_out) = (Lead::Board, None, None);
                return Ok(Opened::Arrived(Arrived {
                    lead,
                    is_own: true,
                    old_day,
                    links_taken: 1,
                    left_out,
                }));
            }
            core.change_games(|games, now| {
                games.race_a_friend(rules, Deal::Seed(seed), ghost, consent, now)
            })?;
            return Ok(Opened::Playing);
        }
        Pasted::Several(things) => {
            friends::take_quietly(core, things.challenges()).await;
            return Ok(Opened::Several(core.requests.several.get().keep(things)));
        }
        Pasted::One(found) => found,
    };
    match found {
        Found::Backup(_) => Err(Cause::NotPossible.into()),
        Found::Puzzle(date) if date > core.today() => Err(Cause::FutureDate.into()),
        Found::Puzzle(date) => Ok(Opened::Puzzle(to_view::date(date))),
        Found::Board(board) => open_board(core, board, consent),
        Found::Imported(game) => import(core, *game, consent).await,
        Found::Record(record, Sent::ToBeat(note)) => {
            friends::arrive(core, vec![(record, note)], Vec::new(), consent).await
        }
        Found::Record(record, _) if record.moves.is_empty() => {
            core.change_games(|games, moment| games.take_challenge(record, consent, moment))?;
            Ok(Opened::Playing)
        }
        Found::Record(record, Sent::ToWatch) => {
            let meta = GameMeta::pasted();
            let game = replay(core, Replaying::new(meta, record)).await?;
            let put_off = consent.play_first.then(|| unnamed_challenge(&game.saved()));
            let opened = watch(core, game, consent)?;
            if let Some(link) = put_off.filter(|_| opened == Opened::Playing) {
                let friends = &mut core.player.get().friends;
                friends.take(&link, core.today()).map_err(dobbar_views::friends::no_room)?;
                friends.forget_old_moves();
            }
            Ok(opened)
        }
    }
}

/// Only a classic board can be analysed. Any other is played on, or shown if it has no move.
fn open_board(
    core: &Core,
    board: Board,
    consent: dobbar_games::Consent,
) -> Result<Opened, RequestError> {
    if board.rules() == Rules::CLASSIC {
        return Ok(Opened::Board(board.cells().into()));
    }
    if board.is_over() {
        let game = Game::from_given(board.into(), core.moment.get().new_deal());
        let meta = GameMeta::pasted();
        return Ok(Opened::Watching(show(core, Watched { meta, game }).into()));
    }
    core.change_games(|games, moment| games.play_from(board, consent, moment))?;
    Ok(Opened::Playing)
}

async fn import(
    core: &Core,
    game: Game,
    consent: dobbar_games::Consent,
) -> Result<Opened, RequestError> {
    loading::history(core).await?;
    let list_boards = || (Vec::from_iter(game.positions().into_iter().map(|it| it.0)), game);
    let (boards, game) = core.work(list_boards).await;
    let watched =
        core.change_games(|games, moment| games.import(game, &boards, consent, moment))?;
    Ok(Opened::Watching(show(core, watched).into()))
}
