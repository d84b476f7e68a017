//! What InitBuffer has been asked for, and what would fit.

use ascope_base::{Message, grouped};

use crate::isa::Memory;
use crate::site::{Site, Sites};

/// A buffer of less than this share of the largest is taken not to grow with the tile.
const FIXED_SHARE: u64 = 16;
const MOST_LISTED: usize = 16;

/// One call of InitBuffer.
#[derive(Clone, Copy)]
pub struct Request {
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
    requests: Vec<(Request, Site)>,
    pub shortfall: Option<Shortfall>,
}

impl Budget {
    /// A TPipe has fewer buffers than this, unless it has overflowed already.
    const MOST: usize = 256;

    pub fn add(&mut self, request: Request, site: Site) {
        if self.requests.len() < Self::MOST && request.bytes > 0 {
            self.requests.push((request, site));
        }
    }

    /// Lists the requests for a memory that has `room` bytes, and says what would fit.
    pub fn account(&self, memory: Memory, room: u64, sites: &Sites) -> Message {
        let own = self.requests.iter().filter(|(it, _)| it.memory == memory);
        let entry = |(it, site): &(Request, Site)| {
            let (size, line) = (grouped(it.bytes), sites.location(*site).line);
            format!("{} {} × {size} B (L{line})", it.position, it.count)
        };
        let mut list: Vec<_> = own.clone().take(MOST_LISTED).map(entry).collect();
        list.extend(own.clone().nth(MOST_LISTED).map(|_| "…".to_owned()));
        let requests: Vec<_> = own.map(|&(request, _)| request).collect();
        let largest = requests.iter().map(|it| it.bytes).max().unwrap_or(0);
        let advice = match largest_fit(&requests, largest, room, memory.alignment().into()) {
            0 => Message::new("budget.fewer"),
            bytes => Message::new("budget.tile")
                .with("largest", grouped(largest))
                .with("bytes", grouped(bytes))
                .with("halves", grouped(bytes / 2))
                .with("floats", grouped(bytes / 4)),
        };
        let total = requests.iter().map(|it| u64::from(it.count) * it.bytes);
        Message::new("budget.exceeded")
            .with("total", grouped(total.sum()))
            .with("memory", memory)
            .with("room", grouped(room))
            .with("buffers", list.join(", "))
            .then(advice)
    }
}

/// The most bytes that the largest buffer can have, if the others shrink with it.
fn largest_fit(requests: &[Request], largest: u64, room: u64, alignment: u64) -> u64 {
    let total = |tile: u64| -> u64 {
        let size = |it: &Request| match it.bytes < largest / FIXED_SHARE {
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
