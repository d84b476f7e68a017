//! One core's timed records, added up by line.

use std::ops::Range;

use ascope_base::{Activity, CoreKind, CoreLoad, Pipe, Wait};

use super::lane::{Interval, stretches};
use super::record::{Record, RecordKind};
use super::tape::Tape;
use crate::Chip;
use crate::isa::Name;

pub struct Tally {
    pub load: CoreLoad,
    /// By [`Site::index`](crate::Site::index).
    pub lines: Vec<LineTally>,
    /// For each chunk of the tape, the cycles that its records lie in.
    pub extents: Vec<Range<u64>>,
    /// Cycles for which the scalar pipe waited while the core's other pipes had work.
    waited_within: u64,
    /// When all the work that was issued so far ends.
    busy_until: u64,
    /// The cycles of `waited_within` in which it needed a result of the vector pipe, or had to let that finish.
    pub waited_for_vector: u64,
    /// Between two blocks.
    pub changeovers: RecurringCost,
}

#[derive(Clone, Copy, Default)]
pub struct LineTally {
    pub instructions: u64,
    pub busy: [u64; Pipe::COUNT],
    pub waited: u64,
    /// Of the scalar pipe's busy cycles, those that go to GetValue and SetValue.
    pub scalar_access: u64,
    /// And those that go to arithmetic and control flow.
    pub scalar_arithmetic: u64,
    /// And to the bookkeeping of queues.
    pub queue_calls: u64,
    pub vector_calls: u64,
    pub loads: Copies,
    pub stores: Copies,
    /// Waits that kept the next tile from being loaded.
    pub load_held_up: RecurringCost,
    /// Waits with nothing to do, which ended when another core reached this line.
    pub waits_for_cores: RecurringCost,
}

impl LineTally {
    pub fn served_bytes(&self) -> u64 {
        self.loads.served_bytes + self.stores.served_bytes
    }
}

/// Something that takes time each time that it happens.
#[derive(Clone, Copy, Default)]
pub struct RecurringCost {
    pub count: u64,
    pub cycles: u64,
}

impl RecurringCost {
    fn add(&mut self, cycles: u64) {
        self.count += 1;
        self.cycles += cycles;
    }
}

#[derive(Clone, Copy, Default)]
pub struct Copies {
    pub count: u64,
    /// In whole sectors.
    pub served_bytes: u64,
    /// What those bytes take at the full rate of their path.
    pub full_rate_cycles: f64,
    /// What the copies take with the memory to themselves, without their latency.
    pub transfer_cycles: u64,
    /// The part of their latency that no other copy hid.
    pub exposed_cycles: u64,
}

impl Tally {
    pub fn new((kind, number): (CoreKind, u32), tape: &Tape, lines: usize, chip: &Chip) -> Self {
        let mut tally = Self {
            load: CoreLoad {
                kind,
                number,
                busy: [0; Pipe::COUNT],
                steps: tape.steps,
            },
            lines: vec![LineTally::default(); lines],
            extents: Vec::new(),
            waited_within: 0,
            busy_until: 0,
            waited_for_vector: 0,
            changeovers: RecurringCost::default(),
        };
        for chunk in tape.chunks() {
            let start = chunk[0].issued - u64::from(chunk[0].stalled);
            let mut end = start;
            for record in chunk {
                tally.add_record(record, chip);
                stretches(record, tape, |stretch| {
                    end = end.max(stretch.cycles.end);
                    tally.add_stretch(record, &stretch);
                });
            }
            tally.extents.push(start..end);
        }
        tally.load.busy = Pipe::ALL.map(|pipe| {
            let lines = tally.lines.iter();
            lines.map(|line| line.busy[pipe.index()]).sum()
        });
        tally
    }

    /// How long it took for its own work, without changeovers and waits for other cores.
    pub fn working_cycles(&self) -> u64 {
        self.load.busy[Pipe::Scalar.index()] + self.waited_within
    }

    #[inline]
    fn add_record(&mut self, record: &Record, chip: &Chip) {
        let line = &mut self.lines[usize::from(record.site.index())];
        line.instructions += record.instructions();
        let amount = u64::from(record.amount);
        match record.kind {
            RecordKind::Scalar(Name::GetValue | Name::SetValue) => line.scalar_access += amount,
            RecordKind::Scalar(Name::TQue) => line.queue_calls += amount,
            RecordKind::Scalar(_) => line.scalar_arithmetic += amount,
            RecordKind::Vector(_) | RecordKind::CountedVector(_) => line.vector_calls += 1,
            RecordKind::NextBlock => self.changeovers.add(amount),
            RecordKind::Load(_) | RecordKind::LoadL1 | RecordKind::LoadNz => {
                line.loads.add(record, chip)
            }
            RecordKind::Store(_) | RecordKind::Fixpipe => line.stores.add(record, chip),
            _ => {}
        }
    }

    #[inline]
    fn add_stretch(&mut self, record: &Record, stretch: &Interval) {
        let line = &mut self.lines[usize::from(record.site.index())];
        let (pipe, length) = (stretch.pipe, stretch.length());
        let Activity::Wait(wait) = stretch.activity else {
            line.busy[pipe.index()] += length;
            self.busy_until = self.busy_until.max(stretch.cycles.end);
            return;
        };
        line.waited += length;
        if matches!(wait, Wait::SyncAll | Wait::CrossCore) {
            let Range { start, end } = stretch.cycles;
            let idle = end - self.busy_until.clamp(start, end);
            self.waited_within += length - idle;
            let awaited = &mut self.lines[usize::from(stretch.cause.index())];
            return awaited.waits_for_cores.add(idle);
        }
        if pipe == Pipe::Mte2 || wait == Wait::Barrier {
            line.load_held_up.add(length);
        }
        if pipe == Pipe::Scalar {
            self.waited_within += length;
            if matches!(
                wait,
                Wait::AutoSync(Pipe::Vector) | Wait::Flag(Pipe::Vector)
            ) {
                self.waited_for_vector += length;
            }
        }
    }
}

impl Copies {
    /// What they would take if no other core used the memory.
    pub fn unshared_cycles(&self) -> u64 {
        self.transfer_cycles + self.exposed_cycles
    }

    fn add(&mut self, record: &Record, chip: &Chip) {
        let Some(path) = record.kind.path(chip) else {
            return;
        };
        let (cycles, transfer) = (record.cycles(), u64::from(record.amount));
        self.count += 1;
        self.served_bytes += u64::from(record.detail);
        self.full_rate_cycles += f64::from(record.detail) / path.bytes_per_cycle;
        self.transfer_cycles += transfer;
        let beyond = (cycles.end - cycles.start).saturating_sub(transfer);
        self.exposed_cycles += beyond.min(path.latency.into());
    }
}
