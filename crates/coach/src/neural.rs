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
        let (narrow, log_odds) = self.run_upper(&wide);
        Activity { wide, narrow, log_odds }
    }

    #[inline]
    fn run_upper(&self, wide: &[f32; WIDE]) -> ([f32; NARROW], [f32; OUT]) {
        let mut narrow = layer(wide, &self.second);
        narrow.iter_mut().for_each(|sum| *sum = rectify(*sum));
        (narrow, layer(&narrow, &self.third))
    }

    pub fn parts(&mut self) -> [&mut [f32]; 3] {
        [
            self.first.as_flattened_mut(),
            self.second.as_flattened_mut(),
            self.third.as_flattened_mut(),
        ]
    }
}

/// A row that begins a line of the processor's cache, and so takes as few lines as it can.
#[repr(align(64))]
struct Row<const WIDE: usize>([i16; WIDE]);

/// A trained network with its first layer in whole numbers, which are half as much to fetch and add.
pub struct Rounded<const WIDE: usize, const OUT: usize> {
    first: Vec<Row<WIDE>>,
    /// What one counts for in `first`.
    step: f32,
    upper: Layers<WIDE, OUT>,
}

impl<const WIDE: usize, const OUT: usize> Rounded<WIDE, OUT> {
    pub fn new(layers: &Layers<WIDE, OUT>, steps_in_one: f32) -> Self {
        // Adding this leaves the nearest whole number in the low bits, many times faster than `round`.
        const SHIFT: f32 = 12_582_912.0;
        let whole = |weight: f32| (weight * steps_in_one + SHIFT).to_bits() as i16;
        let first = layers.first.iter().map(|row| Row(row.map(whole))).collect();
        let (second, third) = (layers.second.clone(), layers.third.clone());
        Self { first, step: 1.0 / steps_in_one, upper: Layers { first: Vec::new(), second, third } }
    }

    #[inline]
    pub fn run(&self, features: &Features) -> [f32; OUT] {
        let mut wide = [0.0; WIDE];
        for (part, wide) in wide.as_chunks_mut::<AT_ONCE>().0.iter_mut().enumerate() {
            let mut sums = [0_i16; AT_ONCE];
            for feature in features.iter() {
                let row: &[i16; AT_ONCE] = &self.first[feature].0.as_chunks().0[part];
                (0..AT_ONCE).for_each(|at| sums[at] = sums[at].saturating_add(row[at]));
            }
            (0..AT_ONCE).for_each(|at| wide[at] = f32::from(sums[at]) * self.step);
        }
        self.upper.run_upper(&wide).1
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

/// Visits the places of the inputs that are above zero, which are few.
#[inline]
pub fn for_each_active<const IN: usize>(inputs: &[f32; IN], mut visit: impl FnMut(usize)) {
    // Multiplying by this gathers the lowest bits of eight bytes into the top one.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; IN];
    (0..IN).for_each(|at| flags[at] = u8::from(inputs[at] > 0.0));
    for (part, flags) in flags.chunks(64).enumerate() {
        let mut bits = flags.as_chunks().0.iter().rev().fold(0, |bits, &eight| {
            bits << 8 | u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56
        });
        while bits != 0 {
            visit(64 * part + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}

#[inline]
fn layer<const IN: usize, const OUT: usize>(inputs: &[f32; IN], rows: &[[f32; OUT]]) -> [f32; OUT] {
    let mut sums = rows[IN];
    for_each_active(inputs, |at| add_scaled(&mut sums, &rows[at], inputs[at]));
    sums
}

/// The chance for these log-odds. A library's `exp` may differ from one platform to the next.
#[inline]
pub fn squash(log_odds: f32) -> f32 {
    let small = -log_odds.clamp(-16.0, 16.0) / 64.0;
    let root = 1.0 + small * (1.0 + small * (0.5 + small / 6.0));
    1.0 / (1.0 + (0..6).fold(root, |power, _| power * power))
}
