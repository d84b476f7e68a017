//! Which bytes of a memory something has written.

use std::iter;
use std::ops::Range;

use fixedbitset::FixedBitSet;

use crate::Footprint;

/// The bytes that one bit of the summary stands for.
const CHUNK: u64 = 128;

/// It grows to the highest byte that is written.
#[derive(Default)]
pub struct Written {
    bytes: FixedBitSet,
    /// The chunks that are written whole, so that a long stretch takes few looks.
    chunks: FixedBitSet,
}

impl Written {
    pub fn has(&self, offset: u64) -> bool {
        self.bytes.contains(offset as usize)
    }

    pub fn has_all(&self, bytes: Range<u64>) -> bool {
        self.first_gap(bytes.clone()) == bytes.end
    }

    /// The stretches of `bytes` that were never written.
    pub fn gaps(&self, mut bytes: Range<u64>) -> impl Iterator<Item = Range<u64>> {
        iter::from_fn(move || {
            let start = self.first_gap(bytes.clone());
            bytes.start = find(&self.bytes, start..bytes.end, true);
            (start < bytes.start).then_some(start..bytes.start)
        })
    }

    /// The first of `bytes` that is not written, or else their end.
    fn first_gap(&self, bytes: Range<u64>) -> u64 {
        let mut at = bytes.start;
        while at < bytes.end {
            let chunk = find(&self.chunks, at / CHUNK..bytes.end.div_ceil(CHUNK), false);
            let end = bytes.end.min((chunk + 1) * CHUNK);
            at = find(&self.bytes, at.max(chunk * CHUNK)..end, false);
            if at < end {
                return at;
            }
        }
        bytes.end
    }

    pub(crate) fn add(&mut self, bytes: Range<u64>) {
        if bytes.end > self.bytes.len() as u64 {
            let length = bytes.end.next_power_of_two().max(CHUNK);
            self.bytes.grow(length as usize);
            self.chunks.grow((length / CHUNK) as usize);
        }
        self.bytes.insert_range(narrow(bytes.clone()));
        let is_whole = |chunk: u64| {
            find(&self.bytes, chunk * CHUNK..(chunk + 1) * CHUNK, false) == (chunk + 1) * CHUNK
        };
        let (first, last) = (bytes.start / CHUNK, bytes.end / CHUNK);
        let whole = first + u64::from(!is_whole(first))..last + u64::from(is_whole(last));
        if !whole.is_empty() {
            self.chunks.insert_range(narrow(whole));
        }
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
        let length = self.bytes.len() as u64;
        let bytes = bytes.start.min(length)..bytes.end.min(length);
        (self.chunks).remove_range(narrow(bytes.start / CHUNK..bytes.end.div_ceil(CHUNK)));
        self.bytes.remove_range(narrow(bytes));
    }
}

/// The first of `places` whose bit is or is not set, or else their end.
fn find(bits: &FixedBitSet, places: Range<u64>, is_set: bool) -> u64 {
    const BITS: u64 = usize::BITS as u64;
    let mut at = places.start;
    while at < places.end {
        let word = bits
            .as_slice()
            .get((at / BITS) as usize)
            .map_or(0, |&word| word);
        let wanted = if is_set { word } else { !word } >> (at % BITS);
        if wanted != 0 {
            return places.end.min(at + u64::from(wanted.trailing_zeros()));
        }
        at += BITS - at % BITS;
    }
    places.end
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
        (0..600u64, 1..400u64).prop_map(|(start, length)| start..start + length)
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
