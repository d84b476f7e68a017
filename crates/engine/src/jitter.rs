//! Moves a reference's inputs by about what a kernel's own rounding does. How far the reference
//! then moves is how much of it no kernel can be asked for, as in a sum that cancels.

use ascope_case::DType;

use crate::generate::mix;

#[derive(Clone, Copy)]
pub struct Jitter {
    /// Relative to each value.
    amplitude: f64,
    round: u64,
}

impl Jitter {
    /// Four roundings of a half, or 32 of a float, in which the sums are longer. Kernels have no
    /// arithmetic in bf16.
    pub const fn amplitude(output: DType) -> f64 {
        match output {
            DType::F16 => 1.0 / (1 << 9) as f64,
            _ => 1.0 / (1 << 19) as f64,
        }
    }

    /// One that an input of this type can hold.
    pub const fn least_amplitude(input: DType) -> f64 {
        match input {
            DType::Bf16 => 1.0 / (1 << 6) as f64,
            _ => Self::amplitude(input),
        }
    }

    pub const fn of(amplitude: f64) -> Self {
        Self {
            amplitude,
            round: 0,
        }
    }

    pub const fn new(output: DType, round: u64) -> Self {
        let amplitude = Self::amplitude(output);
        Self { amplitude, round }
    }

    /// `values` are those from `start` on of the input in that `place`. Integers are exact, and stay.
    pub fn apply(self, place: usize, dtype: DType, start: u64, values: &mut [f64]) {
        if !dtype.is_float() {
            return;
        }
        let key = mix((self.round + 1) << 32 | place as u64);
        for (position, value) in (start..).zip(values) {
            let share = mix(key.wrapping_add(position)) as i64 as f64 / i64::MAX as f64;
            *value *= 1.0 + share * self.amplitude;
        }
    }
}
