//! What a timed record occupies: the scalar pipe while it is issued, and then its own.

use std::ops::Range;

use ascope_base::{Activity, Pipe, Wait};

use super::record::{Record, RecordKind};
use super::tape::Tape;
use crate::site::Site;

pub struct Interval {
    pub pipe: Pipe,
    pub cycles: Range<u64>,
    pub activity: Activity,
    /// For a wait on a flag, the line that set it. Otherwise the record's own.
    pub cause: Site,
}

impl Interval {
    pub fn length(&self) -> u64 {
        self.cycles.end - self.cycles.start
    }
}

/// Visits the record's stretches that are not empty, in order of time on each pipe.
#[inline]
pub fn stretches(record: &Record, tape: &Tape, mut visit: impl FnMut(Interval)) {
    let mut stretch = |pipe, cycles: Range<u64>, activity, cause| {
        if !cycles.is_empty() {
            visit(Interval {
                pipe,
                cycles,
                activity,
                cause,
            });
        }
    };
    let (pipe, name, site) = (record.kind.pipe(), record.kind.name() as u8, record.site);
    let stall = record.issued - u64::from(record.stalled)..record.issued;
    stretch(
        Pipe::Scalar,
        stall,
        Activity::Wait(Wait::QueueFull(pipe)),
        site,
    );
    stretch(
        Pipe::Scalar,
        record.issued..record.arrival(),
        Activity::Issue(name),
        site,
    );
    let (activity, cause) = match record.kind {
        RecordKind::NextBlock => return,
        RecordKind::Wait(_) => {
            let setter = &tape[record.amount];
            (Activity::Wait(Wait::Flag(setter.kind.pipe())), setter.site)
        }
        RecordKind::Trail(_) => {
            let leader = &tape[record.amount];
            (
                Activity::Wait(Wait::UnitFlag(leader.kind.pipe())),
                leader.site,
            )
        }
        RecordKind::CrossWait => {
            let setter = Site::from_index(record.detail as u16);
            (Activity::Wait(Wait::CrossCore), setter)
        }
        RecordKind::AutoSync(other) => (Activity::Wait(Wait::AutoSync(other)), site),
        RecordKind::BarrierAll => (Activity::Wait(Wait::Barrier), site),
        RecordKind::SyncAll => (Activity::Wait(Wait::SyncAll), site),
        _ => (Activity::Work(name), site),
    };
    stretch(pipe, record.cycles(), activity, cause);
}
