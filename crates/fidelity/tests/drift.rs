//! The stored comparisons are those of today's model, and meet its targets.

use std::fs;

use ascope_fidelity::{Comparison, MANUAL, RESULTS, Summary, groups, in_repository, tables};

const STALE: &str = "The timing model has changed. Run ./x fidelity, and review the tables.";

fn stored() -> Vec<Comparison> {
    serde_json::from_str(&fs::read_to_string(in_repository(RESULTS)).unwrap()).unwrap()
}

#[test]
fn the_quick_rows_still_give_what_is_stored() {
    let (groups, stored) = (groups(), stored());
    let rows = groups
        .iter()
        .flat_map(|group| group.rows.iter().map(move |row| (group, row)));
    assert!(
        rows.clone()
            .map(|(_, row)| &row.id)
            .eq(stored.iter().map(|it| &it.id)),
        "{STALE}"
    );
    for ((group, row), stored) in rows.zip(stored).filter(|((_, row), _)| !row.is_slow) {
        assert_eq!(Comparison::run(group, row), stored, "{STALE}");
    }
}

#[test]
fn the_manual_has_what_is_stored() {
    let manual = fs::read_to_string(in_repository(MANUAL)).unwrap();
    assert!(manual == tables::rewritten(&manual, &stored()), "{STALE}");
}

#[test]
fn the_errors_are_within_the_targets() {
    let stored = stored();
    let [a2, board] = ["a2", "200i"].map(|device| Summary::exact(&stored, device));
    assert!(a2.median <= 5.0 && a2.largest <= 20.0, "{a2:?}");
    assert!(board.largest <= 15.0, "{board:?}");
    for id in ["a2-matmul-8", "batch-matmul"] {
        let row = stored.iter().find(|row| row.id == id).unwrap();
        assert!(row.total.error().abs() <= 15.0, "{row:?}");
    }
}

#[test]
fn what_is_quicker_on_the_device_is_quicker_in_the_model() {
    let slowest_first: [&[&str]; 9] = [
        &["a2-add-0", "a2-add-1", "a2-add-4", "a2-add-5", "a2-add-6"],
        &[
            "a2-copy-ub-5",
            "a2-copy-ub-1",
            "a2-copy-ub-6",
            "a2-copy-ub-4",
            "a2-copy-ub-3",
        ],
        &["a2-copy-l1-3", "a2-copy-l1-2"],
        &["a2-copy-ub-7", "a2-copy-ub-8"],
        &["a2-bank-5", "a2-bank-7", "a2-bank-1"],
        &["a2-nd2nz-1", "a2-nd2nz-2"],
        &[
            "a2-matmul-1",
            "a2-matmul-2",
            "a2-matmul-3",
            "a2-matmul-5",
            "a2-matmul-7",
            "a2-matmul-8",
        ],
        &[
            "reduce-256-block-x3",
            "reduce-256-repeat-repeat",
            "reduce-256-block-repeat",
        ],
        &["reduce-30000-repeat", "reduce-30000-halving"],
    ];
    let stored = stored();
    let total = |id: &&str| stored.iter().find(|row| row.id == *id).unwrap().total;
    for ids in slowest_first {
        let totals: Vec<_> = ids.iter().map(total).collect();
        let agree =
            totals.is_sorted_by(|a, b| a.measured > b.measured && a.predicted > b.predicted);
        assert!(agree, "{ids:?}: {totals:?}");
    }
}
