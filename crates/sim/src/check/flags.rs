//! The flags by which the pipes of a core order each other.

use std::fmt;

use ascope_base::Pipe;

use super::VectorClock;
use crate::site::Site;

/// One bit that pipe `from` sets when its earlier work is done, and that pipe `to` waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flag {
    pub from: Pipe,
    pub to: Pipe,
    pub id: u8,
}

impl Flag {
    pub const IDS: u8 = 8;
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}_{}({})",
            self.from.event_name(),
            self.to.event_name(),
            self.id
        )
    }
}

pub struct RaisedFlag {
    pub flag: Flag,
    pub clock: VectorClock,
    pub record: u32,
    pub site: Site,
}

#[derive(Default)]
pub struct Flags {
    pub raised: Vec<RaisedFlag>,
    /// Waits for a flag that was not set before them.
    pub unmatched: Vec<(Flag, Site)>,
}

impl Flags {
    pub fn has_unmatched_wait(&self) -> bool {
        !self.unmatched.is_empty()
    }

    /// The flag that is set and that was likeliest meant: another id of the event, or its reverse.
    pub fn nearest(&self, flag: Flag) -> Option<&RaisedFlag> {
        let on =
            |from, to| (self.raised.iter()).rfind(|it| (it.flag.from, it.flag.to) == (from, to));
        on(flag.from, flag.to).or(on(flag.to, flag.from))
    }

    pub fn lower(&mut self, flag: Flag) -> Option<RaisedFlag> {
        let place = self.raised.iter().position(|raised| raised.flag == flag)?;
        Some(self.raised.swap_remove(place))
    }
}
