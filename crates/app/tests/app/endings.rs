//! Drills of endings: their progress, and the mistakes that come back.

use chrono::TimeDelta;
use dobbar_protocol::{
    Analyse, AskEndings, AskTraining, Consent, Drill, DrillAct, DrillState, Exercise, Grade,
    PuzzleAct, Remark, Swipe,
};

use crate::world::{Phone, World};

const BLOCK_TO_4096: usize = 1;

/// Makes the best swipe that the drill takes, or the worst, until it ends.
fn play_out(phone: &mut Phone, is_careful: bool) -> Drill {
    let mut drill = phone.ask(DrillAct::Open(BLOCK_TO_4096)).unwrap();
    while drill.state == DrillState::Open {
        let board =
            Vec::from_iter(drill.frame.board.numbers().iter().map(u64::to_string)).join(",");
        let analysis = phone.ask(Analyse { board, consent: Consent::default() }).unwrap();
        let mut swipes = Vec::from_iter(analysis.choices.iter().map(|it| it.swipe));
        if !is_careful {
            swipes.reverse();
        }
        let made = |swipe| {
            Some(phone.ask(DrillAct::Swipe(swipe)).unwrap()).filter(|it| it.frame != drill.frame)
        };
        drill = swipes.into_iter().find_map(made).unwrap();
    }
    drill
}

#[test]
fn progress_lasts_and_follows_its_player_by_backup_and_by_account() {
    let world = World::new();
    let (mut phone, mut restored, mut laptop) = (world.phone(1), world.phone(2), world.phone(3));
    phone.sign_up("asha");
    let first = phone.ask(DrillAct::Open(BLOCK_TO_4096)).unwrap();
    let made = play_out(&mut phone, true);
    assert_eq!((made.state, made.coming_back), (DrillState::Made, 0));
    assert_eq!(phone.ask(DrillAct::Swipe(Swipe::Left)).unwrap(), made);
    phone.settle();
    phone.quit_and_launch();
    restored.paste(&phone.back_up()).unwrap();
    laptop.sign_in("asha");
    laptop.settle();
    for phone in [&mut phone, &mut restored, &mut laptop] {
        let cards = phone.ask(AskEndings).unwrap();
        assert_eq!((cards[0].played, cards[1].played, cards[1].best), (0, 1, Some(made.kept)));
        assert_ne!(phone.ask(DrillAct::Open(BLOCK_TO_4096)).unwrap().frame, first.frame);
    }
}

#[test]
fn a_lost_drill_sets_no_best_and_its_mistakes_come_back() {
    let world = World::new();
    let mut phone = world.phone(1);
    let lost = play_out(&mut phone, false);
    assert_eq!((lost.state, lost.card.played, lost.card.best), (DrillState::Lost, 1, None));
    assert!(lost.kept < 900 && matches!(lost.remark, Some(Remark::Graded { .. })), "{lost:?}");
    assert_eq!(phone.ask(AskTraining).unwrap().own_due, 0);
    phone.run_for(TimeDelta::days(3));
    assert_eq!(phone.ask(AskTraining).unwrap().own_due, usize::from(lost.coming_back));
    let Exercise::Mistake { analysis, played } = phone.ask(PuzzleAct::OpenOwn).unwrap() else {
        panic!("no mistake came back");
    };
    assert!(analysis.choice(played).unwrap().grade > Grade::Good);
}
