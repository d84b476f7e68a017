//! Steps of the vector pipe.

use std::mem;

use ascope_base::{DType, Finding, Pipe, Severity, findings};

use super::Step;
use crate::check::bounds::LocalAccess;
use crate::check::{availability, operands, overlap};
use crate::isa::{Fold, Gather, Lanes, Map, Name, Reduce, Saturation, Scope, Source, Vector};
use crate::timing::RecordKind;
use crate::timing::cost::{self, VectorCost};
use crate::{Access, exec, work};

findings! {
    enum VectorMistake {
        MisalignedOffset { size: u32 } = "ub.gather-offset", Error(Misaligned);
        NoSumToRead = "spr.no-sum", Error(BadArgument);
        NoExtremeToRead = "spr.no-extreme", Error(BadArgument);
    }
}

impl Step<'_> {
    pub fn vector(&mut self, instruction: Vector) {
        let mut accesses = mem::take(&mut self.shared.accesses);
        if let Err(fault) = self.run_vector(instruction, &mut accesses) {
            self.halt(fault);
        }
        accesses.clear();
        self.shared.accesses = accesses;
    }

    fn run_vector(
        &mut self,
        instruction: Vector,
        accesses: &mut Vec<LocalAccess>,
    ) -> Result<(), Finding> {
        let (name, chip) = (instruction.name(), self.chip());
        let known_cost = self.recall(instruction, accesses);
        if known_cost.is_none() {
            availability::check_vector(instruction, chip)?;
            operands::accesses(instruction, chip, accesses);
        }
        if let Vector::Map(map) = instruction {
            self.check_scalars(map)?;
        }
        if accesses.is_empty() {
            self.scalar_work(cost::ISSUE_VECTOR);
            return Ok(());
        }
        if let Vector::Gather(gather) | Vector::Scatter(gather) = instruction {
            let reached = self.through_offsets(name, gather, accesses[0])?;
            accesses.extend(reached);
        }
        if let Vector::Map(map) = instruction {
            self.check_accumulator(map, accesses)?;
        }
        let size = |local: &LocalAccess| operands::element_size(instruction, local);
        let known = self.shared.findings.count();
        self.access_ub(name, Pipe::Vector, accesses, size)?;
        if self.shared.findings.count() > known {
            self.advise_on_vector(known, instruction, accesses);
        }
        self.shared.is_overlapping = false;
        let cost = known_cost.unwrap_or_else(|| self.analyse(instruction, accesses));

        if let Vector::Reduce(reduce) = instruction {
            self.note_special_registers(reduce);
        }
        if self.shared.options.timing_only {
            for local in accesses
                .iter()
                .filter(|local| local.access == Access::Write)
            {
                self.unknown(local.footprint.span()).fill(true);
            }
        } else {
            if self.core.program.line.is_some() {
                self.charge(work::vector(instruction, &self.core.program.vector));
            }
            self.compute(instruction, accesses);
        }

        self.shared.demand.add_vector(self.site, &cost);
        // A kernel that holds the core in counter mode has paid for that itself.
        let kind = if instruction.is_counted() && !self.mask().is_counter {
            RecordKind::CountedVector(name)
        } else {
            RecordKind::Vector(name)
        };
        self.record(kind, cost.cycles);
        self.observe_typed(name, None, instruction);
        Ok(())
    }

    /// Gives the accesses and the cost of an instruction that was found sound before.
    fn recall(&self, instruction: Vector, accesses: &mut Vec<LocalAccess>) -> Option<VectorCost> {
        let Vector::Map(map) = instruction else {
            return None;
        };
        let known = self.shared.decode_cache.find(map, self.site)?;
        accesses.extend(known.accesses.iter().copied());
        Some(known.cost)
    }

    /// Checks how its operands overlap, and gives its cost.
    fn analyse(&mut self, instruction: Vector, accesses: &[LocalAccess]) -> VectorCost {
        let pieces: u64 = accesses.iter().map(|it| it.footprint.piece_count()).sum();
        self.charge(work::DECODING + pieces * work::BURST);
        let cost = cost::vector(instruction, self.chip());
        let values = (!self.shared.options.timing_only).then_some(&self.core.ub[..]);
        match (overlap::check(instruction, accesses, values), instruction) {
            (Some(finding), _) => {
                self.shared.is_overlapping = finding.severity == Severity::Warning;
                self.report(finding);
            }
            (None, Vector::Map(map)) => self
                .shared
                .decode_cache
                .note(map, self.site, accesses, cost),
            _ => {}
        }
        cost
    }

    /// A compound instruction reads what it writes.
    fn check_accumulator(&mut self, map: &Map, accesses: &[LocalAccess]) -> Result<(), Finding> {
        if !matches!(map.source, Source::Compound(..)) {
            return Ok(());
        }
        let name = Vector::Map(map).name();
        for dst in accesses.iter().filter(|it| it.access == Access::Write) {
            dst.check_fatal(name, self.chip())?;
            self.check_written(name, dst, Some(map.dst.dtype.size()));
        }
        Ok(())
    }

    /// SetSaturationFlag, for float results.
    pub fn set_saturation(&mut self, saturates: bool) {
        self.set_saturation_flag(Saturation::Float, saturates);
    }

    /// The bits of the sum that the last count-form ReduceSum left.
    pub fn read_sum_register(&mut self, dtype: DType) -> u64 {
        let state = &self.core.program.vector;
        let (is_set, bits) = (state.sum_type == Some(dtype), state.sum);
        self.read_register(
            Name::GetReduceRepeatSumSpr,
            is_set.then_some(bits),
            VectorMistake::NoSumToRead,
        )
    }

    /// The bits and the position of the extreme that the last ReduceRepeat found.
    pub fn read_extreme_register(&mut self, dtype: DType) -> (u64, u32) {
        let state = &self.core.program.vector;
        let found =
            (state.extreme_type == Some(dtype)).then_some((state.extreme, state.extreme_index));
        self.read_register(
            Name::GetReduceRepeatMaxMinSpr,
            found,
            VectorMistake::NoExtremeToRead,
        )
    }

    /// Waits for the vector pipe, as the compiler would.
    fn read_register<T: Default>(
        &mut self,
        name: Name,
        value: Option<T>,
        if_unset: VectorMistake,
    ) -> T {
        if !self.has(name) {
            return T::default();
        }
        self.auto_sync(Pipe::Vector);
        self.record(RecordKind::Scalar(name), cost::ISSUE_FLAG);
        if value.is_none() {
            self.report(if_unset);
        } else if self.shared.options.timing_only {
            self.unknown_value();
        }
        value.unwrap_or_default()
    }

    fn note_special_registers(&mut self, reduce: &Reduce) {
        let (state, src) = (&mut self.core.program.vector, reduce.src);
        let is_dense = (src.block_stride, src.repeat_stride) == (1, 8);
        let is_masked = matches!(reduce.lanes, Lanes::Repeats { .. });
        match (reduce.scope, reduce.fold) {
            (Scope::All, _) => state.sum_type = Some(src.dtype),
            (Scope::Repeat, Fold::Max | Fold::Min) => {
                state.extreme_type = (is_dense && is_masked).then_some(src.dtype);
            }
            _ => {}
        }
    }

    /// Takes a Gather to read, and a Scatter to write, everything up to the largest offset, if
    /// the offsets are known.
    fn through_offsets(
        &mut self,
        name: Name,
        gather: &Gather,
        offsets: LocalAccess,
    ) -> Result<Option<LocalAccess>, Finding> {
        offsets.check_fatal(name, self.chip())?;
        if self.unknown(offsets.footprint.span()).contains(&true) {
            return Ok(None);
        }
        let size = gather.dtype.size();
        let (largest, aligned) = exec::vector::gather_reach(gather, &self.core.ub);
        if !aligned {
            return Err(VectorMistake::MisalignedOffset { size }.into());
        }
        let (pointer, access) = match name {
            Name::Scatter => (gather.dst, Access::Write),
            _ => (gather.src, Access::Read),
        };
        Ok(Some(LocalAccess {
            alignment: size,
            ..operands::dense(pointer, access, u64::from(largest) + u64::from(size))
        }))
    }
}
