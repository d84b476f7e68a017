//! Collects what the checkers find, once for each line.

use ascope_case::{Code, Diagnostic, Message, Severity};
use rustc_hash::FxHashMap;

use crate::site::{Site, Sites};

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
            None => self.list.push(Diagnostic {
                location: Some(sites.location(site).clone()),
                related: finding.related.map(|other| sites.location(other).clone()),
                ..Diagnostic::new(finding.code, finding.severity, finding.message)
            }),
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
