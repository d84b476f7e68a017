//! The records of one core, in the order of issue.

use std::ops::{Index, IndexMut};

use super::record::{Record, RecordKind};

/// Folding starts after so many records of unbroken scalar work.
const EXACT_RECORDS: u32 = 1024;
/// Work is folded only among so many records, and only until they hold so many cycles.
const WINDOW_RECORDS: usize = 64;
const WINDOW_CYCLES: u32 = 4096;

/// They are kept in chunks, so that growing never copies them.
#[derive(Default)]
pub struct Tape {
    chunks: Vec<Vec<Record>>,
    length: u32,
    /// How many instructions an observer is shown.
    pub steps: u64,
    /// The records of GetSystemCycle.
    pub clock_readings: Vec<u32>,
    /// How many of the last records are scalar work.
    scalar_records: u32,
    window: Window,
}

/// The last records, into which scalar work may be folded.
#[derive(Default)]
struct Window {
    records: usize,
    cycles: u32,
}

impl Tape {
    pub const CHUNK: usize = 4096;

    pub fn length(&self) -> u32 {
        self.length
    }

    pub fn push(&mut self, record: Record) {
        match self.chunks.last_mut() {
            Some(chunk) if chunk.len() < Self::CHUNK => chunk.push(record),
            _ => self.chunks.push(vec![record]),
        }
        self.length += 1;
        let is_scalar = matches!(record.kind, RecordKind::Scalar(_));
        self.scalar_records = if is_scalar {
            self.scalar_records + 1
        } else {
            0
        };
        if self.scalar_records <= EXACT_RECORDS {
            self.window = Window::default();
        } else {
            self.window.records += 1;
            self.window.cycles = self.window.cycles.saturating_add(record.amount);
        }
    }

    /// In a long stretch of scalar work, adds this to a recent record of the same kind and line, if
    /// there is one. A loop then takes a few records for many turns. Every total stays as it was,
    /// and only the order within the window is lost.
    pub fn fold(&mut self, work: &Record) -> bool {
        let cycles = self.window.cycles.saturating_add(work.amount);
        if cycles > WINDOW_CYCLES || self.window.records > WINDOW_RECORDS {
            self.window = Window::default();
        }
        let chunk = self.chunks.last_mut().map_or(&mut [][..], |chunk| chunk);
        let start = chunk.len().saturating_sub(self.window.records);
        let is_alike = |old: &&mut Record| old.site == work.site && old.kind == work.kind;
        let Some(alike) = chunk[start..].iter_mut().find(is_alike) else {
            return false;
        };
        alike.amount += work.amount;
        alike.detail += 1;
        self.window.cycles = cycles;
        true
    }

    pub fn last_mut(&mut self) -> Option<&mut Record> {
        self.chunks.last_mut()?.last_mut()
    }

    pub fn chunks(&self) -> &[Vec<Record>] {
        &self.chunks
    }
}

impl Index<u32> for Tape {
    type Output = Record;

    fn index(&self, index: u32) -> &Record {
        &self.chunks[index as usize / Self::CHUNK][index as usize % Self::CHUNK]
    }
}

impl IndexMut<u32> for Tape {
    fn index_mut(&mut self, index: u32) -> &mut Record {
        &mut self.chunks[index as usize / Self::CHUNK][index as usize % Self::CHUNK]
    }
}
