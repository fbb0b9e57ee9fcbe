//! The solver, the verdicts that it gives, and the drills.
#![cfg(test)]

use std::collections::HashMap;

use dobbar_coach::{
    Coach, Effort,
    bitboard::{Bitboard, Slider},
    dice::Dice,
    ending::{
        Ending,
        drill::{Refusal, State},
        solver::{Solver, Task},
    },
    judge::Grade,
    merit::Merit,
};
use dobbar_engine::{Board, Rules, Swipe};

fn board(code: &str) -> Board {
    Board::read(Rules::CLASSIC, code).unwrap()
}

/// The same question, put to the engine's own board with real tiles for walls.
struct Plain {
    walls: Vec<usize>,
    homes: Vec<usize>,
    tile: u64,
    known: HashMap<Vec<u64>, f64>,
}

impl Plain {
    fn chance(&mut self, before: &Board, swipe: Swipe) -> Option<f64> {
        let mut after = before.clone();
        after.slide(swipe);
        let cells = after.cells().to_vec();
        if after == *before || self.walls.iter().any(|&at| cells[at] != before.cells()[at]) {
            return None;
        }
        let made = Vec::from_iter(
            (0..16).filter(|&at| cells[at] == self.tile && !self.walls.contains(&at)),
        );
        if !made.is_empty() {
            return made.iter().any(|at| self.homes.contains(at)).then_some(1.0);
        }
        if let Some(&known) = self.known.get(&cells) {
            return Some(known);
        }
        let (free, mut sum) = (Vec::from_iter((0..16).filter(|&at| cells[at] == 0)), 0.0);
        for (&at, (tile, odds)) in free.iter().flat_map(|at| [(at, (2, 0.9)), (at, (4, 0.1))]) {
            let mut dealt = cells.clone();
            dealt[at] = tile;
            let dealt = Board::new(Rules::CLASSIC, dealt).unwrap();
            sum += odds
                * dealt.legal_swipes().filter_map(|it| self.chance(&dealt, it)).fold(0.0, f64::max);
        }
        self.known.insert(cells, sum / free.len() as f64);
        Some(sum / free.len() as f64)
    }
}

#[test]
fn the_solver_agrees_with_brute_force_wherever_the_walls_are() {
    let (mut dice, mut doubtful) = (Dice(2048), 0);
    for _ in 0..150 {
        let mut cells: [usize; 16] = std::array::from_fn(|cell| cell);
        // Mostly toward the bottom, or few swipes would leave the walls still.
        let first = 3 + dice.below(8) as usize;
        dice.shuffle(&mut cells[first..]);
        let (walls, free) = cells.split_at(10);
        let (tile, homes, mut powers) = (4 + dice.below(2) as u8, &free[..3], [0; 16]);
        walls.iter().zip(5..).for_each(|(&cell, power)| powers[cell] = power);
        free.iter().for_each(|&cell| powers[cell] = dice.below(4) as u8);
        let start = Bitboard::from_powers(powers);
        let mut plain = Plain {
            walls: walls.into(),
            homes: homes.into(),
            tile: 1 << tile,
            known: HashMap::new(),
        };
        let solved = Solver::new(Task::new(walls, tile, homes)).swipes(start);
        for (swipe, solved) in
            [Swipe::Left, Swipe::Right, Swipe::Up, Swipe::Down].into_iter().zip(solved)
        {
            let plain = plain.chance(&start.board(), swipe);
            assert_eq!(solved.is_some(), plain.is_some(), "{start:x?} {swipe:?}");
            let (solved, plain) = (f64::from(solved.unwrap_or(0.0)), plain.unwrap_or(0.0));
            assert!((solved - plain).abs() < 1e-4, "{start:x?} {swipe:?}: {solved}, {plain}");
            doubtful += usize::from((0.01..0.99).contains(&plain));
        }
    }
    assert!(doubtful > 50, "{doubtful}");
}

#[test]
fn the_published_chances_come_out_in_every_corner() {
    let mut coach = Coach::default();
    for (code, best, published) in [
        ("db90ca8076211111", Swipe::Up, 0.990_79),
        ("eda0cb9087211111", Swipe::Up, 0.811_83),
        ("eca8db9711120011", Swipe::Right, 0.782_38),
    ] {
        let solution = coach.solve(&board(code)).unwrap();
        assert!((solution.chance(best).unwrap() - published).abs() < 2e-4, "{solution:?}");
        assert_eq!(solution.chance(best), Some(solution.most()));
        for view in Bitboard::of(&board(code)).unwrap().symmetries() {
            assert_eq!(coach.solve(&view.board()).unwrap().most(), solution.most());
        }
    }
}

#[test]
fn the_judge_takes_its_verdict_from_the_solver() {
    let (mut coach, ending) = (Coach::default(), board("db90ca8076211111"));
    let verdict = coach.verdict(&ending).unwrap().unwrap();
    let best = &verdict.choices[0];
    assert_eq!(
        (best.swipe, best.grade, verdict.merit),
        (Swipe::Up, Grade::Best, Some(Merit::Solved))
    );
    assert!((best.chance - 0.991).abs() < 0.0005);
    for effort in [Effort::Quick, Effort::Deep] {
        assert_ne!(coach.hint(&ending, effort).unwrap().best(), Some(Swipe::Right));
    }
    // A tile is missing from the chain, a wall is out of the formation, and the twin is there already.
    for code in ["eb90ca8076211111", "db90ca8070611111", "db90ca8076611111"] {
        assert_eq!(coach.verdict(&board(code)).unwrap().unwrap().solution, None, "{code}");
    }
}

#[test]
fn perfect_drills_keep_all_the_chance_and_are_won_as_often_as_it_says() {
    let (mut coach, mut dice) = (Coach::default(), Dice(1));
    for ending in Ending::all() {
        let (starts, mut expected, mut made) = (ending.starts(), 0.0, 0.0);
        assert_eq!(starts.len(), 40);
        for number in 0..starts.len() {
            let mut drill = coach.begin_drill(ending, number).unwrap();
            assert!(drill.chance >= 0.6);
            if number >= 10 {
                continue;
            }
            expected += drill.chance;
            while drill.state == State::Open {
                let solution = coach.solve(&drill.board.board()).unwrap();
                let best = solution.chances.iter().find(|it| it.1 == solution.most()).unwrap().0;
                let graded;
                (drill, graded) = coach.swipe_in_drill(drill, best, &mut dice).unwrap().unwrap();
                assert!(graded.grade <= Grade::Good);
            }
            assert_eq!(drill.kept, 1.0);
            made += f32::from(drill.state == State::Made);
        }
        assert!((made - expected).abs() < 4.0, "{ending:?}: {made} of {expected}");
    }
}

#[test]
fn a_drill_grades_as_the_judge_does_and_refuses_to_move_a_wall() {
    let (mut coach, mut dice) = (Coach::default(), Dice(2));
    let (mut faults, mut refused, mut solved, mut boards) = (0, 0, 0, 0);
    for (ending, number) in Ending::all().flat_map(|it| (0..3).map(move |number| (it, number))) {
        let mut drill = coach.begin_drill(ending, number).unwrap();
        while drill.state == State::Open {
            let verdict = coach.verdict(&drill.board.board()).unwrap().unwrap();
            let mut onward = Vec::new();
            for (swipe, _) in Slider::shared().moves(drill.board) {
                let (next, graded) = match coach.swipe_in_drill(drill, swipe, &mut dice).unwrap() {
                    Ok(made) => made,
                    Err(refusal) => {
                        refused += usize::from(refusal == Refusal::MovesAWall);
                        continue;
                    }
                };
                if verdict.solution.as_ref().is_some_and(|it| it.chance(swipe).is_some()) {
                    let choice = verdict.choices.iter().find(|it| it.swipe == swipe).unwrap();
                    assert_eq!((graded.grade, graded.chance), (choice.grade, choice.chance));
                    assert_eq!(graded.best, verdict.choices[0].swipe);
                    faults += usize::from(graded.grade > Grade::Good);
                }
                assert!((next.kept - drill.kept * graded.chance / graded.best_chance).abs() < 1e-3);
                onward.push(next);
            }
            (boards, solved) = (boards + 1, solved + usize::from(verdict.solution.is_some()));
            drill = onward[dice.below(onward.len() as u32) as usize];
        }
    }
    assert!(
        faults > 10 && refused > 10 && solved * 10 > boards * 8,
        "{faults} {refused} {solved}/{boards}"
    );
}
