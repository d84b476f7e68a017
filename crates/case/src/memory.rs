//! What a core's own memories held, instruction by instruction.
//!
//! A step is an instruction that reads or writes memory. Each core numbers its own from 0. One run
//! gives a [`Window`] of many steps, so that moving among them needs no other.

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use ascope_base::CoreId;

use crate::{DType, Location};

/// The steps of a run that has no timing to tell them, and the one to look at first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepCounts {
    /// Each core that took any, with their count. A fault counts as its core's last.
    pub cores: Vec<(CoreId, u64)>,
    pub fault: Option<(CoreId, u64)>,
    /// On the line that was asked for: the first that overruns its buffer, or else the first.
    pub on_line: Option<(CoreId, u64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WindowQuery {
    pub core: CoreId,
    pub place: StepPosition,
    /// How many steps the core takes in all. The run ends at the last, if not before.
    pub steps: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StepPosition {
    Step(u64),
    /// The step of a [`Span::record`](crate::Span::record), or else the next, or else the last.
    Record(u32),
}

/// Consecutive steps of one core. Its methods take the number of one of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Window {
    pub core: CoreId,
    /// The number of `steps[0]`.
    pub first: u64,
    /// The number of the step that was asked for.
    pub target: u64,
    pub steps: Vec<Step>,
    pub memories: Vec<Memory>,
    /// Each buffer, once for each state that it has in some step.
    pub buffers: Vec<Buffer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// As the vendor has it: `UB`, `L1` and so on.
    pub name: String,
    /// The vendor's library keeps the bytes from here on for itself.
    pub usable_bytes: u32,
    /// All of it, as the window's first step has to find it.
    pub before: Contents,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// None for the fault that ended the run.
    pub instruction: Option<String>,
    pub location: Location,
    pub block: u32,
    pub operands: Vec<Operand>,
    /// Indices into [`Window::buffers`].
    pub buffers: Vec<u32>,
    /// What has changed since the step before.
    pub patches: Vec<Patch>,
}

/// All that an instruction read, or all that it wrote, of one tensor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Operand {
    /// An index into [`Window::memories`].
    pub memory: usize,
    pub is_written: bool,
    pub dtype: Option<DType>,
    /// The buffer that the tensor was taken from.
    pub bounds: Range<u32>,
    /// From the first byte that it touched to past the last.
    pub span: Range<u32>,
    /// A bit for each byte of the span, which is set if it was touched. Empty if all were.
    #[serde(with = "serde_bytes")]
    pub touched: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Buffer {
    /// An index into [`Window::memories`].
    pub memory: usize,
    pub bytes: Range<u32>,
    /// Its TPosition. A tensor that the kernel placed itself has none.
    pub position: Option<String>,
    /// Its InitBuffer, or else its first use.
    pub made_at: Location,
    /// For a buffer of a queue, its state and the call that put it in that.
    pub queued: Option<(QueueState, Location)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum QueueState {
    Free,
    Allocated,
    Enqueued,
    Dequeued,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    /// An index into [`Window::memories`].
    pub memory: usize,
    pub start: u32,
    pub contents: Contents,
}

/// A stretch of memory. Bytes that were never written are 0, and in a timing-only run no value
/// means anything.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contents {
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    /// For each byte, [`Contents::NEVER_WRITTEN`] or what [`Contents::tag`] gave.
    #[serde(with = "serde_bytes")]
    pub tags: Vec<u8>,
}

impl Contents {
    pub const NEVER_WRITTEN: u8 = 0;

    /// The tag of a byte that was written as a part of such an element.
    pub fn tag(dtype: Option<DType>) -> u8 {
        let index = DType::SIMULATED
            .iter()
            .position(|&known| Some(known) == dtype);
        1 + index.unwrap_or(DType::SIMULATED.len()) as u8
    }

    pub fn is_written(&self, offset: u32) -> bool {
        self.tags[offset as usize] != Self::NEVER_WRITTEN
    }

    /// The first type that any of these bytes was written as.
    pub fn dtype_in(&self, bytes: Range<u32>) -> Option<DType> {
        let tags = self.tags.get(bytes.start as usize..bytes.end as usize)?;
        let dtype = |tag: &u8| DType::SIMULATED.get(usize::from(tag.checked_sub(1)?));
        tags.iter().find_map(dtype).copied()
    }

    pub fn apply(&mut self, patch: &Patch) {
        let place = patch.place();
        self.bytes[place.clone()].copy_from_slice(&patch.contents.bytes);
        self.tags[place].copy_from_slice(&patch.contents.tags);
    }

    /// Whether applying the patch would change nothing.
    pub fn has(&self, patch: &Patch) -> bool {
        let Contents { bytes, tags } = &patch.contents;
        self.bytes[patch.place()] == *bytes && self.tags[patch.place()] == *tags
    }
}

impl Patch {
    pub fn place(&self) -> Range<usize> {
        let start = self.start as usize;
        start..start + self.contents.bytes.len()
    }
}

impl Memory {
    pub fn bytes(&self) -> u32 {
        self.before.bytes.len() as u32
    }
}

impl Operand {
    pub fn touches(&self, offset: u32) -> bool {
        let bit = offset.wrapping_sub(self.span.start);
        let bits = self.touched.get(bit as usize / 8);
        self.span.contains(&offset) && bits.is_none_or(|bits| bits >> (bit % 8) & 1 == 1)
    }

    /// How many it touched.
    pub fn bytes(&self) -> u32 {
        match self.touched.is_empty() {
            true => self.span.end - self.span.start,
            false => self.touched.iter().map(|bits| bits.count_ones()).sum(),
        }
    }

    /// How far it ran past the end of its buffer.
    pub fn overrun(&self) -> u32 {
        self.span.end.saturating_sub(self.bounds.end)
    }
}

impl Window {
    pub fn numbers(&self) -> Range<u64> {
        self.first..self.first + self.steps.len() as u64
    }

    pub fn step(&self, number: u64) -> &Step {
        &self.steps[(number - self.first) as usize]
    }

    pub fn buffers_at(&self, number: u64) -> impl Iterator<Item = &Buffer> + Clone {
        let indices = self.step(number).buffers.iter();
        indices.map(|&index| &self.buffers[index as usize])
    }

    /// One whole memory after a step.
    pub fn contents(&self, number: u64, memory: usize) -> Contents {
        let mut contents = self.memories[memory].before.clone();
        let steps = &self.steps[..=(number - self.first) as usize];
        let patches = steps.iter().flat_map(|step| &step.patches);
        for patch in patches.filter(|patch| patch.memory == memory) {
            contents.apply(patch);
        }
        contents
    }

    /// Those of a step, and then those of the others, from the nearest to the furthest.
    pub fn operands_around(&self, number: u64) -> impl Iterator<Item = &Operand> + Clone {
        let mut numbers: Vec<_> = self.numbers().collect();
        numbers.sort_by_key(|other| other.abs_diff(number));
        numbers.into_iter().flat_map(|it| &self.step(it).operands)
    }
}
