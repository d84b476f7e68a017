//! GetSystemCycle. A kernel is timed after it has run, so one that reads the clock is run again
//! with what the first timing showed at each reading.

use std::collections::BTreeMap;

use ascope_base::CoreKind;

use super::tape::Tape;
use crate::Chip;

/// For each core, its readings in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clock(BTreeMap<(CoreKind, u32), Vec<u64>>);

impl Clock {
    pub(super) fn read_from(tapes: &[((CoreKind, u32), Tape)], chip: &Chip) -> Self {
        let counter_mhz = u64::from(chip.arch.system_counter_mhz.unwrap_or(0));
        let readings = |tape: &Tape| {
            let cycles = tape.clock_readings.iter().map(|&index| tape[index].issued);
            let ticks = cycles.map(|cycle| cycle * counter_mhz / u64::from(chip.mhz));
            ticks.collect()
        };
        let readers = tapes.iter().filter(|it| !it.1.clock_readings.is_empty());
        Self(
            readers
                .map(|(core, tape)| (*core, readings(tape)))
                .collect(),
        )
    }

    /// Past those that are known, each is a tick later, so that a loop that waits for the clock ends.
    pub(crate) fn reading(&self, core: (CoreKind, u32), number: usize) -> u64 {
        let known = self.0.get(&core).map_or(&[][..], Vec::as_slice);
        let beyond = || known.last().unwrap_or(&0) + (number + 1 - known.len()) as u64;
        known.get(number).copied().unwrap_or_else(beyond)
    }
}
