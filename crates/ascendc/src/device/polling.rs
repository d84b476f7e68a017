//! Spots a core that waits for others by reading the same few flags in GM again and again. Cores
//! take turns only at flags and barriers, so it would spin until the budget ends.

const MOST_TURNS: u32 = 10_000;
/// Enough for a flag from each core.
const MOST_FLAGS: usize = 128;

#[derive(Default)]
pub struct Polling {
    /// A core that never cleans its cache cannot see a flag change, so its loads are not followed.
    has_cleaned: bool,
    /// The latest scalar loads from GM that differed: each address, and what it gave.
    loads: Vec<(u64, u64)>,
    /// How often the cache has been cleaned since a load was new.
    turns: u32,
}

impl Polling {
    pub fn note_load(&mut self, address: u64, bits: u64) {
        if !self.has_cleaned || self.loads.contains(&(address, bits)) {
            return;
        }
        if self.loads.len() == MOST_FLAGS {
            self.loads.clear();
        }
        self.loads.push((address, bits));
        self.turns = 0;
    }

    /// A core that stores is getting on with its work.
    pub fn note_store(&mut self) {
        self.turns = 0;
    }

    /// Says whether the core is polling.
    pub fn note_cleaning(&mut self) -> bool {
        self.has_cleaned = true;
        self.turns += u32::from(!self.loads.is_empty() && self.turns < MOST_TURNS);
        self.turns == MOST_TURNS
    }
}
