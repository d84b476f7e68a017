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
        bytes.end <= self.0.len() as u64 && self.0.contains_all_in_range(narrow(bytes))
    }

    /// The stretches of `bytes` that were never written.
    pub fn gaps(&self, mut bytes: Range<u64>) -> impl Iterator<Item = Range<u64>> {
        iter::from_fn(move || {
            if self.has_all(bytes.clone()) {
                return None;
            }
            let start = self.skip_written(bytes.clone());
            let end = (start..bytes.end).find(|&at| self.has(at));
            bytes.start = end.unwrap_or(bytes.end);
            (start < bytes.start).then_some(start..bytes.start)
        })
    }

    fn skip_written(&self, mut bytes: Range<u64>) -> u64 {
        const STRIDE: u64 = 512;
        while bytes.start + STRIDE <= bytes.end && self.has_all(bytes.start..bytes.start + STRIDE) {
            bytes.start += STRIDE;
        }
        let end = bytes.end;
        bytes.find(|&at| !self.has(at)).unwrap_or(end)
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
