//! What a copy to or from GM costs, were the memory its core's alone.

use crate::isa::GmRows;
use crate::{Device, DmaPath};

#[derive(Default)]
pub struct Traffic {
    /// The core requests every sector of every row.
    requested_bytes: u64,
    /// Memory serves a sector once for neighbours.
    served_bytes: u64,
}

impl Traffic {
    pub fn add(&mut self, rows: GmRows, device: &Device) {
        let sector = u64::from(device.sector_bytes);
        let count = u64::from(rows.count);
        let start = |row: u64| rows.address + row * rows.step;
        let first_sector = |row: u64| start(row) / sector;
        let end_sector = |row: u64| (start(row) + u64::from(rows.length)).div_ceil(sector);
        // Rows fall at the same place in a sector after this many.
        let period = sector >> rows.step.trailing_zeros().min(sector.ilog2());
        let requests: u64 = (0..period.min(count))
            .map(|row| (count - row).div_ceil(period) * (end_sector(row) - first_sector(row)))
            .sum();
        self.requested_bytes += requests * sector;
        self.served_bytes += requests.min(end_sector(count - 1) - first_sector(0)) * sector;
    }

    pub fn cycles(&self, path: &DmaPath) -> u32 {
        let cycles = (self.requested_bytes as f64 / path.bytes_per_cycle).ceil() as u32;
        cycles.max(path.interval)
    }

    pub fn bus_bytes(&self) -> u32 {
        self.served_bytes.try_into().unwrap_or(u32::MAX)
    }
}
