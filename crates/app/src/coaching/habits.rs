//! A game's habits, beside those of the player's games before it.

use dobbar_coach::habits::{Habit, Habits};
use dobbar_engine::{Rules, compact};
use dobbar_games::{Origin, SavedGame, Watched};
use dobbar_protocol::{self as wire, Answered, AskHabits, HabitShare, Handles};
use dobbar_views::history::past_games;

use super::view;
use crate::{core::Core, loading, requests::watched};

const EARLIER_GAMES: usize = 10;

impl Handles<AskHabits> for Core {
    async fn handle(&self, AskHabits(game): AskHabits) -> Answered<AskHabits> {
        let game = watched(self, game)?;
        // The game's own habits stand even if the history cannot be read.
        _ = loading::history(self).await;
        let is_whole = game.meta.origin(&game.game) != Origin::SetUp;
        let earlier = if is_whole { games_before(self, &game) } else { Vec::new() };
        let count = move || {
            let earlier = earlier.iter().filter_map(|game| game.replay().ok());
            (Habits::of(&game.game), earlier.map(|game| Habits::of(&game)).sum::<Habits>())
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

/// There are none before a pasted game, which has no date.
fn games_before(core: &Core, game: &Watched) -> Vec<SavedGame> {
    let games = &core.player.get().games;
    let mut earlier = Vec::from_iter(past_games(games, core.today()).map(|it| it.1).filter(|it| {
        it.is_ranked_game() && it.rules() == Rules::CLASSIC && it.meta.started < game.meta.started
    }));
    compact::sort_by_key(&mut earlier, |it| it.meta.started);
    earlier.into_iter().rev().take(EARLIER_GAMES).cloned().collect()
}
