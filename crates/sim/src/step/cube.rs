//! Steps of a cube core's pipes: from GM through L1 and L0 to the cube, and from L0C back to GM.

use ascope_base::{Finding, Pipe, findings};

use super::Step;
use super::sharing::Stored;
use crate::check::bounds::LocalAccess;
use crate::exec::dma::put;
use crate::isa::cube::{
    Addend, FRACTAL, FRACTAL_SIDE, Fixpipe, L1Move, Mmad, Nd2Nz, RESULT_FRACTAL, RESULT_ROW,
};
use crate::isa::{Img2Col, LocalPointer, Memory, Name};
use crate::timing::{GmCopy, RecordKind, cube as cost};
use crate::{Access, Footprint, exec, work};

findings! {
    enum Nd2NzMistake {
        OverwritesItself = "local.nz-overlap", Error(OperandOverlap);
    }
}

impl Step<'_> {
    /// It moves at least one byte, as do the instructions below.
    pub fn nd2nz(&mut self, copy: &Nd2Nz) {
        self.attempt(|step| step.run_nd2nz(copy));
    }

    pub fn load_data(&mut self, feed: &L1Move) {
        let target = operand_memory(feed.dst.pointer);
        self.attempt(|step| step.run_feed(Name::LoadData, target, feed));
    }

    /// It starts within the matrix.
    pub fn unfold(&mut self, unfold: &Img2Col) {
        self.attempt(|step| step.run_unfold(unfold));
    }

    pub fn load_bias(&mut self, feed: &L1Move) {
        self.attempt(|step| step.run_feed(Name::DataCopy, Memory::BiasTable, feed));
    }

    pub fn mmad(&mut self, mmad: &Mmad) {
        self.attempt(|step| step.run_mmad(mmad));
    }

    pub fn fixpipe(&mut self, fixpipe: &Fixpipe) {
        self.attempt(|step| step.run_fixpipe(fixpipe));
    }

    fn attempt(&mut self, run: impl FnOnce(&mut Self) -> Result<(), Finding>) {
        if let Err(fault) = run(self) {
            self.halt(fault);
        }
    }

    fn run_nd2nz(&mut self, copy: &Nd2Nz) -> Result<(), Finding> {
        let name = Name::DataCopy;
        self.cube_core(name)?;
        let in_gm = (copy.src.footprint()).repeated(copy.matrices.into(), copy.src_matrix_step);
        self.check_gm_bounds(&in_gm.span())?;
        let in_l1 = (copy.dst_footprints().into_iter())
            .map(|footprint| local_access(Memory::L1, copy.dst, Access::Write, footprint));
        self.access_cube(name, Pipe::Mte2, &in_l1.collect::<Vec<_>>())?;
        if copy.overwrites_itself() {
            return Err(Nd2NzMistake::OverwritesItself.into());
        }
        for (rows, _) in copy.each_matrix() {
            self.share_rows(Pipe::Mte2, Access::Read, rows, |_| Stored::Nothing);
        }
        let gm = self.shared.gm.held(copy.src.address);
        if let Some((gm, memories)) = gm.zip(self.core.cube.as_mut()) {
            exec::cube::nd2nz(copy, gm, &mut memories[Memory::L1]);
            self.charge(copy.src.bytes() * u64::from(copy.matrices) / 4);
        }
        let from = GmCopy {
            rows: copy.src,
            matrices: copy.matrices,
            matrix_step: copy.src_matrix_step,
        };
        self.transfer(RecordKind::LoadNz, from);
        self.observe(name, None);
        Ok(())
    }

    fn run_feed(&mut self, name: Name, target: Memory, feed: &L1Move) -> Result<(), Finding> {
        let cube = self.cube_core(name)?;
        let [src, dst] = [feed.src, feed.dst].map(|pieces| pieces.footprint(feed.count));
        let mut accesses = [
            local_access(Memory::L1, feed.src.pointer, Access::Read, src),
            local_access(target, feed.dst.pointer, Access::Write, dst),
        ];
        // A square of floats is half a fractal.
        accesses[1].1.alignment = target.alignment().min(feed.dst.length);
        self.access_cube(name, Pipe::Mte1, &accesses)?;
        if let Some(memories) = &mut self.core.cube {
            exec::cube::feed(feed, memories);
            self.charge(u64::from(feed.count * feed.src.length) / 4);
        }
        let bytes = feed.count * feed.src.length;
        self.record(RecordKind::L1Move(name), cost::feed(target, bytes, cube));
        self.observe(name, None);
        Ok(())
    }

    fn run_unfold(&mut self, unfold: &Img2Col) -> Result<(), Finding> {
        let (name, target) = (Name::LoadData, operand_memory(unfold.dst));
        let cube = self.cube_core(name)?;
        let written = unfold.dst_footprint();
        let accesses = [
            local_access(Memory::L1, unfold.src, Access::Read, unfold.src_footprint()),
            local_access(target, unfold.dst, Access::Write, written),
        ];
        self.access_cube(name, Pipe::Mte1, &accesses)?;
        if let Some(memories) = &mut self.core.cube {
            exec::cube::unfold(unfold, memories);
            self.charge(written.span().end - written.span().start);
        }
        let bytes = written.span().end - written.span().start;
        self.record(
            RecordKind::L1Move(name),
            cost::feed(target, bytes as u32, cube),
        );
        self.observe(name, None);
        Ok(())
    }

    fn run_mmad(&mut self, mmad: &Mmad) -> Result<(), Finding> {
        let cube = self.cube_core(Name::Mmad)?;
        let accesses = mmad_accesses(mmad);
        self.check_operands(Name::Mmad, &accesses)?;
        let (results, cycles) = (accesses[0].1.footprint, cost::mmad(&mmad.in_halves(), cube));
        if matches!(mmad.addend, Addend::Accumulator) {
            self.check_written(Name::Mmad, &accesses[0].1, None);
        }
        self.await_units(Pipe::Cube, mmad.unit_flag, &results, cycles);
        self.check_races(Pipe::Cube, &accesses);
        if !mmad.needs_barrier() {
            self.core.program.order.barrier(Pipe::Cube);
        }
        if let Some(memories) = &mut self.core.cube {
            exec::mmad::execute(mmad, memories, &mut self.shared.operands);
            self.charge(work::mmad(mmad));
        }
        self.shared.demand.ideal_cube_cycles += cost::ideal_mmad(&mmad.in_halves());
        if !self.pass_units(Pipe::Cube, mmad.unit_flag, &results) {
            return Ok(());
        }
        self.record(RecordKind::Mmad, cycles);
        self.observe_typed(Name::Mmad, None, mmad.dtype);
        Ok(())
    }

    fn run_fixpipe(&mut self, fixpipe: &Fixpipe) -> Result<(), Finding> {
        let (name, pipe) = (Name::Fixpipe, Pipe::Fixpipe);
        let cube = self.cube_core(name)?;
        let results = fixpipe.src_footprint(fixpipe.m);
        let accesses = [local_access(
            Memory::L0c,
            fixpipe.src,
            Access::Read,
            results,
        )];
        self.check_operands(name, &accesses)?;
        self.check_gm_bounds(&fixpipe.dst_footprint().span())?;

        let to = GmCopy {
            rows: fixpipe.dst_rows(0),
            matrices: fixpipe.matrices,
            matrix_step: fixpipe.dst_matrix_step,
        };
        let units = fixpipe.src_footprint(fixpipe.m.next_multiple_of(FRACTAL_SIDE));
        self.await_units(
            pipe,
            fixpipe.unit_flag,
            &units,
            cube.fixpipe.cold_cycles(to.bytes()),
        );
        self.check_races(pipe, &accesses);
        self.storing(|step| {
            for matrix in 0..fixpipe.matrices {
                step.store_results(fixpipe, matrix);
            }
        });
        if !self.pass_units(pipe, fixpipe.unit_flag, &units) {
            return Ok(());
        }
        self.transfer(RecordKind::Fixpipe, to);
        self.observe(name, Some(fixpipe.dst_footprint()));
        Ok(())
    }

    fn store_results(&mut self, fixpipe: &Fixpipe, matrix: u32) {
        let Some(memories) = &self.core.cube else {
            return;
        };
        let rows = fixpipe.dst_rows(matrix);
        let length = rows.length as usize;
        let mut data = Vec::with_capacity(rows.bytes() as usize);
        for row in 0..rows.count {
            exec::cube::fixpipe_row(fixpipe, matrix, row, &memories[Memory::L0c], &mut data);
        }
        let is_atomic = self.core.program.atomic.is_some();
        self.charge(rows.bytes() * if is_atomic { work::ELEMENT / 2 } else { 2 });
        let stored = |row: u32| Stored::Bytes(&data[row as usize * length..]);
        self.share_rows(Pipe::Fixpipe, Access::Write, rows, stored);
        if let Some(gm) = self.shared.gm.held(rows.address) {
            for (row, data) in (0..).zip(data.chunks_exact(length)) {
                let place = &mut gm[(row * rows.step) as usize..][..length];
                put(place, data, self.core.program.atomic);
            }
        }
    }
}

/// The one of the two that a LoadData to `dst` is meant for.
fn operand_memory(dst: LocalPointer) -> Memory {
    match dst.memory() {
        Memory::L0b => Memory::L0b,
        _ => Memory::L0a,
    }
}

/// An access that has to be in `memory`.
fn local_access(
    memory: Memory,
    pointer: LocalPointer,
    access: Access,
    footprint: Footprint,
) -> (Memory, LocalAccess) {
    let local = LocalAccess {
        pointer,
        alignment: memory.alignment(),
        access,
        footprint,
    };
    (memory, local)
}

/// The results come first.
fn mmad_accesses(mmad: &Mmad) -> Vec<(Memory, LocalAccess)> {
    let [m1, n1, k1] = mmad.fractals();
    let dense = |memory, pointer: LocalPointer, access, bytes: u32| {
        let footprint = Footprint::new(pointer.address.into(), bytes.into());
        local_access(memory, pointer, access, footprint)
    };
    let a_bytes = match mmad.m {
        1 => mmad.k * mmad.dtype.size(),
        _ => ((m1 - 1) * mmad.a_pitch() + k1) * FRACTAL,
    };
    let mut results = dense(Memory::L0c, mmad.c, Access::Write, m1 * n1 * RESULT_FRACTAL);
    results.1.alignment = RESULT_FRACTAL;
    let mut accesses = vec![
        results,
        dense(Memory::L0a, mmad.a, Access::Read, a_bytes),
        dense(Memory::L0b, mmad.b, Access::Read, k1 * n1 * FRACTAL),
    ];
    if let Addend::Bias(bias) = mmad.addend {
        accesses.push(dense(
            Memory::BiasTable,
            bias,
            Access::Read,
            n1 * RESULT_ROW,
        ));
    }
    accesses
}
