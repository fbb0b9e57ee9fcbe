//! The one judge. From a classic board alone it gives each swipe's chance, grade and reason, and every
//! screen and command shows that.

mod solved;

use dobbar_engine::{Board, Swipe};
use serde::{Deserialize, Serialize};

use crate::{
    Coach, Effort, Error,
    bitboard::{Bitboard, LARGEST, Slider},
    chance::{
        network::Network,
        outlook::{Outlook, Outlooks},
    },
    downgrade::to_learned,
    ending::Solution,
    merit::Merit,
    proof::{self, Prover, RISK_SWIPES},
    reason::{Reason, WORTH_A_WARNING},
    shape::forced_risk,
};

pub(crate) use solved::in_drill;

const LONGEST_PROOF: u8 = 10;
/// A person may well miss a longer way to a sure tile, so grades do not count on it.
const PLAIN_PROOF: u8 = 3;
/// Short of 512, and from there on. Small tiles come so often that long proofs would slow a review.
const POSITIONS_FOR_PROOFS: [usize; 2] = [3000, 20_000];
/// A swipe whose exact risk is this much above the safest's is a blunder, whatever its chance.
const RECKLESS: f32 = 0.25;
/// What is only estimated is never taken for certain.
const MOST_ESTIMATED: f32 = 0.99;
/// 128. A smaller tile is soon put back in its corner.
const WORTH_GUARDING: u8 = 7;
/// In choosing the best swipe, a forced swipe counts for this much of a lost game.
const COST_OF_BEING_FORCED: f32 = 0.4;
/// Beyond this top tile the best swipe is the search's. Up to it, the search is almost never in danger,
/// and cannot tell which of its swipes a person could follow up.
pub const LARGEST_TAUGHT: u64 = 2048;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Grade {
    Best,
    /// Nearly as good as the best.
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    /// By the share of the best chance that was thrown away. A little is added to that chance, or the
    /// network's own error would decide where next to none is left.
    fn of_chance(chance: f32, best: f32) -> Self {
        match (best - chance) / (best + 0.02) {
            0.4.. => Self::Blunder,
            0.2.. => Self::Mistake,
            0.08.. => Self::Inaccuracy,
            _ => Self::Good,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub swipe: Swipe,
    /// Of making the goal. In a solved ending, of the twin that leads to it.
    /// It is 1 only if the goal is proved, and otherwise never above the best swipe's.
    pub chance: f32,
    pub grade: Grade,
    /// The swipes, this one included, in which the goal is proved sure.
    pub sure_in: Option<u8>,
    /// Every grade below [`Grade::Good`] has one.
    pub reason: Option<Reason>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    /// The power of the board's next tile.
    pub goal: u8,
    /// Every legal swipe, best first.
    pub choices: Vec<Choice>,
    /// Why the first is the best.
    pub merit: Option<Merit>,
    /// If the chances are the solver's. Those of swipes that it lacks are still estimates.
    pub solution: Option<Solution>,
}

/// The part of a verdict that a review keeps for each move.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Judged {
    pub goal: u8,
    pub played: Choice,
    pub best: Swipe,
    /// The chance that it gave away.
    pub loss: f32,
    /// It is a blunder by its exact risk.
    pub is_reckless: bool,
    /// The ease that it gave away if it was at fault, and that a random swipe would have.
    /// Accuracy compares the two.
    pub regret: [f32; 2],
}

impl Choice {
    /// Whether a coach who is watching should speak: at any mistake, and at a slip in guarding the corner.
    pub fn needs_a_word(&self) -> bool {
        let is_habit = |it| matches!(it, Reason::ForcedSwipe { .. } | Reason::LeftTheCorner { .. });
        self.grade >= Grade::Mistake || self.reason.is_some_and(is_habit)
    }
}

struct Weighed {
    choice: Choice,
    after: Bitboard,
    /// The chance that grades go by.
    hope: f32,
    /// Of the end within [`RISK_SWIPES`] more.
    risk: f32,
    forced: f32,
    ease: f32,
}

/// A verdict without its words, which take longer to find.
pub(crate) struct Weighing {
    board: Bitboard,
    /// False if its largest tiles were halved to fit.
    is_exact: bool,
    goal: u8,
    swipes: Vec<Weighed>,
    stakes: f32,
    solution: Option<Solution>,
}

impl Weighing {
    /// In no order, and not yet graded. None for other rules than classic, and for a board past all
    /// that the networks have learned.
    fn new(given: &Board) -> Result<Option<Self>, Error> {
        let Some(learned) = to_learned(given) else { return Ok(None) };
        let outlooks = Outlooks::searched(Network::shared()?, learned);
        let (board, is_exact) = Bitboard::of(given).map_or((learned, false), |bits| (bits, true));
        let next = board.top() + 1;
        let mut prover =
            Prover::new(board, next).within(POSITIONS_FOR_PROOFS[usize::from(given.top() >= 512)]);
        let mut sure_in = [None; 4];
        for swipes in (1..=LONGEST_PROOF).filter(|_| is_exact && next <= LARGEST) {
            for (sure, (_, after)) in sure_in.iter_mut().zip(Slider::shared().moves(board)) {
                *sure = sure.or_else(|| prover.is_sure(after, swipes - 1).then_some(swipes));
            }
        }
        let weigh = |((swipe, after), sure_in): ((Swipe, Bitboard), Option<u8>)| {
            let (risk, outlook) = (proof::risk(after, RISK_SWIPES), outlooks.of(swipe));
            let ceiling = if risk > 0.0 { 1.0 - proof::risk_before(after, next) } else { 1.0 };
            let estimate = outlook.map_or(0.0, |it| outlooks.chance(it)).min(MOST_ESTIMATED);
            let chance = sure_in.map_or(estimate.min(ceiling), |_| 1.0);
            Weighed {
                choice: Choice { swipe, chance, grade: Grade::Best, sure_in, reason: None },
                after,
                hope: if sure_in.is_some_and(|it| it <= PLAIN_PROOF) {
                    1.0
                } else {
                    estimate.min(ceiling)
                },
                risk,
                forced: if board.top() >= WORTH_GUARDING { forced_risk(after) } else { 0.0 },
                ease: outlook.map_or(0.0, Outlook::ease),
            }
        };
        let swipes = Slider::shared().moves(board).zip(sure_in).map(weigh).collect();
        let goal = given.top().max(1).ilog2() as u8 + 1;
        Ok(Some(Self { board, is_exact, goal, swipes, stakes: outlooks.stakes(), solution: None }))
    }

    fn is_reckless(&self, swipe: &Weighed) -> bool {
        self.swipes.iter().any(|other| swipe.risk - other.risk >= RECKLESS - 1e-5)
    }

    /// What is proved comes before `worth`: a reckless swipe is never the best, and a sure tile is taken.
    fn graded(mut self, worth: impl Fn(&Weighed) -> f32, excused: Option<Swipe>) -> Self {
        let proved = |it: &Weighed| (!self.is_reckless(it), it.choice.sure_in.is_some());
        let order = |a: &&Weighed, b: &&Weighed| {
            proved(a).cmp(&proved(b)).then(worth(a).total_cmp(&worth(b)))
        };
        let Some(best) = self.swipes.iter().max_by(order) else { return self };
        let (swipe, most, forced) = (best.choice.swipe, best.choice.chance, best.forced);
        let best_hope = best.hope;
        for at in 0..self.swipes.len() {
            let is_reckless = self.is_reckless(&self.swipes[at]);
            let Weighed { choice, forced: own_forced, risk, hope, .. } = &mut self.swipes[at];
            if choice.sure_in.is_none() {
                let least = if excused == Some(choice.swipe) { most.min(1.0 - *risk) } else { 0.0 };
                choice.chance = choice.chance.max(least.min(MOST_ESTIMATED)).min(most);
            }
            let is_careless =
                *own_forced - forced >= WORTH_A_WARNING && excused != Some(choice.swipe);
            choice.grade = match Grade::of_chance(hope.max(choice.chance), best_hope) {
                _ if choice.swipe == swipe => Grade::Best,
                _ if is_reckless => Grade::Blunder,
                Grade::Good if is_careless => Grade::Inaccuracy,
                grade => grade,
            };
        }
        self.sorted()
    }

    fn sorted(mut self) -> Self {
        self.swipes.sort_by(|a, b| {
            a.choice.grade.cmp(&b.choice.grade).then(b.choice.chance.total_cmp(&a.choice.chance))
        });
        self
    }

    pub fn grade(&self, swipe: Swipe) -> Option<Grade> {
        self.swipes.iter().find(|it| it.choice.swipe == swipe).map(|it| it.choice.grade)
    }

    fn explained(&self, swipe: &Weighed) -> Choice {
        let best = &self.swipes[0];
        let missed = best.choice.sure_in.filter(|_| swipe.choice.sure_in.is_none());
        let find = || Reason::find(self.board, swipe.after, best.after, self.is_exact, missed);
        Choice { reason: (swipe.choice.grade > Grade::Good).then(find), ..swipe.choice.clone() }
    }
}

impl Coach {
    pub(crate) fn weigh(&mut self, board: &Board) -> Result<Option<Weighing>, Error> {
        let Some(weighing) = Weighing::new(board)? else { return Ok(None) };
        let solution = self.solve(board);
        if board.top() <= LARGEST_TAUGHT {
            let worth = |it: &Weighed| {
                (it.choice.chance + 2.0 * it.ease)
                    * (1.0 - it.risk)
                    * (1.0 - COST_OF_BEING_FORCED * it.forced)
            };
            return Ok(Some(weighing.decided(solution, worth, None)));
        }
        let (quick, deep) = (self.hint(board, Effort::Quick)?, self.search(board, Effort::Deep)?);
        let worth = |it: &Weighed| deep.value(it.choice.swipe);
        // The network of chances knows this stage less well than either search.
        Ok(Some(weighing.decided(solution, worth, quick.best())))
    }

    /// None where chances are not known.
    pub fn verdict(&mut self, board: &Board) -> Result<Option<Verdict>, Error> {
        Ok(self.weigh(board)?.map(|it| {
            let boards = Vec::from_iter(it.swipes.iter().map(|swipe| swipe.after));
            let merit = it.swipes.first().map(|best| match (&it.solution, best.choice.sure_in) {
                (Some(_), None) => Merit::Solved,
                (_, sure_in) => Merit::find(it.board, &boards, sure_in),
            });
            Verdict {
                goal: it.goal,
                choices: it.swipes.iter().map(|swipe| it.explained(swipe)).collect(),
                merit,
                solution: it.solution,
            }
        }))
    }

    /// None where chances are not known, and for a swipe that moves nothing.
    pub fn judge(&mut self, board: &Board, played: Swipe) -> Result<Option<Judged>, Error> {
        Ok(self.weigh(board)?.and_then(|it| {
            let (own, best) =
                (it.swipes.iter().find(|it| it.choice.swipe == played)?, &it.swipes[0]);
            let is_fault = own.choice.grade > Grade::Good;
            Some(Judged {
                goal: it.goal,
                played: it.explained(own),
                best: best.choice.swipe,
                loss: (best.choice.chance - own.choice.chance).max(0.0),
                is_reckless: it.is_reckless(own),
                regret: [if is_fault { (best.ease - own.ease).max(0.0) } else { 0.0 }, it.stakes],
            })
        }))
    }
}
