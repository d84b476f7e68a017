//! The host side of each variant: workspace, tables and the launch.

use ascope_api::{GlobalTensor, Host};
use ascope_case::{DType, Text, TilingStep, byte_size, grouped};

use super::layout::Layout;
use super::pass::Pass;
use super::planner::{Plan, plain_tiling};
use super::tiling::Tiling;
use super::transfer::Stage;
use super::{scalar, tuned, vector};
use crate::describe::{figure, source};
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

    fn outputs(&self) -> Vec<u64> {
        let tilings = self.plan.tilings.iter();
        tilings.map(Tiling::output_elements).collect()
    }
}

impl Program for TiledProgram {
    fn workspace_bytes(&self) -> u64 {
        workspace_bytes(&self.outputs())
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
            source!("logsumexp/transfer.rs"),
            source!("logsumexp/reducer.rs"),
            source!("logsumexp/program.rs"),
        ]
    }

    fn launch(&self, host: &mut Host, inputs: &[GlobalTensor], outputs: &[GlobalTensor]) {
        let Plan { tilings, blocks } = &self.plan;
        let tensors = chain(host, inputs[0], outputs[0], &self.outputs());
        let stages: Vec<_> = (tilings.iter().zip(tensors.windows(2)))
            .map(|(&tiling, ends)| Stage {
                tiling,
                x: ends[0],
                y: ends[1],
                offsets: upload_offsets(host, &tiling),
            })
            .collect();
        let steps = tilings.iter().map(describe).collect();
        host.launch(*blocks, steps, async |core| match self.is_tuned {
            true => tuned::kernel(core, &stages).await,
            false => vector::kernel(core, &stages),
        });
    }
}

/// `outputs` counts the elements that each pass writes. All but the last write to the workspace.
fn workspace_bytes(outputs: &[u64]) -> u64 {
    outputs.iter().rev().skip(1).sum::<u64>() * u64::from(DType::F32.size())
}

/// The input, the workspace between each pass and the next, and the output.
fn chain(host: &mut Host, x: GlobalTensor, y: GlobalTensor, outputs: &[u64]) -> Vec<GlobalTensor> {
    let between = outputs[..outputs.len() - 1].iter();
    let workspace = between.map(|&elements| host.blank("workspace", DType::F32, elements));
    [x].into_iter().chain(workspace).chain([y]).collect()
}

fn upload_offsets(host: &mut Host, tiling: &Tiling) -> Option<GlobalTensor> {
    let bytes: Vec<u8> = tiling.offsets().flat_map(u32::to_le_bytes).collect();
    (!bytes.is_empty()).then(|| host.input("offsets", DType::U32, bytes))
}

fn describe(tiling: &Tiling) -> TilingStep {
    let layout = match tiling.layout {
        Layout::LastAxis => "last-axis",
        Layout::InnerAxis => "inner-axis",
        Layout::Folded(_) => "folded",
        Layout::Transposed => "transposed",
        Layout::Gathered => "gathered",
    };
    let tile = [tiling.slabs, tiling.rows, tiling.columns].map(u64::from);
    let mut figures = vec![
        view(&tiling.pass),
        figure("tile", dimensions(tile)),
        figure("tile-bytes", byte_size(tiling.buffer_sizes().input.into())),
        figure("buffers", tiling.buffers.to_string()),
        figure("ub", byte_size(tiling.ub_bytes().into())),
        figure("jobs", grouped(tiling.jobs())),
    ];
    if let Some(merge) = tiling.merging_pass() {
        figures.push(figure("partial", grouped(merge.rows)));
    }
    TilingStep {
        strategy: words(&format!("logsumexp.layout.{layout}")),
        figures,
    }
}

fn view(pass: &Pass) -> (Text, String) {
    figure("view", dimensions([pass.slabs, pass.rows, pass.columns]))
}

fn dimensions(sizes: [u64; 3]) -> String {
    sizes.map(|size| size.to_string()).join(" × ")
}
