//! The host side of every variant: the workspace and the launch.

use ascope_api::{GlobalTensor, Host, Matmul};
use ascope_case::DType;

use super::description::MatmulCall;
use super::plan::MatmulPlan;
use super::task::MatmulKernel;
use super::{estimate, figures, iterate, n_batch, whole};
use crate::describe::source;
use crate::{Program, Source, Workload};

impl Program for MatmulPlan {
    fn workspace_bytes(&self) -> u64 {
        let size = u64::from(DType::F32.size());
        let [m, n, _] = self.problem.size;
        match self.call {
            _ if !self.is_through_ub => 0,
            MatmulCall::Iterate if self.is_async => {
                u64::from(self.workers()) * iterate::tiles_room(self) * size
            }
            MatmulCall::Iterate => Matmul::system_workspace_bytes(self.chip, self.workers()),
            _ => self.problem.matrices() * m * n * size,
        }
    }

    fn workload(&self) -> Workload {
        estimate::workload(self)
    }

    fn sources(&self) -> Vec<Source> {
        let entry = match self.call {
            MatmulCall::Iterate => source!("batch_matmul/iterate.rs"),
            MatmulCall::All | MatmulCall::Batch => source!("batch_matmul/whole.rs"),
            MatmulCall::NBatch => source!("batch_matmul/n_batch.rs"),
        };
        vec![
            entry,
            source!("batch_matmul/relay.rs"),
            source!("batch_matmul/program.rs"),
        ]
    }

    fn launch(&self, host: &mut Host, inputs: &[GlobalTensor], outputs: &[GlobalTensor]) {
        let elements = self.workspace_bytes() / u64::from(DType::F32.size());
        let task = MatmulKernel {
            plan: *self,
            a: inputs[0],
            b: inputs[1],
            bias: inputs.get(2).copied(),
            c: outputs[0],
            workspace: (elements > 0).then(|| host.blank("workspace", DType::F32, elements)),
        };
        host.launch_on(self.grid, figures::steps(self), async |core| {
            match self.call {
                MatmulCall::Iterate => iterate::kernel(core, &task).await,
                MatmulCall::All | MatmulCall::Batch => whole::kernel(core, &task).await,
                MatmulCall::NBatch => n_batch::kernel(core, &task).await,
            }
        });
    }
}
