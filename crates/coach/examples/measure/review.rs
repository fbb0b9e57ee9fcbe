//! Whether reviews tell the truth, on imitators and seeds that training and tuning never met.

use std::time::Instant;

use dobbar_coach::{
    Coach, Effort, Error,
    bitboard::{Bitboard, Slider},
    chance::Level,
    dice::Dice,
    downgrade::to_bitboard,
    habits::{Habit, Habits},
    imitator::{Imitator, Style},
    judge::Grade,
    proof::{RISK_SWIPES, risk},
    review::{Ending, Review},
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
    habits: Habits,
    review: Review,
}

impl Reviewed {
    fn after(&self, at: usize, swipe: Swipe) -> Bitboard {
        let mut moves = Slider::shared().moves(self.boards[at]);
        moves.find(|it| it.0 == swipe).map_or(self.boards[at], |it| it.1)
    }

    /// How many times in so many these players, by turns, double the top tile after this swipe.
    fn play_out(
        &self,
        at: usize,
        swipe: Swipe,
        players: &[Imitator],
        times: u32,
        dice: &mut Dice,
    ) -> u32 {
        let (after, top) = (self.after(at, swipe), self.boards[at].top());
        let is_made = |board: Bitboard| board.top() > top;
        let players = players.iter().cycle().take(times as usize);
        players.map(|it| u32::from(is_made(after) || it.play_on(after, dice).any(is_made))).sum()
    }
}

/// For each goal's power, players of the level that it implies.
fn implied_players(dice: &mut Dice) -> Vec<Vec<Imitator>> {
    let mut by_goal = vec![Vec::new(); 16];
    for style in [Style::Habit, Style::Snake, Style::Snake, Style::Free].repeat(40) {
        let player = Imitator::draw(style, dice);
        let level = player.level(24, dice).0;
        let goals = (7..=12).filter(|&it| (Level::making(it).0 - level).abs() < 0.3);
        goals.for_each(|goal| by_goal[usize::from(goal)].push(player));
    }
    by_goal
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
        let (habits, review) = (Habits::of(&game), coach.review(&game, |_| {})?);
        games.push((usual, Reviewed { player, boards, habits, review }));
    }
    accuracy(coach, &games, dice)?;
    habits(&games);
    let games = Vec::from_iter(games.into_iter().map(|(_, game)| game));
    reasons(&games);
    risks(&games);
    let players = implied_players(dice);
    calibration(&games, &players, dice);
    better_swipes(&games, &players, dice);
    following_hints(coach, dice)
}

/// From a coach that has loaded nothing, so it must come first.
fn speed(dice: &mut Dice) -> Result<(), Error> {
    let player = Imitator { style: Style::Snake, sight: 1, haste: 1000, doubts: 300, slips: 60 };
    let mut games = std::iter::repeat_with(|| player.play(deal(dice), dice));
    let Some(game) = games.find(|game| (1000..1100).contains(&game.moves().len())) else {
        return Ok(());
    };
    let started = Instant::now();
    Habits::of(&game);
    let first = started.elapsed().as_secs_f32();
    Coach::default().review(&game, |_| {})?;
    let (moves, all) = (game.moves().len(), started.elapsed().as_secs_f32());
    println!("A game of {moves} moves: habits in {first:.4} s, all in {all:.2} s");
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

fn habits(games: &[(u8, Reviewed)]) {
    for (usual, style) in
        USUAL_TILES.into_iter().flat_map(|it| [Style::Snake, Style::Free].map(|style| (it, style)))
    {
        let alike = games.iter().filter(|it| it.0 == usual && it.1.player.style == style);
        let all: Habits = alike.map(|it| it.1.habits).sum();
        println!(
            "Habits at {}, {style:?}: {:.2?}",
            1 << usual,
            Habit::ALL.map(|it| all.share(it).unwrap_or(0.0))
        );
    }
}

fn reasons(games: &[Reviewed]) {
    let mistakes = games.iter().flat_map(|game| game.review.mistakes());
    let mut counts = std::collections::BTreeMap::new();
    mistakes.for_each(|it| *counts.entry(it.1.played.reason.map(|it| it.name())).or_insert(0) += 1);
    println!("The reasons for {} mistakes and blunders: {counts:?}", counts.values().sum::<u32>());
    let count = |ending| games.iter().filter(|it| it.review.ending() == ending).count();
    println!(
        "Of {} games, {} were lost to luck and {} by slips",
        games.len(),
        count(Ending::Luck),
        count(Ending::Slips)
    );
}

/// Each grade, beside the exact risk that its swipes added to the safest swipe's.
fn risks(games: &[Reviewed]) {
    for grade in [Grade::Best, Grade::Good, Grade::Inaccuracy, Grade::Mistake, Grade::Blunder] {
        let added = |game: &Reviewed, at: usize, swipe| {
            let risks = Slider::shared().moves(game.boards[at]).map(|it| risk(it.1, RISK_SWIPES));
            risk(game.after(at, swipe), RISK_SWIPES) - risks.fold(1.0, f32::min)
        };
        let moves = games.iter().flat_map(|game| game.review.judged().map(move |it| (game, it)));
        let moves = moves.filter(|it| it.1.1.played.grade == grade);
        let added = Vec::from_iter(moves.map(|(game, (at, it))| added(game, at, it.played.swipe)));
        let (mean, most) = (
            added.iter().sum::<f32>() / added.len() as f32,
            added.iter().copied().fold(0.0, f32::max),
        );
        println!(
            "{grade:?}: {} moves, adding {:.2} points of risk on average and {:.0} at most",
            added.len(),
            100.0 * mean,
            100.0 * most
        );
    }
}

fn calibration(games: &[Reviewed], players: &[Vec<Imitator>], dice: &mut Dice) {
    let tenth = |chance: f32| ((chance * 10.0) as usize).min(9);
    let mut tenths = [(0, 0.0, 0); 10];
    for game in games {
        // One from each tenth that the game visits, so that the rare ones are measured too. A proof
        // is of perfect play, which no imitator has.
        let mut moves = Vec::from_iter(game.review.judged());
        moves.retain(|(_, it)| {
            it.played.sure_in.is_none() && !players[usize::from(it.goal)].is_empty()
        });
        dice.shuffle(&mut moves);
        moves.sort_by_key(|it| tenth(it.1.played.chance));
        moves.dedup_by_key(|it| tenth(it.1.played.chance));
        for (at, judged) in moves.into_iter().take(POSITIONS_A_GAME) {
            let (positions, said, made) = &mut tenths[tenth(judged.played.chance)];
            let players = &players[usize::from(judged.goal)];
            *made += game.play_out(at, judged.played.swipe, players, ROLLOUTS_A_POSITION, dice);
            (*positions, *said) = (*positions + 1, *said + judged.played.chance);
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

fn following_hints(coach: &mut Coach, dice: &mut Dice) -> Result<(), Error> {
    const GAMES: usize = 100;
    let mut made = 0;
    for _ in 0..GAMES {
        let mut game = Game::new(Rules::CLASSIC, deal(dice));
        while !game.is_won()
            && let Some(best) =
                coach.verdict(game.board())?.and_then(|it| Some(it.choices.first()?.swipe))
        {
            game.play(best);
        }
        made += usize::from(game.is_won());
    }
    println!("Following every hint made 2048 in {made} of {GAMES} games");
    Ok(())
}

/// One mistake or blunder from each game.
fn better_swipes(games: &[Reviewed], players: &[Vec<Imitator>], dice: &mut Dice) {
    let (mut tried, mut borne_out, mut said, mut found) = (0, 0, 0.0, 0.0);
    for game in games {
        let mistakes =
            game.review.mistakes().filter(|it| !players[usize::from(it.1.goal)].is_empty());
        let mistakes = Vec::from_iter(mistakes);
        let Some(&(at, judged)) = mistakes.get(dice.below(mistakes.len() as u32) as usize) else {
            continue;
        };
        let (mut made, mut times) = ([0.0f32; 2], 0);
        while times < MOST_ROUNDS * ROLLOUTS_A_ROUND
            && (made[0] - made[1]).powi(2) <= 9.0 * (made[0] + made[1])
        {
            for (made, swipe) in made.iter_mut().zip([judged.best, judged.played.swipe]) {
                *made += game.play_out(
                    at,
                    swipe,
                    &players[usize::from(judged.goal)],
                    ROLLOUTS_A_ROUND,
                    dice,
                ) as f32;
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
