//! A game's habits, beside those of the player's games before it.

use dobbar_coach::habits::{Habit, Habits};
use dobbar_engine::{Rules, compact};
use dobbar_games::{Origin, SavedGame, Watched};
use dobbar_protocol::{self as wire, Answered, AskHabits, HabitShare, Handles};
use dobbar_views::history::past_games;

use super::view;
use crate::{core::Core, loading, requests::watched};

const RECENT_GAMES: usize = 5;
const EARLIER_GAMES: usize = 10;

impl Handles<AskHabits> for Core {
    async fn handle(&self, AskHabits(game): AskHabits) -> Answered<AskHabits> {
        let game = game.map(|game| watched(self, game)).transpose()?;
        // A game's own habits stand even if the history cannot be read.
        _ = loading::history(self).await;
        let mut earlier = latest_games(self, game.as_deref());
        let count = move || {
            let of = |games: &[SavedGame]| -> Habits {
                games
                    .iter()
                    .filter_map(|game| game.replay().ok())
                    .map(|game| Habits::of(&game))
                    .sum()
            };
            let habits = match game {
                Some(game) => Habits::of(&game.game),
                None => of(&Vec::from_iter(
                    earlier.drain(..RECENT_GAMES.min(earlier.len().div_ceil(2))),
                )),
            };
            earlier.truncate(EARLIER_GAMES);
            (habits, of(&earlier))
        };
        let (habits, earlier) = self.work(count).await;
        let share = |it: Habit| {
            Some(HabitShare {
                habit: view::habit(it),
                share: habits.share(it)?,
                earlier: earlier.share(it),
            })
        };
        Ok(wire::Habits {
            shares: Habit::ALL.into_iter().filter_map(share).collect(),
            to_practise: habits.to_practise().map(view::habit),
            to_praise: habits.to_praise().map(view::habit),
        })
    }
}

/// Newest first. A pasted game has no date and so none before it, and one that was set up is not like them.
fn latest_games(core: &Core, before: Option<&Watched>) -> Vec<SavedGame> {
    let is_earlier = |game: &SavedGame| {
        before.is_none_or(|it| {
            game.meta.started < it.meta.started && it.meta.origin(&it.game) != Origin::SetUp
        })
    };
    let games = &core.player.get().games;
    let mut latest = Vec::from_iter(
        past_games(games, core.today())
            .map(|it| it.1)
            .filter(|it| it.is_ranked_game() && it.rules() == Rules::CLASSIC && is_earlier(it)),
    );
    compact::sort_by_key(&mut latest, |it| it.meta.started);
    latest.into_iter().rev().take(RECENT_GAMES + EARLIER_GAMES).cloned().collect()
}
