//! Which bytes of a memory something has written.

use std::iter;
use std::ops::Range;

use fixedbitset::FixedBitSet;

use crate::Footprint;

/// It grows to the highest byte that is written.
#[derive(Default)]
pub struct Written(FixedBitSet);

impl Written {
    pub fn has(&self, offset: u64) -> bool {
        self.0.contains(offset as usize)
    }

    pub fn has_all(&self, bytes: Range<u64>) -> bool {
        self.find(bytes.clone(), false) == bytes.end
    }

    /// The stretches of `bytes` that were never written.
    pub fn gaps(&self, mut bytes: Range<u64>) -> impl Iterator<Item = Range<u64>> {
        iter::from_fn(move || {
            let start = self.find(bytes.clone(), false);
            bytes.start = self.find(start..bytes.end, true);
            (start < bytes.start).then_some(start..bytes.start)
        })
    }

    /// The first of `bytes` that is or is not written, or else their end.
    fn find(&self, bytes: Range<u64>, is_written: bool) -> u64 {
        const BITS: u64 = usize::BITS as u64;
        let mut at = bytes.start;
        while at < bytes.end {
            let word = self
                .0
                .as_slice()
                .get((at / BITS) as usize)
                .map_or(0, |&word| word);
            let wanted = if is_written { word } else { !word } >> (at % BITS);
            if wanted != 0 {
                return bytes.end.min(at + u64::from(wanted.trailing_zeros()));
            }
            at += BITS - at % BITS;
        }
        bytes.end
    }

    pub(crate) fn add(&mut self, bytes: Range<u64>) {
        if bytes.end > self.0.len() as u64 {
            self.0.grow((bytes.end as usize).next_power_of_two());
        }
        self.0.insert_range(narrow(bytes));
    }

    /// `base` is the address of this memory's first byte.
    pub(crate) fn add_footprint(&mut self, footprint: &Footprint, base: u64) {
        let offsets = |bytes: Range<u64>| bytes.start - base..bytes.end - base;
        if !self.has_all(offsets(footprint.span())) {
            footprint
                .pieces()
                .for_each(|piece| self.add(offsets(piece)));
        }
    }

    pub(crate) fn remove(&mut self, bytes: Range<u64>) {
        let length = self.0.len() as u64;
        (self.0).remove_range(narrow(bytes.start.min(length)..bytes.end.min(length)));
    }
}

fn narrow(bytes: Range<u64>) -> Range<usize> {
    bytes.start as usize..bytes.end as usize
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn stretch() -> impl Strategy<Value = Range<u64>> {
        (0..400u64, 1..150u64).prop_map(|(start, length)| start..start + length)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn gaps_agree_with_a_set_of_bytes(
            changes in prop::collection::vec((any::<bool>(), stretch()), 0..8),
            asked in stretch(),
        ) {
            let (mut written, mut bytes) = (Written::default(), BTreeSet::new());
            for (is_write, range) in changes {
                if is_write {
                    written.add(range.clone());
                    bytes.extend(range);
                } else {
                    written.remove(range.clone());
                    bytes.retain(|at| !range.contains(at));
                }
            }
            let missing: Vec<_> = asked.clone().filter(|at| !bytes.contains(at)).collect();
            prop_assert_eq!(written.has_all(asked.clone()), missing.is_empty());
            prop_assert_eq!(written.gaps(asked).flatten().collect::<Vec<_>>(), missing);
        }
    }
}
