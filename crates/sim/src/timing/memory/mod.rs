//! What the cores share on their way to GM: the L2 cache, its bandwidth, and that of the memory
//! behind it.
//!
//! A copy ends when its own core, both channels and the lines that it reads are all done with it.

mod channel;
mod hot_lines;
mod l2;
mod places;
mod requests;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ascope_base::Pipe;

use self::channel::Channel;
use self::hot_lines::HotLines;
use self::l2::L2;
pub use self::places::{GmCopy, Places};
use self::requests::Requests;
use super::record::{Place, RecordKind};
use crate::{Chip, DmaPath};

/// A copy that is ready to move data.
#[derive(Clone, Copy)]
pub struct Transfer {
    pub start: u64,
    pub core: usize,
    pub kind: RecordKind,
    pub place: Place,
}

/// A copy that has moved its data.
#[derive(Clone, Copy)]
pub struct Completion {
    pub core: usize,
    pub pipe: Pipe,
    /// When the next copy may start, and when this one has taken effect.
    pub free: u64,
    pub finished: u64,
    /// What it takes with the memory to itself, without its latency.
    pub own_cycles: u32,
    /// In whole sectors.
    pub served_bytes: u32,
}

/// What both channels have carried.
#[derive(Clone, Copy, Default)]
pub struct Traffic {
    pub l2_bytes: u64,
    /// A write counts for [more than its size](crate::L2Cache::write_cost).
    pub gm_bytes: u64,
    /// Of those, the ones that are written.
    pub written_back: u64,
}

impl Traffic {
    /// The least that it could take.
    pub fn cycles(&self, chip: &Chip) -> f64 {
        let on_l2 = self.l2_bytes as f64 / chip.l2_bytes_per_cycle();
        on_l2.max(self.gm_bytes as f64 / chip.gm_bytes_per_cycle())
    }
}

/// Each pipe of each core has one copy under way at most.
type Slot = u32;

#[derive(Clone, Copy)]
struct InFlight {
    moved: Completion,
    /// The channels that it is still on.
    channels: u8,
    /// Its first line, until it has had its turn there.
    line: Option<u64>,
}

pub struct MemorySystem<'a> {
    chip: &'a Chip,
    places: &'a Places,
    l2: L2,
    to_l2: Channel,
    to_gm: Channel,
    hot_lines: HotLines,
    now: f64,
    submitted: Vec<Option<Transfer>>,
    flights: Vec<Option<InFlight>>,
    /// By cycle: the copies that have yet to start, and those that a line holds up.
    starts: BinaryHeap<Reverse<(u64, Slot)>>,
    turns: BinaryHeap<Reverse<(u64, Slot)>>,
    traffic: &'a mut Traffic,
}

impl<'a> MemorySystem<'a> {
    pub fn new(chip: &'a Chip, cores: usize, places: &'a Places, traffic: &'a mut Traffic) -> Self {
        Self {
            chip,
            places,
            l2: L2::new(chip.l2.bytes),
            to_l2: Channel::new(chip.l2_bytes_per_cycle()),
            to_gm: Channel::new(chip.gm_bytes_per_cycle()),
            hot_lines: HotLines::default(),
            now: 0.0,
            submitted: vec![None; cores * Pipe::COUNT],
            flights: vec![None; cores * Pipe::COUNT],
            starts: BinaryHeap::new(),
            turns: BinaryHeap::new(),
            traffic,
        }
    }

    /// The transfer starts no earlier than the last one ended.
    pub fn submit(&mut self, transfer: Transfer) {
        let slot = transfer.core * Pipe::COUNT + transfer.kind.pipe().index();
        let start = transfer.start.max(self.now.ceil() as u64);
        self.submitted[slot] = Some(Transfer { start, ..transfer });
        self.starts.push(Reverse((start, slot as Slot)));
    }

    /// Runs until a copy has moved its data.
    pub fn next_end(&mut self) -> Option<Completion> {
        let first = |heap: &BinaryHeap<Reverse<(u64, Slot)>>| {
            heap.peek().map_or(f64::INFINITY, |first| first.0.0 as f64)
        };
        loop {
            let (on_l2, on_gm) = (self.to_l2.next_end(), self.to_gm.next_end());
            let end = on_l2.min(on_gm).min(first(&self.turns));
            if first(&self.starts) < end {
                let Reverse((_, slot)) = self.starts.pop()?;
                self.begin(slot)?;
                continue;
            }
            let slot = match end {
                _ if end == on_l2 => self.to_l2.end()?,
                _ if end == on_gm => self.to_gm.end()?,
                _ => self.turns.pop()?.0.1,
            };
            self.now = end;
            if let Some(moved) = self.pass(slot) {
                return Some(moved);
            }
        }
    }

    fn begin(&mut self, slot: Slot) -> Option<()> {
        let transfer = self.submitted[slot as usize].take()?;
        let (path, start) = (transfer.kind.path(self.chip)?, transfer.start);
        let (copy, pipe) = (self.places.get(transfer.place), transfer.kind.pipe());
        let requests = Requests::serve(&copy, pipe != Pipe::Mte2, &mut self.l2);
        let own_cycles = requests.cycles(path);
        let (l2_bytes, gm_bytes) = (requests.bytes(), requests.gm_bytes(&self.chip.l2));
        self.traffic.l2_bytes += l2_bytes;
        self.traffic.gm_bytes += gm_bytes;
        self.traffic.written_back += gm_bytes - requests.read_bytes;

        self.now = start as f64;
        self.to_l2.begin(start, slot, l2_bytes, own_cycles);
        if gm_bytes > 0 {
            // A copy that mostly hits is on the way to GM for only a part of its time.
            let cycles = own_cycles.min(path.cold_cycles(gm_bytes));
            self.to_gm.begin(start, slot, gm_bytes, cycles);
        }
        let line = copy.first_line();
        let turn = f64::from(requests.number()) * self.chip.l2.turn_cycles;
        self.hot_lines.join(line, start, turn as u64);

        let own_end = start + u64::from(own_cycles);
        self.flights[slot as usize] = Some(InFlight {
            moved: Completion {
                core: transfer.core,
                pipe,
                free: own_end,
                finished: own_end + u64::from(latency(path, &requests)),
                own_cycles,
                served_bytes: requests.served_bytes(),
            },
            channels: 1 + u8::from(gm_bytes > 0),
            line: Some(line),
        });
        Some(())
    }

    /// One of the things that a copy waits for is over.
    fn pass(&mut self, slot: Slot) -> Option<Completion> {
        let flight = self.flights[slot as usize].as_mut()?;
        flight.channels = flight.channels.saturating_sub(1);
        if flight.channels > 0 {
            return None;
        }
        let now = self.now.ceil() as u64;
        let served = (flight.line.take()).map_or(0, |line| self.hot_lines.served_at(line));
        if served > now {
            self.turns.push(Reverse((served, slot)));
            return None;
        }
        // Time spent queueing for the memory is a part of the latency, and does not add to it.
        Some(Completion {
            free: flight.moved.free.max(now),
            finished: flight.moved.finished.max(now),
            ..flight.moved
        })
    }
}

fn latency(path: &DmaPath, requests: &Requests) -> u32 {
    match requests.misses {
        0 => path.l2_latency,
        _ => path.latency,
    }
}
