//! A device: a player, their history and a clock.

use dobbar_engine::Rules;
use dobbar_player::{GameId, History, Moment, Player, backup::Backup, draw};
use dobbar_protocol::{Act, Action, AskGames, Listed, Reply, RequestError, Restored, Swipe, View};

pub struct Device {
    pub player: Player,
    pub history: History,
    pub moment: Moment,
}

impl Device {
    pub fn new(luck: u64) -> Self {
        let moment = Moment {
            now: "2026-12-25T06:00:00Z".parse().unwrap(),
            id: GameId(luck << 32),
            seed: luck << 48,
        };
        Self { player: Player::new(moment), history: History::default(), moment }
    }

    pub fn tick(&mut self) -> Moment {
        self.moment.id.0 += 1;
        self.moment.seed += 1;
        self.moment
    }

    pub fn at(&mut self, now: &str) -> View {
        self.moment.now = now.parse().unwrap();
        self.view()
    }

    pub fn send(&mut self, act: Act) -> Result<Reply, RequestError> {
        let moment = self.tick();
        let reply = self.player.act(act, moment);
        for kept in self.player.unfiled() {
            self.history.add(game.clone());
        }
        self.player.mark_filed(usize::MAX);
        reply
    }

    pub fn view(&mut self) -> View {
        self.send(Act { stamp: Default::default(), action: Action::Look }).unwrap().view
    }

    pub fn act(&mut self, action: Action) -> Reply {
        let stamp = self.view().stamp;
        self.send(Act { stamp, action }).unwrap()
    }

    pub fn choose(&mut self, rules: &str) -> View {
        self.act(Action::ChooseNew(to_view::rules(rules.parse::<Rules>().unwrap()))).view
    }

    /// Makes this many moves, or fewer if the game ends.
    pub fn play(&mut self, moves: usize) -> View {
        for _ in 0..moves {
            let mut swipes = Swipe::ALL.into_iter();
            if !swipes.any(|swipe| self.act(Action::Swipe(swipe)).view.frame.motion.is_some()) {
                break;
            }
        }
        self.view()
    }

    pub fn finish(&mut self) -> View {
        self.play(usize::MAX)
    }

    pub fn restart(&mut self) -> View {
        let save = serde_json::to_string(&self.player.save()).unwrap();
        self.player = Player::open(serde_json::from_str(&save).unwrap(), self.tick()).unwrap();
        self.view()
    }

    pub fn listed(&self) -> Vec<Listed> {
        self.history.list(&AskGames { skip: 0, count: usize::MAX }).listed
    }

    pub fn back_up(&self) -> String {
        Backup::of(&self.player, &self.history).write()
    }

    pub fn restore(&mut self, backup: &str) -> Restored {
        let moment = self.tick();
        let restored = Backup::read(backup.as_bytes()).unwrap().restore(
            &mut self.player,
            &mut self.history,
            moment,
        );
        self.view();
        restored
    }
}
