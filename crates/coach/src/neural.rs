//! A small neural network over a list of the facts that hold of a board.
//!
//! It uses only sums, products and quotients, in a fixed order, so every platform gets the same
//! answer.

pub const NARROW: usize = 32;
const MOST_FEATURES: usize = 80;

/// As many sums as the compiler can keep in vector registers.
const AT_ONCE: usize = 64;

/// The numbers of the facts that hold of one board.
pub struct Features {
    list: [u16; MOST_FEATURES],
    count: usize,
}

impl Default for Features {
    fn default() -> Self {
        Self { list: [0; MOST_FEATURES], count: 0 }
    }
}

impl Features {
    #[inline]
    pub fn add(&mut self, feature: usize) {
        self.add_if(true, feature);
    }

    /// Has no branch for the processor to guess wrong.
    #[inline]
    pub fn add_if(&mut self, holds: bool, feature: usize) {
        self.list[self.count] = feature as u16;
        self.count += usize::from(holds);
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.list[..self.count].iter().map(|&feature| feature.into())
    }
}

/// `first` has a row for each fact. The last row of `second` and of `third` is that layer's bias.
#[derive(Clone)]
pub struct Layers<const WIDE: usize, const OUT: usize> {
    pub first: Vec<[f32; WIDE]>,
    pub second: Vec<[f32; NARROW]>,
    pub third: Vec<[f32; OUT]>,
}

pub struct Activity<const WIDE: usize, const OUT: usize> {
    pub wide: [f32; WIDE],
    pub narrow: [f32; NARROW],
    pub log_odds: [f32; OUT],
}

impl<const WIDE: usize, const OUT: usize> Layers<WIDE, OUT> {
    pub fn blank(features: usize) -> Self {
        Self {
            first: vec![[0.0; WIDE]; features],
            second: vec![[0.0; NARROW]; WIDE + 1],
            third: vec![[0.0; OUT]; NARROW + 1],
        }
    }

    #[inline]
    pub fn run(&self, features: &Features) -> Activity<WIDE, OUT> {
        let mut wide = [0.0; WIDE];
        for (part, wide) in wide.as_chunks_mut().0.iter_mut().enumerate() {
            let mut sums = [0.0; AT_ONCE];
            for feature in features.iter() {
                add_scaled(&mut sums, &self.first[feature].as_chunks().0[part], 1.0);
            }
            *wide = sums.map(rectify);
        }
        let narrow = layer(&wide, &self.second).map(rectify);
        Activity { wide, narrow, log_odds: layer(&narrow, &self.third) }
    }

    pub fn parts(&mut self) -> [&mut [f32]; 3] {
        [
            self.first.as_flattened_mut(),
            self.second.as_flattened_mut(),
            self.third.as_flattened_mut(),
        ]
    }
}

#[inline]
fn rectify(sum: f32) -> f32 {
    if sum > 0.0 { sum } else { 0.0 }
}

#[inline]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], scale: f32) {
    for (sum, weight) in sums.iter_mut().zip(row) {
        *sum += scale * weight;
    }
}

/// The places of the inputs that are not zero, which are few. At most 256 inputs.
#[inline]
pub fn active<'a, const IN: usize>(inputs: &[f32; IN], places: &'a mut [u8; 256]) -> &'a [u8] {
    let mut count = 0;
    for (at, &input) in inputs.iter().enumerate() {
        places[count % 256] = at as u8;
        count += usize::from(input > 0.0);
    }
    &places[..count]
}

#[inline]
fn layer<const IN: usize, const OUT: usize>(inputs: &[f32; IN], rows: &[[f32; OUT]]) -> [f32; OUT] {
    let mut sums = rows[IN];
    for &at in active(inputs, &mut [0; 256]) {
        add_scaled(&mut sums, &rows[usize::from(at)], inputs[usize::from(at)]);
    }
    sums
}

/// The chance for these log-odds. A library's `exp` may differ from one platform to the next.
#[inline]
pub fn squash(log_odds: f32) -> f32 {
    let small = -log_odds.clamp(-16.0, 16.0) / 64.0;
    let root = 1.0 + small * (1.0 + small * (0.5 + small / 6.0));
    1.0 / (1.0 + (0..6).fold(root, |power, _| power * power))
}
