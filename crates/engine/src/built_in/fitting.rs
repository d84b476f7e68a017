//! For a case that is over a limit, the largest shapes like its own that are not.

use std::rc::Rc;

use ascope_base::messages;
use ascope_case::{Case, Draft, field, limits};

use super::PreparedOperator;
use crate::Files;
use crate::operators::catalog;

/// The count of records that is known beforehand is only a lower bound.
const RECORD_MARGIN: u64 = 2;

messages! {
    /// Each shape is written as its field takes it.
    pub enum SizeAdvice {
        Fits { shape: String } = "limit.fits";
        FitsByMode { full: String, timed: String } = "limit.fits-by-mode";
    }
}

pub fn sizes_that_work(case: &Case) -> Option<SizeAdvice> {
    let largest = |timing_only| {
        largest_shape(Draft::from(&Case {
            timing_only,
            ..case.clone()
        }))
    };
    let (full, timed) = (largest(false)?, largest(true)?);
    Some(match timed == full {
        true => SizeAdvice::Fits { shape: full },
        false => SizeAdvice::FitsByMode { full, timed },
    })
}

/// It gives up the first dimensions before the later ones, which matter more to a kernel.
fn largest_shape(mut draft: Draft) -> Option<String> {
    let sizes = draft
        .get(field::SHAPE)?
        .split(',')
        .map(|size| size.parse().ok());
    let mut sizes: Vec<u64> = sizes.collect::<Option<_>>()?;
    for dim in 0..sizes.len() {
        let (mut fitting, mut too_large) = (0, sizes[dim].min(limits::ELEMENTS) + 1);
        while fitting + 1 < too_large {
            sizes[dim] = fitting.midpoint(too_large);
            draft.set(field::SHAPE, text(&sizes));
            *(if fits(&draft) {
                &mut fitting
            } else {
                &mut too_large
            }) = sizes[dim];
        }
        sizes[dim] = fitting.max(1);
        if fitting > 0 {
            return Some(text(&sizes));
        }
    }
    None
}

fn fits(draft: &Draft) -> bool {
    let (case, files) = (catalog().resolve(draft).ok(), Files::new());
    let least_records = case.as_ref().and_then(|case| {
        let prepared = PreparedOperator::new(case, case.built_in()?, &files, Rc::new(|_| {}));
        Some(prepared.runnable()?.workload().least_records)
    });
    least_records.is_some_and(|records| RECORD_MARGIN * records <= limits::RECORDS)
}

fn text(sizes: &[u64]) -> String {
    let sizes: Vec<_> = sizes.iter().map(u64::to_string).collect();
    sizes.join(",")
}
