//! The host side of each variant: workspace, tables and the launch.

use ascope_api::{GlobalTensor, Host};
use ascope_case::TilingStep;

use super::arithmetic::{MaxAndSum, plain_tiling};
use super::{scalar, tuned, vector};
use crate::describe::source;
use crate::reduction::{Pass, Plan, chain, view, workspace_bytes};
use crate::{Program, Source, Workload, words};

pub struct ScalarProgram {
    pub passes: Vec<Pass>,
}

impl ScalarProgram {
    fn outputs(&self) -> Vec<u64> {
        self.passes.iter().map(Pass::results).collect()
    }
}

impl Program for ScalarProgram {
    fn workspace_bytes(&self) -> u64 {
        workspace_bytes(&self.outputs())
    }

    fn workload(&self) -> Workload {
        let passes = || self.passes.iter();
        Workload {
            read_bytes: 2 * passes().map(Pass::input_bytes).sum::<u64>(),
            least_records: passes()
                .map(|pass| 10 * pass.elements() + 6 * pass.results())
                .sum(),
        }
    }

    fn sources(&self) -> Vec<Source> {
        vec![
            source!("logsumexp/scalar.rs"),
            source!("logsumexp/program.rs"),
        ]
    }

    fn launch(&self, host: &mut Host, inputs: &[GlobalTensor], outputs: &[GlobalTensor]) {
        let tensors = chain(host, inputs[0], outputs[0], &self.outputs());
        let stages: Vec<_> = (self.passes.iter().zip(tensors.windows(2)))
            .map(|(&pass, ends)| (pass, ends[0], ends[1]))
            .collect();
        let steps = self.passes.iter().map(|pass| TilingStep {
            strategy: words("logsumexp.layout.scalar"),
            figures: vec![view(pass)],
        });
        host.launch(1, steps.collect(), async |core| {
            scalar::kernel(core, &stages);
        });
    }
}

pub struct TiledProgram {
    plan: Plan,
    is_tuned: bool,
}

impl TiledProgram {
    pub fn vector(passes: &[Pass]) -> Self {
        let tilings = passes.iter().copied().map(plain_tiling).collect();
        Self {
            plan: Plan { tilings, blocks: 1 },
            is_tuned: false,
        }
    }

    pub fn tuned(plan: Plan) -> Self {
        let is_tuned = true;
        Self { plan, is_tuned }
    }
}

impl Program for TiledProgram {
    fn workspace_bytes(&self) -> u64 {
        workspace_bytes(&self.plan.outputs())
    }

    fn workload(&self) -> Workload {
        // Every tile takes copies, flags and dense calls, beside its three sweeps.
        let (reads, fixed_records) = if self.is_tuned { (1, 11) } else { (2, 17) };
        let mut workload = Workload::default();
        for tiling in &self.plan.tilings {
            let sweep_records = 2 * u64::from(tiling.extent(&tiling.full_tile()).calls());
            let in_full_tiles = tiling.full_tiles() * (fixed_records + 3 * sweep_records);
            workload.read_bytes += reads * tiling.pass.input_bytes();
            workload.least_records += in_full_tiles.max(tiling.jobs() * fixed_records);
        }
        workload
    }

    fn sources(&self) -> Vec<Source> {
        let entry = match self.is_tuned {
            true => source!("logsumexp/tuned.rs"),
            false => source!("logsumexp/vector.rs"),
        };
        vec![
            entry,
            source!("logsumexp/reducer.rs"),
            source!("reduction/load.rs"),
            source!("reduction/store.rs"),
            source!("reduction/schedule.rs"),
            source!("logsumexp/program.rs"),
        ]
    }

    fn launch(&self, host: &mut Host, inputs: &[GlobalTensor], outputs: &[GlobalTensor]) {
        let stages = self.plan.stages(host, inputs[0], outputs[0]);
        let steps = self.plan.describe(&MaxAndSum);
        host.launch(self.plan.blocks, steps, async |core| match self.is_tuned {
            true => tuned::kernel(core, &stages).await,
            false => vector::kernel(core, &stages),
        });
    }
}
