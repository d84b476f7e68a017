//! Places values along an axis, and finds round ones to label it with.

use ascope_case::CurveAxis;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub low: f64,
    pub high: f64,
    pub scale_type: ScaleType,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScaleType {
    Linear,
    /// For positive values. Its ticks are powers of the base.
    Log {
        base: f64,
    },
    /// Linear within about `knee` of zero, and logarithmic beyond.
    SymmetricLog {
        knee: f64,
    },
}

impl From<CurveAxis> for Scale {
    fn from(CurveAxis { low, high, knee }: CurveAxis) -> Self {
        let scale_type = knee.map_or(ScaleType::Linear, |knee| ScaleType::SymmetricLog { knee });
        Self {
            low,
            high,
            scale_type,
        }
    }
}

impl ScaleType {
    fn apply(self, value: f64) -> f64 {
        match self {
            Self::Linear => value,
            Self::Log { .. } => value.ln(),
            Self::SymmetricLog { knee } => (value / knee).asinh(),
        }
    }

    fn undo(self, warped: f64) -> f64 {
        match self {
            Self::Linear => warped,
            Self::Log { .. } => warped.exp(),
            Self::SymmetricLog { knee } => warped.sinh() * knee,
        }
    }
}

impl Scale {
    /// From 0 at `low` to 1 at `high`. A scale of one value has it in the middle.
    pub fn position(self, value: f64) -> f64 {
        let (start, end) = (
            self.scale_type.apply(self.low),
            self.scale_type.apply(self.high),
        );
        match start < end {
            true => (self.scale_type.apply(value) - start) / (end - start),
            false => 0.5,
        }
    }

    pub fn holds(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Longer at each end by a share of its length, so that no line runs along an edge.
    pub fn padded(self, share: f64) -> Self {
        let (start, end) = (
            self.scale_type.apply(self.low),
            self.scale_type.apply(self.high),
        );
        let margin = (end - start) * share;
        Self {
            low: self.scale_type.undo(start - margin).min(self.low),
            high: self.scale_type.undo(end + margin).max(self.high),
            ..self
        }
    }

    /// Round values, in order, which lie at least `gap` of the axis apart.
    pub fn ticks(self, gap: f64) -> Vec<f64> {
        if self.low >= self.high {
            return vec![self.low];
        }
        let mut ticks = match self.scale_type {
            ScaleType::Linear => self.even_ticks(gap),
            ScaleType::Log { base } => self.log_ticks(base, gap),
            ScaleType::SymmetricLog { knee } => self.symmetric_ticks(knee, gap),
        };
        ticks.retain(|&tick| self.holds(tick));
        ticks
    }

    fn even_ticks(self, gap: f64) -> Vec<f64> {
        let step = round_step((self.high - self.low) * gap);
        let counts = (self.low / step).ceil() as i64..=(self.high / step).floor() as i64;
        counts.map(|count| count as f64 * step).collect()
    }

    fn log_ticks(self, base: f64, gap: f64) -> Vec<f64> {
        let has_room_for_halves = self.position(self.low * 2.0) >= gap;
        if base == 10.0 && has_room_for_halves {
            let decades = self.powers(base, self.low / base, 0.0).into_iter();
            return decades.flat_map(|at| [at, 2.0 * at, 5.0 * at]).collect();
        }
        self.powers(base, self.low, gap)
    }

    fn symmetric_ticks(self, knee: f64, gap: f64) -> Vec<f64> {
        let zero = self.position(0.0);
        let mut powers = self.powers(10.0, knee, gap);
        powers.retain(|&power| self.position(power) - zero >= gap);
        let negative = powers.iter().rev().map(|power| -power);
        negative.chain([0.0]).chain(powers.clone()).collect()
    }

    /// Powers of `base` from `least` on, with every so many left out to keep them `gap` apart.
    fn powers(self, base: f64, least: f64, gap: f64) -> Vec<f64> {
        let greatest = self.high.abs().max(self.low.abs());
        let one_power = self.position(greatest * base) - self.position(greatest);
        let stride = (gap / one_power).ceil().max(1.0) as i32;
        let exponents = least.log(base).floor() as i32..=greatest.log(base).ceil() as i32;
        let exponents = exponents.filter(|exponent| exponent % stride == 0);
        exponents.map(|exponent| base.powi(exponent)).collect()
    }
}

/// The least of 1, 2 or 5 times a power of ten that reaches `least`.
pub fn round_step(least: f64) -> f64 {
    let decade = 10f64.powi(least.log10().floor() as i32);
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * decade);
    steps.find(|&step| step >= least).unwrap_or(10.0 * decade)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(low: f64, high: f64, scale_type: ScaleType, gap: f64) -> Vec<f64> {
        Scale {
            low,
            high,
            scale_type,
        }
        .ticks(gap)
    }

    #[test]
    fn a_curve_is_placed_where_the_engine_binned_it() {
        for knee in [None, Some(0.01)] {
            let (low, high) = (-3.0, 65504.0);
            let axis = CurveAxis { low, high, knee };
            for x in [low, 0.0, 0.5, 1234.0, high] {
                assert!((Scale::from(axis).position(x) - axis.position(x)).abs() < 1e-12);
            }
        }
    }

    #[test]
    fn ticks_are_round_and_keep_their_distance() {
        assert_eq!(ticks(-0.9, 9.9, ScaleType::Linear, 0.3), [0.0, 5.0]);
        assert_eq!(ticks(7.0, 7.0, ScaleType::Linear, 0.3), [7.0]);
        let (twos, tens) = (ScaleType::Log { base: 2.0 }, ScaleType::Log { base: 10.0 });
        assert_eq!(ticks(1.0, 256.0, twos, 0.2), [1.0, 4.0, 16.0, 64.0, 256.0]);
        assert_eq!(ticks(15.0, 210.0, tens, 0.2), [20.0, 50.0, 100.0, 200.0]);
        assert_eq!(ticks(15.0, 2100.0, tens, 0.2), [100.0, 1000.0]);
        let symmetric = ScaleType::SymmetricLog { knee: 1.0 };
        assert_eq!(
            ticks(-150.0, 1e4, symmetric, 0.2),
            [-100.0, 0.0, 100.0, 1e4]
        );
    }
}
