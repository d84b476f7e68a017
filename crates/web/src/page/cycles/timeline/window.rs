//! The stretch of cycles that is in view.

use std::ops::Range;

/// Zooming stops where a cycle is plainly visible.
const NARROWEST: f64 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    start: f64,
    length: f64,
    /// The length of the whole run.
    total: f64,
}

impl Window {
    pub fn whole(cycles: u64) -> Self {
        let total = cycles.max(1) as f64;
        Self {
            start: 0.0,
            length: total,
            total,
        }
    }

    /// Magnifies by `factor`, keeping still the cycle that lies at `anchor`, from 0 to 1.
    pub fn zoomed(self, factor: f64, anchor: f64) -> Self {
        let length = (self.length / factor).max(NARROWEST).min(self.total);
        Self { length, ..self }.starting_at(self.cycle_at(anchor) - anchor * length)
    }

    /// The same shares of the whole as `other` shows of its own.
    pub fn like(self, other: Self) -> Self {
        let scale = self.total / other.total;
        let length = (other.length * scale).min(self.total);
        Self { length, ..self }.starting_at(other.start * scale)
    }

    /// Moves later by a share of its own length.
    pub fn panned(self, share: f64) -> Self {
        self.starting_at(self.cycle_at(share))
    }

    /// Centres on `cycle` if that is out of view.
    pub fn showing(self, cycle: f64) -> Self {
        match (0.0..=1.0).contains(&self.share_at(cycle)) {
            true => self,
            false => self.starting_at(cycle - self.length / 2.0),
        }
    }

    fn starting_at(self, start: f64) -> Self {
        let start = start.clamp(0.0, self.total - self.length);
        Self { start, ..self }
    }

    /// The cycle at a share of the way across.
    pub fn cycle_at(self, share: f64) -> f64 {
        self.start + share * self.length
    }

    /// How far across a cycle lies. It is outside 0 to 1 if the cycle is out of view.
    pub fn share_at(self, cycle: f64) -> f64 {
        (cycle - self.start) / self.length
    }

    /// The whole cycles that cover the window.
    pub fn cycles(self) -> Range<u64> {
        self.start as u64..self.cycle_at(1.0).min(self.total).ceil() as u64
    }

    /// At most about `most` round numbers in view: multiples of 1, 2 or 5 times a power of ten.
    pub fn ticks(self, most: f64) -> impl Iterator<Item = u64> + Clone {
        let least_step = (self.length / most.max(1.0)).max(1.0);
        let decade = 10u64.pow((least_step as u64).ilog10());
        let mut steps = [1, 2, 5].into_iter().map(|digit| digit * decade);
        let step = steps.find(|&step| step as f64 >= least_step);
        let step = step.unwrap_or(10 * decade);
        let first = (self.start.ceil() as u64).div_ceil(step);
        (first..=self.cycle_at(1.0) as u64 / step).map(move |count| count * step)
    }
}

#[cfg(test)]
mod tests {
    use super::Window;

    #[test]
    fn zooming_keeps_the_anchor_still() {
        let window = Window::whole(1000).zoomed(4.0, 0.2);
        assert_eq!(window.cycles(), 150..400);
        assert_eq!(window.cycle_at(0.2), 200.0);
    }

    #[test]
    fn the_window_stays_inside_the_run() {
        let window = Window::whole(1000).zoomed(10.0, 0.5);
        assert_eq!(window.panned(-99.0).cycles(), 0..100);
        assert_eq!(window.panned(99.0).cycles(), 900..1000);
        assert_eq!(window.zoomed(1e-9, 0.9).cycles(), 0..1000);
        assert_eq!(window.zoomed(1e9, 0.0).cycles(), 450..466);
        assert_eq!(Window::whole(3).zoomed(2.0, 0.5).cycles(), 0..3);
    }

    #[test]
    fn a_window_follows_one_of_another_clock() {
        let window = Window::whole(1000).zoomed(4.0, 0.2);
        assert_eq!(Window::whole(500).like(window).cycles(), 75..200);
    }

    #[test]
    fn only_a_cycle_out_of_view_moves_the_window() {
        let window = Window::whole(1000).zoomed(10.0, 0.0);
        assert_eq!(window.showing(80.0), window);
        assert_eq!(window.showing(300.0).cycles(), 250..350);
    }

    #[test]
    fn ticks_are_round_even_past_32_bits() {
        let ticks = |window: Window, most| window.ticks(most).collect::<Vec<_>>();
        let window = Window::whole(1000).zoomed(4.0, 0.2);
        assert_eq!(ticks(window, 3.0), [200, 300, 400]);
        let long = Window::whole(45_000_000_000);
        assert_eq!(ticks(long, 3.0), [0, 20_000_000_000, 40_000_000_000]);
    }
}
