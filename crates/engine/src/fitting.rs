//! For a case that is over a limit, the largest shapes like its own that are not.

use ascope_case::{Case, Draft, Message, field, limits};

use crate::setup::Setup;
use crate::{Files, catalog};

/// The count of records that is known beforehand is only a lower bound.
const RECORD_MARGIN: u64 = 2;

pub fn sizes_that_work(case: &Case) -> Option<Message> {
    let largest = |timing_only| {
        largest_shape(Draft::from(&Case {
            timing_only,
            ..case.clone()
        }))
    };
    let (full, timed) = (largest(false)?, largest(true)?);
    Some(match timed == full {
        true => Message::new("limit.fits").with("shape", full),
        false => Message::new("limit.fits-by-mode")
            .with("full", full)
            .with("timed", timed),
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
    let case = catalog().resolve(draft).ok();
    let setup = case.and_then(|case| Setup::new(&case, &Files::new()).ok());
    setup.is_some_and(|it| RECORD_MARGIN * it.program.workload().least_records <= limits::RECORDS)
}

fn text(sizes: &[u64]) -> String {
    let sizes: Vec<_> = sizes.iter().map(u64::to_string).collect();
    sizes.join(",")
}
