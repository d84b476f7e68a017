//! What a host learns about a machine's suspect values, and how it hands them to another machine.

use std::ops::Range;

use ascope_base::Diagnostic;

use super::Machine;
use super::memory::Memory;
use super::suspects::{Mark, Use};
use super::trap::Trap;

/// Of the runs of indeterminate bytes in one copy.
const MOST_EXPORTS: usize = 256;

/// Bytes that hold no proper value, on their way from one machine to another.
#[derive(Clone, Debug)]
pub struct Indeterminate {
    /// It is empty for an argument in a register.
    pub bytes: Range<u64>,
    /// What to report if they are used.
    found: Diagnostic,
}

impl Machine {
    /// Says that the call at which it has stopped only passes on what it has read so far, so that an
    /// indeterminate value among that is no error.
    pub fn excuse_arguments(&mut self) {
        if self.memory.has_noted() {
            self.report_noted(Use::Passed);
        }
    }

    /// The uses of values that were never set, were out of bounds, or lost bits. None of them stops
    /// the program.
    pub fn take_findings(&mut self) -> Vec<Diagnostic> {
        self.report_noted(Use::Argument);
        let mut found = self.suspects.take_findings();
        found.extend_from_slice(&self.program.lossy_constants);
        found
    }

    /// Reads bytes that go to another machine, and says which of them are indeterminate, by
    /// offset.
    pub fn copy_out(
        &mut self,
        address: u64,
        length: u64,
    ) -> Result<(Vec<u8>, Vec<Indeterminate>), Trap> {
        self.report_noted(Use::Argument);
        let bytes = self.memory.read(address, length)?.to_vec();
        let runs = self.memory.indeterminate_runs(address, length);
        let (runs, site): (Vec<_>, _) = (runs.take(MOST_EXPORTS).collect(), self.site());
        let marks = runs.last().map_or(0, |(bytes, _)| bytes.end);
        self.meter.charge(marks + runs.len() as u64);
        for mark in self.memory.take_noted() {
            if let Mark::Lossy(_) = mark {
                self.suspects.report(&mark, Use::Sent, &self.program, site);
            }
        }
        let export = |(bytes, origin)| {
            let found = self.suspects.export(origin, &self.program, site)?;
            Some(Indeterminate { bytes, found })
        };
        Ok((bytes, runs.into_iter().filter_map(export).collect()))
    }

    /// The same for the arguments of the launch at which it has stopped, by their places.
    pub fn take_indeterminate_arguments(&mut self) -> Vec<(usize, Indeterminate)> {
        let (site, first) = (self.site(), self.pending.register);
        let export = |place| {
            let Mark::Indeterminate(origin) = self.marked.take(first + place)? else {
                return None;
            };
            let found = self.suspects.export(origin, &self.program, site)?;
            Some((place, Indeterminate { bytes: 0..0, found }))
        };
        (0..self.pending.count).filter_map(export).collect()
    }

    /// Makes some bytes of its memory copies of such ones.
    pub fn set_indeterminate(
        &mut self,
        bytes: Range<u64>,
        source: &Indeterminate,
    ) -> Result<(), Trap> {
        match self.suspects.import(&source.found) {
            Some(origin) if Memory::owns(bytes.start) => {
                (self.memory).mark(bytes.start, bytes.end - bytes.start, origin)
            }
            _ => Ok(()),
        }
    }

    /// The same for the [answer](Self::answer) to a load.
    pub fn set_answer_indeterminate(&mut self, source: &Indeterminate) {
        self.set_argument_indeterminate(self.pending.register, source);
    }

    /// The same for an argument of the call that has just been [started](Self::start).
    pub fn set_argument_indeterminate(&mut self, place: usize, source: &Indeterminate) {
        let mark = self.suspects.import(&source.found).map(Mark::Indeterminate);
        self.marked.set(place, mark);
    }
}
