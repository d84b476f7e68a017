//! One call for each job: IterateAll for a part of a matrix, or IterateBatch for a batch.

use ascope_api::{Core, Matmul, TPipe, WriteMode};

use super::description::MatmulCall;
use super::relay::Relay;
use super::task::MatmulKernel;

pub async fn kernel(core: &Core, task: &MatmulKernel) {
    let pipe = TPipe::new(core);
    // The cube core stays in this call, and computes what its vector cores ask for.
    let Some(mut matmul) = Matmul::register(&pipe, None, task.plan.spec).await else {
        return;
    };
    let relay = Relay::new(core, &pipe, task);
    match task.plan.is_async {
        true => one_ahead(core, task, &mut matmul, &relay).await,
        false => in_turn(core, task, &mut matmul, &relay).await,
    }
    matmul.end();
}

/// Each side stands idle while the other works.
async fn in_turn(core: &Core, task: &MatmulKernel, matmul: &mut Matmul<'_>, relay: &Relay<'_>) {
    for job in core.looping(task.share(core)) {
        let patch = task.aim(core, matmul, job);
        let c = task.target(patch);
        match task.plan.call {
            MatmulCall::Batch => matmul.iterate_batch(c, task.batch()).await,
            _ => matmul.iterate_all(c, WriteMode::IN_PLACE).await,
        }
        relay.forward(patch);
    }
}

/// The cube has its next job before the vector core waits for the last.
async fn one_ahead(core: &Core, task: &MatmulKernel, matmul: &mut Matmul<'_>, relay: &Relay<'_>) {
    let mut pending = None;
    for job in core.looping(task.share(core)) {
        let patch = task.aim(core, matmul, job);
        let c = task.target(patch);
        match task.plan.call {
            MatmulCall::Batch => matmul.iterate_batch_async(c, task.batch(), true),
            _ => matmul.iterate_all_async(c, WriteMode::IN_PLACE, true),
        }
        if let Some(previous) = pending.replace(patch) {
            matmul.wait().await;
            relay.forward(previous);
        }
    }
    if let Some(last) = pending {
        matmul.wait().await;
        relay.forward(last);
    }
}
