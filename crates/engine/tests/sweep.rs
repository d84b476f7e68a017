//! What a sweep offers, and whom the search for the best tiling lets win.

mod common;

use ascope_case::Status;
use ascope_case::sweep::{Measurement, SearchRun, TilingSearch, parameters};
use ascope_engine::catalog;
use proptest::prelude::*;

#[test]
fn only_parameters_that_can_change_the_run_are_offered() {
    let idle = |fields: &str, sweeps_variant| {
        let all = parameters(&catalog(), &common::case(fields), None).into_iter();
        let idle = all.filter(|it| !it.has_effect(sweeps_variant));
        idle.map(|it| it.name).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(idle("operator=add", false), "");
    assert_eq!(
        idle("operator=logsumexp&variant=scalar", false),
        "keepdim tile buffers cores"
    );
    assert_eq!(idle("operator=logsumexp&variant=scalar", true), "keepdim");
    assert_eq!(
        idle("operator=reduce&mode=timing&device=200i", false),
        "indices keepdim cores seed"
    );
}

fn outcome() -> impl Strategy<Value = (u64, Status)> {
    let statuses = vec![
        Status::Pass,
        Status::Wrong,
        Status::Fault,
        Status::Unchecked,
    ];
    (100..130u64, prop::sample::select(statuses))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn wherever_it_stops_its_winner_has_passed_and_beats_the_current_case(
        current in outcome(),
        points in prop::collection::vec(outcome(), 32),
    ) {
        let case = common::case("operator=add&device=200i");
        let mut search = TilingSearch::new(&catalog(), &case, None).unwrap();
        let points = &points[..search.sweep.points()];
        let can_win = |&(cycles, status): &(u64, Status)| {
            status == Status::Pass && (cycles < current.0 || current.1 != Status::Pass)
        };
        // The current case's own run ends last.
        let mut runs = search.first_runs();
        while let Some(run) = runs.pop().or_else(|| search.next_check(1)) {
            prop_assert_eq!(search.conclusion().key(), "best.stopped");
            let (cycles, status) = match run {
                SearchRun::Current => current,
                SearchRun::Timed(point) => (points[point].0, Status::Unchecked),
                SearchRun::Full(point) => points[point],
            };
            let (cycles, status) = (Some(cycles), Some(status));
            search.record(run, Measurement { cycles, status, ..Measurement::default() });
            prop_assert!(search.ranking().iter().all(|&point| can_win(&points[point])));
        }
        prop_assert_ne!(search.conclusion().key(), "best.stopped");
        let best = points.iter().filter(|it| can_win(it)).map(|it| it.0).min();
        prop_assert_eq!(search.ranking().first().map(|&point| points[point].0), best);
    }
}
