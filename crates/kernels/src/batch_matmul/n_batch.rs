//! IterateNBatch: one call sets the cube to work on all of a core's nNum batches.

use std::ops::Range;

use ascope_api::{Core, Matmul, TPipe};

use super::relay::Relay;
use super::task::MatmulKernel;

pub async fn kernel(core: &Core, task: &MatmulKernel) {
    let pipe = TPipe::new(core);
    // The cube core stays in this call, and computes what its vector cores ask for.
    let Some(mut matmul) = Matmul::register(&pipe, None, task.plan.spec).await else {
        return;
    };
    let (relay, batch) = (Relay::new(core, &pipe, task), task.batch());
    for jobs in core.looping(runs(task, task.share(core))) {
        let n_num = (jobs.end - jobs.start) as u32;
        let first = task.aim(core, &mut matmul, jobs.start);
        matmul.set_workspace(task.target(first));
        if task.plan.is_async {
            // Each batch is handed over as it is finished, while the cube goes on.
            matmul.iterate_n_batch_async(n_num, batch, false);
            for job in core.looping(jobs) {
                matmul.get_batch_tensor_c(batch).await;
                relay.forward(task.patch(job));
            }
        } else {
            // Nothing is handed over until all are finished.
            matmul.iterate_n_batch(n_num, batch).await;
            for job in core.looping(jobs) {
                relay.forward(task.patch(job));
            }
        }
    }
    matmul.end();
}

/// A call counts its matrices from the start of a B. So in BSNGD, a share that starts within one
/// B and goes on into the next takes two calls.
fn runs(task: &MatmulKernel, share: Range<u64>) -> impl Iterator<Item = Range<u64>> {
    let jobs_in_b = task.plan.spec.longest_batch() / u64::from(task.plan.group());
    let border = share.start.next_multiple_of(jobs_in_b).min(share.end);
    let runs = [share.start..border, border..share.end];
    runs.into_iter().filter(|run| !run.is_empty())
}
