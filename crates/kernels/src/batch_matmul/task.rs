//! What a kernel is given, and how it finds its jobs in the tensors.

use std::ops::Range;

use ascope_api::{Batch, Core, GlobalTensor, LayoutMode, Matmul, OrgShape};

use super::description::Bias;
use super::plan::MatmulPlan;

/// Scalar cycles to turn a job's number into its addresses.
const ADDRESS_CYCLES: u32 = 24;

pub struct MatmulKernel {
    pub plan: MatmulPlan,
    pub a: GlobalTensor,
    pub b: GlobalTensor,
    pub bias: Option<GlobalTensor>,
    pub c: GlobalTensor,
    /// Where results wait until a vector core takes them to UB.
    pub workspace: Option<GlobalTensor>,
}

/// A rectangle of C, whose rows lie [`MatmulKernel::pitch`] elements apart.
#[derive(Clone, Copy)]
pub struct OutputRegion {
    pub offset: u64,
    pub rows: u64,
    pub columns: u64,
}

/// The first matrix of C that a job writes, and its rows and columns in it.
struct JobBounds {
    matrix: u64,
    start: [u64; 2],
    size: [u64; 2],
}

impl MatmulKernel {
    /// The jobs of this vector core.
    pub fn share(&self, core: &Core) -> Range<u64> {
        let (jobs, workers) = (self.plan.jobs(), u64::from(self.plan.workers()));
        let first_of = |worker: u32| (u64::from(worker) * jobs).div_ceil(workers);
        first_of(core.block_idx())..first_of(core.block_idx() + 1)
    }

    pub fn batch(&self) -> Batch {
        self.plan.spec.batch_of(self.plan.group())
    }

    pub fn pitch(&self) -> u64 {
        let c = self.plan.spec.tiling.c_layout_info;
        c.pitch(self.plan.problem.layout)
    }

    /// Where the cube writes: C itself, or a workspace in the same layout.
    pub fn target(&self, patch: OutputRegion) -> GlobalTensor {
        self.workspace.unwrap_or(self.c).at(patch.offset)
    }

    /// Points the object at a job's operands, and returns where its results belong.
    #[track_caller]
    pub fn aim(&self, core: &Core, matmul: &mut Matmul, number: u64) -> OutputRegion {
        let (problem, tiling) = (&self.plan.problem, &self.plan.spec.tiling);
        let [is_a_transposed, is_b_transposed] = problem.is_transposed;
        let JobBounds {
            matrix,
            start,
            size,
        } = self.job(number);
        core.scalar_work(ADDRESS_CYCLES);

        let infos = [tiling.a_layout_info, tiling.b_layout_info];
        let pitches = infos.map(|info| info.pitch(problem.layout));
        let runs_down = [!is_a_transposed, is_b_transposed];
        let [in_a, in_b] = [0, 1].map(|index| {
            let sharers = problem.matrices() / infos[index].matrices();
            let step = if runs_down[index] { pitches[index] } else { 1 };
            infos[index].offset(problem.layout, matrix / sharers) + start[index] * step
        });
        if !self.plan.call.takes_batches() {
            // Whichever way an operand lies, its rows are as long as its layout makes them.
            let [a, b, kc] = [pitches[0], pitches[1], self.pitch()].map(|pitch| pitch as u32);
            matmul.set_org_shape(OrgShape {
                m: a,
                ka: a,
                n: b,
                kb: b,
                kc,
            });
            matmul.set_tail(size[0] as u32, size[1] as u32, tiling.single_core_k);
        }
        matmul.set_tensor_a(self.a.at(in_a), is_a_transposed);
        matmul.set_tensor_b(self.b.at(in_b), is_b_transposed);
        if let Some(bias) = self.bias {
            let row = if problem.bias == Bias::Shared {
                0
            } else {
                matrix
            };
            matmul.set_bias(bias.at(row * problem.size[1] + start[1]));
        }
        self.patch(number)
    }

    /// The matrices of a batch lie side by side, or one below the other.
    pub fn patch(&self, number: u64) -> OutputRegion {
        let JobBounds {
            matrix,
            start,
            size,
        } = self.job(number);
        let (layout, group) = (self.plan.problem.layout, u64::from(self.plan.group()));
        let [rows, columns] = match layout {
            LayoutMode::Bsngd | LayoutMode::Sbngd => [size[0], group * size[1]],
            LayoutMode::Bngs1s2 | LayoutMode::Normal => [group * size[0], size[1]],
        };
        let first = self.plan.spec.tiling.c_layout_info.offset(layout, matrix);
        OutputRegion {
            offset: first + start[0] * self.pitch() + start[1],
            rows,
            columns,
        }
    }

    fn job(&self, number: u64) -> JobBounds {
        let tiling = &self.plan.spec.tiling;
        let (parts, [m, n, _]) = (u64::from(tiling.used_core_num), self.plan.problem.size);
        let [most_rows, most_columns] = [tiling.single_core_m, tiling.single_core_n].map(u64::from);
        let (part, parts_down) = (number % parts, m.div_ceil(most_rows));
        let [row, column] = [
            part % parts_down * most_rows,
            part / parts_down * most_columns,
        ];
        JobBounds {
            matrix: number / parts * u64::from(self.plan.group()),
            start: [row, column],
            size: [most_rows.min(m - row), most_columns.min(n - column)],
        }
    }
}
