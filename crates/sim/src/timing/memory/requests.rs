//! A copy as the memory sees it. Each burst is cut at the lines of L2 into requests, which have
//! one, two or four sectors.

use super::l2::{L2, Line};
use super::places::GmCopy;
use crate::{DmaPath, L2_LINE, L2Cache, SECTOR};

const LINE: u64 = L2_LINE as u64;
const WHOLE_LINE: u8 = 0b1111;
/// The sectors of a request, by the sectors that it touches.
const ROUNDED: [u8; 5] = [0, 1, 2, 4, 4];

#[derive(Default)]
pub struct Requests {
    /// By the sectors that they touch.
    counts: [u32; 5],
    /// Those that wait for GM.
    pub misses: u32,
    /// Without those that the burst before had too.
    served_sectors: u64,
    read_bytes: u64,
    written_bytes: f64,
    /// The last line that was asked for, with its sectors, and the last that was fetched.
    last: (u64, u8),
    fetched: u64,
}

struct Burst {
    start: u64,
    last: u64,
}

impl Burst {
    /// A bit for each sector of the line that it touches.
    fn sectors(&self, line: u64) -> u8 {
        let sector = |address: u64| (address % LINE) as u32 / SECTOR;
        let from = sector(self.start.max(line * LINE));
        let to = sector(self.last.min(line * LINE + LINE - 1));
        (WHOLE_LINE << from) & (WHOLE_LINE >> (3 - to))
    }

    fn is_aligned(&self) -> bool {
        self.start.is_multiple_of(SECTOR.into())
    }
}

impl Requests {
    pub fn serve(copy: &GmCopy, writes: bool, l2: &mut L2) -> Self {
        let mut requests = Self::default();
        for rows in copy.each_matrix() {
            for row in 0..u64::from(rows.count) {
                let start = rows.address + row * rows.step;
                let last = start + u64::from(rows.length) - 1;
                let burst = Burst { start, last };
                if rows.bypasses_l2 {
                    (start / LINE..=last / LINE).for_each(|at| requests.bypass(&burst, at, writes));
                } else {
                    l2.touch(start / LINE, last / LINE, writes, |at, line| {
                        requests.look_up(&burst, at, line, writes);
                    });
                }
            }
        }
        requests.written_bytes += l2.take_written_back() * LINE as f64;
        requests
    }

    #[inline]
    fn count(&mut self, burst: &Burst, at: u64) -> u8 {
        let sectors = burst.sectors(at);
        let served = if self.last.0 == at { self.last.1 } else { 0 };
        self.counts[sectors.count_ones() as usize] += 1;
        self.served_sectors += u64::from((sectors & !served).count_ones());
        self.last = (at, sectors | served);
        sectors
    }

    /// A miss fetches the whole line. A misaligned burst keeps only its own sectors of it, so its
    /// neighbour in another copy fetches the line again.
    #[inline]
    fn look_up(&mut self, burst: &Burst, at: u64, line: &mut Line, writes: bool) {
        let sectors = self.count(burst, at);
        if !writes && sectors & !line.sectors != 0 && self.fetched != at {
            self.misses += 1;
            self.read_bytes += LINE;
            self.fetched = at;
            if burst.is_aligned() {
                line.sectors = WHOLE_LINE;
            }
        }
        line.sectors |= sectors;
    }

    fn bypass(&mut self, burst: &Burst, at: u64, writes: bool) {
        let touched = self.count(burst, at).count_ones() as usize;
        let bytes = match burst.is_aligned() {
            true => u64::from(ROUNDED[touched]) * u64::from(SECTOR),
            false => LINE,
        };
        if writes {
            self.written_bytes += bytes as f64;
        } else {
            self.misses += 1;
            self.read_bytes += bytes;
        }
    }

    fn sizes(&self) -> impl Iterator<Item = (u32, u32)> {
        let bytes = ROUNDED.map(|sectors| u32::from(sectors) * SECTOR);
        self.counts.into_iter().zip(bytes)
    }

    /// Between the core and L2.
    pub fn bytes(&self) -> u64 {
        let bytes = |(count, size)| u64::from(count) * u64::from(size);
        self.sizes().map(bytes).sum()
    }

    /// Between L2 and GM, as the reads that would take as long.
    pub fn gm_bytes(&self, l2: &L2Cache) -> u64 {
        self.read_bytes + (self.written_bytes * l2.write_cost) as u64
    }

    pub fn served_bytes(&self) -> u32 {
        let bytes = self.served_sectors * u64::from(SECTOR);
        bytes.try_into().unwrap_or(u32::MAX)
    }

    /// With the memory to itself. A core can have only so many misses outstanding, however small.
    pub fn cycles(&self, path: &DmaPath) -> u32 {
        let each = |size: u32| (f64::from(size) / path.l2_bytes_per_cycle).max(path.request_cycles);
        let sizes = self.sizes();
        let issuing: f64 = sizes.map(|(count, size)| f64::from(count) * each(size)).sum();
        let missing = path.cold_cycles(u64::from(self.misses) * LINE);
        (issuing.ceil() as u32).max(missing).max(path.interval)
    }
}
