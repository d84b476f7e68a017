//! Turns what an observer sees of a core into plain data.

use std::ops::Range;

use ascope_case::CoreKind;
use ascope_case::memory::{self, Buffer, Contents, Operand, Patch, QueueState};
use ascope_sim::isa::Memory;
use ascope_sim::{Access, BufferState, Executed, LocalAccess};
use fixedbitset::FixedBitSet;

use super::history::{History, offsets};

pub struct Capture<'a> {
    pub executed: &'a Executed<'a>,
    pub history: &'a History,
}

impl Capture<'_> {
    /// The core's own. Plain data names one by its place among them.
    fn own(&self) -> &'static [Memory] {
        match self.executed.core_kind {
            CoreKind::Vector => &Memory::ALL[..1],
            CoreKind::Cube => &Memory::ALL[1..],
        }
    }

    /// The memory that some addresses start in, and the offsets of those that lie in it.
    fn locate(&self, addresses: &Range<u32>) -> Option<(usize, Range<u32>)> {
        let index = (self.own().iter()).rposition(|it| it.base() <= addresses.start)?;
        let (base, size) = (self.own()[index].base(), self.size(index));
        let bytes = addresses.start - base..size.min(addresses.end.saturating_sub(base));
        (!bytes.is_empty()).then_some((index, bytes))
    }

    fn size(&self, memory: usize) -> u32 {
        match self.own()[memory] {
            Memory::Ub => self.executed.chip.arch.ub_reachable_bytes,
            other => self.executed.chip.arch.bytes_of(other),
        }
    }

    pub fn memories(&self) -> Vec<memory::Memory> {
        let describe = |(index, &memory): (usize, &Memory)| memory::Memory {
            name: memory.to_string(),
            usable_bytes: match memory {
                Memory::Ub => self.executed.chip.arch.ub_usable_bytes,
                _ => self.size(index),
            },
            before: self.whole(index).contents,
        };
        self.own().iter().enumerate().map(describe).collect()
    }

    pub fn whole(&self, memory: usize) -> Patch {
        self.patch(memory, 0..self.size(memory))
    }

    pub fn is_written(&self, memory: usize, offset: usize) -> bool {
        self.executed.written(self.own()[memory]).has(offset as u64)
    }

    pub fn patch(&self, memory: usize, bytes: Range<u32>) -> Patch {
        let (own, start) = (self.own()[memory], bytes.start);
        let mut tags = self.history.tags(own, bytes.clone());
        let wide = u64::from(start)..u64::from(bytes.end);
        let mut bytes = match self.executed.memory(own) {
            Some(held) => held[start as usize..bytes.end as usize].to_vec(),
            None => vec![0; tags.len()],
        };
        for gap in self.executed.written(own).gaps(wide.clone()) {
            let gap = (gap.start - wide.start) as usize..(gap.end - wide.start) as usize;
            tags[gap.clone()].fill(Contents::NEVER_WRITTEN);
            bytes[gap].fill(0);
        }
        Patch {
            memory,
            start,
            contents: Contents { bytes, tags },
        }
    }

    /// In order of address, each before those that lie within it.
    pub fn buffers(&self) -> Vec<Buffer> {
        let executed = self.executed;
        let registered = executed.buffers().iter().filter_map(|buffer| {
            let (memory, bytes) = self.locate(&buffer.bytes)?;
            let changed_at = executed.location_of(buffer.changed_at);
            Some(Buffer {
                memory,
                bytes,
                position: Some(buffer.position.to_owned()),
                made_at: executed.location_of(buffer.made_at).clone(),
                queued: queue_state(buffer.state).map(|state| (state, changed_at.clone())),
            })
        });
        let placed = self.history.placed.iter().filter_map(|(bounds, used_at)| {
            let (memory, bytes) = self.locate(bounds)?;
            let is_covered = executed.buffers().at(bounds.start).is_some();
            (!is_covered).then(|| Buffer {
                memory,
                bytes,
                position: None,
                made_at: used_at.clone(),
                queued: None,
            })
        });
        let mut buffers: Vec<_> = registered.chain(placed).collect();
        buffers.sort_by_key(|it| (it.memory, it.bytes.start, u32::MAX - it.bytes.end));
        buffers
    }

    /// What it read comes first.
    pub fn operands(&self) -> Vec<Operand> {
        let tensor =
            |local: &&LocalAccess| (local.access == Access::Write, local.pointer.buffer_start);
        let mut accesses: Vec<_> = self.executed.accesses.iter().collect();
        accesses.sort_by_key(tensor);
        let groups = accesses.chunk_by(|a, b| tensor(a) == tensor(b));
        groups.filter_map(|group| self.operand(group)).collect()
    }

    fn operand(&self, accesses: &[&LocalAccess]) -> Option<Operand> {
        let first = accesses[0];
        let memory = (self.own().iter()).position(|&it| it == first.pointer.memory())?;
        let base = first.pointer.memory().base();
        let spans = accesses.iter().map(|local| offsets(local));
        let span = spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))?;

        let mut touched = FixedBitSet::with_capacity(span.len());
        let origin = u64::from(base + span.start);
        for piece in accesses.iter().flat_map(|local| local.footprint.pieces()) {
            touched.insert_range((piece.start - origin) as usize..(piece.end - origin) as usize);
        }
        let words = if touched.is_full() {
            &[]
        } else {
            touched.as_slice()
        };
        let bits = words.iter().flat_map(|word| word.to_le_bytes());
        Some(Operand {
            memory,
            is_written: first.access == Access::Write,
            dtype: self.executed.dtype(first),
            bounds: first.pointer.buffer_start - base..first.pointer.buffer_end - base,
            touched: bits.take(span.len().div_ceil(8)).collect(),
            span,
        })
    }
}

fn queue_state(state: BufferState) -> Option<QueueState> {
    match state {
        BufferState::Unmanaged => None,
        BufferState::Free => Some(QueueState::Free),
        BufferState::Allocated => Some(QueueState::Allocated),
        BufferState::Enqueued => Some(QueueState::Enqueued),
        BufferState::Dequeued => Some(QueueState::Dequeued),
    }
}
