//! The host side: workspace, tables and the launch.

use ascope_api::{GlobalTensor, Host};
use ascope_case::{DType, TilingStep};

use super::strategy::Strategy;
use super::task::ReduceSpec;
use super::{indexed, kernel};
use crate::describe::{figure, source};
use crate::reduction::{Layout, Plan, Tiling, workspace_bytes};
use crate::{Program, Source, Workload};

/// A tile takes a copy, its flags and a turn of the loop, beside its arithmetic.
const RECORDS_OF_A_TILE: u64 = 4;

pub struct ReduceProgram {
    pub task: ReduceSpec,
    pub plan: Plan,
}

impl ReduceProgram {
    /// A lower bound, for a full tile.
    fn records(&self, tiling: &Tiling) -> u64 {
        let extent = tiling.extent(&tiling.full_tile());
        let row_by_row =
            self.task.strategy == Strategy::OneCall && tiling.layout == Layout::LastAxis;
        let arithmetic = match tiling.layout {
            _ if self.task.has_index => 6 * (extent.rows - 1),
            _ if row_by_row => 5 * extent.rows,
            Layout::LastAxis => 1,
            _ => 2 * extent.calls(),
        };
        RECORDS_OF_A_TILE + u64::from(arithmetic)
    }

    fn describe(&self, host: &Host) -> Vec<TilingStep> {
        let mut steps = self.plan.describe(&self.task);
        for (step, tiling) in steps.iter_mut().zip(&self.plan.tilings) {
            if tiling.layout == Layout::LastAxis {
                let calls = self
                    .task
                    .calls(tiling.extent(&tiling.full_tile()), host.chip());
                step.figures.push(figure("calls", calls.join(" → ")));
            }
        }
        steps
    }
}

impl Program for ReduceProgram {
    fn workspace_bytes(&self) -> u64 {
        workspace_bytes(&self.plan.outputs()) * (1 + u64::from(self.task.has_index))
    }

    fn workload(&self) -> Workload {
        let mut workload = Workload::default();
        for tiling in &self.plan.tilings {
            let tensors = 1 + u64::from(self.task.has_index && !tiling.pass.is_first);
            workload.read_bytes += tensors * tiling.pass.input_bytes();
            let in_full_tiles = tiling.full_tiles() * self.records(tiling);
            workload.least_records += in_full_tiles.max(tiling.jobs() * RECORDS_OF_A_TILE);
        }
        workload
    }

    fn sources(&self) -> Vec<Source> {
        let own = match self.task.has_index {
            true => [source!("reduce/indexed.rs"), source!("reduce/locate.rs")],
            false => [source!("reduce/kernel.rs"), source!("reduce/chain.rs")],
        };
        let shared = [
            source!("reduction/load.rs"),
            source!("reduction/store.rs"),
            source!("reduction/schedule.rs"),
            source!("reduce/program.rs"),
        ];
        [&own[..], &shared].concat()
    }

    fn launch(&self, host: &mut Host, inputs: &[GlobalTensor], outputs: &[GlobalTensor]) {
        let stages = self.plan.stages(host, inputs[0], outputs[0]);
        let mut positions = Vec::new();
        if let Some(&indices) = outputs.get(1) {
            let between = &self.plan.outputs()[..stages.len() - 1];
            positions.extend(
                between
                    .iter()
                    .map(|&count| host.blank("workspace", DType::I32, count)),
            );
            positions.push(indices);
        }
        let steps = self.describe(host);
        host.launch(self.plan.blocks, steps, async |core| {
            match self.task.has_index {
                true => indexed::kernel(core, self.task, &stages, &positions).await,
                false => kernel::kernel(core, self.task, &stages).await,
            }
        });
    }
}
