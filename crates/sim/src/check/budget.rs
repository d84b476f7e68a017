//! What InitBuffer has been asked for, and what would fit.

use ascope_base::{Count, Finding, List, findings, grouped, messages};

use crate::isa::Memory;
use crate::site::{Site, Sites};

findings! {
    enum OverBudget {
        Used { total: Count, memory: Memory, room: Count, buffers: List } = "budget.exceeded",
            Error(BufferOverflow);
        /// Nothing uses the buffer that does not fit.
        Idle { total: Count, memory: Memory, room: Count, buffers: List } = "budget.exceeded",
            Warning(BufferOverflow);
    }
}

messages! {
    enum BudgetAdvice {
        Fewer = "budget.fewer";
        Tile { largest: Count, bytes: Count, halves: Count, floats: Count } = "budget.tile";
        Idle = "budget.idle";
    }
}

/// A buffer of less than this share of the largest is taken not to grow with the tile.
const FIXED_SHARE: u64 = 16;
const MOST_LISTED: usize = 16;

/// One call of InitBuffer.
#[derive(Clone, Copy)]
pub struct BufferRequest {
    pub memory: Memory,
    pub position: &'static str,
    pub count: u32,
    pub bytes: u64,
}

/// The first request that did not fit.
#[derive(Clone, Copy)]
pub struct Shortfall {
    pub memory: Memory,
    pub site: Site,
    /// Whether it does harm only if its buffer is used.
    pub may_be_idle: bool,
}

#[derive(Default)]
pub struct Budget {
    requests: Vec<(BufferRequest, Site)>,
    pub shortfall: Option<Shortfall>,
}

impl Budget {
    /// A TPipe has fewer buffers than this, unless it has overflowed already.
    const MOST: usize = 256;

    pub fn add(&mut self, request: BufferRequest, site: Site) {
        if self.requests.len() < Self::MOST && request.bytes > 0 {
            self.requests.push((request, site));
        }
    }

    /// Lists the requests for a memory that has `room` bytes, and says what would fit.
    pub fn account(&self, memory: Memory, room: u64, is_idle: bool, sites: &Sites) -> Finding {
        let own = self.requests.iter().filter(|(it, _)| it.memory == memory);
        let entry = |(it, site): &(BufferRequest, Site)| {
            let (size, line) = (grouped(it.bytes), sites.location(*site).line);
            format!("{} {} × {size} B (L{line})", it.position, it.count)
        };
        let mut list: Vec<_> = own.clone().take(MOST_LISTED).map(entry).collect();
        list.extend(own.clone().nth(MOST_LISTED).map(|_| "…".to_owned()));
        let requests: Vec<_> = own.map(|&(request, _)| request).collect();
        let largest = requests.iter().map(|it| it.bytes).max().unwrap_or(0);
        let advice = match largest_fit(&requests, largest, room, memory.alignment().into()) {
            0 => BudgetAdvice::Fewer,
            bytes => BudgetAdvice::Tile {
                largest: Count(largest),
                bytes: Count(bytes),
                halves: Count(bytes / 2),
                floats: Count(bytes / 4),
            },
        };
        let total = requests.iter().map(|it| u64::from(it.count) * it.bytes);
        let (total, room, buffers) = (Count(total.sum()), Count(room), List(list));
        let excess = match is_idle {
            true => OverBudget::Idle {
                total,
                memory,
                room,
                buffers,
            },
            false => OverBudget::Used {
                total,
                memory,
                room,
                buffers,
            },
        };
        Finding::from(excess)
            .then(advice)
            .then_some(is_idle.then_some(BudgetAdvice::Idle))
    }
}

/// The most bytes that the largest buffer can have, if the others shrink with it.
fn largest_fit(requests: &[BufferRequest], largest: u64, room: u64, alignment: u64) -> u64 {
    let total = |tile: u64| -> u64 {
        let size = |it: &BufferRequest| match it.bytes < largest / FIXED_SHARE {
            true => it.bytes,
            false => (it.bytes * tile)
                .div_ceil(largest)
                .next_multiple_of(alignment),
        };
        requests
            .iter()
            .map(|it| u64::from(it.count) * size(it))
            .sum()
    };
    let mut tiles = (1..=largest.min(room) / alignment)
        .rev()
        .map(|units| units * alignment);
    tiles.find(|&tile| total(tile) <= room).unwrap_or(0)
}
