//! Seeded choices. Stored lists rely on their random axes, so the draws never change.

/// SplitMix64.
pub struct SplitMix64(u64);

impl SplitMix64 {
    /// `place` tells apart the cases of one seed.
    pub fn new(seed: u32, place: u32) -> Self {
        Self(u64::from(seed) << 32 | u64::from(place))
    }

    pub fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        (bits ^ bits >> 31) % bound
    }

    pub fn one_in(&mut self, count: u64) -> bool {
        self.below(count) == 0
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len() as u64) as usize]
    }

    /// From `-rank` to `rank - 1`, as the contests draw it.
    pub fn axis(&mut self, rank: usize) -> i64 {
        self.below(2 * rank as u64) as i64 - rank as i64
    }
}
