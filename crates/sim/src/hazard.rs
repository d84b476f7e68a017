//! What may or may not change a result. A run notes it, and a second run with a [`Probe`] tells.

use ascope_base::{Diagnostic, Location, Pipe};

/// Each says what a probe does about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hazard {
    /// A read of bytes that nothing has written. They hold other garbage.
    Unwritten,
    /// A read of what a queue's buffer held before AllocTensor. That is garbage too.
    Leftover,
    /// The scalar cache and GM differ. They are made to agree.
    Stale,
    /// An instruction makes an infinity or a NaN. It gives 1.
    NonFinite,
    /// A sum of halves rounds. It keeps its exact value for the next sum.
    HalfSum,
    /// Select uses one repeat's bits for all. Each repeat uses its own.
    SharedBits,
    /// A write goes past its buffer. It leaves other garbage there.
    Overrun,
    /// The copies of a pipe race with something. They happen as late as their ordering allows.
    Race(Pipe),
}

/// [`Hazard::Leftover`], [`Hazard::NonFinite`] and [`Hazard::HalfSum`] are costly to look for, so only
/// a run with their probe notes them.
#[derive(Clone, Debug)]
pub struct Probe {
    pub hazard: Hazard,
    /// Where it acts. None is everywhere.
    pub lines: Option<Vec<Location>>,
}

impl Probe {
    pub(crate) fn acts_on(&self, hazard: Hazard, line: &Location) -> bool {
        // An overrun's bytes count as never written.
        let is_meant =
            self.hazard == hazard || (self.hazard, hazard) == (Hazard::Overrun, Hazard::Unwritten);
        is_meant && self.lines.as_ref().is_none_or(|lines| lines.contains(line))
    }
}

pub struct Suspect {
    pub hazard: Hazard,
    /// What to report if it does change a result.
    pub diagnostic: Diagnostic,
}
