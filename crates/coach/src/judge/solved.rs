//! Where an ending is solved, the verdict is the solver's.

use dobbar_engine::{Board, Swipe};

use super::{Grade, RECKLESS, Weighed, Weighing};
use crate::{
    Error,
    ending::{Solution, drill::Graded},
};

/// If a swipe that moves a wall seems this many times as good as any other, the walls should not be
/// held still, and the solver has answered the wrong question.
const WORTH_MOVING: f32 = 1.08;
/// A twin that is sure is not yet the goal.
const MOST_UNPROVED: f32 = 0.9999;

impl Weighing {
    /// By the solution if its assumption suits the board, and otherwise by `worth`.
    pub(super) fn decided(
        self,
        solution: Option<Solution>,
        worth: impl Fn(&Weighed) -> f32,
        excused: Option<Swipe>,
    ) -> Self {
        let Some(solution) = solution else { return self.graded(worth, excused) };
        let exact = |it: &Weighed| solution.chance(it.choice.swipe);
        let held = self.swipes.iter().filter(|it| exact(it).is_some());
        let most = held.map(&worth).fold(0.0, f32::max);
        let is_misjudged = |it: &Weighed| match exact(it) {
            _ if it.choice.sure_in.is_some() => exact(it) < Some(MOST_UNPROVED),
            Some(chance) => chance == solution.most() && self.is_reckless(it),
            None => worth(it) > WORTH_MOVING * most,
        };
        if most <= 0.0 || self.swipes.iter().any(is_misjudged) {
            return self.graded(worth, excused);
        }
        let share = |it: &Weighed| match excused == Some(it.choice.swipe) {
            true => 1.0,
            false => worth(it) / most,
        };
        self.solved(solution, share)
    }

    /// `share` estimates how much of the best chance is left by a swipe that the solution lacks.
    fn solved(mut self, solution: Solution, share: impl Fn(&Weighed) -> f32) -> Self {
        let most = solution.most().min(MOST_UNPROVED);
        for it in &mut self.swipes {
            let exact = solution.chance(it.choice.swipe);
            it.choice.sure_in = it.choice.sure_in.filter(|_| exact >= Some(MOST_UNPROVED));
            it.choice.chance = match exact {
                _ if it.choice.sure_in.is_some() => 1.0,
                Some(chance) => chance.min(MOST_UNPROVED),
                None => most * share(it).min(0.99).min(1.0 - it.risk),
            };
        }
        // Of two that are both sure, the quicker.
        let rank = |it: &Weighed| {
            (solution.chance(it.choice.swipe), it.choice.sure_in.map(std::cmp::Reverse))
        };
        let best = self.swipes.iter().reduce(|a, b| if rank(b) > rank(a) { b } else { a });
        let Some((best, least_risk)) = best.map(|it| (it.choice.swipe, it.risk)) else {
            return self;
        };
        for Weighed { choice, risk, .. } in &mut self.swipes {
            choice.grade = match Grade::of_chance(choice.chance, most) {
                _ if choice.swipe == best => Grade::Best,
                _ if *risk - least_risk >= RECKLESS => Grade::Blunder,
                grade => grade,
            };
        }
        Self { solution: Some(solution), ..self.sorted() }
    }
}

/// In a drill the walls must stay still, so the solution always holds. None for a swipe that moves nothing.
pub(crate) fn in_drill(
    board: &Board,
    solution: &Solution,
    swipe: Swipe,
) -> Result<Option<Graded>, Error> {
    Ok(Weighing::new(board)?.and_then(|weighing| {
        let swipes = weighing.solved(solution.clone(), |_| 0.0).swipes;
        let (own, best) =
            (&swipes.iter().find(|it| it.choice.swipe == swipe)?.choice, &swipes[0].choice);
        let (chance, grade) = (own.chance, own.grade);
        Some(Graded { swipe, chance, grade, best: best.swipe, best_chance: best.chance })
    }))
}
