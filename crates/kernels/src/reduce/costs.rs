//! What a task costs in the planner's eyes.

use ascope_api::{Chip, Fold};

use super::chain::Chain;
use super::indexed::array_bytes;
use super::locate::{Locator, rounds};
use super::strategy::{Step, Strategy};
use super::task::ReduceSpec;
use crate::matrix::Extent;
use crate::reduction::{Arithmetic, Layout, Tiling, estimate};

/// For the planner: reading a row's results and writing them again, on the scalar unit.
const SCALAR_ROW_CYCLES: f64 = 60.0;

impl ReduceSpec {
    /// The calls that take the rows of a matrix down to their results.
    pub fn calls(self, extent: Extent, chip: &Chip) -> Vec<&'static str> {
        match (self.strategy, self.fold) {
            (Strategy::OneCall, Fold::Sum) => vec!["ReduceSum"],
            (Strategy::OneCall, Fold::Max) => vec!["ReduceMax"],
            (Strategy::OneCall, Fold::Min) => vec!["ReduceMin"],
            _ => self
                .steps(extent, chip)
                .iter()
                .map(|step| step.call(self.fold))
                .collect(),
        }
    }

    fn steps(self, extent: Extent, chip: &Chip) -> Vec<Step> {
        match self.has_index {
            true => rounds(extent).map(|_| Step::Repeat).collect(),
            false => self.strategy.steps(self.fold, extent, chip),
        }
    }

    fn row_cycles(self, extent: Extent, chip: &Chip) -> f64 {
        let (calls, mut matrix) = match self.strategy {
            Strategy::OneCall => (extent.rows, Extent { rows: 1, ..extent }),
            _ => (1, extent),
        };
        let mut cycles = 0.0;
        for step in self.steps(matrix, chip) {
            cycles += step.cycles(self.fold, matrix, chip);
            matrix = step.after(matrix).unwrap_or(matrix);
        }
        let scalar_rows = if self.has_index || self.strategy == Strategy::OneCall {
            extent.rows
        } else {
            0
        };
        f64::from(calls) * cycles + f64::from(scalar_rows) * SCALAR_ROW_CYCLES
    }
}

impl Arithmetic for ReduceSpec {
    fn adopt(&self, outline: Tiling, budget: u64) -> Option<Tiling> {
        // The strategies are there to be compared, so all but `tuned` keep to whole rows.
        let is_plain = self.strategy != Strategy::Tuned;
        let cuts_rows = outline.slabs > 1 && u64::from(outline.slabs) * outline.pass.rows > budget;
        match outline.layout {
            Layout::LastAxis if is_plain && cuts_rows => None,
            Layout::LastAxis => Some(Tiling {
                widens: self.widens_rows(),
                ..outline
            }),
            // Folding takes the rows out of order.
            Layout::Folded(_) if self.has_index => None,
            _ if is_plain && outline.pass.columns == 1 => None,
            _ => Some(outline),
        }
    }

    fn ub_bytes(&self, tiling: &Tiling) -> u32 {
        let largest = tiling.extent(&tiling.full_tile());
        let along_rows = match (tiling.layout, self.has_index) {
            (Layout::LastAxis, true) => Locator::scratch_bytes(largest),
            (Layout::LastAxis, false) => Chain::scratch_bytes(*self, largest),
            _ => 0,
        };
        let results = 4 * tiling.result_room();
        let own = match self.has_index {
            true => {
                let carried = if tiling.pass.is_first {
                    0
                } else {
                    tiling.loader_bytes()
                };
                carried + tiling.buffers * results + 5 * array_bytes(tiling)
            }
            false => 3 * results,
        };
        tiling.transfer_bytes() + along_rows + own
    }

    fn cycles(&self, tiling: &Tiling, chip: &Chip) -> (f64, f64) {
        let tile = tiling.full_tile();
        let (extent, on_results) = (
            tiling.extent(&tile),
            estimate::binary(tiling.results(&tile), chip),
        );
        let merging = if self.has_index { 7.0 } else { 1.0 } * on_results;
        let per_tile = match tiling.layout {
            Layout::LastAxis => self.row_cycles(extent, chip) + merging,
            _ if self.has_index => f64::from(extent.rows) * merging,
            _ => estimate::sweep(extent, chip) + on_results + merging,
        };
        (per_tile, on_results)
    }
}
