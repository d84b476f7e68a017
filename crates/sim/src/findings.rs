//! Collects what the checkers find, once for each line.

use ascope_base::{Code, Diagnostic, Message, Severity};
use rustc_hash::FxHashMap;

use crate::site::{Site, Sites};
use crate::{Hazard, Suspect};

/// Something found at the instruction in hand.
#[derive(Debug)]
pub struct Finding {
    pub code: Code,
    pub severity: Severity,
    pub message: Message,
    pub related: Option<Site>,
}

impl Finding {
    pub fn error(code: Code, message: Message) -> Self {
        Self::new(code, Severity::Error, message)
    }

    pub fn new(code: Code, severity: Severity, message: Message) -> Self {
        Self {
            code,
            severity,
            message,
            related: None,
        }
    }

    pub fn against(mut self, other: Site) -> Self {
        self.related = Some(other);
        self
    }

    pub fn then(mut self, next: impl Into<Option<Message>>) -> Self {
        self.message = self.message.then_some(next.into());
        self
    }

    fn at(self, site: Site, sites: &Sites) -> Diagnostic {
        Diagnostic {
            location: Some(sites.location(site).clone()),
            related: self.related.map(|other| sites.location(other).clone()),
            ..Diagnostic::new(self.code, self.severity, self.message)
        }
    }
}

#[derive(Default)]
pub struct Findings {
    list: Vec<Diagnostic>,
    places: FxHashMap<(Code, Severity, Site, Option<Site>), usize>,
}

impl Findings {
    pub fn add(&mut self, finding: Finding, site: Site, sites: &Sites) {
        let key = (finding.code, finding.severity, site, finding.related);
        let place = *self.places.entry(key).or_insert(self.list.len());
        match self.list.get_mut(place) {
            Some(known) => known.count += 1,
            None => self.list.push(finding.at(site, sites)),
        }
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    /// Adds a sentence to those with this code that came after the first `count`.
    pub fn amend_since(&mut self, count: usize, code: Code, sequel: impl Fn() -> Message) {
        for found in self.list[count..].iter_mut().filter(|it| it.code == code) {
            found.message.push(sequel());
        }
    }

    /// An error of the run as a whole.
    pub fn add_general(&mut self, code: Code, message: Message) {
        let error = Diagnostic::new(code, Severity::Error, message);
        self.list.push(error);
    }

    /// Errors first, and otherwise in the order found.
    pub fn into_diagnostics(mut self) -> Vec<Diagnostic> {
        self.list.sort_by_key(|diagnostic| diagnostic.severity);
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
        site: Site,
        sites: &Sites,
        describe: impl FnOnce() -> Finding,
    ) {
        let place = *self.places.entry((hazard, site)).or_insert(self.list.len());
        match self.list.get_mut(place) {
            Some(known) => known.diagnostic.count += 1,
            None => self.list.push(Suspect {
                hazard,
                diagnostic: describe().at(site, sites),
            }),
        }
    }
}
