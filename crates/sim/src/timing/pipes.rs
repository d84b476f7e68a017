//! One core's pipes during the replay. They run ahead until they need the end of a copy, which
//! depends on the other cores, or the other cores themselves.

use std::collections::VecDeque;
use std::ops::Range;

use ascope_case::Pipe;

use super::bus::{Bus, Transfer};
use super::record::{Kind, Tape, narrow};
use crate::Device;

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
    /// When all so far have taken effect. After a copy, this is later than `free`.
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
        device: &Device,
    ) -> Self {
        let queue = Queue {
            pending: VecDeque::new(),
            vacancies: vec![start; device.queue_depth as usize].into(),
            moving: None,
            free: start,
            finished: start,
        };
        Self {
            core,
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
    pub fn advance(&mut self, bus: &mut Bus) -> u32 {
        let first = self.to_issue.start;
        loop {
            let mut moved = false;
            while !self.is_done() && self.issue().is_some() {
                self.to_issue.start += 1;
                moved = true;
            }
            for pipe in Pipe::ALL {
                while self.run(pipe, bus).is_some() {
                    moved = true;
                }
            }
            if !moved {
                return self.to_issue.start - first;
            }
        }
    }

    pub fn end_transfer(&mut self, pipe: Pipe, end: u64, latency: u32) {
        let queue = &mut self.queues[pipe.index()];
        if let Some((index, start)) = queue.moving.take() {
            let finished = end + u64::from(latency);
            self.tape[index].set_cycles(start.max(queue.finished)..finished);
            (queue.free, queue.finished) = (end, finished);
        }
    }

    pub fn release_at(&mut self, cycle: u64) {
        self.release = Some(cycle);
    }

    /// Issues the next record, unless it must wait for something that is not known yet.
    fn issue(&mut self) -> Option<()> {
        let index = self.to_issue.start;
        let pipe = self.tape[index].kind.pipe();
        if pipe == Pipe::Scalar {
            return self.run_scalar(index);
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

    fn run_scalar(&mut self, index: u32) -> Option<()> {
        self.tape[index].issued = self.now;
        let record = self.tape[index];
        let start = record.arrival();
        let end = match record.kind {
            Kind::Scalar(_) | Kind::NextBlock => start + u64::from(record.amount),
            Kind::Wait(_) => self.flag_time(record.amount)?,
            Kind::AutoSync(pipe) => self.queues[pipe.index()].idle()?,
            Kind::BarrierAll => {
                (self.queues.iter()).try_fold(0, |latest, queue| Some(queue.idle()?.max(latest)))?
            }
            Kind::SyncAll => self.release.take()?,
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

    /// Starts the record at the head of a pipe, if there is one and its time is known.
    fn run(&mut self, pipe: Pipe, bus: &mut Bus) -> Option<()> {
        let queue = &self.queues[pipe.index()];
        let index = *queue.pending.front().filter(|_| queue.moving.is_none())?;
        let record = self.tape[index];
        let start = record.arrival().max(queue.free);
        let drained = start.max(queue.finished);
        let (cycles, free) = match record.kind {
            Kind::Load(_) | Kind::Store(_) => {
                let (core, cycles, bytes) = (self.core, record.amount, record.bus_bytes);
                bus.submit(Transfer {
                    start,
                    core,
                    pipe,
                    cycles,
                    bytes,
                });
                self.queues[pipe.index()].moving = Some((index, start));
                self.dequeue(pipe, start);
                return Some(());
            }
            Kind::Set(_) => (drained..drained, start),
            Kind::Barrier(_) => (drained..drained, drained),
            Kind::Wait(_) => {
                let passed = self.flag_time(record.amount)?.max(start);
                (drained..passed, passed)
            }
            _ => {
                let end = start + u64::from(record.amount);
                (start..end, end)
            }
        };
        self.tape[index].set_cycles(cycles);
        let is_wait = matches!(record.kind, Kind::Wait(_));
        self.dequeue(pipe, if is_wait { free } else { start });
        let queue = &mut self.queues[pipe.index()];
        (queue.free, queue.finished) = (free, queue.finished.max(free));
        Some(())
    }

    fn dequeue(&mut self, pipe: Pipe, cycle: u64) {
        let queue = &mut self.queues[pipe.index()];
        queue.pending.pop_front();
        queue.vacancies.push_back(cycle);
    }
}
