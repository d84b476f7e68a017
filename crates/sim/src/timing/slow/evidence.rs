//! What the causes have to go on, and what a saving on one pipe is worth to the run.

use ascope_base::slow::Slowdown;
use ascope_base::{CoreId, CoreKind, Pipe, Timing};

use super::symptom::Symptom;
use crate::Chip;
use crate::timing::demand::Demand;
use crate::timing::tally::{LineTally, Tally};

pub struct Evidence<'a> {
    pub chip: &'a Chip,
    pub timing: &'a Timing,
    pub demand: &'a Demand,
    pub cores: &'a [Tally],
    /// The core that works longest, for which the others end up waiting.
    pub slowest: &'a Tally,
    /// The cycles that pass before any core runs.
    pub overhead: f64,
    /// The rest.
    pub running: f64,
}

/// The line with the most of something, and the sum over all lines.
pub struct LineShare {
    pub line: usize,
    pub most: f64,
    pub total: f64,
}

impl<'a> Evidence<'a> {
    pub fn new(
        chip: &'a Chip,
        timing: &'a Timing,
        demand: &'a Demand,
        cores: &'a [Tally],
    ) -> Option<Self> {
        let overhead: u64 = timing.launches.iter().map(|launch| launch.overhead).sum();
        Some(Self {
            chip,
            timing,
            demand,
            cores,
            slowest: cores.iter().rev().max_by_key(|it| it.working_cycles())?,
            overhead: overhead as f64,
            running: (timing.cycles - overhead) as f64,
        })
    }

    /// Of the slowest core.
    pub fn busy(&self, pipe: Pipe) -> f64 {
        self.slowest.load.busy[pipe.index()] as f64
    }

    pub fn busiest_pipe(&self) -> Pipe {
        let busy = |pipe: &Pipe| self.slowest.load.busy[pipe.index()];
        Pipe::ALL
            .into_iter()
            .max_by_key(busy)
            .unwrap_or(Pipe::Scalar)
    }

    pub fn store_pipe(&self) -> Pipe {
        match self.slowest.load.kind {
            CoreKind::Vector => Pipe::Mte3,
            CoreKind::Cube => Pipe::Fixpipe,
        }
    }

    /// Over the lines of the slowest core.
    pub fn sum(&self, amount: impl Fn(&LineTally) -> u64) -> f64 {
        self.slowest.lines.iter().map(amount).sum::<u64>() as f64
    }

    pub fn working(&self) -> f64 {
        self.slowest.working_cycles() as f64
    }

    pub fn core(&self) -> CoreId {
        self.slowest.load.id()
    }

    /// None if no line of the slowest core has any.
    pub fn spread(&self, amount: impl Fn(usize, &LineTally) -> f64) -> Option<LineShare> {
        let mut spread = LineShare {
            line: 0,
            most: 0.0,
            total: 0.0,
        };
        for (index, line) in self.slowest.lines.iter().enumerate() {
            let amount = amount(index, line);
            spread.total += amount;
            if amount > spread.most {
                (spread.line, spread.most) = (index, amount);
            }
        }
        (spread.most > 0.0).then_some(spread)
    }

    /// The line that keeps a pipe of the slowest core busiest.
    pub fn hottest(&self, pipe: Pipe) -> Option<LineShare> {
        self.spread(|_, line| line.busy[pipe.index()] as f64)
    }

    /// What any kernel waits for its first bytes to come and its last to go.
    pub fn latency(&self) -> f64 {
        let one_launch = f64::from(self.chip.arch.load.latency + self.chip.arch.store.latency);
        one_launch * self.timing.launches.len() as f64
    }

    /// The cycles of GM that go to results which L2 could have kept, but for the inputs.
    pub fn evictions(&self) -> f64 {
        let least = self.demand.needed.traffic(self.chip).written_back;
        let more = self.demand.traffic.written_back.saturating_sub(least);
        more as f64 / self.chip.gm_bytes_per_cycle()
    }

    /// The most that can be saved while so many bytes are copied, were all rereads from L2.
    pub fn room_above(&self, bytes: u64) -> f64 {
        let on_l2 = bytes as f64 / self.chip.l2_bytes_per_cycle();
        self.room_over(on_l2.max(self.timing.memory_roof.cycles + self.evictions()))
    }

    /// The same for the copies as they are.
    pub fn room(&self) -> f64 {
        self.room_over(self.demand.traffic.cycles(self.chip))
    }

    fn room_over(&self, cycles: f64) -> f64 {
        (self.running - cycles - self.latency()).max(0.0)
    }

    /// What the slowest core would gain if its pipes were spared these cycles.
    ///
    /// Its time lies between that of its busiest pipe and the sum of them all, and is taken to stay
    /// as far from the one to the other.
    pub fn gain(&self, savings: &[(Pipe, f64)]) -> f64 {
        let bounds = |busy: &[f64]| {
            let most = busy.iter().copied().fold(0.0, f64::max);
            (most, busy.iter().sum::<f64>() - most)
        };
        let mut busy = Pipe::ALL.map(|pipe| self.busy(pipe));
        let (most, rest) = bounds(&busy);
        let in_turn = ((self.working() - most) / rest.max(1.0)).clamp(0.0, 1.0);
        for &(pipe, saving) in savings {
            busy[pipe.index()] = (busy[pipe.index()] - saving).max(0.0);
        }
        let (most_after, rest_after) = bounds(&busy);
        most - most_after + in_turn * (rest - rest_after)
    }

    pub fn finding(&self, symptom: Symptom, line: Option<usize>, cycles: f64) -> Slowdown {
        let (cause, advice) = symptom.cause_and_advice();
        Slowdown {
            cause,
            message: symptom.into(),
            advice,
            location: line.map(|line| self.timing.lines[line].location.clone()),
            cycles: cycles as u64,
            bounding_pipes: Vec::new(),
        }
    }
}
