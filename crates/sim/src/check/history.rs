//! The accesses to local memory of one pipe that another may still run into.

use rustc_hash::FxHashSet;

use crate::site::Site;
use crate::{Access, Footprint};

#[derive(Clone, Copy)]
pub struct PastAccess {
    pub footprint: Footprint,
    pub access: Access,
    /// The instruction's number on its pipe, from 1.
    pub number: u64,
    pub site: Site,
}

#[derive(Default)]
pub struct History {
    entries: Vec<PastAccess>,
    compacted_length: usize,
    /// Room for `drop_repeats`.
    later: FxHashSet<(Footprint, Access)>,
}

impl History {
    pub fn push(&mut self, entry: PastAccess) {
        self.entries.push(entry);
        if self.entries.len() > 4 * self.compacted_length + 16 {
            self.drop_repeats();
        }
    }

    /// The accesses after instruction `number`, latest first.
    pub fn after(&self, number: u64) -> impl Iterator<Item = &PastAccess> {
        let latest_first = self.entries.iter().rev();
        latest_first.take_while(move |entry| entry.number > number)
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.compacted_length = 0;
    }

    /// Whatever races with an access also races with a later one to the same bytes, so a loop
    /// needs no more entries than one of its turns.
    fn drop_repeats(&mut self) {
        self.later.clear();
        self.entries.reverse();
        self.entries
            .retain(|entry| self.later.insert((entry.footprint, entry.access)));
        self.entries.reverse();
        self.compacted_length = self.entries.len();
    }
}
