//! The reduce advisor. Its figures come from running the instructions.

mod lanes;
mod trials;

use ascope_case::{DType, Message, parse};
use ascope_sim::{CHIPS, Chip};

pub use self::lanes::lanes;
pub use self::trials::advise;

fn check_target(device: &str, dtype: DType) -> Result<&'static Chip, Message> {
    let not_among = |text: &str, choices: &[&str]| {
        let message = Message::new("input.choice").with("text", parse::quoted(text));
        message.with("choices", choices.join(", "))
    };
    if !matches!(dtype, DType::F16 | DType::F32) {
        return Err(not_among(dtype.name(), &["f16", "f32"]));
    }
    Chip::named(device).ok_or_else(|| {
        not_among(
            device,
            &CHIPS.iter().map(|known| known.name).collect::<Vec<_>>(),
        )
    })
}

fn check_range(value: u32, min: u32, max: u32) -> Result<(), Message> {
    parse::number(&value.to_string(), min, max).map(drop)
}
