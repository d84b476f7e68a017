//! Gives every record of a launch its time.

use std::ops::Range;

use ascope_base::{LaunchReport, TilingStep};

use super::demand::Demand;
use super::memory::MemorySystem;
use super::pipes::{Interconnect, Pipes};
use super::signals::Signals;
use super::tape::Tape;
use crate::Chip;

pub struct Launch {
    pub blocks: u32,
    pub overhead: u32,
    pub tiling: Vec<TilingStep>,
    /// Its part of each core's tape. A part is empty, or ends in a barrier on all pipes.
    pub records: Vec<Range<u32>>,
    /// For each signal between its cores, how many of them set it.
    pub setter_counts: Vec<u32>,
}

impl Launch {
    /// `replayed` is told how many more records have their time.
    pub(super) fn replay(
        self,
        tapes: &mut [Tape],
        start: u64,
        chip: &Chip,
        demand: &mut Demand,
        mut replayed: impl FnMut(u32),
    ) -> LaunchReport {
        let overhead = self.overhead.into();
        let mut cores: Vec<_> = (tapes.iter_mut().zip(self.records).enumerate())
            .map(|(core, (tape, records))| Pipes::new(core, tape, records, start + overhead, chip))
            .collect();
        let flag_cycles = chip
            .arch
            .cube
            .as_ref()
            .map_or(0, |cube| cube.cross_flag_cycles);
        let mut fabric = Interconnect {
            memory: MemorySystem::new(chip, cores.len(), &demand.places, &mut demand.traffic),
            signals: Signals::new(&self.setter_counts, cores.len(), flag_cycles),
        };
        // Each turn ends with all cores at a SyncAll, or at their end.
        let end = loop {
            for core in 0..cores.len() {
                replayed(advance(core, &mut cores, &mut fabric));
            }
            while let Some(moved) = fabric.memory.next_end() {
                cores[moved.core].end_transfer(moved);
                replayed(advance(moved.core, &mut cores, &mut fabric));
            }
            let latest = cores.iter().map(Pipes::now).fold(start, u64::max);
            if cores.iter().all(Pipes::is_done) {
                break latest;
            }
            let release = latest + u64::from(chip.arch.sync_all_cycles.unwrap_or(0));
            cores.iter_mut().for_each(|core| core.release_at(release));
        };
        LaunchReport {
            start,
            cycles: end - start,
            overhead,
            blocks: self.blocks,
            tiling: self.tiling,
        }
    }
}

/// Runs a core as far as it can, and then those that its signals let go on.
fn advance(core: usize, cores: &mut [Pipes], fabric: &mut Interconnect) -> u32 {
    let mut records = cores[core].advance(fabric);
    while let Some(woken) = fabric.signals.next_woken() {
        records += cores[woken].advance(fabric);
    }
    records
}
