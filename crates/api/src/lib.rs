//! The Ascend C programming model, as instructions of the simulated core.
//!
//! A [`Host`] allocates global tensors and launches a kernel: an async function that is given
//! its [`Core`]. Every call is charged to the source line that makes it.

mod copy;
mod core;
mod host;
mod pipe;
mod queue;
mod tensor;
mod vector;

pub use ascope_sim::isa::{Binary, Fold, Lanes, Mask, Rounding};
pub use ascope_sim::{BLOCK, Device, DmaPath, Flag, REPEAT};

pub use self::copy::{CopyEnds, DataCopyExtParams, DataCopyPadParams, DataCopyParams, MAX_BURSTS};
pub use self::core::Core;
pub use self::host::Host;
pub use self::pipe::{TBuf, TPipe};
pub use self::queue::{Position, TQue};
pub use self::tensor::{GlobalTensor, LocalTensor, Strided};
pub use self::vector::*;
