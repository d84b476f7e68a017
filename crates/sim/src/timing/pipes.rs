//! One core's pipes during the replay. They run ahead until they need the end of a copy, which
//! depends on the other cores, or the other cores themselves.

use std::collections::VecDeque;
use std::ops::Range;

use ascope_base::Pipe;

use super::memory::{Completion, MemorySystem, Transfer};
use super::record::{Record, RecordKind, narrow};
use super::signals::Signals;
use super::tape::Tape;
use crate::Chip;

/// What joins the cores.
pub struct Interconnect<'a> {
    pub memory: MemorySystem<'a>,
    pub signals: Signals,
}

#[derive(Clone)]
struct Queue {
    /// Records that are issued and have not run.
    pending: VecDeque<u32>,
    /// When each of the places that `pending` does not take became vacant.
    vacancies: VecDeque<u64>,
    /// The copy that is moving data, and when it started.
    moving: Option<(u32, u64)>,
    /// When the next instruction may start.
    free: u64,
    /// When all so far have taken effect. After a latency, this is later than `free`.
    finished: u64,
}

impl Queue {
    /// When it falls idle, if that is known yet.
    fn idle(&self) -> Option<u64> {
        (self.pending.is_empty() && self.moving.is_none()).then_some(self.finished.max(self.free))
    }
}

pub struct Pipes<'a> {
    core: usize,
    chip: &'a Chip,
    tape: &'a mut Tape,
    to_issue: Range<u32>,
    /// The scalar pipe's time.
    now: u64,
    queues: Vec<Queue>,
    /// When the present SyncAll lets go, once that is known.
    release: Option<u64>,
}

impl<'a> Pipes<'a> {
    pub fn new(
        core: usize,
        tape: &'a mut Tape,
        records: Range<u32>,
        start: u64,
        chip: &'a Chip,
    ) -> Self {
        let queue = Queue {
            pending: VecDeque::new(),
            vacancies: vec![start; chip.arch.queue_depth as usize].into(),
            moving: None,
            free: start,
            finished: start,
        };
        Self {
            core,
            chip,
            tape,
            to_issue: records,
            now: start,
            queues: vec![queue; Pipe::COUNT],
            release: None,
        }
    }

    /// When the scalar pipe got to where it stands.
    pub fn now(&self) -> u64 {
        self.now
    }

    pub fn is_done(&self) -> bool {
        self.to_issue.is_empty()
    }

    /// Runs as far as it can, and returns how many records that was.
    pub fn advance(&mut self, fabric: &mut Interconnect) -> u32 {
        let first = self.to_issue.start;
        loop {
            let mut moved = false;
            while !self.is_done() && self.issue(&mut fabric.signals).is_some() {
                self.to_issue.start += 1;
                moved = true;
            }
            for pipe in Pipe::ALL {
                while self.run(pipe, fabric).is_some() {
                    moved = true;
                }
            }
            if !moved {
                return self.to_issue.start - first;
            }
        }
    }

    pub fn end_transfer(&mut self, moved: Completion) {
        let queue = &mut self.queues[moved.pipe.index()];
        if let Some((index, start)) = queue.moving.take() {
            // A hit that follows a miss takes effect after it.
            let finished = moved.finished.max(queue.finished);
            let record = &mut self.tape[index];
            (record.amount, record.detail) = (moved.own_cycles, moved.served_bytes);
            record.set_cycles(start.max(queue.finished)..finished);
            (queue.free, queue.finished) = (moved.free, finished);
        }
    }

    pub fn release_at(&mut self, cycle: u64) {
        self.release = Some(cycle);
    }

    /// Issues the next record, unless it must wait for something that is not known yet.
    fn issue(&mut self, signals: &mut Signals) -> Option<()> {
        let index = self.to_issue.start;
        let pipe = self.tape[index].kind.pipe();
        if pipe == Pipe::Scalar {
            return self.run_scalar(index, signals);
        }
        let queue = &mut self.queues[pipe.index()];
        let vacant = queue.vacancies.pop_front()?;
        queue.pending.push_back(index);
        let record = &mut self.tape[index];
        record.issued = self.now.max(vacant);
        record.stalled = narrow(record.issued - self.now);
        self.now = record.arrival();
        Some(())
    }

    fn run_scalar(&mut self, index: u32, signals: &mut Signals) -> Option<()> {
        self.tape[index].issued = self.now;
        let record = self.tape[index];
        let start = record.arrival();
        let end = match record.kind {
            RecordKind::Scalar(_) | RecordKind::NextBlock => start + u64::from(record.amount),
            RecordKind::Wait(_) => self.flag_time(record.amount)?,
            RecordKind::AutoSync(pipe) => self.queues[pipe.index()].idle()?,
            RecordKind::BarrierAll => {
                (self.queues.iter()).try_fold(0, |latest, queue| Some(queue.idle()?.max(latest)))?
            }
            RecordKind::SyncAll => self.release.take()?,
            RecordKind::CrossSet(_) => {
                signals.set(record.amount, start, record.site);
                start
            }
            RecordKind::CrossWait => {
                let (arrival, cause) = signals.arrival(record.amount, self.core)?;
                self.tape[index].detail = cause.index().into();
                arrival
            }
            _ => start,
        };
        self.tape[index].set_cycles(start..end);
        self.now = start.max(end);
        Some(())
    }

    fn flag_time(&self, setter: u32) -> Option<u64> {
        let record = &self.tape[setter];
        record.has_run().then(|| record.cycles().start)
    }

    /// When an instruction may start so that it stays behind the one whose units it takes over.
    fn trail_time(&self, trail: &Record) -> Option<u64> {
        let leader = Some(&self.tape[trail.amount]).filter(|leader| leader.has_run())?;
        let Range { start, end } = leader.cycles();
        let last_unit = end.saturating_sub(leader.kind.latency(self.chip));
        let in_step = last_unit.saturating_sub(trail.detail.into());
        // A unit takes as long to change hands as a fractal takes through the cube.
        Some(start.max(in_step) + RecordKind::Mmad.latency(self.chip))
    }

    /// Starts the record at the head of a pipe, if there is one and its time is known.
    fn run(&mut self, pipe: Pipe, fabric: &mut Interconnect) -> Option<()> {
        let queue = &self.queues[pipe.index()];
        let index = *queue.pending.front().filter(|_| queue.moving.is_none())?;
        let record = self.tape[index];
        let start = record.arrival().max(queue.free);
        let drained = start.max(queue.finished);
        let (cycles, free) = match record.kind {
            kind if kind.is_transfer() => {
                fabric.memory.submit(Transfer {
                    start,
                    core: self.core,
                    kind,
                    place: record.place(),
                });
                self.queues[pipe.index()].moving = Some((index, start));
                self.dequeue(pipe, start);
                return Some(());
            }
            RecordKind::Set(_) => (drained..drained, start),
            RecordKind::CrossSet(_) => {
                fabric.signals.set(record.amount, drained, record.site);
                (drained..drained, start)
            }
            RecordKind::Trail(_) => {
                let passed = self.trail_time(&record)?.max(start);
                (drained..passed, passed)
            }
            RecordKind::Barrier(_) => (drained..drained, drained),
            RecordKind::Wait(_) => {
                let passed = self.flag_time(record.amount)?.max(start);
                (drained..passed, passed)
            }
            _ => {
                let end = start + u64::from(record.amount);
                (drained..end + record.kind.latency(self.chip), end)
            }
        };
        let finished = cycles.end.max(drained);
        self.tape[index].set_cycles(cycles);
        let is_wait = matches!(record.kind, RecordKind::Wait(_) | RecordKind::Trail(_));
        self.dequeue(pipe, if is_wait { free } else { start });
        let queue = &mut self.queues[pipe.index()];
        (queue.free, queue.finished) = (free, finished);
        Some(())
    }

    fn dequeue(&mut self, pipe: Pipe, cycle: u64) {
        let queue = &mut self.queues[pipe.index()];
        queue.pending.pop_front();
        queue.vacancies.push_back(cycle);
    }
}
