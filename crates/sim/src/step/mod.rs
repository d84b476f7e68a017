//! One instruction on one core: check it, execute it, and record it for timing.

mod advice;
mod buffers;
mod cache;
mod cross;
mod cube;
mod dma;
mod exact;
mod late;
mod local;
mod modes;
mod non_finite;
mod numerics;
mod observe;
mod peek;
mod registers;
mod saturation;
mod scalar;
mod sharing;
mod stale;
mod sync;
mod units;
mod unwritten;
mod vector;

use std::ops::Range;

use ascope_base::{Finding, Severity};

pub use cross::MIXED_SYNC_ALL;
pub use exact::integer_loss;

use crate::core::Core;
use crate::findings::SitePair;
use crate::isa::Name;
use crate::machine::Shared;
use crate::site::Site;
use crate::timing::{Record, RecordKind};
use crate::{BLOCK, Chip, GlobalMemory, Hazard, work};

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
    pub fn report(&mut self, finding: impl Into<Finding>) {
        self.report_against(finding, None);
    }

    /// Reports an error that ends the run.
    pub fn halt(&mut self, finding: impl Into<Finding>) {
        self.halt_against(finding, None);
    }

    /// Ends the run if the result is a fault.
    pub fn succeeds<T>(&mut self, result: Result<T, Finding>) -> Option<T> {
        result.map_err(|fault| self.halt(fault)).ok()
    }

    /// Ends the run unless the chip has the instruction.
    fn has(&mut self, name: Name) -> bool {
        self.succeeds(self.chip().require(name, name)).is_some()
    }

    /// `related` is the other line that has to do with it.
    fn report_against(&mut self, finding: impl Into<Finding>, related: Option<Site>) {
        let at = SitePair {
            site: self.site,
            related,
        };
        self.shared.findings.add(finding, at, &self.shared.sites);
    }

    fn halt_against(&mut self, finding: impl Into<Finding>, related: Option<Site>) {
        if !self.shared.halted {
            let (finding, related) = self.blame_budget(finding.into(), related);
            self.report_against(finding, related);
            self.shared.halted = true;
        }
    }

    /// Notes a hazard on this line, and says whether a probe is to act on it.
    fn suspect(&mut self, hazard: Hazard, describe: impl FnOnce(&GlobalMemory) -> Finding) -> bool {
        self.suspect_against(hazard, None, describe)
    }

    fn suspect_against(
        &mut self,
        hazard: Hazard,
        related: Option<Site>,
        describe: impl FnOnce(&GlobalMemory) -> Finding,
    ) -> bool {
        let Shared {
            suspects,
            sites,
            gm,
            ..
        } = &mut *self.shared;
        let at = SitePair {
            site: self.site,
            related,
        };
        suspects.add(hazard, at, sites, || describe(gm));
        self.is_probed_here(hazard)
    }

    fn is_probed_here(&self, hazard: Hazard) -> bool {
        let line = || self.shared.sites.location(self.site);
        (self.shared.probe.as_ref()).is_some_and(|probe| probe.acts_on(hazard, line()))
    }

    fn is_probing(&self, hazard: Hazard) -> bool {
        (self.shared.probe.as_ref()).is_some_and(|probe| probe.hazard == hazard)
    }

    fn record(&mut self, kind: RecordKind, amount: u32) {
        self.push(Record::new(kind, self.site, amount));
    }

    fn push(&mut self, record: Record) {
        self.core.tape.push(record);
        self.shared.records += 1;
        self.charge(work::RECORD);
        if self.shared.records > self.shared.options.record_limit && !self.shared.halted {
            self.shared.stop_at_record_limit(self.core.program.line);
        }
    }

    fn charge(&mut self, ticks: u64) {
        self.shared.work.ticks += ticks;
    }

    /// An access starts at this address of GM.
    fn cover(&mut self, address: u64) {
        self.shared.work.has_advanced |= self.shared.coverage.add(address);
    }

    /// Fails for bytes outside any allocation.
    fn check_gm_bounds(&mut self, span: &Range<u64>) -> Result<(), Finding> {
        match self.shared.gm.check_bounds(span).map(Finding::from) {
            Some(finding) if finding.severity == Severity::Error => return Err(finding),
            Some(warning) => self.report(warning),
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
