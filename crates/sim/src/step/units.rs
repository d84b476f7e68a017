//! How the unit flags order an Mmad and a Fixpipe, and let one trail the other.

use ascope_base::{Pipe, findings};

use super::Step;
use crate::Footprint;
use crate::check::units::{Handover, UnitStall};
use crate::footprint::intersect;
use crate::isa::cube::UnitFlag;
use crate::timing::{Record, RecordKind};

findings! {
    enum UnitFlagMistake {
        /// The device would go on, but the values would not follow program order.
        WaitsFirst { pipe: Pipe } = "unit.wait-first", Error(Unsupported);
        NeverEmptied = "unit.never-emptied", Error(Deadlock);
        NeverFilled = "unit.never-filled", Error(Deadlock);
    }
}

impl Step<'_> {
    /// Before an instruction of `pipe` that takes `cycles` to pass over `bytes` of L0C.
    pub(super) fn await_units(
        &mut self,
        pipe: Pipe,
        flag: UnitFlag,
        bytes: &Footprint,
        cycles: u32,
    ) {
        if flag == UnitFlag::Off {
            return;
        }
        let program = &mut self.core.program;
        if !program.units.are_ready_for(pipe, bytes) {
            program.units.stuck.get_or_insert(UnitStall {
                pipe,
                bytes: bytes.span(),
                site: self.site,
            });
        }
        if program.units.stuck.is_some() {
            // The run is bound to end at that instruction, and races after it would only mislead.
            let other = if pipe == Pipe::Cube {
                Pipe::Fixpipe
            } else {
                Pipe::Cube
            };
            program.order.acquire(pipe, &program.order.release(other));
        } else if let Some(handover) = program.units.take(pipe, bytes) {
            program.order.acquire(pipe, &handover.clock);
            let mut record = Record::new(RecordKind::Trail(pipe), self.site, handover.record);
            record.detail = cycles;
            self.push(record);
        }
    }

    /// Before the record of that instruction is pushed. Says whether the run goes on.
    pub(super) fn pass_units(&mut self, pipe: Pipe, flag: UnitFlag, bytes: &Footprint) -> bool {
        if flag != UnitFlag::Flip {
            return true;
        }
        let program = &mut self.core.program;
        match &program.units.stuck {
            Some(stuck) if stuck.pipe == pipe => return true,
            Some(stuck) if intersect(&stuck.bytes, &bytes.span()).is_some() => {
                let (pipe, site) = (stuck.pipe, stuck.site);
                self.halt_against(UnitFlagMistake::WaitsFirst { pipe }, Some(site));
                return false;
            }
            _ => {}
        }
        let handover = Handover {
            from: pipe,
            bytes: bytes.span(),
            clock: program.order.release(pipe),
            record: self.core.tape.length(),
        };
        program.units.hand_over(bytes, handover);
        true
    }

    /// The scalar pipe is about to wait for all others, so a stuck instruction can never run.
    pub(super) fn check_stuck_units(&mut self) {
        if let Some(stuck) = self.core.program.units.stuck.take() {
            self.site = stuck.site;
            self.halt(match stuck.pipe {
                Pipe::Cube => UnitFlagMistake::NeverEmptied,
                _ => UnitFlagMistake::NeverFilled,
            });
        }
    }
}
