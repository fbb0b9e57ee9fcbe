//! The one judge behind hints and reviews: what each swipe is worth to a player, and why.

use dobbar_engine::{Board, Swipe};
use serde::{Deserialize, Serialize};

use crate::{
    Coach, Effort, Error,
    bitboard::{Bitboard, LARGEST, Slider},
    chance::{
        Aim,
        network::Network,
        outlook::{Outlook, Outlooks},
    },
    downgrade::to_learned,
    proof::Prover,
    reason::Reason,
};

const LONGEST_PROOF: u8 = 10;
const POSITIONS_FOR_A_PROOF: usize = 5000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Best,
    /// Nearly as good as the best.
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    /// By the chance that a swipe gave away, of the `most` that there was. Under 3 points is within
    /// the network's error. A loss of 7 to 15 is a mistake only if it is 30% of the chance, since
    /// the network errs most at middling chances.
    pub fn of_chance(chance: f32, most: f32) -> Self {
        match most - chance {
            0.15.. => Self::Blunder,
            loss @ 0.07.. if loss >= 0.3 * most => Self::Mistake,
            0.03.. => Self::Inaccuracy,
            _ => Self::Good,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub swipe: Swipe,
    /// Never more than that of the coach's own swipe.
    pub chance: f32,
    /// Why it is worse than that one.
    pub reason: Option<Reason>,
    /// The swipes, this one included, in which the goal is proved sure. Only an analysis looks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sure_in: Option<u8>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Judged {
    pub played: Swipe,
    pub best: Swipe,
    /// After the swipe that was played, before its new tile.
    pub chance: f32,
    /// The chance that it gave away.
    pub loss: f32,
    /// The ease that it gave away, and that a random swipe would have. Accuracy compares the two.
    pub regret: [f32; 2],
    /// Every swipe, best first, if this one was at fault.
    pub choices: Vec<Choice>,
}

impl Judged {
    pub fn grade(&self) -> Grade {
        match self.played == self.best {
            true => Grade::Best,
            false => Grade::of_chance(self.chance, self.chance + self.loss),
        }
    }

    pub fn reason(&self) -> Option<Reason> {
        self.choices.iter().find(|choice| choice.swipe == self.played)?.reason
    }
}

/// A board as the networks take it, with the outlook of each swipe.
pub(crate) struct Position {
    pub bits: Bitboard,
    pub outlooks: Outlooks,
    /// Its largest tiles were halved to fit.
    is_shrunk: bool,
}

impl Position {
    /// None for other rules than classic, and for a board past all that the networks have learned.
    pub fn searched(board: &Board) -> Result<Option<Self>, Error> {
        let network = Network::shared()?;
        Ok(to_learned(board).map(|bits| Self {
            bits,
            outlooks: Outlooks::searched(network, bits),
            is_shrunk: board.top() != 1 << bits.top(),
        }))
    }

    fn chance(&self, swipe: Swipe, aim: Aim) -> f32 {
        self.outlooks.of(swipe).map_or(0.0, |outlook| self.outlooks.chance(outlook, aim))
    }

    fn choices(&self, best: Swipe, aim: Aim) -> Vec<Choice> {
        let moves = Vec::from_iter(Slider::shared().moves(self.bits));
        let better = moves.iter().find(|(swipe, _)| *swipe == best).map_or(self.bits, |it| it.1);
        let most = self.chance(best, aim);
        let choice = |&(swipe, after): &(Swipe, Bitboard)| {
            let chance = self.chance(swipe, aim).min(most);
            let is_fault = Grade::of_chance(chance, most) > Grade::Good;
            // On a board that was shrunk to fit, a tile that is yet to be made has the wrong size.
            let reason = is_fault.then(|| Reason::find(self.bits, after, better)).flatten();
            let reason =
                reason.filter(|it| !(self.is_shrunk && matches!(it, Reason::MissedJoin { .. })));
            Choice { swipe, chance, reason, sure_in: None }
        };
        let mut choices = Vec::from_iter(moves.iter().map(choice));
        choices.sort_by(|a, b| {
            b.chance.total_cmp(&a.chance).then((b.swipe == best).cmp(&(a.swipe == best)))
        });
        choices
    }
}

fn sure_in(board: Bitboard, swipe: Swipe, goal: u8) -> Option<u8> {
    let (_, after) = Slider::shared().moves(board).find(|it| it.0 == swipe)?;
    let mut prover = Prover::new(board, goal).within(POSITIONS_FOR_A_PROOF);
    (1..=LONGEST_PROOF).find(|swipes| prover.is_sure(after, swipes - 1))
}

impl Coach {
    /// Every legal swipe, led by the one that a deep hint gives. None where chances are not known.
    pub fn choices(&mut self, board: &Board, aim: Aim) -> Result<Option<Vec<Choice>>, Error> {
        let Some(position) = Position::searched(board)? else { return Ok(None) };
        let best = self.own_choice(board, Effort::Deep)?.for_a_person(board, &position).best();
        Ok(Some(best.map_or(Vec::new(), |best| position.choices(best, aim))))
    }

    /// As [`Self::choices`], and looks for a proof that each swipe makes sure of the goal.
    pub fn analyse(&mut self, board: &Board, aim: Aim) -> Result<Option<Vec<Choice>>, Error> {
        let mut choices = self.choices(board, aim)?;
        let is_one_short = |bits: &Bitboard| aim.goal == bits.top() + 1 && aim.goal <= LARGEST;
        if let Some(bits) = Bitboard::of(board).filter(is_one_short) {
            for choice in choices.iter_mut().flatten() {
                choice.sure_in = sure_in(bits, choice.swipe, aim.goal);
            }
        }
        Ok(choices)
    }

    /// A swipe that the coach would make itself, at either effort, is never at fault.
    pub fn judge(&mut self, board: &Board, played: Swipe, aim: Aim) -> Result<Judged, Error> {
        let mut judged = Judged {
            played,
            best: played,
            chance: 0.0,
            loss: 0.0,
            regret: [0.0; 2],
            choices: Vec::new(),
        };
        let Some(position) = Position::searched(board)? else { return Ok(judged) };
        let outlooks = &position.outlooks;
        let ease = |swipe| outlooks.of(swipe).map_or(0.0, Outlook::ease);
        judged.chance = position.chance(played, aim);
        let most = outlooks.most(|outlook| outlooks.chance(outlook, aim));
        let may_be_fault = Grade::of_chance(judged.chance, most) > Grade::Good;
        // The search for the best swipe is slow, so it is made only as far as it could matter.
        if may_be_fault || ease(played) < outlooks.most(Outlook::ease) {
            let quick = self.own_choice(board, Effort::Quick)?;
            if quick.best() != Some(played) {
                let hint = if may_be_fault { self.own_choice(board, Effort::Deep)? } else { quick };
                judged.best = hint.for_a_person(board, &position).best().unwrap_or(played);
            }
        }
        judged.loss = (position.chance(judged.best, aim) - judged.chance).max(0.0);
        judged.regret = [(ease(judged.best) - ease(played)).max(0.0), outlooks.stakes()];
        if judged.grade() > Grade::Good {
            judged.choices = position.choices(judged.best, aim);
        }
        Ok(judged)
    }
}
