//! Finds out whether the right values are there, but some elements away from their places.

use std::cmp::Reverse;

use ascope_base::{Count, messages};
use ascope_case::{Message, Tensor, Tolerance};

use crate::elements;

/// The longest shift that is looked for.
const REACH: i64 = 1024;
/// A reference with few distinct values fits every shift, so after a while only the best go on.
const FINALISTS: usize = 4;
const LEAST_HITS: u64 = 8;

messages! {
    enum Shift {
        LaterOne { found: Count, wrong: Count } = "pattern.later-one";
        Later { count: Count, found: Count, wrong: Count } = "pattern.later";
        EarlierOne { found: Count, wrong: Count } = "pattern.earlier-one";
        Earlier { count: Count, found: Count, wrong: Count } = "pattern.earlier";
    }
}

pub struct Shifts<'a> {
    output: &'a Tensor,
    tolerance: Tolerance,
    seen: u64,
    candidates: Vec<Candidate>,
}

struct Candidate {
    by: i64,
    /// Mismatches whose right value is that far on.
    hits: u64,
}

impl<'a> Shifts<'a> {
    pub const fn new(output: &'a Tensor, tolerance: Tolerance) -> Self {
        Self {
            output,
            tolerance,
            seen: 0,
            candidates: Vec::new(),
        }
    }

    pub fn add(&mut self, position: u64, expected: f64) {
        let size = self.output.spec.shape.elements();
        if self.seen == 0 {
            let reach = REACH.min(size as i64 / 2);
            let shifts = (-reach..=reach).filter(|&by| by != 0);
            self.candidates = shifts.map(|by| Candidate { by, hits: 0 }).collect();
        }
        self.seen += 1;
        let allowed = self.tolerance.around(expected);
        self.candidates.retain_mut(|Candidate { by, hits }| {
            if let Some(other) = position.checked_add_signed(*by).filter(|&it| it < size) {
                let mut got = [0.0];
                elements::read(self.output, other, &mut got);
                *hits += u64::from(expected.is_finite() && (got[0] - expected).abs() <= allowed);
            }
            // A shift pushes as many values off the end as it is long, and those may come first.
            self.seen - *hits <= by.unsigned_abs() + *hits
        });
        if self.seen == 2 * REACH as u64 {
            self.candidates.sort_by_key(|it| Reverse(it.hits));
            self.candidates.truncate(FINALISTS);
        }
    }

    /// A shift is named if it accounts for half of the mismatches, and no other comes near it.
    pub fn pattern(&self) -> Option<Message> {
        let best = self.candidates.iter().max_by_key(|it| it.hits)?;
        let mut others = self.candidates.iter().filter(|it| it.by != best.by);
        let stands_out = others.all(|other| 2 * other.hits < best.hits);
        let [count, found, wrong] = [best.by.unsigned_abs(), best.hits, self.seen].map(Count);
        let pattern = match best.by {
            1 => Shift::LaterOne { found, wrong },
            2.. => Shift::Later {
                count,
                found,
                wrong,
            },
            -1 => Shift::EarlierOne { found, wrong },
            _ => Shift::Earlier {
                count,
                found,
                wrong,
            },
        };
        (stands_out && best.hits >= LEAST_HITS && 2 * best.hits >= self.seen)
            .then(|| pattern.into())
    }
}
