//! Checks an instruction's accesses to its core's own memories.

use ascope_base::{CoreKind, Finding, Pipe};

use super::Step;
use super::unwritten::within;
use crate::check::bounds::LocalAccess;
use crate::footprint::intersect;
use crate::isa::{Memory, Name};
use crate::{Access, CubeTiming, Hazard, NotOnDevice, work};

impl Step<'_> {
    /// Checks and notes the accesses to UB of a new instruction on `pipe`.
    pub(super) fn access_ub(
        &mut self,
        name: Name,
        pipe: Pipe,
        accesses: &[LocalAccess],
        element_size: impl Fn(&LocalAccess) -> Option<u32>,
    ) -> Result<(), Finding> {
        self.check_bounds(name, accesses)?;
        if !self.shared.options.timing_only {
            for read in accesses.iter().filter(|local| local.access == Access::Read) {
                self.check_written(name, read, element_size(read));
            }
        }
        self.core.program.order.issue(pipe);
        self.catch_up(pipe);
        self.find_races(pipe, Memory::Ub, accesses);
        self.check_raw_stores(pipe, accesses);
        self.remember(pipe, accesses);
        Ok(())
    }

    /// The same on a cube core, where each access names the memory that it has to be in.
    pub(super) fn access_cube(
        &mut self,
        name: Name,
        pipe: Pipe,
        accesses: &[(Memory, LocalAccess)],
    ) -> Result<(), Finding> {
        self.check_operands(name, accesses)?;
        self.check_races(pipe, accesses);
        Ok(())
    }

    pub(super) fn check_bounds(
        &mut self,
        name: Name,
        accesses: &[LocalAccess],
    ) -> Result<(), Finding> {
        self.check_budget()?;
        self.check_overhang(accesses)?;
        if self.core.kind != CoreKind::Vector {
            let call = name.to_string();
            return Err(NotOnDevice::NeedsVectorCore { call }.into());
        }
        for local in accesses {
            local.check_fatal(name, self.chip())?;
        }
        self.check_buffers(name, accesses.iter());
        Ok(())
    }

    pub(super) fn check_operands(
        &mut self,
        name: Name,
        accesses: &[(Memory, LocalAccess)],
    ) -> Result<(), Finding> {
        self.check_budget()?;
        for (memory, local) in accesses {
            local.check_fatal_in(*memory, name, self.chip())?;
        }
        for (_, read) in accesses.iter().filter(|(_, it)| it.access == Access::Read) {
            self.check_written(name, read, None);
        }
        self.check_buffers(name, accesses.iter().map(|(_, local)| local));
        Ok(())
    }

    /// Counts a new instruction on `pipe` of a cube core, and checks it against the others.
    pub(super) fn check_races(&mut self, pipe: Pipe, accesses: &[(Memory, LocalAccess)]) {
        self.core.program.order.issue(pipe);
        for &(memory, local) in accesses {
            self.find_races(pipe, memory, &[local]);
        }
        for &(_, local) in accesses {
            self.remember(pipe, &[local]);
        }
    }

    /// The timing of this core, if it is one that can make a cube call.
    pub(super) fn cube_core(&self, call: Name) -> Result<&'static CubeTiming, Finding> {
        self.chip().require(call, call)?;
        let cube = self.chip().arch.cube.as_ref();
        cube.filter(|_| self.core.kind == CoreKind::Cube)
            .ok_or_else(|| NotOnDevice::NeedsCubeCore { call }.into())
    }

    fn check_buffers<'a>(
        &mut self,
        name: Name,
        accesses: impl Iterator<Item = &'a LocalAccess> + Clone,
    ) {
        self.check_held(name, accesses.clone());
        for access in [Access::Read, Access::Write] {
            let mut alike = accesses.clone().filter(|local| local.access == access);
            if let Some(overrun) = alike.find_map(|local| local.check_buffer(name)) {
                self.report(overrun);
            }
        }
    }

    fn find_races(&mut self, pipe: Pipe, memory: Memory, accesses: &[LocalAccess]) {
        // What follows a wait that never ends does not run, and so cannot race.
        if self.core.program.flags.has_unmatched_wait() {
            return;
        }
        for &other in memory.pipes() {
            let order = &self.core.program.order;
            if order.has_seen_all(pipe, other) {
                continue;
            }
            let race = accesses.iter().find_map(|local| {
                let mut conflict = order.conflict(pipe, local.access, &local.footprint, other)?;
                let buffer = self.core.program.buffers.at(conflict.bytes.start as u32);
                conflict.bytes = within(memory, conflict.bytes);
                let advice = buffer.and_then(|buffer| conflict.advice(pipe, buffer));
                let race = conflict.finding(pipe, local.access, &memory.to_string());
                Some((race.then_some(advice), conflict.site))
            });
            if let Some((race, earlier)) = race {
                self.report_against(race, Some(earlier));
            }
        }
    }

    pub(super) fn note_access(&mut self, local: &LocalAccess) {
        // Without values, only a view of memory asks what was written.
        let is_asked = !self.shared.options.timing_only || self.shared.observer.is_some();
        if local.access == Access::Write && is_asked {
            let memory = local.pointer.memory();
            let written = &mut self.core.program.written[memory.index()];
            written.add_footprint(&local.footprint, memory.base().into());
            if self.is_probing(Hazard::Overrun) {
                let past = u64::from(local.pointer.buffer_end)..local.footprint.span().end;
                let written = &mut self.core.program.written[memory.index()];
                for piece in local
                    .footprint
                    .pieces()
                    .filter_map(|it| intersect(&it, &past))
                {
                    written.remove(within(memory, piece));
                }
            }
        }
        if self.shared.observer.is_some() {
            self.shared.observed.push(*local);
        }
    }

    fn remember(&mut self, pipe: Pipe, accesses: &[LocalAccess]) {
        for local in accesses {
            (self.core.program.order).remember(pipe, local.access, local.footprint, self.site);
            self.note_access(local);
            let span = local.footprint.span();
            // The bits that say which bytes are written, and the search among them.
            self.charge(
                (span.end - span.start) / 256 + local.footprint.piece_count() * work::COMPARISON,
            );
        }
    }
}
