//! printf. Each argument after the format comes as two: its scalar type and its bits.

use std::fmt::{self, Write};

use fish_printf::{Arg, printf_c_locale};

use super::Memory;
use super::meter::{self, Meter};
use super::trap::{RuntimeError, Trap};
use crate::Scalar;

const MAX_BYTES: usize = 1 << 20;

/// A format with its arguments, which are known to be there.
pub struct Call {
    format: String,
    arguments: Vec<Arg<'static>>,
}

impl Call {
    /// It stands in for the length of a text that is never made.
    pub fn format_length(&self) -> usize {
        self.format.len()
    }

    pub fn text(mut self, meter: &mut Meter) -> Result<String, Trap> {
        let floats = self
            .arguments
            .iter()
            .filter(|it| matches!(it, Arg::Float(_)));
        meter.charge(floats.count() as u64 * meter::FLOAT_CONVERSION);
        let mut text = Bounded(String::new());
        printf_c_locale(&mut text, self.format.as_str(), &mut self.arguments)
            .map_err(|_| mismatch(&self.format))?;
        meter.charge(text.0.len() as u64 * meter::FORMATTED_BYTE);
        Ok(text.0)
    }
}

fn mismatch(format: &str) -> Trap {
    let format = format.trim().to_owned();
    RuntimeError::FormatMismatch { format }.into()
}

pub fn read(memory: &Memory, arguments: &[u64], meter: &mut Meter) -> Result<Call, Trap> {
    let (&format, rest) = arguments.split_first().unwrap_or((&0, &[]));
    let format = memory.string(format)?;
    meter.charge(format.len() as u64 + (1 + rest.len() as u64 / 2) * meter::CONVERSION);
    let mismatch = || mismatch(&format);
    let mut given =
        (rest.as_chunks().0.iter()).map(|&[scalar, bits]| (Scalar::ALL[scalar as usize], bits));
    let mut arguments = Vec::new();
    for (options, letter) in conversions(&format) {
        let mut precision = options
            .split_once('.')
            .map(|(_, digits)| digits.parse().unwrap_or(0));
        for _ in options.matches('*') {
            let (_, bits) = given.next().ok_or_else(mismatch)?;
            arguments.push(Arg::SInt((bits as i32).into(), 32));
            precision = precision
                .map(|_| bits as usize)
                .filter(|_| options.ends_with('*'))
                .or(precision);
        }
        let (scalar, bits) = given.next().ok_or_else(mismatch)?;
        arguments.push(match letter {
            's' => {
                // The precision counts bytes, and must not cut a character.
                let mut text = memory.string(bits)?;
                meter.charge(text.len() as u64);
                while precision.is_some_and(|most| text.len() > most) {
                    text.pop();
                }
                Arg::String(text)
            }
            _ => number(options, letter, scalar, bits),
        });
    }
    Ok(Call { format, arguments })
}

/// The conversion specifications: what stands between each `%` and its letter, and that letter.
fn conversions(mut format: &str) -> impl Iterator<Item = (&str, char)> {
    let all = std::iter::from_fn(move || {
        let (_, rest) = format.split_once('%')?;
        let (length, letter) = rest
            .char_indices()
            .find(|&(_, next)| !"-+ #'.*0123456789hlLjzt".contains(next))?;
        format = &rest[length + letter.len_utf8()..];
        Some((&rest[..length], letter))
    });
    all.filter(|&(_, letter)| letter != '%')
}

/// An integer is read as its conversion says. C would print garbage for a float that is given as an
/// integer or the other way round, and this converts it.
fn number(options: &str, letter: char, scalar: Scalar, bits: u64) -> Arg<'static> {
    let is_long = options.contains(['l', 'j', 'z', 't']);
    let read = |as_scalar| scalar.convert(as_scalar, bits);
    match letter {
        'd' | 'i' => Arg::SInt(
            read(if is_long { Scalar::I64 } else { Scalar::I32 }) as i64,
            64,
        ),
        'u' | 'o' | 'x' | 'X' => Arg::UInt(read(if is_long { Scalar::U64 } else { Scalar::U32 })),
        'p' => Arg::UInt(bits),
        'c' => Arg::UInt(read(Scalar::U8)),
        _ => Arg::Float(scalar.to_f64(bits)),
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
