//! Sharing: words, a link, and for a game a picture, which the interface has drawn.

use dobbar_engine::{Deal, PUZZLE_LINK, Sent, write_verse};
use dobbar_friends::{Challenge, RaceLink};
use dobbar_games::{Origin, race::Ghost};
use dobbar_protocol::{
    APP_ADDRESS, Answered, Cause, GameHandle, Handles, RequestError, SavePicture, SaveVerse, Saved,
    Share, Shared,
};
use dobbar_views::{
    friends::read_luck,
    to_view::{read_board, read_date},
};

use super::{backup::write_backup, watched};
use crate::{
    Contents, Device, Message,
    core::{Core, failure},
    friends, loading, players,
};

impl Handles<Share> for Core {
    async fn handle(&self, mut share: Share) -> Answered<Share> {
        let picture = match &mut share {
            Share::Game { picture, .. } | Share::Table { picture, .. } => picture.take(),
            _ => None,
        };
        let text = write(self, share).await?;
        let message = Message { text: text.clone(), picture };
        let shared = self.device(|ticket| Device::Share(message, ticket)).await;
        Ok(shared
            .inspect_err(|why| log::warn!("cannot share: {why}"))
            .unwrap_or(Shared::Failed(text)))
    }
}

async fn write(core: &Core, share: Share) -> Result<String, RequestError> {
    let (words, fragment) = match share {
        Share::Backup => return Ok(write_backup(core).await?.1),
        Share::Verse(game) => return verse(core, game).await,
        Share::Race { words } => (words, race_link(core).ok_or(Cause::NotPossible)?.fragment()),
        Share::Page { page, words } => (words, page.fragment()),
        Share::Board { board, words } => (words, read_board(&board)?.fragment()),
        Share::Puzzle { date, words } => (words, format!("{PUZZLE_LINK}{}", read_date(date)?)),
        Share::Replay { game, words } => {
            let record = watched(core, game)?.record().cloned().ok_or(Cause::NotPossible)?;
            if core.site.is_none() {
                return Ok(core.work(move || format!("{words}\n{record}")).await);
            }
            (words, core.work(move || record.fragment(Sent::ToWatch)).await)
        }
        Share::Game { game, words, .. } => {
            let game = match game {
                Some(game) => watched(core, game)?.saved(),
                None => core.player.get().games.current().saved().clone(),
            };
            // A game that was not dealt has no record, and so no link.
            if game.origin() != Origin::Dealt {
                return Ok(words);
            }
            // Without the history, a try that help cut short goes as merely unfinished.
            let _ = loading::history(core).await;
            let challenge = core.player.get().challenge(&game, core.today());
            return Ok(with_link(core, words, challenge).await);
        }
        Share::Table { group, luck, words, .. } => {
            let luck = read_luck(&luck)?;
            let challenge =
                friends::at_table(core, Some(&group), |it, _| it.challenge(luck)).await?;
            return Ok(with_link(core, words, challenge).await);
        }
    };
    Ok(format!("{words}\n{}{fragment}", address(core)))
}

fn race_link(core: &Core) -> Option<RaceLink> {
    let player = core.player.get();
    let (target, game) = (player.games.race_target()?, player.games.current().game());
    let (Deal::Seed(seed), times) = (game.deal(), game.times()?) else { return None };
    times.split(target)?;
    let splits = times.splits.iter().filter(|it| it.tile <= target).map(|it| it.millis).collect();
    let name = player.identity.in_links(core.today()).1.name;
    Some(RaceLink { rules: game.rules(), seed, ghost: Ghost { name, splits } })
}

async fn verse(core: &Core, game: GameHandle) -> Result<String, RequestError> {
    let watched = watched(core, game)?;
    core.work(move || write_verse(&watched.game)).await.ok_or(Cause::NotPossible.into())
}

impl Handles<SaveVerse> for Core {
    async fn handle(&self, SaveVerse(game): SaveVerse) -> Answered<SaveVerse> {
        // Its alphabet is all in Latin-1, which is what that site's files are in.
        let bytes = verse(self, game).await?.chars().map(|it| it as u8).collect();
        save_file(self, Contents::Replay(bytes)).await
    }
}

fn address(core: &Core) -> String {
    core.site.as_deref().unwrap_or(APP_ADDRESS).into()
}

async fn with_link(core: &Core, words: String, challenge: Challenge) -> String {
    let address = address(core);
    core.work(move || format!("{words}\n{}", challenge.write(&address))).await
}

impl Handles<SavePicture> for Core {
    async fn handle(&self, SavePicture(picture): SavePicture) -> Answered<SavePicture> {
        save_file(self, Contents::Picture(picture)).await
    }
}

pub(crate) async fn save_file(core: &Core, contents: Contents) -> Result<Saved, RequestError> {
    let extension = match contents {
        Contents::Text(_) => "txt",
        Contents::Calendar(_) => "ics",
        Contents::Picture(_) => "png",
        Contents::Replay(_) => "vrs",
    };
    // With several players, one's backup must not be offered under the name of another's.
    let player = players::turn_of(core, &core.player.get()).map_or(String::new(), |player| {
        let is_unsafe = |c: char| c.is_ascii() && !c.is_ascii_alphanumeric();
        player.name.unwrap_or(player.number.to_string()).replace(is_unsafe, "-") + "-"
    });
    let name = format!("dobbar-{player}{}.{extension}", core.today());
    let saved = core.device(|ticket| Device::SaveFile { name, contents, ticket }).await;
    saved.map_err(failure(Cause::FileFailed))
}
