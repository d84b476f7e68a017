//! Where the mismatches of an output lie.

use std::iter;
use std::ops::Range;

use fixedbitset::FixedBitSet;

/// Row-major positions, at a bit for each element. It takes no memory while it is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Positions(FixedBitSet);

impl Positions {
    /// `position` is below `size`, which is the same in every call.
    pub fn insert(&mut self, position: u64, size: u64) {
        self.0.grow(size as usize);
        self.0.insert(position as usize);
    }

    pub fn contains(&self, position: u64) -> bool {
        usize::try_from(position).is_ok_and(|position| self.0.contains(position))
    }

    pub fn count_within(&self, range: &Range<u64>) -> u64 {
        let clip = |position: u64| position.min(self.0.len() as u64) as usize;
        self.0.count_ones(clip(range.start)..clip(range.end)) as u64
    }

    /// In rising order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.0.ones().map(|position| position as u64)
    }

    /// The unbroken stretches, in rising order.
    pub fn runs(&self) -> impl Iterator<Item = Range<u64>> {
        let mut positions = self.iter().peekable();
        iter::from_fn(move || {
            let start = positions.next()?;
            let mut end = start + 1;
            while positions.next_if_eq(&end).is_some() {
                end += 1;
            }
            Some(start..end)
        })
    }
}
