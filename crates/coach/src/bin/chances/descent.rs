//! Gradient descent on the cross-entropy, with Adam's steps.

use dobbar_coach::{
    chance::{
        features::each_feature,
        network::{LEVELS, Network, OUTPUTS, add_scaled, squash},
    },
    dice::Dice,
};

use crate::games::Lesson;

/// The most that the file can hold.
const LARGEST_WEIGHT: f32 = 7.9;

/// Beside the network, three of its shape hold a running figure for each weight.
pub struct Descent {
    pub network: Network,
    slopes: Network,
    means: Network,
    squares: Network,
}

impl Descent {
    pub fn new(dice: &mut Dice) -> Self {
        let mut network = Network::default();
        for (part, spread) in network.parts().into_iter().zip([0.1, 0.15, 0.2]) {
            part.fill_with(|| spread * (dice.below(2001) as f32 / 1000.0 - 1.0));
        }
        let [slopes, means, mut squares] = [(); 3].map(|()| Network::default());
        // So that the first steps are small.
        squares.parts().into_iter().for_each(|part| part.fill(1.0));
        Self { network, slopes, means, squares }
    }

    /// Returns the sum of the squared errors.
    pub fn learn(&mut self, batch: &[Lesson], rate: f32) -> f32 {
        let error = batch.iter().map(|lesson| self.add_slopes(lesson)).sum();
        let running = self.means.parts().into_iter().zip(self.squares.parts());
        let parts = self.network.parts().into_iter().zip(self.slopes.parts()).zip(running);
        for ((weights, slopes), (means, squares)) in parts {
            let running = means.iter_mut().zip(squares);
            for ((weight, slope), (mean, square)) in weights.iter_mut().zip(slopes).zip(running) {
                // The tiny terms keep a weight that is never used clear of slow, subnormal numbers.
                *mean = 0.9 * *mean + 0.1 * *slope + 1e-20;
                *square = 0.999 * *square + 0.001 * *slope * *slope + 1e-9;
                *weight =
                    (*weight - rate * *mean / square.sqrt()).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
                *slope = 0.0;
            }
        }
        error
    }

    fn add_slopes(&mut self, &Lesson { board, level, chances }: &Lesson) -> f32 {
        let activity = self.network.run(board);
        let (mut at_outputs, mut squared) = ([0.0; OUTPUTS], 0.0);
        for (first, chance) in [0, LEVELS].into_iter().zip(chances) {
            let error = squash(level.pick(&activity.outputs[first..])) - chance;
            squared += error * error / 2.0;
            for (level, share) in level.shares() {
                at_outputs[first + level] = share * error;
            }
        }
        let at_narrow =
            back(&activity.narrow, &self.network.third, &mut self.slopes.third, &at_outputs);
        let at_wide =
            back(&activity.wide, &self.network.second, &mut self.slopes.second, &at_narrow);
        each_feature(board, |feature| add_scaled(&mut self.slopes.first[feature], &at_wide, 1.0));
        squared
    }
}

/// Adds to one layer's slopes, and returns the slopes at its inputs.
fn back<const IN: usize, const OUT: usize>(
    inputs: &[f32; IN],
    rows: &[[f32; OUT]],
    slopes: &mut [[f32; OUT]],
    at_outputs: &[f32; OUT],
) -> [f32; IN] {
    add_scaled(&mut slopes[IN], at_outputs, 1.0);
    std::array::from_fn(|at| {
        if inputs[at] == 0.0 {
            return 0.0;
        }
        add_scaled(&mut slopes[at], at_outputs, inputs[at]);
        // In eight running sums, which the compiler can keep in one register.
        let mut sums = [0.0; 8];
        for (weights, errors) in rows[at].chunks_exact(8).zip(at_outputs.chunks_exact(8)) {
            (0..8).for_each(|lane| sums[lane] += weights[lane] * errors[lane]);
        }
        sums.iter().sum()
    })
}
