//! Gradient descent with Adam's steps.

use crate::{
    dice::Dice,
    neural::{Activity, Features, Layers, add_scaled, for_each_active},
};

/// The most that a file can hold.
const LARGEST_WEIGHT: f32 = 7.9;

/// Three networks of the same shape hold a running figure for each weight.
pub struct Descent<const WIDE: usize, const OUT: usize> {
    slopes: Layers<WIDE, OUT>,
    means: Layers<WIDE, OUT>,
    squares: Layers<WIDE, OUT>,
}

impl<const WIDE: usize, const OUT: usize> Descent<WIDE, OUT> {
    /// With the random network to start from. Its squares start at `caution`, to keep the first steps small.
    pub fn new(features: usize, caution: f32, dice: &mut Dice) -> (Self, Layers<WIDE, OUT>) {
        let [mut layers, slopes, means, mut squares] = [(); 4].map(|()| Layers::blank(features));
        for (part, spread) in layers.parts().into_iter().zip([0.1, 0.15, 0.2]) {
            part.fill_with(|| spread * (dice.below(2001) as f32 / 1000.0 - 1.0));
        }
        squares.parts().into_iter().for_each(|part| part.fill(caution));
        (Self { slopes, means, squares }, layers)
    }

    /// Notes how each weight bears on these errors in the log-odds.
    pub fn blame(
        &mut self,
        layers: &Layers<WIDE, OUT>,
        features: &Features,
        activity: &Activity<WIDE, OUT>,
        errors: &[f32; OUT],
    ) {
        let at_narrow = back(&activity.narrow, &layers.third, &mut self.slopes.third, errors);
        let at_wide = back(&activity.wide, &layers.second, &mut self.slopes.second, &at_narrow);
        features
            .iter()
            .for_each(|feature| add_scaled(&mut self.slopes.first[feature], &at_wide, 1.0));
    }

    /// Corrects the upper layers, and the rows of these features in the first.
    pub fn step(
        &mut self,
        layers: &mut Layers<WIDE, OUT>,
        rate: f32,
        features: impl Iterator<Item = usize>,
    ) {
        let mut step_in = |part: usize, span: Option<std::ops::Range<usize>>| {
            let [weights, slopes, means, squares] =
                [&mut *layers, &mut self.slopes, &mut self.means, &mut self.squares].map(
                    |layers| {
                        let numbers = std::mem::take(&mut layers.parts()[part]);
                        let span = span.clone().unwrap_or(0..numbers.len());
                        &mut numbers[span]
                    },
                );
            for ((weight, slope), (mean, square)) in
                weights.iter_mut().zip(slopes).zip(means.iter_mut().zip(squares))
            {
                // The tiny terms keep a weight that is never used clear of slow, subnormal numbers.
                *mean = 0.9 * *mean + 0.1 * *slope + 1e-20;
                *square = 0.999 * *square + 0.001 * *slope * *slope + 1e-9;
                *weight =
                    (*weight - rate * *mean / square.sqrt()).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
                *slope = 0.0;
            }
        };
        features.for_each(|feature| step_in(0, Some(feature * WIDE..(feature + 1) * WIDE)));
        step_in(1, None);
        step_in(2, None);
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
    let mut at_inputs = [0.0; IN];
    for_each_active(inputs, |at| {
        add_scaled(&mut slopes[at], at_outputs, inputs[at]);
        // In eight running sums, which the compiler can keep in one register.
        let mut sums = [0.0; 8];
        for (weights, errors) in rows[at].chunks(8).zip(at_outputs.chunks(8)) {
            (0..OUT.min(8)).for_each(|lane| sums[lane] += weights[lane] * errors[lane]);
        }
        at_inputs[at] = sums.iter().sum();
    });
    at_inputs
}
