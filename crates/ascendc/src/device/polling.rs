//! Spots a core that waits for another by reading one address of GM again and again. Cores take
//! turns only at flags and barriers, so it would spin until the budget ends.

const MOST_TURNS: u32 = 10_000;

#[derive(Default)]
pub struct Polling {
    /// The latest scalar load from GM: its address and what it gave.
    load: Option<(u64, u64)>,
    /// How often the cache has been cleaned since a load was any different.
    turns: u32,
}

impl Polling {
    pub fn note_load(&mut self, address: u64, bits: u64) {
        if self.load.replace((address, bits)) != Some((address, bits)) {
            self.turns = 0;
        }
    }

    /// A core that stores is getting on with its work.
    pub fn note_store(&mut self) {
        self.turns = 0;
    }

    /// Says whether the core is polling.
    pub fn note_cleaning(&mut self) -> bool {
        self.turns += u32::from(self.load.is_some() && self.turns < MOST_TURNS);
        self.turns == MOST_TURNS
    }
}
