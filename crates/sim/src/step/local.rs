//! Checks an instruction's accesses to its core's own memories.

use ascope_base::{CoreKind, Finding, Pipe};

use super::Step;
use super::unwritten::within;
use crate::check::bounds::Touch;
use crate::footprint::intersect;
use crate::isa::{Memory, Name};
use crate::{Access, CubeTiming, Hazard, NotOnDevice};

impl Step<'_> {
    /// Checks and notes the accesses to UB of a new instruction on `pipe`.
    pub(super) fn touch_ub(
        &mut self,
        name: Name,
        pipe: Pipe,
        touches: &[Touch],
        element_size: impl Fn(&Touch) -> Option<u32>,
    ) -> Result<(), Finding> {
        self.check_bounds(name, touches)?;
        if !self.shared.options.timing_only {
            for read in touches.iter().filter(|touch| touch.access == Access::Read) {
                self.check_written(name, read, element_size(read));
            }
        }
        self.core.program.order.issue(pipe);
        self.catch_up(pipe);
        self.find_races(pipe, Memory::Ub, touches);
        self.remember(pipe, touches);
        Ok(())
    }

    /// The same on a cube core, where each access names the memory that it has to be in.
    pub(super) fn touch_cube(
        &mut self,
        name: Name,
        pipe: Pipe,
        touches: &[(Memory, Touch)],
    ) -> Result<(), Finding> {
        self.check_operands(name, touches)?;
        self.check_races(pipe, touches);
        Ok(())
    }

    pub(super) fn check_bounds(&mut self, name: Name, touches: &[Touch]) -> Result<(), Finding> {
        self.check_budget()?;
        if self.core.kind != CoreKind::Vector {
            let call = name.to_string();
            return Err(NotOnDevice::NeedsVectorCore { call }.into());
        }
        for touch in touches {
            touch.check_fatal(name, self.chip())?;
        }
        self.check_buffers(name, touches.iter());
        Ok(())
    }

    pub(super) fn check_operands(
        &mut self,
        name: Name,
        touches: &[(Memory, Touch)],
    ) -> Result<(), Finding> {
        self.check_budget()?;
        for (memory, touch) in touches {
            touch.check_fatal_in(*memory, name, self.chip())?;
        }
        for (_, read) in touches.iter().filter(|(_, it)| it.access == Access::Read) {
            self.check_written(name, read, None);
        }
        self.check_buffers(name, touches.iter().map(|(_, touch)| touch));
        Ok(())
    }

    /// Counts a new instruction on `pipe` of a cube core, and checks it against the others.
    pub(super) fn check_races(&mut self, pipe: Pipe, touches: &[(Memory, Touch)]) {
        self.core.program.order.issue(pipe);
        for &(memory, touch) in touches {
            self.find_races(pipe, memory, &[touch]);
        }
        for &(_, touch) in touches {
            self.remember(pipe, &[touch]);
        }
    }

    /// The timing of this core, if it is one that can make a cube call.
    pub(super) fn cube_core(&self, call: Name) -> Result<&'static CubeTiming, Finding> {
        self.chip().require(call, call)?;
        let cube = self.chip().arch.cube.as_ref();
        cube.filter(|_| self.core.kind == CoreKind::Cube)
            .ok_or_else(|| NotOnDevice::NeedsCubeCore { call }.into())
    }

    fn check_buffers<'a>(&mut self, name: Name, touches: impl Iterator<Item = &'a Touch> + Clone) {
        self.check_held(name, touches.clone());
        for access in [Access::Read, Access::Write] {
            let mut alike = touches.clone().filter(|touch| touch.access == access);
            if let Some(overrun) = alike.find_map(|touch| touch.check_buffer(name)) {
                self.report(overrun);
            }
        }
    }

    fn find_races(&mut self, pipe: Pipe, memory: Memory, touches: &[Touch]) {
        // What follows a wait that never ends does not run, and so cannot race.
        if self.core.program.flags.has_unmatched_wait() {
            return;
        }
        for &other in memory.pipes() {
            let order = &self.core.program.order;
            if order.has_seen_all(pipe, other) {
                continue;
            }
            let race = touches.iter().find_map(|touch| {
                let mut conflict = order.conflict(pipe, touch.access, &touch.footprint, other)?;
                let buffer = self.core.program.buffers.at(conflict.bytes.start as u32);
                conflict.bytes = within(memory, conflict.bytes);
                let advice = buffer.and_then(|buffer| conflict.advice(pipe, buffer));
                let race = conflict.finding(pipe, touch.access, &memory.to_string());
                Some((race.then_some(advice), conflict.site))
            });
            if let Some((race, earlier)) = race {
                self.report_against(race, Some(earlier));
            }
        }
    }

    pub(super) fn note_touch(&mut self, touch: &Touch) {
        // Without values, only a view of memory asks what was written.
        let is_asked = !self.shared.options.timing_only || self.shared.observer.is_some();
        if touch.access == Access::Write && is_asked {
            let memory = touch.pointer.memory();
            let written = &mut self.core.program.written[memory.index()];
            written.add_footprint(&touch.footprint, memory.base().into());
            if self.is_probing(Hazard::Overrun) {
                let past = u64::from(touch.pointer.buffer_end)..touch.footprint.span().end;
                let written = &mut self.core.program.written[memory.index()];
                for piece in touch
                    .footprint
                    .pieces()
                    .filter_map(|it| intersect(&it, &past))
                {
                    written.remove(within(memory, piece));
                }
            }
        }
        if self.shared.observer.is_some() {
            self.shared.observed.push(*touch);
        }
    }

    fn remember(&mut self, pipe: Pipe, touches: &[Touch]) {
        for touch in touches {
            (self.core.program.order).remember(pipe, touch.access, touch.footprint, self.site);
            self.note_touch(touch);
        }
    }
}
