//! Collects what the checkers find, once for each line.

use ascope_base::{Code, Diagnostic, Finding, Message, Severity};
use rustc_hash::FxHashMap;

use crate::site::{Site, Sites};
use crate::{Hazard, Suspect};

/// Where something was found, and the other line that has to do with it, if one does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SitePair {
    pub site: Site,
    pub related: Option<Site>,
}

impl SitePair {
    fn diagnostic(self, finding: Finding, sites: &Sites) -> Diagnostic {
        Diagnostic {
            related: self.related.map(|other| sites.location(other).clone()),
            ..Diagnostic::at(finding, Some(sites.location(self.site).clone()))
        }
    }
}

impl From<Site> for SitePair {
    fn from(site: Site) -> Self {
        let related = None;
        Self { site, related }
    }
}

#[derive(Default)]
pub struct Findings {
    list: Vec<Diagnostic>,
    places: FxHashMap<(Code, Severity, SitePair), usize>,
    /// How many were added since this was last taken, repeats included.
    pub added: u64,
}

impl Findings {
    pub fn add(&mut self, finding: impl Into<Finding>, at: impl Into<SitePair>, sites: &Sites) {
        let (finding, at) = (finding.into(), at.into());
        self.added += 1;
        let key = (finding.code, finding.severity, at);
        let place = *self.places.entry(key).or_insert(self.list.len());
        match self.list.get_mut(place) {
            Some(known) => known.count += 1,
            None => self.list.push(at.diagnostic(finding, sites)),
        }
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    /// The messages of those that came after the first `count`.
    pub fn messages_since(&mut self, count: usize) -> impl Iterator<Item = &mut Message> {
        self.list[count..].iter_mut().map(|it| &mut it.message)
    }

    /// An error of the run as a whole.
    pub fn add_general(&mut self, finding: impl Into<Finding>) {
        self.list.push(Diagnostic::general(finding));
    }

    pub fn into_diagnostics(mut self) -> Vec<Diagnostic> {
        Diagnostic::sort(&mut self.list);
        self.list
    }
}

/// In the order in which they were first met.
#[derive(Default)]
pub struct Suspects {
    pub list: Vec<Suspect>,
    places: FxHashMap<(Hazard, Site), usize>,
}

impl Suspects {
    /// Padding makes these common, so one is described only the first time.
    pub fn add(
        &mut self,
        hazard: Hazard,
        at: SitePair,
        sites: &Sites,
        describe: impl FnOnce() -> Finding,
    ) {
        let place = *self
            .places
            .entry((hazard, at.site))
            .or_insert(self.list.len());
        match self.list.get_mut(place) {
            Some(known) => known.diagnostic.count += 1,
            None => self.list.push(Suspect {
                hazard,
                diagnostic: at.diagnostic(describe(), sites),
            }),
        }
    }
}
