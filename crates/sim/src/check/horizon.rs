//! Happens-before between cores.
//!
//! A wait for a cross-core flag holds back all that its core issues later. So one set of clocks
//! for the whole core says how much of the other cores it comes after.

use std::fmt;

use ascope_base::CoreKind;

use super::Clock;

/// A block's program on one kind of core.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Party {
    pub kind: CoreKind,
    pub block: u32,
}

impl fmt::Display for Party {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            CoreKind::Vector => write!(f, "{}", self.block),
            CoreKind::Cube => write!(f, "{} (AIC)", self.block),
        }
    }
}

/// How much of each party's work is known to have finished, in order of party.
#[derive(Clone, Default)]
pub struct Horizon(Vec<(Party, Clock)>);

impl Horizon {
    pub fn of(&self, party: Party) -> Option<&Clock> {
        let place = self.place(party).ok()?;
        Some(&self.0[place].1)
    }

    pub fn add(&mut self, party: Party, clock: &Clock) {
        match self.place(party) {
            Ok(place) => self.0[place].1.join(clock),
            Err(place) => self.0.insert(place, (party, *clock)),
        }
    }

    pub fn join(&mut self, other: &Self) {
        for (party, clock) in &other.0 {
            self.add(*party, clock);
        }
    }

    fn place(&self, party: Party) -> Result<usize, usize> {
        self.0.binary_search_by_key(&party, |(known, _)| *known)
    }
}
