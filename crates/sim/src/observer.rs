//! A view of each instruction, for questions that are answered by running again.

use std::ops::Range;

use ascope_case::Location;

use crate::Footprint;
use crate::isa::Name;

/// An instruction that has just read or written memory.
pub struct Executed<'a> {
    pub block: u32,
    pub name: Name,
    pub location: &'a Location,
    /// The core's UB after it.
    pub ub: &'a [u8],
    pub gm_written: Option<Footprint>,
}

impl Executed<'_> {
    pub fn wrote(&self, addresses: Range<u64>) -> bool {
        let wanted = Footprint::new(addresses.start, addresses.end - addresses.start);
        self.gm_written
            .is_some_and(|written| written.overlap(&wanted).is_some())
    }
}

pub type Observer = Box<dyn FnMut(&Executed)>;
