//! Playing the drills of endings.

use dobbar_coach::{
    ending::{
        Ending, Formation,
        drill::{Drill, Graded, Refusal, State},
    },
    judge::Grade,
};
use dobbar_protocol::{
    self as wire, Answered, AskEndings, Cause, DrillAct, DrillState, EndingCard, Frame, Handles,
    Remark,
};
use dobbar_views::to_view;

use super::{
    ask,
    jobs::{BeginDrill, SwipeInDrill},
    view,
};
use crate::core::Core;

/// More from one drill would crowd out those from the player's games.
const MOST_COMING_BACK: u8 = 2;

#[derive(Clone)]
pub(super) struct Drilling {
    drill: Drill,
    frame: Frame,
    remark: Option<Remark>,
    /// The costliest fault so far, with the share of the chance that it left.
    worst: Option<(Remark, f32)>,
    coming_back: u8,
}

/// Its name in the player's progress, which is stored.
fn id(Ending { formation, goal }: Ending) -> String {
    let formation = if formation == Formation::Snake { "snake" } else { "block" };
    format!("{formation}-{}", 1_u32 << goal)
}

fn card(core: &Core, ending: Ending) -> EndingCard {
    let drilled = core.player.get().training.endings.at(&id(ending));
    EndingCard {
        number: Ending::all().take_while(|&it| it != ending).count(),
        formation: match ending.formation {
            Formation::Snake => wire::Formation::Snake,
            Formation::Block => wire::Formation::Block,
        },
        goal: view::tile(ending.goal),
        played: drilled.played,
        best: drilled.best,
    }
}

fn thousandths(share: f32) -> u16 {
    (share * 1000.0).round() as u16
}

impl Drilling {
    fn to_view(&self, core: &Core) -> wire::Drill {
        let Drill { ending, chance, kept, state, .. } = self.drill;
        wire::Drill {
            card: card(core, ending),
            twin: view::tile(ending.twin()),
            beside: ending.last_wall(),
            frame: self.frame.clone(),
            chance,
            kept: thousandths(kept),
            state: match state {
                State::Open => DrillState::Open,
                State::Made => DrillState::Made,
                State::Lost => DrillState::Lost,
            },
            remark: match state {
                State::Open => self.remark,
                _ => self.worst.map(|it| it.0),
            },
            coming_back: self.coming_back,
        }
    }

    fn make(&mut self, core: &Core, next: Drill, graded: Graded) {
        let (Graded { swipe, chance, grade, best, best_chance }, today) = (graded, core.today());
        let comes_back = grade > Grade::Good && self.coming_back < MOST_COMING_BACK;
        if comes_back {
            core.player.get().training.bring_back(&self.drill.board.board(), Some(swipe), today);
            self.coming_back += 1;
        }
        if next.state != State::Open {
            let kept = (next.state == State::Made).then(|| thousandths(next.kept));
            core.player.get().training.endings.finish(&id(next.ending), kept);
        }
        if comes_back || next.state != State::Open {
            core.keep_changes();
        }
        self.frame = view::moving(self.drill.board, swipe, next.board);
        let [swipe, best] = [swipe, best].map(to_view::swipe);
        let remark = Remark::Graded { grade: view::grade(grade), swipe, chance, best, best_chance };
        if grade > Grade::Good && self.worst.is_none_or(|it| chance / best_chance < it.1) {
            self.worst = Some((remark, chance / best_chance));
        }
        self.remark = Some(remark);
        self.drill = next;
    }
}

impl Handles<AskEndings> for Core {
    async fn handle(&self, _: AskEndings) -> Answered<AskEndings> {
        Ok(Ending::all().map(|ending| card(self, ending)).collect())
    }
}

impl Handles<DrillAct> for Core {
    async fn handle(&self, act: DrillAct) -> Answered<DrillAct> {
        let held = || self.coaching.drill.get().clone().ok_or(Cause::NotPossible);
        let drilling = match act {
            DrillAct::Open(number) => {
                let ending = Ending::all().nth(number).ok_or(Cause::NotPossible)?;
                let job = BeginDrill(ending, card(self, ending).played as usize);
                let drill = ask(self, job).await?.ok_or(Cause::NotPossible)?;
                Drilling {
                    drill,
                    frame: view::still(drill.board),
                    remark: None,
                    worst: None,
                    coming_back: 0,
                }
            }
            DrillAct::Swipe(given) => {
                let swipe = to_view::read_swipe(given).ok_or(Cause::NotPossible)?;
                let (asked, luck) = (held()?.drill, self.moment.get().new_id());
                let answer = ask(self, SwipeInDrill(asked, swipe, luck)).await?;
                // The player may have changed while the coach thought.
                let mut drilling = held()?;
                match answer {
                    Ok((next, graded)) if drilling.drill == asked => {
                        drilling.make(self, next, graded);
                    }
                    Err(Refusal::MovesAWall) => drilling.remark = Some(Remark::MovesAWall(given)),
                    _ => {}
                }
                drilling
            }
        };
        *self.coaching.drill.get() = Some(drilling.clone());
        Ok(drilling.to_view(self))
    }
}
