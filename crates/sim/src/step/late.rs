//! For [`Hazard::Race`]: holds a pipe's copies back until something is ordered after them. The device
//! may do the same, so the result is one that it can give.

use ascope_base::Pipe;

use super::Step;
use crate::Hazard;
use crate::core::LateCopy;
use crate::isa::{Dma, Memory};

impl Step<'_> {
    /// Says whether the latest copy is held back.
    pub(super) fn hold_back(&mut self, dma: &Dma) -> bool {
        let is_held = self.is_probing(Hazard::Race(dma.pipe())) && dma.ub.memory() == Memory::Ub;
        let program = &mut self.core.program;
        if is_held {
            program.late.push_back(LateCopy {
                dma: *dma,
                atomic: program.atomic,
                number: program.order.issued(dma.pipe()),
            });
        }
        is_held
    }

    /// Makes the copies that the next instruction on `pipe` comes after.
    pub(super) fn catch_up(&mut self, pipe: Pipe) {
        while let Some(copy) = self.core.program.late.front()
            && copy.number <= self.core.program.order.seen_by(pipe).of(copy.dma.pipe())
        {
            self.make_late_copy();
        }
    }

    pub(super) fn catch_up_fully(&mut self) {
        while !self.core.program.late.is_empty() {
            self.make_late_copy();
        }
    }

    fn make_late_copy(&mut self) {
        if let Some(copy) = self.core.program.late.pop_front() {
            self.move_bytes(&copy.dma, copy.atomic);
        }
    }
}
