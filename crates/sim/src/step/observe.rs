//! Shows an instruction to the observer.

use super::Step;
use crate::isa::Name;
use crate::{Executed, Footprint};

impl Step<'_> {
    pub(super) fn observe(&mut self, name: Name, gm_written: Option<Footprint>) {
        if let Some(observer) = &mut self.shared.observer {
            observer(&Executed {
                block: self.core.program.party.block,
                name,
                location: self.shared.sites.location(self.site),
                ub: &self.core.ub,
                gm_written,
            });
            self.shared.observed.clear();
        }
    }
}
