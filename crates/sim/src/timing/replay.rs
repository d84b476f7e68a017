//! Gives every record of a launch its time.

use std::ops::Range;

use ascope_case::{LaunchReport, Pipe, TilingStep};

use super::bus::Bus;
use super::pipes::Pipes;
use super::record::Tape;
use crate::Device;

pub struct Launch {
    pub blocks: u32,
    pub tiling: Vec<TilingStep>,
    /// Its part of the tape of each core that it used. Every part ends in a barrier on all pipes.
    pub records: Vec<Range<u32>>,
}

impl Launch {
    /// `replayed` is told how many more records have their time.
    pub(super) fn replay(
        self,
        tapes: &mut [Tape],
        start: u64,
        device: &Device,
        mut replayed: impl FnMut(u32),
    ) -> LaunchReport {
        let overhead = device.launch_cycles(self.records.len() as u32).into();
        let mut cores: Vec<_> = (tapes.iter_mut().zip(self.records).enumerate())
            .map(|(core, (tape, records))| {
                Pipes::new(core, tape, records, start + overhead, device)
            })
            .collect();
        let mut bus = Bus::new(device.gm_bytes_per_cycle());
        // Each turn ends with all cores at a SyncAll, or at their end.
        let end = loop {
            for core in &mut cores {
                replayed(core.advance(&mut bus));
            }
            while let Some((transfer, end)) = bus.next_end() {
                let path = if transfer.pipe == Pipe::Mte2 {
                    &device.load
                } else {
                    &device.store
                };
                let core = &mut cores[transfer.core];
                core.end_transfer(transfer.pipe, end, path.latency);
                replayed(core.advance(&mut bus));
            }
            let latest = cores.iter().map(Pipes::now).fold(start, u64::max);
            if cores.iter().all(Pipes::is_done) {
                break latest;
            }
            let release = latest + u64::from(device.sync_all_cycles.unwrap_or(0));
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
