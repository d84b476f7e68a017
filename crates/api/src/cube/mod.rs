//! The calls of a cube core. Data goes from GM to L1 (positions A1, B1 and C1), on to L0A, L0B
//! and the bias table (A2, B2 and C2), through the cube to L0C (CO1), and back to GM.

mod fixpipe;
mod load;
mod mmad;
mod unfold;

use ascope_base::DType;
use ascope_sim::{NotOnDevice, Step};

pub use self::fixpipe::{FixpipeParams, QuantMode};
pub use self::load::{LoadData2dParams, MAX_ND_STRIDE, Nd2NzParams};
pub use self::mmad::MmadParams;
pub use self::unfold::{FeatureMap, LoadData3dParams};
pub(crate) use self::{
    load::MAX_NZ_STRIDE,
    mmad::{check_operand_type, result_type},
};

const MAX_SIZE: u32 = 4095;
const MAX_U16: u32 = u16::MAX as u32;

/// Ends the run unless the two types are one.
fn same_type(step: &mut Step, call: &str, dst: DType, src: DType) -> bool {
    if dst != src {
        let call = call.to_owned();
        step.halt(NotOnDevice::MixedTypes { call, dst, src });
    }
    dst == src
}

/// A call with a size of zero is issued, and does nothing.
fn has_work(step: &mut Step, sizes: &[u32]) -> bool {
    let is_empty = sizes.contains(&0);
    if is_empty {
        step.scalar_work(1);
    }
    !is_empty
}
