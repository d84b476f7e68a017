//! Decides whether a region that holds every mismatch is a pattern, or only chance.
//!
//! Any mismatches lie in some region. One is named when as many mismatches, thrown at random,
//! would seldom fall in a region of its size that is as simple to describe.

use std::ops::Range;

use ascope_case::Message;

/// How much likelier than chance a region has to be.
const LEAST_ODDS: f64 = 10_000.0;
const RANGES_LISTED: usize = 4;

#[derive(Clone, Copy)]
pub struct Counts {
    pub elements: u64,
    pub wrong: u64,
}

/// Elements among which all the mismatches lie.
pub struct Region {
    pub size: u64,
    /// The logarithm of the number of regions that are as simple.
    pub rivals: f64,
    /// It is worth naming whenever all of it is wrong, however small the tensor.
    pub is_plain: bool,
    /// It says how many of the region's elements are wrong.
    pub message: Message,
}

impl Region {
    /// The logarithm of the odds against chance.
    fn evidence(&self, Counts { elements, wrong }: Counts) -> f64 {
        ln_choose(elements, wrong) - ln_choose(self.size, wrong) - self.rivals
    }

    fn is_pattern(&self, counts: Counts) -> bool {
        let is_filled = self.is_plain && self.size == counts.wrong;
        self.size < counts.elements && (is_filled || self.evidence(counts) >= libm::log(LEAST_ODDS))
    }
}

/// The region that chance explains least, if any is a pattern.
pub fn most_telling(regions: impl IntoIterator<Item = Region>, counts: Counts) -> Option<Message> {
    let patterns = regions.into_iter().filter(|it| it.is_pattern(counts));
    let best = patterns.max_by(|a, b| a.evidence(counts).total_cmp(&b.evidence(counts)))?;
    Some(best.message)
}

pub fn ln(count: u64) -> f64 {
    libm::log(count as f64)
}

/// The logarithm of the number of ways to choose `some` of `all`.
pub fn ln_choose(all: u64, some: u64) -> f64 {
    let ln_factorial = |number: u64| libm::lgamma(number as f64 + 1.0);
    ln_factorial(all) - ln_factorial(some) - ln_factorial(all - some)
}

/// As in `0–3, 8, 12–15`. A long list is cut short.
pub fn listed(mut ranges: impl Iterator<Item = Range<u64>>) -> String {
    let text = |range: Range<u64>| match range.end - range.start {
        1 => range.start.to_string(),
        _ => format!("{}–{}", range.start, range.end - 1),
    };
    let mut items: Vec<_> = ranges.by_ref().take(RANGES_LISTED).map(text).collect();
    items.extend(ranges.next().map(|_| "…".to_owned()));
    items.join(", ")
}
