//! A bandwidth that the copies in flight share.
//!
//! Each asks for its own rate. When they ask for more than there is, all slow down by the same
//! factor. So one clock, which runs slow by that factor, tells when each of them ends.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Slot;

/// Rates and the slow clock are in fixed point, so that sums do not drift.
const ONE: u64 = 1 << 16;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Share {
    slow_end: u64,
    slot: Slot,
    rate: u32,
}

pub struct Channel {
    capacity: f64,
    demand: u64,
    now: f64,
    slow_now: u64,
    cycles_per_tick: f64,
    next_end: f64,
    shares: BinaryHeap<Reverse<Share>>,
}

impl Channel {
    pub fn new(bytes_per_cycle: f64) -> Self {
        Self {
            capacity: bytes_per_cycle * ONE as f64,
            demand: 0,
            now: 0.0,
            slow_now: 0,
            cycles_per_tick: 1.0 / ONE as f64,
            next_end: f64::INFINITY,
            shares: BinaryHeap::new(),
        }
    }

    /// When the first copy ends, unless another begins before.
    pub fn next_end(&self) -> f64 {
        self.next_end
    }

    /// `cycles` is what the bytes take while there is bandwidth to spare.
    pub fn begin(&mut self, start: u64, slot: Slot, bytes: u64, cycles: u32) {
        if self.shares.is_empty() {
            self.slow_now = 0;
        } else {
            self.slow_now += ((start as f64 - self.now) / self.cycles_per_tick) as u64;
        }
        self.now = start as f64;
        let rate = (bytes * ONE / u64::from(cycles)).min(u32::MAX.into());
        self.demand += rate;
        self.shares.push(Reverse(Share {
            slow_end: self.slow_now + u64::from(cycles) * ONE,
            slot,
            rate: rate as u32,
        }));
        self.pace();
    }

    /// Moves on to [`next_end`](Self::next_end).
    pub fn end(&mut self) -> Option<Slot> {
        let Reverse(share) = self.shares.pop()?;
        (self.now, self.slow_now) = (self.next_end, self.slow_now.max(share.slow_end));
        self.demand -= u64::from(share.rate);
        self.pace();
        Some(share.slot)
    }

    fn pace(&mut self) {
        self.cycles_per_tick = (self.demand as f64 / self.capacity).max(1.0) / ONE as f64;
        self.next_end = self.shares.peek().map_or(f64::INFINITY, |Reverse(first)| {
            self.now + first.slow_end.saturating_sub(self.slow_now) as f64 * self.cycles_per_tick
        });
    }
}
