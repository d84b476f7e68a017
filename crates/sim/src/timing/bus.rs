//! The bandwidth of global memory, shared by the copies in flight.
//!
//! Each copy asks for its own rate. When they ask for more than there is, all slow down by the
//! same factor. So one clock, which runs slow by that factor, tells when each of them ends.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ascope_case::Pipe;

/// Rates and the slow clock are in fixed point, so that sums do not drift.
const ONE: u64 = 1 << 16;

/// A copy that is ready to move data.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Transfer {
    pub start: u64,
    pub core: usize,
    pub pipe: Pipe,
    /// Its duration with the memory to itself.
    pub cycles: u32,
    pub bytes: u32,
}

impl Transfer {
    fn rate(&self) -> u64 {
        u64::from(self.bytes) * ONE / u64::from(self.cycles)
    }
}

pub struct Bus {
    capacity: f64,
    demand: u64,
    now: f64,
    slow_now: u64,
    waiting: BinaryHeap<Reverse<Transfer>>,
    /// By their end on the slow clock.
    moving: BinaryHeap<Reverse<(u64, Transfer)>>,
}

impl Bus {
    pub fn new(bytes_per_cycle: f64) -> Self {
        Self {
            capacity: bytes_per_cycle * ONE as f64,
            demand: 0,
            now: 0.0,
            slow_now: 0,
            waiting: BinaryHeap::new(),
            moving: BinaryHeap::new(),
        }
    }

    /// The transfer starts no earlier than the last one ended.
    pub fn submit(&mut self, mut transfer: Transfer) {
        transfer.start = transfer.start.max(self.now.ceil() as u64);
        self.waiting.push(Reverse(transfer));
    }

    /// Runs until a transfer ends, and returns it with the cycle of its end.
    pub fn next_end(&mut self) -> Option<(Transfer, u64)> {
        loop {
            let cycles_per_tick = (self.demand as f64 / self.capacity).max(1.0) / ONE as f64;
            let end = self
                .moving
                .peek()
                .map_or(f64::INFINITY, |Reverse((slow_end, _))| {
                    self.now + slow_end.saturating_sub(self.slow_now) as f64 * cycles_per_tick
                });
            match self.waiting.peek() {
                Some(&Reverse(transfer)) if (transfer.start as f64) < end => {
                    self.waiting.pop();
                    self.begin(transfer, cycles_per_tick);
                }
                _ => {
                    let Reverse((slow_end, transfer)) = self.moving.pop()?;
                    (self.now, self.slow_now) = (end, slow_end);
                    self.demand -= transfer.rate();
                    return Some((transfer, end.ceil() as u64));
                }
            }
        }
    }

    fn begin(&mut self, transfer: Transfer, cycles_per_tick: f64) {
        self.slow_now += ((transfer.start as f64 - self.now) / cycles_per_tick) as u64;
        self.now = transfer.start as f64;
        self.demand += transfer.rate();
        let slow_end = self.slow_now + u64::from(transfer.cycles) * ONE;
        self.moving.push(Reverse((slow_end, transfer)));
    }
}
