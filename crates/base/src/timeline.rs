//! Where the cycles went, in time. The page asks for what it can show, and no more.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::{Message, Pipe, messages};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimelineQuery {
    pub cycles: Range<u64>,
    /// Indices into [`Timing::cores`](crate::Timing::cores).
    pub cores: Range<u32>,
    /// The width to draw at. Neighbours narrower than a pixel or two are merged.
    pub pixels: u32,
    /// An index into [`Timing::lines`](crate::Timing::lines), to be measured in [`Span::marked`].
    pub marked_line: Option<u32>,
}

/// A stretch of one pipe: an instruction, a wait, or several that were too narrow to tell apart.
///
/// Spans come ordered by core, pipe and time, and those of a pipe never overlap. A merged span
/// names the record, line and activity of its longest member. The layout is flat so that a list of
/// spans can cross from the worker as one buffer.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Span {
    pub start: u64,
    pub end: u64,
    /// The cycles of it in which the pipe worked.
    pub busy: u64,
    /// The cycles of it, working or waiting, that belong to the query's marked line.
    pub marked: u64,
    /// How many instructions and waits it stands for.
    pub count: u32,
    /// The place of its instruction among all that its core issued.
    pub record: u32,
    pub core: u16,
    /// An index into [`Timing::lines`](crate::Timing::lines).
    pub line: u16,
    /// For a wait on a flag, the line that set it. Otherwise the same as `line`.
    pub cause_line: u16,
    /// The pipe in the low half, and the kind of activity in the high one.
    tags: u8,
    detail: u8,
}

impl Span {
    pub fn new(core: u16, pipe: Pipe, cycles: Range<u64>, line: u16, activity: Activity) -> Self {
        let working = matches!(activity, Activity::Work(_) | Activity::Issue(_));
        let (tag, detail) = activity.pack();
        Self {
            start: cycles.start,
            end: cycles.end,
            busy: if working {
                cycles.end - cycles.start
            } else {
                0
            },
            marked: 0,
            count: 1,
            record: 0,
            core,
            line,
            cause_line: line,
            tags: tag << 4 | pipe as u8,
            detail,
        }
    }

    pub fn pipe(&self) -> Pipe {
        Pipe::ALL[usize::from(self.tags & 0xF) % Pipe::COUNT]
    }

    pub fn activity(&self) -> Activity {
        Activity::unpack(self.tags >> 4, self.detail)
    }
}

/// The numbers index [`Timing::instruction_names`](crate::Timing::instruction_names).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Work(u8),
    /// The scalar pipe hands an instruction to its pipe.
    Issue(u8),
    Wait(Wait),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// For a flag that this pipe sets.
    Flag(Pipe),
    /// For this pipe, at a scalar access that the compiler synchronises.
    AutoSync(Pipe),
    /// For room in this pipe's instruction queue.
    QueueFull(Pipe),
    /// For earlier instructions to finish.
    Barrier,
    /// For the other cores.
    SyncAll,
    /// For a flag that another core sets.
    CrossCore,
    /// For this pipe to pass on the first bytes of L0C.
    UnitFlag(Pipe),
}

messages! {
    enum WaitReason {
        Flag { pipe: Pipe } = "wait.flag";
        AutoSync { pipe: Pipe } = "wait.auto-sync";
        QueueFull { pipe: Pipe } = "wait.queue-full";
        Barrier = "wait.barrier";
        SyncAll = "wait.sync-all";
        CrossCore = "wait.cross-core";
        UnitFlag { pipe: Pipe } = "wait.unit-flag";
    }
}

impl Wait {
    pub fn reason(self) -> Message {
        Message::from(match self {
            Self::Flag(pipe) => WaitReason::Flag { pipe },
            Self::AutoSync(pipe) => WaitReason::AutoSync { pipe },
            Self::QueueFull(pipe) => WaitReason::QueueFull { pipe },
            Self::Barrier => WaitReason::Barrier,
            Self::SyncAll => WaitReason::SyncAll,
            Self::CrossCore => WaitReason::CrossCore,
            Self::UnitFlag(pipe) => WaitReason::UnitFlag { pipe },
        })
    }
}

impl Activity {
    fn pack(self) -> (u8, u8) {
        match self {
            Self::Work(name) => (0, name),
            Self::Issue(name) => (1, name),
            Self::Wait(Wait::Flag(pipe)) => (2, pipe as u8),
            Self::Wait(Wait::AutoSync(pipe)) => (3, pipe as u8),
            Self::Wait(Wait::QueueFull(pipe)) => (4, pipe as u8),
            Self::Wait(Wait::Barrier) => (5, 0),
            Self::Wait(Wait::SyncAll) => (6, 0),
            Self::Wait(Wait::CrossCore) => (7, 0),
            Self::Wait(Wait::UnitFlag(pipe)) => (8, pipe as u8),
        }
    }

    fn unpack(tag: u8, detail: u8) -> Self {
        let pipe = Pipe::ALL[usize::from(detail) % Pipe::COUNT];
        match tag {
            0 => Self::Work(detail),
            1 => Self::Issue(detail),
            2 => Self::Wait(Wait::Flag(pipe)),
            3 => Self::Wait(Wait::AutoSync(pipe)),
            4 => Self::Wait(Wait::QueueFull(pipe)),
            5 => Self::Wait(Wait::Barrier),
            7 => Self::Wait(Wait::CrossCore),
            8 => Self::Wait(Wait::UnitFlag(pipe)),
            _ => Self::Wait(Wait::SyncAll),
        }
    }
}
