//! The search, on kernels with planted faults and on sound ones.

use ascope_case::judge::{FixedShape, SearchReport};
use ascope_case::{Code, Status};
use ascope_engine::judge::{Constraints, Search, SizeRange, TRIES};

use super::*;

fn search(base: &Case, tries: u32) -> SearchReport {
    let mut search = Search::new(base.clone(), Files::new(), tries).unwrap();
    while !search.step().is_done {}
    search.report().clone()
}

/// The line that it ends on. That line must fail by itself, and so must the link to its case.
fn smallest(base: &Case, tries: u32) -> (String, Option<Code>) {
    let found = search(base, tries).found.expect("a case fails");
    assert_eq!(rows(base, &found.row.text).unwrap()[0], found.row);
    let link = link::fragment(&case_of(&found.row, base).unwrap());
    let case = catalog()
        .resolve(&link::open(&link).unwrap().draft)
        .unwrap();
    let status = ascope_engine::run(&case, Files::new(), |_| {});
    let status = status.unwrap().report.status();
    assert!(matches!(status, Status::Wrong | Status::Fault));
    (found.row.text, found.error.map(|error| error.code))
}

#[test]
fn faults_in_the_tail_shrink_to_one_element() {
    let short = smallest(&increment("SHORT_COPY"), TRIES);
    assert_eq!(short, ("f32 [1]".to_owned(), Some(Code::CopyTruncated)));
    assert_eq!(smallest(&increment("LOST_REMAINDER"), TRIES).0, "f32 [1]");
}

/// Each of 8 blocks takes an eighth, rounded up, so the least length is 8 * (share - 1) + 1.
#[test]
fn faults_at_a_border_shrink_to_the_least_length_that_has_them() {
    let full_tile = smallest(&increment("LOST_FULL_TILE"), TRIES);
    assert_eq!(full_tile, (format!("f32 [{}]", 8 * 1023 + 1), None));
    let wrapped = smallest(&increment("WRAPPED_REPEATS"), 60);
    let length = 8 * 255 * 64 + 1;
    assert_eq!(
        wrapped,
        (format!("f32 [{length}]"), Some(Code::RepeatOverflow))
    );
}

#[test]
fn a_fault_of_values_keeps_its_data() {
    assert_eq!(smallest(&increment("CLAMPED"), 60).0, "f32 [2] data=large");
}

#[test]
fn a_fault_of_axes_keeps_its_axis() {
    let base = case(CONTEST, "shape=4,8&defines=NEGATIVE_MEANS_LAST");
    let (line, _) = smallest(&base, TRIES);
    let least = ["[1, 2] axes=-2", "[2, 1] axes=-2"];
    assert!(least.iter().any(|it| line.contains(it)), "{line}");
}

#[test]
fn a_shape_that_the_host_refuses_is_no_failure() {
    let report = search(&case(SCALE, "shape=4,64&expect.y=x*factor+bias"), 21);
    let tried = &report.tried;
    assert_eq!(report.found, None);
    assert!(tried.refused > 5 && tried.sound > 1, "{tried:?}");
}

#[test]
fn a_program_keeps_its_shape_and_says_so() {
    let report = search(&case(PROGRAM, ""), 4);
    assert_eq!((&report.found, report.tried.sound), (&None, 4));
    assert_eq!(report.tried.fixed, Some(FixedShape::Source));
    let summary = report.sentences(Lang::En).join(" ");
    assert!(summary.contains("no values were compared") && summary.contains("shape stayed"));
}

#[test]
fn nothing_fails_in_a_tuned_kernel() {
    for operator in catalog().operators {
        let base = case(BUILT_IN, &format!("operator={}", operator.name));
        let report = search(&base, 49);
        assert_eq!(report.found, None, "{}", operator.name);
        assert_eq!(report.tried.sound, 49, "{:?}", report.tried);
        assert!(report.tried.dtypes.len() > 1 && !report.tried.data.is_empty());
    }
}

#[test]
fn no_zeros_are_put_in_a_divisor() {
    let base = case(DIVISION, "shape=64&set.length=64&defines=WORK=a/b");
    assert!(search(&base, 20).found.is_none());
}

#[test]
fn the_seed_decides_what_is_tried() {
    let tried = |seed: u32| search(&case(BUILT_IN, &format!("seed={seed}")), 30).tried;
    assert_eq!(tried(1), tried(1));
    assert_ne!(tried(1), tried(2));
}

#[test]
fn every_case_that_is_tried_or_shrunk_keeps_to_the_constraints() {
    let constraints = Constraints {
        held: vec!["dtype".to_owned(), "in.axes".to_owned()],
        sizes: Some(SizeRange::read_all("2..9,5,16..400:16").unwrap()),
    };
    for (seed, defines) in [(0, "SOUND"), (1, "SOUND"), (2, "NEGATIVE_MEANS_LAST")] {
        let fields = format!("shape=4,8,8&dtype=f32&in.axes=-2&seed={seed}&defines={defines}");
        let search = Search::within(case(CONTEST, &fields), Files::new(), 30, &constraints);
        let (mut search, mut shapes) = (search.unwrap(), Vec::new());
        while !search.step().is_done {
            let line = search.report().latest.strip_prefix("f32 [").unwrap();
            let (shape, rest) = line.split_once(']').unwrap();
            let shape = ascope_case::parse::shape(shape).unwrap().0;
            assert!(
                matches!(shape[..], [2..=9, 5, last @ 16..=400] if last % 16 == 0),
                "{line}"
            );
            assert!(rest.starts_with(" axes=-2"), "{line}");
            shapes.extend((!shapes.contains(&shape)).then_some(shape));
        }
        match &search.report().found {
            Some(found) => assert!(found.row.text.starts_with("f32 [2, 5, 16]")),
            None => assert!(defines == "SOUND" && shapes.len() > 10, "{shapes:?}"),
        }
    }
}
