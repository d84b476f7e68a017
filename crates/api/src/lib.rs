//! The Ascend C programming model, as instructions of the simulated core.
//!
//! A [`Host`] allocates global tensors and launches a kernel: an async function that is given
//! its [`Core`]. Every call is charged to the source line that makes it.

mod arguments;
mod buffer_pool;
mod copy;
mod core;
mod cross;
mod cube;
mod host;
mod mailbox;
mod matmul;
mod pipe;
mod position;
mod queue;
mod source;
mod tensor;
mod vector;

pub use ascope_sim::isa::cube::{OutputLayout, UnitFlag};
pub use ascope_sim::isa::{
    Binary, Fold, Lanes, LocalPointer, Mask, Memory, Name, Rounding, WithScalar,
};
pub use ascope_sim::{
    BLOCK, Chip, Cores, DmaPath, Flag, Grid, L2_LINE, LeastTraffic, NotSimulated, REPEAT, SECTOR,
    Site,
};

pub use self::arguments::ArgumentError;
pub use self::copy::{CopyEnds, DataCopyExtParams, DataCopyPadParams, DataCopyParams, MAX_BURSTS};
pub use self::core::Core;
pub use self::cross::CrossCoreMode;
pub use self::cube::{
    FeatureMap, FixpipeParams, LoadData2dParams, LoadData3dParams, MAX_ND_STRIDE, MmadParams,
    Nd2NzParams, QuantMode,
};
pub use self::host::Host;
pub use self::matmul::{
    Batch, BatchMode, CubeFormat, Destination, IterateOrder, LayoutInfo, LayoutMode, Matmul,
    MatmulBatchParams, MatmulConfig, MatmulMisuse, MatmulSpec, MatmulTiler, MatmulType, OrgShape,
    TCubeTiling, WriteMode,
};
pub use self::pipe::{TBuf, TPipe};
pub use self::position::Position;
pub use self::queue::TQue;
pub use self::tensor::{GlobalTensor, LocalTensor, Strided};
pub use self::vector::*;

ascope_base::catalogue!("locales");
