//! Quick seeded luck for training and benchmarks. Real games take theirs from a deal.

/// SplitMix64. Its whole state is this number, which a checkpoint can keep.
#[derive(Debug, Clone)]
pub struct Dice(pub u64);

impl Dice {
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        self.below_each(bound, 1).0
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    /// Two numbers from one roll: the second comes from the fraction that the first leaves.
    #[inline]
    pub(crate) fn below_each(&mut self, first: u32, second: u32) -> (u32, u32) {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        let scaled = (mixed >> 32) * u64::from(first);
        ((scaled >> 32) as u32, (((scaled & 0xffff_ffff) * u64::from(second)) >> 32) as u32)
    }
}
