//! Steps of the vector pipe.

use std::mem;

use ascope_case::{Code, Message, Pipe};

use super::Step;
use crate::check::bounds::Touch;
use crate::check::{operands, overlap};
use crate::findings::Finding;
use crate::isa::{Gather, Vector};
use crate::timing::{Kind, cost};
use crate::{Access, exec};

impl Step<'_> {
    pub fn vector(&mut self, instruction: Vector) {
        let mut touches = mem::take(&mut self.shared.touches);
        if let Err(fault) = self.run_vector(instruction, &mut touches) {
            self.fail(fault);
        }
        touches.clear();
        self.shared.touches = touches;
    }

    fn run_vector(&mut self, instruction: Vector, touches: &mut Vec<Touch>) -> Result<(), Finding> {
        let (name, device) = (instruction.name(), self.device());
        operands::check_types(instruction, device)?;
        operands::touches(instruction, device, touches);
        if touches.is_empty() {
            self.scalar_work(cost::ISSUE_VECTOR);
            return Ok(());
        }
        if let Vector::Gather(gather) = instruction {
            let source = self.gather_source(gather, touches[0])?;
            touches.extend(source);
        }
        self.touch_ub(name, Pipe::Vector, touches)?;
        if let Some(finding) = overlap::check(instruction, touches) {
            self.add(finding);
        }

        if self.shared.options.timing_only {
            for touch in touches.iter().filter(|touch| touch.access == Access::Write) {
                self.unknown(touch.footprint.span()).fill(true);
            }
        } else {
            let state = &mut self.core.program.vector;
            exec::vector::execute(instruction, device, state, &mut self.core.ub);
        }

        let cost = cost::vector(instruction, device);
        self.shared.demand.ideal_vector_cycles += cost.ideal;
        let kind = if instruction.is_counted() {
            Kind::CountedVector(name)
        } else {
            Kind::Vector(name)
        };
        self.record(kind, cost.cycles);
        self.observe(name, None);
        Ok(())
    }

    /// Takes a Gather to read everything up to its largest offset, if the offsets are known.
    fn gather_source(&mut self, gather: &Gather, offsets: Touch) -> Result<Option<Touch>, Finding> {
        offsets.check_fatal(Vector::Gather(gather).name(), self.device())?;
        if self.unknown(offsets.footprint.span()).contains(&true) {
            return Ok(None);
        }
        let size = gather.dtype.size();
        let (largest, aligned) = exec::vector::gather_reach(gather, &self.core.ub);
        if !aligned {
            let message = Message::new("ub.gather-offset").with("size", size);
            return Err(Finding::error(Code::Misaligned, message));
        }
        let touch = operands::dense(
            gather.src,
            Access::Read,
            u64::from(largest) + u64::from(size),
        );
        Ok(Some(Touch {
            alignment: size,
            ..touch
        }))
    }
}
