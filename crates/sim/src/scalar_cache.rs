//! The scalar unit's private write-back cache of GM. Nothing keeps it coherent with DMA or with
//! other cores, and it writes lines back whole.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::site::Site;

pub const LINE_BYTES: usize = 64;
/// 32 KiB. That lines leave in the order they came is assumed.
const LINES: usize = 512;

pub struct Line {
    pub bytes: [u8; LINE_BYTES],
    /// The last SetValue into it, if there was one.
    pub written_at: Option<Site>,
}

#[derive(Default)]
pub struct ScalarCache {
    lines: FxHashMap<u64, Line>,
    oldest_first: VecDeque<u64>,
}

impl ScalarCache {
    pub fn line(&mut self, address: u64) -> Option<&mut Line> {
        self.lines.get_mut(&address)
    }

    pub fn insert(&mut self, address: u64, line: Line) {
        self.lines.insert(address, line);
        self.oldest_first.push_back(address);
    }

    pub fn is_full(&self) -> bool {
        self.lines.len() == LINES
    }

    pub fn remove(&mut self, address: u64) -> Option<Line> {
        let line = self.lines.remove(&address)?;
        self.oldest_first.retain(|&other| other != address);
        Some(line)
    }

    pub fn evict(&mut self) -> Option<(u64, Line)> {
        self.lines.remove_entry(&self.oldest_first.pop_front()?)
    }
}
