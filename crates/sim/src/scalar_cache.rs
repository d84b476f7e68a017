//! The scalar unit's private write-back cache of GM. Nothing keeps it coherent with DMA or with
//! other cores, and it writes lines back whole.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::site::Site;

pub const LINE_BYTES: usize = 64;
/// 32 KiB. That lines leave in the order they came is assumed.
const LINES: usize = 512;

/// The address of its line, and its place in that.
pub fn line_of(address: u64) -> (u64, usize) {
    let at = address % LINE_BYTES as u64;
    (address - at, at as usize)
}

#[derive(Clone)]
pub struct Line {
    pub bytes: [u8; LINE_BYTES],
    /// What GM held when each byte was fetched or last set.
    pub behind: [u8; LINE_BYTES],
    /// The last SetValue into it, if there was one.
    pub written_at: Option<Site>,
}

impl Line {
    /// The places at which it has a value that GM has not been given.
    pub fn unflushed(&self) -> impl Iterator<Item = usize> {
        (0..LINE_BYTES).filter(|&at| self.bytes[at] != self.behind[at])
    }

    /// Whether GM, whose bytes are now `held`, has gone on to another value there.
    pub fn is_outdated(&self, held: &[u8], at: usize) -> bool {
        (held.get(at)).is_some_and(|&now| now != self.behind[at] && now != self.bytes[at])
    }

    pub fn refresh(&mut self, held: &[u8]) {
        for (at, &now) in held.iter().enumerate().take(LINE_BYTES) {
            if self.is_outdated(held, at) {
                (self.bytes[at], self.behind[at]) = (now, now);
            }
        }
    }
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

    pub fn line_count(&self) -> u64 {
        self.lines.len() as u64
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn written_lines(&self) -> impl Iterator<Item = (&u64, &Line)> {
        self.lines
            .iter()
            .filter(|(_, line)| line.written_at.is_some())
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
