//! The reduce advisor. Its figures come from running the instructions.

mod lanes;
mod trials;

use ascope_case::{DType, Message, parse};
use ascope_sim::{DEVICES, Device};

pub use self::lanes::lanes;
pub use self::trials::advise;

fn check_target(device: &str, dtype: DType) -> Result<&'static Device, Message> {
    let not_among = |text: &str, choices: &[&str]| {
        let message = Message::new("input.choice").with("text", parse::quoted(text));
        message.with("choices", choices.join(", "))
    };
    if !matches!(dtype, DType::F16 | DType::F32) {
        return Err(not_among(dtype.name(), &["f16", "f32"]));
    }
    Device::named(device)
        .ok_or_else(|| not_among(device, &DEVICES.each_ref().map(|known| known.name)))
}

fn check_range(value: u32, min: u32, max: u32) -> Result<(), Message> {
    parse::number(&value.to_string(), min, max).map(drop)
}
