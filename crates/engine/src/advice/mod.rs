//! The reduce advisor. Its figures come from running the instructions.

mod lanes;
mod strategies;
mod trials;

use ascope_case::{DType, Message, parse};
use ascope_sim::Chip;

pub use self::lanes::lanes;
pub use self::strategies::check_strategies;
pub use self::trials::advise;
use crate::operators::device_names;

fn check_target(device: &str, dtype: DType) -> Result<&'static Chip, Message> {
    parse::dtype_among(dtype.name(), &[DType::F16, DType::F32])?;
    Chip::named(device).ok_or_else(|| parse::not_a_choice(device, device_names()))
}

fn check_range(value: u32, min: u32, max: u32) -> Result<(), Message> {
    parse::number(&value.to_string(), min, max).map(drop)
}
