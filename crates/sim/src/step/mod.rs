//! One instruction on one core: check it, execute it, and record it for timing.

mod buffers;
mod cache;
mod cross;
mod cube;
mod dma;
mod known;
mod late;
mod local;
mod numerics;
mod observe;
mod peek;
mod registers;
mod scalar;
mod sharing;
mod stale;
mod sync;
mod units;
mod unwritten;
mod vector;

use std::ops::Range;

use ascope_base::{Code, Message, Severity};

pub use cross::MIXED_SYNC_ALL;
pub use known::KnownMaps;
pub use late::LateCopy;
pub use sync::{Flag, Flags};

use crate::findings::Finding;
use crate::machine::{Core, Shared};
use crate::site::Site;
use crate::timing::{Kind, Record};
use crate::{BLOCK, Chip, GlobalMemory, Hazard};

/// A core, about to run instructions for one source line.
pub struct Step<'a> {
    shared: &'a mut Shared,
    core: &'a mut Core,
    site: Site,
}

impl<'a> Step<'a> {
    pub(crate) fn new(shared: &'a mut Shared, core: &'a mut Core, site: Site) -> Self {
        Self { shared, core, site }
    }

    pub fn chip(&self) -> &'static Chip {
        self.shared.options.chip
    }

    /// Reports something that the kernel survives.
    pub fn report(&mut self, code: Code, severity: Severity, message: Message) {
        self.add(Finding::new(code, severity, message));
    }

    /// Reports an error that ends the run.
    pub fn halt(&mut self, code: Code, message: Message) {
        self.fail(Finding::error(code, message));
    }

    fn add(&mut self, finding: Finding) {
        self.shared
            .findings
            .add(finding, self.site, &self.shared.sites);
    }

    fn fail(&mut self, finding: Finding) {
        if !self.shared.halted {
            let finding = self.blame_budget(finding);
            self.add(finding);
            self.shared.halted = true;
        }
    }

    /// Notes a hazard about this line, and says whether a probe is to act on it.
    fn suspect(&mut self, hazard: Hazard, describe: impl FnOnce(&GlobalMemory) -> Finding) -> bool {
        let Shared {
            suspects,
            sites,
            gm,
            ..
        } = &mut *self.shared;
        suspects.add(hazard, self.site, sites, || describe(gm));
        self.is_probed_here(hazard)
    }

    fn is_probed_here(&self, hazard: Hazard) -> bool {
        let line = || self.shared.sites.location(self.site);
        (self.shared.probe.as_ref()).is_some_and(|probe| probe.acts_on(hazard, line()))
    }

    fn is_probing(&self, hazard: Hazard) -> bool {
        (self.shared.probe.as_ref()).is_some_and(|probe| probe.hazard == hazard)
    }

    fn record(&mut self, kind: Kind, amount: u32) {
        self.push(Record::new(kind, self.site, amount));
    }

    fn push(&mut self, record: Record) {
        self.core.tape.push(record);
        self.shared.records += 1;
        if self.shared.records > self.shared.options.record_limit && !self.shared.halted {
            self.shared.stop_at_record_limit();
        }
    }

    /// Fails for bytes outside any allocation.
    fn check_gm_bounds(&mut self, span: &Range<u64>) -> Result<(), Finding> {
        match self.shared.gm.check_bounds(span) {
            Some(finding) if finding.severity == Severity::Error => return Err(finding),
            Some(warning) => self.add(warning),
            None => {}
        }
        Ok(())
    }

    /// The flags that say whether the values in `span` of UB were left uncomputed.
    fn unknown(&mut self, span: Range<u64>) -> &mut [bool] {
        let block = u64::from(BLOCK);
        &mut self.core.unknown[(span.start / block) as usize..span.end.div_ceil(block) as usize]
    }
}
