//! Whether reviews tell the truth, on imitators and seeds that training and tuning never met.

use std::time::Instant;

use dobbar_coach::{
    Coach, Effort, Error,
    bitboard::{Bitboard, Slider},
    dice::Dice,
    downgrade::to_bitboard,
    imitator::{Imitator, Style},
    review::{Review, Survey},
};
use dobbar_engine::{Deal, Game, Rules, Swipe};

const SEED: u64 = 0xd0bba_c0ac5;
const USUAL_TILES: [u8; 5] = [8, 9, 10, 11, 12];
const PLAYERS_OF_A_KIND: usize = 3;
const GAMES_EACH: usize = 8;
const POSITIONS_A_GAME: usize = 10;
const ROLLOUTS_A_POSITION: u32 = 16;
/// Two swipes are played out in rounds, until one is clearly the better or the rounds are spent.
const ROLLOUTS_A_ROUND: u32 = 100;
const MOST_ROUNDS: u32 = 8;

struct Reviewed {
    player: Imitator,
    boards: Vec<Bitboard>,
    review: Review,
}

impl Reviewed {
    /// How many times in so many the player makes the goal after this swipe at this move.
    fn play_out(&self, at: usize, swipe: Swipe, times: u32, dice: &mut Dice) -> u32 {
        let moves = Slider::shared().moves(self.boards[at]);
        let after = moves.into_iter().find(|it| it.0 == swipe).map_or(self.boards[at], |it| it.1);
        let is_made = |board: Bitboard| board.top() >= self.review.survey.aim.goal;
        (0..times)
            .map(|_| u32::from(is_made(after) || self.player.play_on(after, dice).any(is_made)))
            .sum()
    }
}

fn deal(dice: &mut Dice) -> Deal {
    Deal::Seed(SEED << 20 | u64::from(dice.below(1 << 20)))
}

/// A few of this style whose median game ends at each of the usual tiles.
fn cast(style: Style, dice: &mut Dice) -> Vec<(u8, Imitator)> {
    let mut cast: Vec<(u8, Imitator)> = Vec::new();
    for _ in 0..60 {
        let player = Imitator::draw(style, dice);
        let mut tops = [0; 15].map(|_| player.play(deal(dice), dice).board().top().ilog2() as u8);
        let usual = *tops.select_nth_unstable(7).1;
        if USUAL_TILES.contains(&usual)
            && cast.iter().filter(|it| it.0 == usual).count() < PLAYERS_OF_A_KIND
        {
            cast.push((usual, player));
        }
    }
    cast
}

fn mean(values: impl Iterator<Item = f32> + Clone) -> String {
    let count = values.clone().count() as f32;
    let mean = values.clone().sum::<f32>() / count;
    let error =
        (values.map(|value| (value - mean).powi(2)).sum::<f32>() / (count - 1.0) / count).sqrt();
    format!("{mean:.1} ± {error:.1} ({count} games)")
}

pub fn measure(coach: &mut Coach) -> Result<(), Error> {
    let dice = &mut Dice(SEED);
    speed(dice)?;
    let mut players = vec![(7, Imitator::RANDOM); 6];
    players.extend(
        [Style::Habit, Style::Snake, Style::Free].into_iter().flat_map(|style| cast(style, dice)),
    );
    let mut games = Vec::new();
    for &(usual, player) in players.iter().cycle().take(GAMES_EACH * players.len()) {
        let game = player.play(deal(dice), dice);
        let boards = game.positions().iter().filter_map(|(board, _)| to_bitboard(board)).collect();
        games.push((usual, Reviewed { player, boards, review: coach.review(&game, |_| {})? }));
    }
    accuracy(coach, &games, dice)?;
    let games = Vec::from_iter(games.into_iter().map(|(_, game)| game));
    reasons(&games);
    calibration(&games, dice);
    better_swipes(&games, dice);
    Ok(())
}

/// From a coach that has loaded nothing, so it must come first.
fn speed(dice: &mut Dice) -> Result<(), Error> {
    let player = Imitator { style: Style::Snake, sight: 1, haste: 1000, doubts: 300, slips: 60 };
    let mut games = std::iter::repeat_with(|| player.play(deal(dice), dice));
    let Some(game) = games.find(|game| (1000..1100).contains(&game.moves().len())) else {
        return Ok(());
    };
    let started = Instant::now();
    Survey::new(&game.positions(), game.board())?;
    let first = started.elapsed().as_secs_f32();
    Coach::default().review(&game, |_| {})?;
    let (moves, all) = (game.moves().len(), started.elapsed().as_secs_f32());
    println!("A game of {moves} moves: first results in {first:.2} s, all in {all:.2} s");
    Ok(())
}

fn accuracy(coach: &mut Coach, games: &[(u8, Reviewed)], dice: &mut Dice) -> Result<(), Error> {
    let of = |usual: u8, style: Option<Style>| {
        let is_wanted = move |it: &&(u8, Reviewed)| {
            it.0 == usual && style.is_none_or(|style| it.1.player.style == style)
        };
        mean(games.iter().filter(is_wanted).map(|(_, game)| game.review.accuracy()))
    };
    println!("Accuracy of random swipes: {}", of(7, None));
    for usual in USUAL_TILES {
        let [all, snake, free] =
            [None, Some(Style::Snake), Some(Style::Free)].map(|style| of(usual, style));
        println!(
            "  of players who usually end at {}: {all}; snake {snake}; free {free}",
            1 << usual
        );
    }
    let mut own = Vec::new();
    for _ in 0..5 {
        let mut game = Game::new(Rules::CLASSIC, deal(dice));
        coach.play(&mut game, Effort::Quick, 2000)?;
        own.push(coach.review(&game, |_| {})?.accuracy());
    }
    println!("  of the coach: {}", mean(own.into_iter()));
    Ok(())
}

fn reasons(games: &[Reviewed]) {
    let mistakes = games
        .iter()
        .flat_map(|game| game.review.mistakes().map(|at| game.review.moves[at].reason()));
    let mut counts = std::collections::BTreeMap::new();
    mistakes
        .for_each(|reason| *counts.entry(reason.map_or("none", |it| it.name())).or_insert(0) += 1);
    let all: u32 = counts.values().sum();
    println!(
        "Of {all} mistakes and blunders, {} have a reason: {counts:?}",
        all - counts.get("none").unwrap_or(&0)
    );
}

/// A game's own ending cannot be used, since its goal is the tile that it failed to make.
fn calibration(games: &[Reviewed], dice: &mut Dice) {
    let tenth = |chance: f32| ((chance * 10.0) as usize).min(9);
    let mut tenths = [(0, 0.0, 0); 10];
    for game in games {
        // One from each tenth that the game visits, so that the rare ones are measured too.
        let mut moves = Vec::from_iter(game.review.moves.iter().enumerate());
        dice.shuffle(&mut moves);
        moves.sort_by_key(|(_, judged)| tenth(judged.chance));
        moves.dedup_by_key(|(_, judged)| tenth(judged.chance));
        for (at, judged) in moves.into_iter().take(POSITIONS_A_GAME) {
            let (positions, said, made) = &mut tenths[tenth(judged.chance)];
            *made += game.play_out(at, judged.played, ROLLOUTS_A_POSITION, dice);
            (*positions, *said) = (*positions + 1, *said + judged.chance);
        }
    }
    for (positions, said, made) in tenths {
        let (said, made) = (
            100.0 * said / positions as f32,
            100.0 * made as f32 / (positions * ROLLOUTS_A_POSITION) as f32,
        );
        println!("Said {said:.0}%, made {made:.0}% ({positions} positions)");
    }
}

/// One mistake or blunder from each game.
fn better_swipes(games: &[Reviewed], dice: &mut Dice) {
    let (mut tried, mut borne_out, mut said, mut found) = (0, 0, 0.0, 0.0);
    for game in games {
        let mistakes = Vec::from_iter(game.review.mistakes());
        let Some(&at) = mistakes.get(dice.below(mistakes.len() as u32) as usize) else { continue };
        let judged = &game.review.moves[at];
        let (mut made, mut times) = ([0.0f32; 2], 0);
        while times < MOST_ROUNDS * ROLLOUTS_A_ROUND
            && (made[0] - made[1]).powi(2) <= 9.0 * (made[0] + made[1])
        {
            for (made, swipe) in made.iter_mut().zip([judged.best, judged.played]) {
                *made += game.play_out(at, swipe, ROLLOUTS_A_ROUND, dice) as f32;
            }
            times += ROLLOUTS_A_ROUND;
        }
        (tried, borne_out) = (tried + 1, borne_out + u32::from(made[0] > made[1]));
        (said, found) = (said + judged.loss, found + (made[0] - made[1]) / times as f32);
    }
    let [said, found] = [said, found].map(|sum| 100.0 * sum / tried as f32);
    println!(
        "The better swipe did better at {borne_out} of {tried} mistakes, by {found:.1} points where {said:.1} were said"
    );
}
