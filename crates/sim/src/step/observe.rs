//! Shows an instruction to the observer.

use std::cell::Cell;

use super::Step;
use crate::isa::Name;
use crate::observer::Types;
use crate::{Executed, Footprint};

impl Step<'_> {
    /// For an instruction that moves bytes of no known type.
    pub(super) fn observe(&mut self, name: Name, gm_written: Option<Footprint>) {
        self.observe_typed(name, gm_written, Types::default());
    }

    #[inline]
    pub(super) fn observe_typed(
        &mut self,
        name: Name,
        gm_written: Option<Footprint>,
        types: impl Into<Types>,
    ) {
        if self.shared.observer.is_some() {
            self.show(name, gm_written, types.into(), false);
        }
        self.core.tape.steps += 1;
    }

    fn show(&mut self, name: Name, gm_written: Option<Footprint>, types: Types, is_fault: bool) {
        let (core, shared) = (&*self.core, &mut *self.shared);
        let executed = Executed {
            chip: shared.options.chip,
            block: core.program.block_id.block,
            core_kind: core.kind,
            core_number: core.number,
            step: core.tape.steps,
            name,
            location: shared.sites.location(self.site),
            ub: &core.ub,
            gm_written,
            accesses: if is_fault { &[] } else { &shared.observed },
            is_fault,
            types,
            core,
            sites: &shared.sites,
            ends_run: Cell::new(is_fault),
        };
        if let Some(observer) = &mut shared.observer {
            observer(&executed);
        }
        if executed.ends_run.get() {
            shared.halted = true;
            shared.observer = None;
        }
        shared.observed.clear();
    }
}

/// However a step came to halt the run, the observer sees the core as that left it.
impl Drop for Step<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.shared.halted && self.shared.observer.is_some() {
            self.show(Name::Scalar, None, Types::default(), true);
        }
    }
}
