//! What a run asked of the device, in all and line by line.

use super::cost::VectorCost;
use super::memory::{GmCopy, Places, Traffic};
use super::record::Place;
use crate::{Chip, Site};

/// The bytes of a run's inputs and of its outputs, which any kernel has to move.
#[derive(Clone, Copy, Debug, Default)]
pub struct LeastTraffic {
    pub read: u64,
    pub written: u64,
}

/// Bytes that are all read.
impl From<u64> for LeastTraffic {
    fn from(read: u64) -> Self {
        Self { read, written: 0 }
    }
}

impl LeastTraffic {
    pub fn bytes(self) -> u64 {
        self.read + self.written
    }

    /// The memory roof.
    pub fn cycles(self, chip: &Chip) -> f64 {
        self.traffic(chip).cycles(chip)
    }

    /// The least that there can be. The end of the output may stay in L2.
    pub(super) fn traffic(self, chip: &Chip) -> Traffic {
        let spilled = self.written.saturating_sub(chip.l2.bytes.into());
        let written_back = (spilled as f64 * chip.l2.write_cost) as u64;
        Traffic {
            l2_bytes: self.bytes(),
            gm_bytes: self.read + written_back,
            written_back,
        }
    }
}

#[derive(Default)]
pub struct Demand {
    pub needed: LeastTraffic,
    pub places: Places,
    /// The replay fills it in.
    pub traffic: Traffic,
    pub moved_bytes: u64,
    pub ideal_vector_cycles: f64,
    pub ideal_cube_cycles: f64,
    /// By [`Site::index`], as far as the last that asked for anything.
    lines: Vec<LineDemand>,
}

/// Summed over all cores. It has what a timing record has no room for.
#[derive(Clone, Copy, Default)]
pub struct LineDemand {
    /// The cycles of its vector calls, which the next three make up but for masked-off lanes.
    pub vector_cycles: u64,
    pub ideal_cycles: f64,
    pub conflict_cycles: u64,
    pub fixed_cycles: u64,
    /// What its copies asked for.
    pub bytes: u64,
    pub bursts: u64,
}

impl LineDemand {
    pub fn masked_cycles(&self) -> f64 {
        (self.vector_cycles - self.conflict_cycles - self.fixed_cycles) as f64 - self.ideal_cycles
    }
}

impl Demand {
    pub fn add_vector(&mut self, site: Site, cost: &VectorCost) {
        self.ideal_vector_cycles += cost.ideal;
        let line = self.line_mut(site);
        line.vector_cycles += u64::from(cost.cycles);
        line.ideal_cycles += cost.ideal;
        line.conflict_cycles += u64::from(cost.conflicts);
        line.fixed_cycles += u64::from(cost.fixed);
    }

    pub fn add_transfer(&mut self, site: Site, copy: GmCopy) -> Place {
        self.moved_bytes += copy.bytes();
        let line = self.line_mut(site);
        line.bytes += copy.bytes();
        line.bursts += u64::from(copy.rows.count) * u64::from(copy.matrices);
        self.places.add(copy)
    }

    pub fn line(&self, index: usize) -> LineDemand {
        self.lines.get(index).copied().unwrap_or_default()
    }

    fn line_mut(&mut self, site: Site) -> &mut LineDemand {
        let index = usize::from(site.index());
        if index >= self.lines.len() {
            self.lines.resize(index + 1, LineDemand::default());
        }
        &mut self.lines[index]
    }

    /// The two kinds of core work side by side, so the one with more to do sets the roof.
    pub fn compute_cycles(&self, chip: &Chip) -> f64 {
        let vector = self.ideal_vector_cycles / f64::from(chip.vector_cores);
        let cube = self.ideal_cube_cycles / f64::from(chip.cube_cores.max(1));
        vector.max(cube)
    }
}
