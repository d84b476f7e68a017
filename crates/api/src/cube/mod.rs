//! The calls of a cube core. Data goes from GM to L1 (positions A1, B1 and C1), on to L0A, L0B
//! and the bias table (A2, B2 and C2), through the cube to L0C (CO1), and back to GM.

mod fixpipe;
mod load;
mod mmad;
mod unfold;

use std::fmt::Display;

use ascope_base::{Code, DType, Message};
use ascope_sim::{Chip, Step};

pub use self::fixpipe::{FixpipeParams, QuantMode};
pub use self::load::{LoadData2dParams, MAX_ND_STRIDE, Nd2NzParams};
pub use self::mmad::MmadParams;
pub use self::unfold::{FeatureMap, LoadData3dParams};
pub(crate) use self::{
    load::MAX_NZ_STRIDE,
    mmad::{check_operand_type, result_type},
};
use crate::core::Fault;

const MAX_SIZE: u32 = 4095;
const MAX_U16: u32 = u16::MAX as u32;

/// Ends the run unless the two types are one.
fn same_type(step: &mut Step, call: &str, dst: DType, src: DType) -> bool {
    if dst != src {
        let message = Message::new("type.mixed").with("call", call);
        step.halt(Code::BadArgument, message.with("dst", dst).with("src", src));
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

fn lacking_type(chip: &Chip, call: &str, dtype: impl Display) -> Fault {
    let message = Message::new("type.not-on-device").with("call", call);
    let message = message.with("dtype", dtype);
    (Code::NotOnDevice, message.with("device", chip.title))
}

pub(crate) fn unsimulated_type(call: &str, dtype: DType) -> Fault {
    let message = Message::new("type.not-simulated").with("call", call);
    (Code::Unsupported, message.with("dtype", dtype))
}
