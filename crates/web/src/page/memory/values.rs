//! Addresses and elements as text.

use ascope_case::DType;
use half::{bf16, f16};

use crate::format;

pub fn address(offset: u32) -> String {
    format!("0x{offset:05x}")
}

/// Of an element of up to 8 bytes.
pub fn bits(bytes: &[u8]) -> u64 {
    let high_first = bytes.iter().rev();
    high_first.fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

/// A float has the fewest digits that tell it from its neighbours.
pub fn element(dtype: DType, bits: u64) -> String {
    match dtype {
        DType::F32 => float(f32::from_bits(bits as u32), |value| value),
        DType::F16 => float(f16::from_bits(bits as u16).to_f32(), |value| {
            f16::from_f32(value).to_f32()
        }),
        DType::Bf16 => float(bf16::from_bits(bits as u16).to_f32(), |value| {
            bf16::from_f32(value).to_f32()
        }),
        _ if dtype.is_signed_integer() => {
            let unused = 64 - 8 * dtype.size();
            ((bits << unused) as i64 >> unused).to_string()
        }
        _ => bits.to_string(),
    }
}

fn float(value: f32, nearest: fn(f32) -> f32) -> String {
    const MOST_DIGITS: usize = 9;
    // A whole number keeps its digits, so that 65504 does not read as 65500.
    let least_digits = match value.abs() {
        size @ 1.0..1e7 => (size as u32).ilog10() as usize + 1,
        _ => 1,
    };
    let mut texts = (least_digits..=MOST_DIGITS).map(|it| format::significant(value.into(), it));
    let is_exact = |text: &String| text.parse().is_ok_and(|read| nearest(read) == value);
    (texts.find(is_exact)).unwrap_or_else(|| format::significant(value.into(), MOST_DIGITS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn elements_read_as_their_type() {
        let halves = [0x3c00, 0x2e66, 0x7bff, 0xfc00, 0x7e00, 1];
        let halves = halves.map(|bits| element(DType::F16, bits));
        assert_eq!(halves, ["1", "0.1", "65504", "-∞", "NaN", "6e-8"]);
        assert_eq!(element(DType::F32, 0.3f32.to_bits().into()), "0.3");
        assert_eq!(element(DType::Bf16, 0x4049), "3.14");
        assert_eq!(element(DType::I16, bits(&[0xf9, 0xff])), "-7");
        assert_eq!(element(DType::U64, u64::MAX), u64::MAX.to_string());
    }
}
