//! The bytes that an access touches, kept as strides so that its size does not matter.

use std::hash::{Hash, Hasher};
use std::ops::Range;

/// Pieces of equal length, repeated along up to two strides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footprint {
    base: u64,
    length: u64,
    inner: Stride,
    outer: Stride,
}

/// Its start and its size tell nearly all apart, and every access is hashed.
impl Hash for Footprint {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.base ^ self.length << 24 ^ self.inner.count << 48);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stride {
    count: u64,
    step: u64,
}

impl Stride {
    const ONCE: Self = Self { count: 1, step: 1 };

    fn reach(self) -> u64 {
        (self.count - 1) * self.step
    }

    /// Which copies of `piece` meet `range`.
    fn meeting(self, piece: Range<u64>, range: &Range<u64>) -> Range<u64> {
        let first = (range.start + 1).saturating_sub(piece.end);
        let end = range.end.saturating_sub(piece.start);
        first.div_ceil(self.step)..end.div_ceil(self.step).min(self.count)
    }
}

impl Footprint {
    /// `length` is at least 1.
    pub fn new(base: u64, length: u64) -> Self {
        Self {
            base,
            length,
            inner: Stride::ONCE,
            outer: Stride::ONCE,
        }
    }

    /// `count` copies of this footprint, `step` bytes apart. It may be applied twice.
    #[must_use]
    pub fn repeated(mut self, count: u64, step: u64) -> Self {
        let stride = Stride { count, step };
        if count <= 1 || step == 0 {
            return self;
        }
        if self.inner != Stride::ONCE {
            debug_assert_eq!(self.outer, Stride::ONCE);
            match step == self.inner.count.wrapping_mul(self.inner.step) {
                true => self.inner.count *= count,
                false => self.outer = stride,
            }
        } else if step <= self.length {
            self.length += stride.reach();
        } else {
            self.inner = stride;
        }
        self
    }

    /// From its first byte to past its last.
    #[inline]
    pub fn span(&self) -> Range<u64> {
        self.base..self.base + self.outer.reach() + self.inner.reach() + self.length
    }

    pub fn pieces(&self) -> impl Iterator<Item = Range<u64>> {
        let rows = (0..self.outer.count).map(|row| self.base + row * self.outer.step);
        rows.flat_map(move |row| {
            (0..self.inner.count).map(move |index| self.piece(row + index * self.inner.step))
        })
    }

    pub fn piece_count(&self) -> u64 {
        self.inner.count * self.outer.count
    }

    /// The most pieces that [`Self::overlap`] looks at.
    #[inline]
    pub fn comparisons_with(&self, other: &Self) -> u64 {
        let fewer = self.piece_count().min(other.piece_count());
        match fewer > 1 && intersect(&self.span(), &other.span()).is_some() {
            true if !self.interleaves_with(other) => fewer * 2,
            _ => 1,
        }
    }

    /// Some bytes that both touch.
    #[inline]
    pub fn overlap(&self, other: &Self) -> Option<Range<u64>> {
        intersect(&self.span(), &other.span())?;
        if self.interleaves_with(other) {
            return None;
        }
        let (few, many) = match self.piece_count() <= other.piece_count() {
            true => (self, other),
            false => (other, self),
        };
        few.pieces().find_map(|piece| many.first_within(&piece))
    }

    /// Whether the two have one stride in common, and each keeps to the other's gaps. So do the
    /// rows of a matrix in fractals, which come by the thousand.
    fn interleaves_with(&self, other: &Self) -> bool {
        let step = self.inner.step;
        if step != other.inner.step || self.outer != Stride::ONCE || other.outer != Stride::ONCE {
            return false;
        }
        let (first, second) = if self.base <= other.base {
            (self, other)
        } else {
            (other, self)
        };
        let shift = (second.base - first.base) % step;
        shift >= first.length && shift + second.length <= step
    }

    fn piece(&self, start: u64) -> Range<u64> {
        start..start + self.length
    }

    fn first_within(&self, range: &Range<u64>) -> Option<Range<u64>> {
        let first_row = self.base..self.base + self.inner.reach() + self.length;
        self.outer.meeting(first_row, range).find_map(|row| {
            let start = self.base + row * self.outer.step;
            let index = self.inner.meeting(self.piece(start), range).next()?;
            intersect(&self.piece(start + index * self.inner.step), range)
        })
    }
}

pub fn intersect(a: &Range<u64>, b: &Range<u64>) -> Option<Range<u64>> {
    let common = a.start.max(b.start)..a.end.min(b.end);
    (!common.is_empty()).then_some(common)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn footprint_and_bytes() -> impl Strategy<Value = (Footprint, BTreeSet<u64>)> {
        let stride = || (1..5u64, 0..40u64);
        (0..120u64, 1..9u64, stride(), stride()).prop_map(|(base, length, inner, outer)| {
            let footprint = Footprint::new(base, length)
                .repeated(inner.0, inner.1)
                .repeated(outer.0, outer.1);
            let mut bytes = BTreeSet::new();
            for row in 0..outer.0 {
                for index in 0..inner.0 {
                    let start = base + row * outer.1 + index * inner.1;
                    bytes.extend(start..start + length);
                }
            }
            (footprint, bytes)
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 4000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn overlap_agrees_with_sets_of_bytes(
            (a, a_bytes) in footprint_and_bytes(),
            (b, b_bytes) in footprint_and_bytes(),
        ) {
            prop_assert_eq!(&a.pieces().flatten().collect::<BTreeSet<_>>(), &a_bytes);
            match a.overlap(&b) {
                None => prop_assert!(a_bytes.is_disjoint(&b_bytes)),
                Some(mut common) => {
                    prop_assert!(common.all(|at| a_bytes.contains(&at) && b_bytes.contains(&at)));
                }
            }
        }
    }
}
