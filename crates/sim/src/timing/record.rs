//! What an instruction leaves behind for the timing pass.

use std::ops::Range;

use ascope_base::Pipe;

use super::cost;

use crate::isa::Name;
use crate::site::Site;
use crate::{Chip, DmaPath};

/// What [`Record::amount`] holds is given with each kind that uses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordKind {
    /// Cycles of work on the scalar pipe.
    Scalar(Name),
    /// Cycles of work on the vector pipe.
    Vector(Name),
    /// The same, for a count form, which first sets the mask registers.
    CountedVector(Name),
    /// Cycles of transfer, were the memory this core's alone. The replay fills them in.
    Load(Name),
    Store(Name),
    LoadL1,
    LoadNz,
    Fixpipe,
    /// Cycles of work on MTE1.
    L1Move(Name),
    /// Cycles of work on the cube.
    Mmad,
    /// The index of the record whose units of L0C the next instruction on this pipe takes over.
    Trail(Pipe),
    Set(Pipe),
    /// The index of the record that sets the flag.
    Wait(Pipe),
    Barrier(Pipe),
    BarrierAll,
    /// The scalar pipe waits until this pipe is idle.
    AutoSync(Pipe),
    SyncAll,
    /// The number of the signal to other cores that it is a part of.
    CrossSet(Pipe),
    /// The number of the signal that it waits for.
    CrossWait,
    /// Cycles between two blocks on one core.
    NextBlock,
}

impl RecordKind {
    /// The pipe that runs it.
    pub fn pipe(self) -> Pipe {
        match self {
            Self::Vector(_) | Self::CountedVector(_) => Pipe::Vector,
            Self::Load(_) | Self::LoadL1 | Self::LoadNz => Pipe::Mte2,
            Self::L1Move(_) => Pipe::Mte1,
            Self::Mmad => Pipe::Cube,
            Self::Fixpipe => Pipe::Fixpipe,
            Self::Trail(pipe) | Self::CrossSet(pipe) => pipe,
            Self::Store(_) => Pipe::Mte3,
            Self::Set(pipe) | Self::Wait(pipe) | Self::Barrier(pipe) => pipe,
            _ => Pipe::Scalar,
        }
    }

    pub fn name(self) -> Name {
        match self {
            Self::Scalar(name) | Self::Vector(name) | Self::CountedVector(name) => name,
            Self::Load(name) | Self::Store(name) | Self::L1Move(name) => name,
            Self::LoadL1 | Self::LoadNz => Name::DataCopy,
            Self::Mmad | Self::Trail(Pipe::Cube) => Name::Mmad,
            Self::Fixpipe | Self::Trail(_) => Name::Fixpipe,
            Self::CrossSet(_) => Name::CrossCoreSetFlag,
            Self::CrossWait => Name::CrossCoreWaitFlag,
            Self::Set(_) => Name::SetFlag,
            Self::Wait(_) | Self::AutoSync(_) => Name::WaitFlag,
            Self::Barrier(_) | Self::BarrierAll => Name::PipeBarrier,
            Self::SyncAll => Name::SyncAll,
            Self::NextBlock => Name::Scalar,
        }
    }

    /// The scalar cycles that it takes to issue.
    pub fn issue_cycles(self) -> u32 {
        match self {
            Self::Scalar(_) | Self::NextBlock | Self::Trail(_) => 0,
            Self::Vector(_) => cost::ISSUE_VECTOR,
            Self::CountedVector(_) => cost::ISSUE_VECTOR + cost::COUNTER_MODE,
            Self::L1Move(_) | Self::Mmad => cost::ISSUE_COPY,
            _ if self.is_transfer() => cost::ISSUE_COPY,
            Self::AutoSync(_) => 2 * cost::ISSUE_FLAG,
            _ => cost::ISSUE_FLAG,
        }
    }

    /// Whether it moves data to or from GM.
    pub fn is_transfer(self) -> bool {
        matches!(
            self,
            Self::Load(_) | Self::Store(_) | Self::LoadL1 | Self::LoadNz | Self::Fixpipe
        )
    }

    /// The way that it takes to or from GM, if it is a transfer.
    pub fn path(self, chip: &Chip) -> Option<&DmaPath> {
        match self {
            Self::Load(_) => Some(&chip.arch.load),
            Self::Store(_) => Some(&chip.arch.store),
            Self::LoadL1 => Some(&chip.arch.cube.as_ref()?.load),
            Self::LoadNz => Some(&chip.arch.cube.as_ref()?.load_nz),
            Self::Fixpipe => Some(&chip.arch.cube.as_ref()?.fixpipe),
            _ => None,
        }
    }

    /// The cycles from when it leaves its pipe to the next instruction until it has taken effect.
    pub fn latency(self, chip: &Chip) -> u64 {
        let cycles = match (self, &chip.arch.cube) {
            (Self::L1Move(_), Some(cube)) => cube.feed_latency,
            (Self::Mmad, Some(cube)) => cube.mmad_latency,
            _ => self.path(chip).map_or(0, |path| path.latency),
        };
        cycles.into()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub shape: u32,
    /// The low half of the address. The shape has the rest.
    pub offset: u32,
}

/// The run fills in what it is, and the replay when it ran.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    pub kind: RecordKind,
    pub site: Site,
    pub amount: u32,
    /// For a transfer that has run, the bytes of its sectors. For a trail, the
    /// cycles of the instruction that follows. For a wait on another core, the site that ended it.
    /// For scalar work, how many later instructions were folded into it.
    pub detail: u32,
    /// When the scalar pipe began to issue it.
    pub issued: u64,
    /// Cycles before that, for which its pipe's queue was full.
    pub stalled: u32,
    /// Cycles from `issued` until it has its pipe to itself.
    delay: u32,
    duration: u32,
}

const _: () = assert!(size_of::<Record>() == 32);

impl Record {
    const NOT_RUN: u32 = u32::MAX;

    pub fn new(kind: RecordKind, site: Site, amount: u32) -> Self {
        Self {
            kind,
            site,
            amount,
            detail: 0,
            issued: 0,
            stalled: 0,
            delay: Self::NOT_RUN,
            duration: 0,
        }
    }

    /// Until it has run, its place is kept where its bytes and its duration will be.
    pub fn transfer(kind: RecordKind, site: Site, place: Place) -> Self {
        Self {
            detail: place.shape,
            duration: place.offset,
            ..Self::new(kind, site, 0)
        }
    }

    /// Of a transfer that has not run.
    pub fn place(&self) -> Place {
        Place {
            shape: self.detail,
            offset: self.duration,
        }
    }

    /// How many it stands for.
    pub fn instructions(&self) -> u64 {
        match self.kind {
            RecordKind::Scalar(_) => 1 + u64::from(self.detail),
            _ => 1,
        }
    }

    /// When it reaches its pipe.
    pub fn arrival(&self) -> u64 {
        self.issued + u64::from(self.kind.issue_cycles())
    }

    pub fn has_run(&self) -> bool {
        self.delay != Self::NOT_RUN
    }

    /// When it worked or waited on its pipe, apart from any overlap with the one before.
    pub fn cycles(&self) -> Range<u64> {
        let start = self.issued + u64::from(self.delay);
        start..start + u64::from(self.duration)
    }

    pub fn set_cycles(&mut self, cycles: Range<u64>) {
        self.delay = narrow(cycles.start - self.issued);
        self.duration = narrow(cycles.end.saturating_sub(cycles.start));
    }
}

pub fn narrow(cycles: u64) -> u32 {
    cycles.min((Record::NOT_RUN - 1).into()) as u32
}
