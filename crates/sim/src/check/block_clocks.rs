//! Happens-before between cores.
//!
//! A wait for a cross-core flag holds back all that its core issues later. So one set of clocks
//! for the whole core says how much of the other cores it comes after.

use std::fmt;

use ascope_base::{CoreKind, Pipe};

use super::VectorClock;

/// A block's program on one kind of core.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockId {
    pub kind: CoreKind,
    pub block: u32,
}

impl fmt::Display for BlockId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            CoreKind::Vector => write!(f, "{}", self.block),
            CoreKind::Cube => write!(f, "{} (AIC)", self.block),
        }
    }
}

/// How much of each block's work is known to have finished: a vector clock for each, in order.
#[derive(Clone, Default)]
pub struct BlockClocks(Vec<(BlockId, VectorClock)>);

impl BlockClocks {
    pub fn of(&self, block_id: BlockId) -> Option<&VectorClock> {
        let place = self.place(block_id).ok()?;
        Some(&self.0[place].1)
    }

    pub fn count(&self) -> u64 {
        self.0.len() as u64
    }

    pub fn add(&mut self, block_id: BlockId, clock: &VectorClock) {
        match self.place(block_id) {
            Ok(place) => self.0[place].1.join(clock),
            Err(place) => self.0.insert(place, (block_id, *clock)),
        }
    }

    pub fn join(&mut self, other: &Self) {
        for (block_id, clock) in &other.0 {
            self.add(*block_id, clock);
        }
    }

    /// Whether `block_id`, which has these clocks, comes after every set of a signal with `other`.
    pub fn follows(&self, block_id: BlockId, other: &Self) -> bool {
        other.0.iter().all(|(setter, clock)| {
            let known = self.of(*setter).map_or(0, |it| it.of(Pipe::Scalar));
            *setter == block_id || clock.of(Pipe::Scalar) <= known
        })
    }

    fn place(&self, block_id: BlockId) -> Result<usize, usize> {
        self.0.binary_search_by_key(&block_id, |(known, _)| *known)
    }
}
