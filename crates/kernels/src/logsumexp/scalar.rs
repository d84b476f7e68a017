//! `scalar`: one element at a time, straight from GM. It is right, and it times out.
//!
//! The scalar unit has no exp or ln, so each takes a trip through UB and the vector unit.

use ascope_api::{BLOCK, Core, GlobalTensor, LocalTensor, TPipe};
use ascope_case::DType;

use crate::reduction::Pass;

/// One running float would stop growing over millions of terms, so they are added in batches.
const BATCH: u64 = 1024;

pub fn kernel(core: &Core, stages: &[(Pass, GlobalTensor, GlobalTensor)]) {
    let pipe = TPipe::new(core);
    let cell = pipe.init_buf(BLOCK).get(DType::F32);
    for &(pass, x, y) in stages {
        for result in core.looping(0..pass.results()) {
            let (slab, column) = (result / pass.columns, result % pass.columns);
            let first = x.at(slab * pass.rows * pass.columns + column);
            core.scalar_work(6);
            core.set_global(y, result, logsumexp(core, &pass, first, cell));
        }
    }
    core.clean_data_cache();
}

fn logsumexp(core: &Core, pass: &Pass, x: GlobalTensor, cell: LocalTensor) -> f32 {
    let mut max = f32::MIN;
    for row in core.looping(0..pass.rows) {
        let value = core.get_global(x, row * pass.columns) as f32;
        // A finite maximum keeps inf - inf from making a NaN.
        max = max.max(value).min(f32::MAX);
        core.scalar_work(4);
    }

    let mut sum = 0.0;
    for first in core.looping((0..pass.rows).step_by(BATCH as usize)) {
        let mut batch_sum = 0.0;
        for row in core.looping(first..pass.rows.min(first + BATCH)) {
            let value = core.get_global(x, row * pass.columns) as f32;
            core.set_value(cell, 0, value - max);
            core.exp(cell, cell, 1);
            batch_sum += core.get_value(cell, 0) as f32;
            core.scalar_work(4);
        }
        sum += batch_sum;
    }

    core.set_value(cell, 0, sum);
    core.ln(cell, cell, 1);
    core.get_value(cell, 0) as f32 + max
}
