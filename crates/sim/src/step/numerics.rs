//! Computes a vector instruction, in the way that a probe asks for.

use std::mem;

use ascope_base::{DType, findings};

use super::Step;
use crate::check::bounds::LocalAccess;
use crate::isa::{BitMask, Map, Name, Source, Vector};
use crate::numeric::write_bits;
use crate::{Element, Hazard, exec, work};

findings! {
    enum SelectMistake {
        SharesBits { width: u32, repeats: u32 } = "select.shared-bits", Error(BadArgument);
    }
}

impl Step<'_> {
    pub(super) fn compute(&mut self, instruction: Vector, accesses: &[LocalAccess]) {
        let changed = self.probe_shared_bits(instruction);
        let instruction = changed.as_ref().map_or(instruction, Vector::Map);
        match self.shared.probe.as_ref().map(|probe| probe.hazard) {
            None => self.execute(instruction),
            Some(hazard) => self.compute_probed(hazard, instruction, accesses),
        }
    }

    fn compute_probed(&mut self, hazard: Hazard, instruction: Vector, accesses: &[LocalAccess]) {
        let recast = self.probe_rounding(instruction);
        let instruction = recast.as_ref().map_or(instruction, Vector::Map);
        let is_followed = match hazard {
            Hazard::NonFinite => instruction.dtype().is_float(),
            Hazard::Estimate => matches!(instruction.name(), Name::Rsqrt | Name::Reciprocal),
            Hazard::HalfSum | Hazard::HalfStep | Hazard::Overflow | Hazard::IntegerLoss => {
                self.is_in_window()
            }
            _ => return self.execute_in_modes(instruction, accesses),
        };
        if !is_followed {
            return self.execute(instruction);
        }
        let mut before = mem::take(&mut self.shared.ub_before);
        before.resize(self.core.ub.len(), 0);
        for span in accesses.iter().map(|local| local.footprint.span()) {
            let span = span.start as usize..span.end as usize;
            before[span.clone()].copy_from_slice(&self.core.ub[span]);
        }
        self.execute(instruction);
        match hazard {
            Hazard::NonFinite => self.probe_non_finite(instruction, accesses, &before),
            _ => self.probe_exact(hazard, instruction, &mut before),
        }
        self.shared.ub_before = before;
    }

    fn is_in_window(&self) -> bool {
        let window = self.shared.probe.as_ref().and_then(|it| it.window.as_ref());
        window.is_none_or(|it| {
            it.core == (self.core.kind, self.core.number)
                && it.steps.contains(&self.core.tape.steps)
        })
    }

    pub(super) fn execute(&mut self, instruction: Vector) {
        if let (true, Vector::Map(map)) = (self.shared.is_overlapping, instruction) {
            return self.execute_from_copy(map);
        }
        let (chip, state) = (self.chip(), &mut self.core.program.vector);
        exec::vector::execute(instruction, chip, state, &mut self.core.ub);
    }

    /// A repeat reads its sources whole before it writes, which a sweep over UB does not do. As no
    /// repeat of this instruction needs another's results, its sources may as well be a copy.
    #[cold]
    fn execute_from_copy(&mut self, map: &Map) {
        let (chip, mut map, length) = (self.chip(), *map, self.core.ub.len());
        let operands = match &mut map.source {
            Source::Binary(_, first, second) => [Some(first), Some(second)],
            Source::Unary(_, only) | Source::WithScalar(_, only, _) | Source::Cast(_, only) => {
                [Some(only), None]
            }
            // The others take a repeat at a time anyway.
            _ => [None, None],
        };
        for operand in operands.into_iter().flatten().filter(|it| **it != map.dst) {
            operand.pointer.address += length as u32;
        }
        self.charge(work::bytes(length as u64));
        let ub = &mut self.core.ub;
        ub.extend_from_within(..);
        exec::vector::execute(Vector::Map(&map), chip, &mut self.core.program.vector, ub);
        ub.truncate(length);
    }

    /// Gives a Cast in the probe's mode of rounding.
    fn probe_rounding(&self, instruction: Vector) -> Option<Map> {
        let Vector::Map(
            map @ Map {
                source: Source::Cast(_, src),
                ..
            },
        ) = instruction
        else {
            return None;
        };
        let rounding = self.shared.probe.as_ref()?.rounding;
        let is_scaled = (src.dtype, map.dst.dtype) == (DType::I32, DType::F16);
        (!is_scaled && self.is_probed_here(Hazard::Rounding)).then_some(Map {
            source: Source::Cast(rounding, *src),
            ..*map
        })
    }

    /// For a probe, gives a Select in mode 0 as it would be in mode 2.
    fn probe_shared_bits(&mut self, instruction: Vector) -> Option<Map> {
        let Vector::Map(
            map @ Map {
                source: Source::Select(picks, first, second),
                ..
            },
        ) = instruction
        else {
            return None;
        };
        let own = BitMask {
            advances: true,
            ..*picks
        };
        let (width, last) = (map.width(), map.segments().last()?);
        let has_own_bits =
            own.footprint(&last, width).span().end <= picks.pointer.buffer_end.into();
        if picks.advances
            || last.repeats.end == 1
            || !has_own_bits
            || own.footprint(&last, width).span().end > self.core.ub.len() as u64
        {
            return None;
        }
        let is_probed = self.suspect(Hazard::SharedBits, |_| {
            let repeats = last.repeats.end;
            SelectMistake::SharesBits { width, repeats }.into()
        });
        is_probed.then_some(Map {
            source: Source::Select(own, *first, *second),
            ..*map
        })
    }

    pub(super) fn result_bits(&self, result: Option<Element>) -> u64 {
        result.map_or(self.core.program.vector.sum, |it| it.bits(&self.core.ub))
    }

    pub(super) fn set_result(&mut self, result: Option<Element>, bits: u64) {
        match result {
            Some(it) => write_bits(
                &mut self.core.ub[it.address..][..it.dtype.size() as usize],
                bits,
            ),
            None => self.core.program.vector.sum = bits,
        }
    }
}
