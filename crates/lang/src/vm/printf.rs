//! printf. Each argument after the format comes as two: its kind and its bits.

use std::fmt::{self, Write};

use ascope_case::{Code, Message};
use fish_printf::{Arg, printf_c_locale};

use super::{Memory, Trap};
use crate::Scalar;

/// The kind of a pointer to characters. Any other is a place in [`Scalar::ALL`].
pub const STRING_ARGUMENT: u64 = 255;
const MAX_BYTES: usize = 1 << 20;

pub fn format(memory: &Memory, arguments: &[u64]) -> Result<String, Trap> {
    let (&format, rest) = arguments.split_first().unwrap_or((&0, &[]));
    let format = memory.string(format)?;
    let argument = |&[kind, bits]: &[u64; 2]| {
        Ok(match Scalar::ALL.get(kind as usize) {
            None => Arg::String(memory.string(bits)?),
            Some(kind) if kind.is_float() => Arg::Float(kind.to_f64(bits)),
            Some(Scalar::U32 | Scalar::U64) => Arg::UInt(bits),
            Some(kind) => Arg::SInt(bits as i64, 8 * kind.size().max(4) as u8),
        })
    };
    let mut arguments = rest
        .as_chunks()
        .0
        .iter()
        .map(argument)
        .collect::<Result<Vec<_>, _>>()?;
    let mut text = Bounded(String::new());
    // C ignores arguments that are left over, and the text is whole by then.
    match printf_c_locale(&mut text, format.as_str(), &mut arguments) {
        Ok(_) | Err(fish_printf::Error::ExtraArg) => Ok(text.0),
        Err(_) => Err(Trap::new(
            Code::RunError,
            Message::new("vm.format").with("format", format.trim()),
        )),
    }
}

struct Bounded(String);

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        (self.0.len() < MAX_BYTES)
            .then(|| self.0.push_str(text))
            .ok_or(fmt::Error)
    }
}
