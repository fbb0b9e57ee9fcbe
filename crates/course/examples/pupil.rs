//! How often the pupil makes each tile, with each stage's habits in turn.

use dobbar_course::pupil::Pupil;

const GAMES: u64 = 300;
/// The sentences were chosen on other seeds.
const FIRST_SEED: u64 = 0xd0bb_a2c0_0000;

fn main() {
    let stages = ["no habits", "the corner", "and its row", "and building beside it", "all habits"];
    for (habits, name) in stages.into_iter().enumerate() {
        let top =
            |game| Pupil(habits).play(FIRST_SEED + game).last().map_or(0, |board| board.top());
        let tops = Vec::from_iter((0..GAMES).map(top));
        let made =
            |power| 100.0 * tops.iter().filter(|&&top| top >= power).count() as f64 / GAMES as f64;
        println!("{name}: 512 in {:.0}%, 1024 in {:.0}%", made(9), made(10));
        println!("{name}: 2048 in {:.0}% of {GAMES} games", made(11));
    }
}
