//! A plan as the reader sees it: how the work is shared, and the TCubeTiling.

use ascope_api::{IterateOrder, LayoutInfo};
use ascope_case::{Text, TilingStep, byte_size, grouped};

use super::description::MatmulCall;
use super::plan::MatmulPlan;
use crate::describe::figure;
use crate::words;

pub fn steps(plan: &MatmulPlan) -> Vec<TilingStep> {
    vec![sharing(plan), cube_tiling(plan)]
}

fn sharing(plan: &MatmulPlan) -> TilingStep {
    let call = match plan.call {
        MatmulCall::Iterate => "iterate",
        MatmulCall::All => "all",
        MatmulCall::Batch => "batch",
        MatmulCall::NBatch => "n-batch",
    };
    let timing = if plan.is_async { "async" } else { "sync" };
    let batch = plan
        .call
        .takes_batches()
        .then(|| plan.spec.batch_of(plan.group()));
    let mut figures = vec![figure(
        "cube-cores",
        list([plan.grid.blocks, plan.workers()]),
    )];
    match batch {
        Some(batch) => figures.extend([
            named("batchA, batchB", list([batch.a, batch.b])),
            figure("n-num", grouped(plan.jobs())),
        ]),
        None => figures.push(figure("jobs", grouped(plan.jobs()))),
    }
    let l1_bytes = plan.spec.l1_bytes(batch, plan.chip);
    figures.extend(l1_bytes.map(|bytes| figure("l1", byte_size(bytes))));
    TilingStep {
        strategy: words(&format!("batch-matmul.strategy.{call}-{timing}")),
        figures,
    }
}

fn cube_tiling(plan: &MatmulPlan) -> TilingStep {
    let tiling = &plan.spec.tiling;
    let order = u32::from(tiling.iterate_order == IterateOrder::FirstN);
    let single = [
        tiling.single_core_m,
        tiling.single_core_n,
        tiling.single_core_k,
    ];
    let layout = |LayoutInfo { b, s, n, g, d }| list([b, s, n, g, d]);
    let figures = vec![
        named("usedCoreNum", list([tiling.used_core_num])),
        named(
            "M, N, Ka, Kb",
            list([tiling.m, tiling.n, tiling.ka, tiling.kb]),
        ),
        named("singleCoreM, N, K", list(single)),
        named(
            "baseM, N, K",
            list([tiling.base_m, tiling.base_n, tiling.base_k]),
        ),
        named("depthA1, B1", list([tiling.depth_a1, tiling.depth_b1])),
        named(
            "stepM, N, Ka, Kb",
            list([tiling.step_m, tiling.step_n, tiling.step_ka, tiling.step_kb]),
        ),
        named(
            "dbL0A, B, C",
            list([tiling.db_l0a, tiling.db_l0b, tiling.db_l0c]),
        ),
        named("iterateOrder", list([order])),
        named("isBias", list([tiling.is_bias.into()])),
        named("ALayoutInfoB, S, N, G, D", layout(tiling.a_layout_info)),
        named("BLayoutInfoB, S, N, G, D", layout(tiling.b_layout_info)),
        named("CLayoutInfoB, S1, N, G, S2", layout(tiling.c_layout_info)),
        named("BatchNum", list([tiling.batch_num])),
    ];
    TilingStep {
        strategy: words("batch-matmul.strategy.tiling"),
        figures,
    }
}

/// A figure under the vendor's name for it, which is the same in every language.
fn named(name: &str, value: String) -> (Text, String) {
    let (en, zh) = (name.to_owned(), name.to_owned());
    (Text { en, zh }, value)
}

fn list<const N: usize>(values: [u32; N]) -> String {
    values.map(|value| value.to_string()).join(", ")
}
