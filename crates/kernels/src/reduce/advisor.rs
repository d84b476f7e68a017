//! The strategies on one row that is already in UB, for the advisor to try.

use ascope_api::{BLOCK, Core, LocalTensor, Rounding, TPipe};
use ascope_case::advice::{AdviceQuery, ReduceOp};
use ascope_case::{DType, VariantInfo};

use super::chain::Chain;
use super::locate::Locator;
use super::strategy::Strategy;
use super::task::ReduceSpec;
pub use super::task::fold_of;
pub use super::tree::{nodes, path};
use crate::matrix::Extent;

#[derive(Clone, Copy)]
pub struct RowStrategy(ReduceSpec);

impl RowStrategy {
    /// Those that can do what the query asks.
    pub fn all(query: &AdviceQuery) -> Vec<Self> {
        let tasks = Strategy::ALL.into_iter().map(|strategy| ReduceSpec {
            fold: fold_of(query.op),
            strategy,
            has_index: query.indices && query.op != ReduceOp::Sum,
        });
        tasks
            .filter(|task| task.check().is_ok())
            .map(Self)
            .collect()
    }

    pub fn info(self) -> VariantInfo {
        self.0.strategy.info()
    }

    /// Takes the buffers for rows of this type and length. The function that it gives reduces a
    /// row, which it overwrites, and says where the result is.
    pub fn prepare<'a>(
        self,
        core: &'a Core,
        pipe: &TPipe,
        dtype: DType,
        length: u32,
    ) -> Box<dyn Fn(LocalTensor) -> LocalTensor + 'a> {
        let Self(task) = self;
        let extent = Extent {
            rows: 1,
            columns: length,
            pitch: length.next_multiple_of(BLOCK),
            dtype: if task.widens_rows() {
                DType::F32
            } else {
                dtype
            },
        };
        let result = pipe.init_buf(BLOCK).get(dtype);
        if task.has_index {
            let locator = Locator::new(core, pipe, task, extent);
            return Box::new(move |x| {
                locator.locate(x, extent, |_, value, _| core.set_value(result, 0, value));
                result
            });
        }
        let chain = Chain::new(core, pipe, task, extent);
        if extent.dtype == dtype {
            return Box::new(move |x| {
                chain.reduce(result, x, extent);
                result
            });
        }
        let [widened, total] =
            [4 * length, BLOCK].map(|bytes| pipe.init_buf(bytes).get(DType::F32));
        Box::new(move |x| {
            core.cast(widened, x, Rounding::None, length);
            chain.reduce(total, widened, extent);
            core.cast(result, total, Rounding::Rint, 1);
            result
        })
    }
}
