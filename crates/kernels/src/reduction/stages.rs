//! The host side of a plan: the workspace between its passes, its tables and its description.

use ascope_api::{GlobalTensor, Host};
use ascope_case::{DType, Text, TilingStep, byte_size, grouped};

use super::{Arithmetic, Layout, Pass, Plan, Tiling};
use crate::describe::figure;
use crate::words;

/// A pass with its tensors.
#[derive(Clone, Copy)]
pub struct Stage {
    pub tiling: Tiling,
    pub x: GlobalTensor,
    pub y: GlobalTensor,
    /// The layout's table for Gather, if it has one.
    pub offsets: Option<GlobalTensor>,
}

impl Plan {
    /// The elements that each pass writes.
    pub fn outputs(&self) -> Vec<u64> {
        self.tilings.iter().map(Tiling::output_elements).collect()
    }

    pub fn stages(&self, host: &mut Host, x: GlobalTensor, y: GlobalTensor) -> Vec<Stage> {
        let tensors = chain(host, x, y, &self.outputs());
        let stage = |(&tiling, ends): (&Tiling, &[GlobalTensor])| Stage {
            tiling,
            x: ends[0],
            y: ends[1],
            offsets: upload_offsets(host, &tiling),
        };
        self.tilings
            .iter()
            .zip(tensors.windows(2))
            .map(stage)
            .collect()
    }

    pub fn describe(&self, arithmetic: &dyn Arithmetic) -> Vec<TilingStep> {
        let step = |tiling| describe(tiling, arithmetic.ub_bytes(tiling));
        self.tilings.iter().map(step).collect()
    }
}

/// `outputs` counts the elements that each pass writes. All but the last write to the workspace.
pub fn workspace_bytes(outputs: &[u64]) -> u64 {
    outputs.iter().rev().skip(1).sum::<u64>() * u64::from(DType::F32.size())
}

/// The input, the workspace between each pass and the next, and the output.
pub fn chain(
    host: &mut Host,
    x: GlobalTensor,
    y: GlobalTensor,
    outputs: &[u64],
) -> Vec<GlobalTensor> {
    let between = outputs[..outputs.len() - 1].iter();
    let workspace = between.map(|&elements| host.blank("workspace", DType::F32, elements));
    [x].into_iter().chain(workspace).chain([y]).collect()
}

fn upload_offsets(host: &mut Host, tiling: &Tiling) -> Option<GlobalTensor> {
    let bytes: Vec<u8> = tiling.offsets().flat_map(u32::to_le_bytes).collect();
    (!bytes.is_empty()).then(|| host.input("offsets", DType::U32, bytes))
}

fn describe(tiling: &Tiling, ub_bytes: u32) -> TilingStep {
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
        figure("ub", byte_size(ub_bytes.into())),
        figure("jobs", grouped(tiling.jobs())),
    ];
    if let Some(merge) = tiling.merging_pass() {
        figures.push(figure("partial", grouped(merge.rows)));
    }
    TilingStep {
        strategy: words(&format!("reduction.layout.{layout}")),
        figures,
    }
}

pub fn view(pass: &Pass) -> (Text, String) {
    figure("view", dimensions([pass.slabs, pass.rows, pass.columns]))
}

fn dimensions(sizes: [u64; 3]) -> String {
    sizes.map(|size| size.to_string()).join(" × ")
}
