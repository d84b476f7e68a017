//! The cases that the search tries, from small to large.

use ascope_sim::{BLOCK, Chip};

use super::space::{Candidate, SearchSpace};
use crate::judge::rng::SplitMix64;

/// The first lengths to try: 1, and those around a block and a repeat of halves and of floats.
const LADDER: [u64; 20] = [
    1, 2, 7, 8, 9, 15, 16, 17, 31, 33, 63, 64, 65, 127, 128, 129, 255, 257, 1001, 2049,
];
const REPEAT_BYTES: u64 = 256;
const MOST_REPEATS: u64 = 255;
/// The most elements grow from the first of these powers of two to the second, and the last few
/// cases go up to the third, where each core of the largest device has more than its UB holds.
const GROWTH: [u32; 3] = [8, 19, 23];
const MOST_RANK: u64 = 4;

pub struct CandidateGenerator<'a> {
    pub space: &'a SearchSpace,
    pub device: &'static Chip,
    pub cores: u64,
    pub seed: u32,
    pub budget: u32,
    /// What earlier runs say that the kernel gets through quickly.
    pub most_volume: u64,
}

impl CandidateGenerator<'_> {
    pub fn generate(&self, number: u32) -> Candidate {
        let space = self.space;
        let mut rng = SplitMix64::new(self.seed, number);
        let mut candidate = space.first.clone();
        if number == 0 && (space.has_one_shape() || candidate.volume() <= 1 << GROWTH[1]) {
            return candidate;
        }
        if !space.dtypes.is_empty() {
            candidate.dtype = Some(*rng.pick(&space.dtypes));
        }
        // Sizes come first, with the case's own data, so that a failure has one cause.
        let is_late = space.has_one_shape() || number >= self.budget / 3;
        if space.has_one_shape() {
            candidate.seed = space.is_seeded.then(|| self.seed.wrapping_add(number));
        } else if let Some(&length) = LADDER.get(number.saturating_sub(1) as usize) {
            self.climb(&mut candidate, length, &mut rng);
        } else {
            self.scatter(&mut candidate, self.ceiling(number), is_late, &mut rng);
        }
        if let Some(takes_several) = space.axes {
            let count = 1 + u64::from(takes_several && is_late && rng.one_in(4));
            candidate.axes = Some(axes(candidate.shape.len(), count, &mut rng));
        }
        if is_late && !space.data.is_empty() && number.is_multiple_of(2) {
            let turn = number as usize / 2 % space.data.len();
            candidate.data = Some(space.data[turn].clone());
        }
        candidate
    }

    fn ceiling(&self, number: u32) -> u64 {
        let [first, second, third] = GROWTH;
        let power = match self.budget - number {
            left if left <= self.budget / 50 => third + 1 - left.min(third - second),
            _ => first + (second - first) * number / self.budget + 1,
        };
        (1 << power).min(self.most_volume)
    }

    /// The places of the sizes that may change.
    fn free_places(&self, candidate: &Candidate) -> Vec<usize> {
        let space = self.space;
        let own: Vec<_> = space.own.sizes().collect();
        let places = (0..candidate.sizes().count()).filter(|&it| !space.range(it).is_single());
        let free: Vec<_> = places
            .filter(|&it| !space.keeps_ones || own[it] > 1)
            .collect();
        if free.is_empty() { vec![0] } else { free }
    }

    /// A few rows of this length.
    fn climb(&self, candidate: &mut Candidate, length: u64, rng: &mut SplitMix64) {
        let places = self.free_places(candidate);
        let last = places
            .iter()
            .rfind(|&&place| place < candidate.shape.len())
            .copied();
        for place in places {
            let rows = length.min(*rng.pick(&[1, 1, 2, 3]));
            let size = if Some(place) == last { length } else { rows };
            set(candidate, place, self.space.range(place).fit(size));
        }
    }

    /// One size is as large as it may be, and the others share what is left.
    fn scatter(
        &self,
        candidate: &mut Candidate,
        ceiling: u64,
        may_rerank: bool,
        rng: &mut SplitMix64,
    ) {
        if self.space.takes_any_rank && may_rerank && rng.one_in(2) {
            candidate.shape = vec![1; 1 + rng.below(MOST_RANK) as usize];
        }
        let mut places = self.free_places(candidate);
        let element_bytes = candidate.dtype.map_or(2, |dtype| dtype.size().into());
        // A host that refuses tails takes only multiples of its own sizes.
        let is_aligned = rng.one_in(4);
        // Each size that is held has its least in any case.
        let least = (0..candidate.shape.len()).map(|place| self.space.range(place).least());
        let mut left = (ceiling / least.fold(1, u64::saturating_mul)).max(1);
        while !places.is_empty() {
            let place = places.swap_remove(rng.below(places.len() as u64) as usize);
            let share = match places.is_empty() || rng.one_in(2) {
                true => left,
                false => left.isqrt(),
            };
            let range = self.space.range(place);
            let most = share.saturating_mul(range.least()).min(range.most());
            let size = range.fit(self.size(most, element_bytes, is_aligned, rng));
            set(candidate, place, size);
            left = (left / size.div_ceil(range.least())).max(1);
        }
    }

    /// At most `ceiling` and seldom far below it, at or beside a multiple of some border.
    fn size(
        &self,
        ceiling: u64,
        element_bytes: u64,
        is_aligned: bool,
        rng: &mut SplitMix64,
    ) -> u64 {
        let (block, repeat) = (
            u64::from(BLOCK) / element_bytes,
            REPEAT_BYTES / element_bytes,
        );
        let tiles = (0..8).map(|power| (1024 << power) / element_bytes);
        let ub = u64::from(self.device.arch.ub_reachable_bytes) / element_bytes;
        let units = [1, block, repeat, repeat * MOST_REPEATS, ub];
        let units = units.into_iter().chain(tiles).chain(self.space.own.sizes());
        let borders = units.flat_map(|unit| [unit, unit.saturating_mul(self.cores)]);
        let multiples = borders.flat_map(|border| [1, 2, 3, 5].map(|it| border.saturating_mul(it)));
        let least = ceiling / *rng.pick(&[2, 4, 16]);
        let near: Vec<_> = multiples
            .filter(|it| (least..=ceiling).contains(it))
            .collect();
        let multiple = if near.is_empty() {
            ceiling
        } else {
            *rng.pick(&near)
        };
        let block = block as i64;
        let offset = match is_aligned {
            true => 0,
            false => *rng.pick(&[-1, -1, 0, 1, 1, block, block + 1, -block]),
        };
        multiple
            .saturating_add_signed(offset)
            .clamp(1, ceiling.max(1))
    }
}

fn set(candidate: &mut Candidate, place: usize, size: u64) {
    if let Some(slot) = candidate.size_mut(place) {
        *slot = size;
    }
}

/// Up to `count` different ones.
fn axes(rank: usize, count: u64, rng: &mut SplitMix64) -> Vec<i64> {
    let rank = rank.max(1);
    let mut axes: Vec<i64> = Vec::new();
    for _ in 0..count {
        let axis = rng.axis(rank);
        if axes.iter().all(|other| (other - axis) % rank as i64 != 0) {
            axes.push(axis);
        }
    }
    axes
}
