//! A copy as the memory sees it. Each burst is cut at the lines of L2 into requests, which have
//! one, two or four sectors.

use super::l2::{L2, Line};
use super::places::GmCopy;
use crate::isa::GmRows;
use crate::{DmaPath, L2_LINE, L2Cache, SECTOR};

const LINE: u64 = L2_LINE as u64;
const WHOLE_LINE: u8 = 0b1111;
/// The bytes of a request, by the sectors that it touches.
const SIZES: [u32; 5] = [0, SECTOR, 2 * SECTOR, L2_LINE, L2_LINE];

/// What a burst asks of one line.
#[derive(Clone, Copy)]
struct LineRequest {
    /// A bit for each, and their count.
    sectors: u8,
    count: u8,
    /// Whether its burst starts at a sector.
    is_aligned: bool,
}

/// Gives each request of some rows, with the number of its line.
struct LineSplitter {
    rows: GmRows,
    /// Within the first of them.
    done: u64,
}

impl Iterator for LineSplitter {
    type Item = (u64, LineRequest);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.rows.count == 0 {
            return None;
        }
        let (start, left) = (
            self.rows.address + self.done,
            u64::from(self.rows.length) - self.done,
        );
        let length = left.min(LINE - start % LINE);
        let [first, last] = [start, start + length - 1].map(|at| (at % LINE) as u32 / SECTOR);
        let request = LineRequest {
            sectors: (2 << last) - (1 << first),
            count: (last - first + 1) as u8,
            is_aligned: self.rows.address.is_multiple_of(SECTOR.into()),
        };
        self.done += length;
        if length == left {
            self.done = 0;
            self.rows.count -= 1;
            self.rows.address += self.rows.step;
        }
        Some((start / LINE, request))
    }
}

#[derive(Default)]
pub struct Requests {
    /// By the sectors that they touch.
    counts: [u32; 5],
    /// Those that wait for GM.
    pub misses: u32,
    /// The sectors that a request just before had too.
    shared_sectors: u64,
    pub read_bytes: u64,
    written_bytes: f64,
    /// The last line that was asked for, with its sectors, and the last that was fetched.
    last: (u64, u8),
    fetched: u64,
}

impl Requests {
    pub fn serve(copy: &GmCopy, writes: bool, l2: &mut L2) -> Self {
        let mut requests = Self::default();
        for rows in copy.each_matrix() {
            let cut = LineSplitter { rows, done: 0 };
            match rows.bypasses_l2 {
                true => cut.for_each(|(at, request)| requests.bypass(at, request, writes)),
                false => l2.touch(cut, writes, |at, request, line| {
                    requests.look_up(at, request, line, writes);
                }),
            }
        }
        requests.written_bytes += l2.take_written_back() * LINE as f64;
        requests
    }

    #[inline(always)]
    fn count(&mut self, at: u64, request: LineRequest) {
        self.counts[usize::from(request.count)] += 1;
        if self.last.0 == at {
            self.shared_sectors += u64::from((request.sectors & self.last.1).count_ones());
        }
        self.last = (at, request.sectors);
    }

    /// A miss fetches the whole line. A misaligned burst keeps only its own sectors of it, so its
    /// neighbour in another copy fetches the line again.
    #[inline(always)]
    fn look_up(&mut self, at: u64, request: LineRequest, line: &mut Line, writes: bool) {
        self.count(at, request);
        if !writes && request.sectors & !line.sectors != 0 && self.fetched != at {
            self.misses += 1;
            self.read_bytes += LINE;
            self.fetched = at;
            if request.is_aligned {
                line.sectors = WHOLE_LINE;
            }
        }
        line.sectors |= request.sectors;
    }

    fn bypass(&mut self, at: u64, request: LineRequest, writes: bool) {
        self.count(at, request);
        let bytes = match request.is_aligned {
            true => SIZES[usize::from(request.count)],
            false => L2_LINE,
        };
        if writes {
            self.written_bytes += f64::from(bytes);
        } else {
            self.misses += 1;
            self.read_bytes += u64::from(bytes);
        }
    }

    pub fn number(&self) -> u32 {
        self.counts.iter().sum()
    }

    /// Between the core and L2.
    pub fn bytes(&self) -> u64 {
        let bytes = |(count, size)| u64::from(count) * u64::from(size);
        self.counts.into_iter().zip(SIZES).map(bytes).sum()
    }

    /// Between L2 and GM, as the reads that would take as long.
    pub fn gm_bytes(&self, l2: &L2Cache) -> u64 {
        self.read_bytes + (self.written_bytes * l2.write_cost) as u64
    }

    /// Of the sectors that it touches.
    pub fn served_bytes(&self) -> u32 {
        let sectors: u64 = (0..)
            .zip(self.counts)
            .map(|(each, count)| each * u64::from(count))
            .sum();
        let bytes = (sectors - self.shared_sectors) * u64::from(SECTOR);
        bytes.try_into().unwrap_or(u32::MAX)
    }

    /// With the memory to itself. A core can have only so many misses outstanding, however small.
    pub fn cycles(&self, path: &DmaPath) -> u32 {
        let each = |size: u32| (f64::from(size) / path.l2_bytes_per_cycle).max(path.request_cycles);
        let sizes = self.counts.into_iter().zip(SIZES);
        let issuing: f64 = sizes
            .map(|(count, size)| f64::from(count) * each(size))
            .sum();
        let missing = path.cold_cycles(u64::from(self.misses) * LINE);
        (issuing.ceil() as u32).max(missing).max(path.interval)
    }
}
