//! The comparison, the limits, progress, and questions that take a second run.

mod common;

use std::cell::RefCell;
use std::rc::Rc;

use ascope_case::{Accuracy, DType, Progress, Shape, Stage, Status, Tensor, TensorSpec, Value};
use ascope_engine::{Files, last_writer};

use self::common::{case, run};

fn floats(shape: &[u64], values: &[f32]) -> Tensor {
    let (dtype, shape) = (DType::F32, Shape(shape.to_vec()));
    Tensor {
        spec: TensorSpec { dtype, shape },
        bytes: bytemuck::cast_slice(values).to_vec(),
    }
}

/// Reducing an axis of size 1 gives the input back.
fn compare(got: &[f32], expected: &[f32], tolerance: &str) -> (Status, Accuracy) {
    let columns = got.len() as u64 / 2;
    let case = case(&format!("shape=2,{columns},1&axes=2&in.x=file&{tolerance}"));
    let files = Files::from([
        ("x".to_owned(), floats(&[2, columns, 1], got)),
        ("y".to_owned(), floats(&[2, columns], expected)),
    ]);
    let report = ascope_engine::run(&case, files, |_| {}).unwrap().report;
    (report.status(), report.accuracies().next().unwrap().clone())
}

#[test]
fn errors_are_counted_binned_mapped_and_ranked() {
    let ulp = f32::EPSILON;
    let got = [1.0, 1.0 + ulp, 1.0, 1.0, 1.0 + 3.0 * ulp, 1.5];
    let (status, accuracy) = compare(&got, &[1.0; 6], "");
    assert_eq!((status, accuracy.mismatches), (Status::Wrong, 1));
    assert_eq!((accuracy.max_abs, accuracy.max_rel), (0.5, 0.5));
    assert_eq!(accuracy.max_ulp, 2f64.powi(22));

    let filled = accuracy.histogram.iter().filter(|bin| bin.count > 0);
    let bins: Vec<_> = filled
        .map(|bin| (bin.up_to, bin.count, bin.mismatches))
        .collect();
    assert_eq!(
        bins,
        [
            (0.25, 3, 0),
            (1.0, 1, 0),
            (4.0, 1, 0),
            (f64::INFINITY, 1, 1)
        ]
    );

    let worst: Vec<_> = accuracy
        .worst
        .iter()
        .map(|error| &error.index[..])
        .collect();
    assert_eq!(worst[..3], [[1, 2], [1, 1], [0, 1]]);
    let cells: Vec<_> = accuracy
        .map
        .cells
        .iter()
        .map(|cell| cell.mismatches)
        .collect();
    assert_eq!((accuracy.map.width, cells), (3, vec![0, 0, 0, 0, 0, 1]));
}

#[test]
fn the_tolerance_is_atol_plus_rtol_of_the_reference() {
    let status = |got| compare(&[got; 2], &[-8.0; 2], "rtol=0.25&atol=1").0;
    assert_eq!([-11.0, -5.0].map(status), [Status::Pass; 2]);
    assert_eq!([-11.01, -4.99].map(status), [Status::Wrong; 2]);
}

#[test]
fn infinities_and_nan_match_only_themselves() {
    let values = [f32::INFINITY, f32::NEG_INFINITY, f32::NAN, 1.0];
    for (row, got) in values.into_iter().enumerate() {
        for (column, expected) in values.into_iter().enumerate() {
            let (status, accuracy) = compare(&[got; 2], &[expected; 2], "rtol=1e30");
            assert_eq!(
                status == Status::Pass,
                row == column,
                "{got} against {expected}"
            );
            assert_eq!(accuracy.max_ulp.is_infinite(), row != column);
        }
    }
}

#[test]
fn a_result_beyond_the_type_matches_infinity() {
    // 65504 + ln(9e6) is over 65520, which rounds to infinity in half.
    let run = run("shape=9000000&dtype=f16&in.x=65504..65504");
    assert_eq!(run.tensors["y"].bytes, half::f16::INFINITY.to_le_bytes());
    assert_eq!(run.report.status(), Status::Pass);
}

#[test]
fn cases_over_a_limit_are_refused_before_any_work() {
    let refusals = [
        ("shape=268435457", "limit.tensor-bytes"),
        ("shape=4294967297&mode=timing", "limit.elements"),
        (
            "shape=18446744073709551615,18446744073709551615",
            "limit.elements",
        ),
        ("shape=3300000&variant=scalar", "limit.records"),
        (
            "shape=65536,65536&axes=0&variant=vector&mode=timing",
            "limit.records",
        ),
        ("shape=4294967296&mode=timing&set.tile=1", "limit.records"),
    ];
    for (fields, key) in refusals {
        let run = ascope_engine::run(&case(fields), Files::new(), |_| panic!("it started"));
        let report = run.unwrap().report;
        assert_eq!(report.status(), Status::Limit);
        assert_eq!(report.diagnostics[0].message.key(), key);
    }
}

#[test]
fn the_contests_largest_shape_is_refused_with_shapes_that_work() {
    let largest = "shape=1000,1000,2000,2000&axes=-1&dtype=f32";
    let refusal = run(largest).report.diagnostics.remove(0).message;
    let fits = &refusal.sequel()[0];
    let timed = fits.fact("timed").unwrap();
    let planes = timed.strip_prefix("1,").unwrap().strip_suffix(",2000,2000");
    assert!(
        (500..=1000).contains(&planes.unwrap().parse().unwrap()),
        "{timed}"
    );
    // That is 1 GiB of input and output.
    assert_eq!(fits.fact("full"), Some("1,67,2000,2000"));
    assert_eq!(
        run("shape=1,68,2000,2000&axes=-1&dtype=f32")
            .report
            .status(),
        Status::Limit
    );
}

#[test]
fn bad_data_and_hand_made_cases_are_errors() {
    let error = |case, files| {
        ascope_engine::run(&case, files, |_| {})
            .err()
            .unwrap()
            .key()
    };
    assert_eq!(
        error(case("shape=3&in.x=1,2"), Files::new()),
        "input.literal-count"
    );
    assert_eq!(
        error(case("shape=3&in.x=file"), Files::new()),
        "input.file-missing"
    );
    let files = Files::from([("x".to_owned(), floats(&[2], &[1.0, 2.0]))]);
    assert_eq!(
        error(case("shape=3&in.x=file"), files),
        "input.file-mismatch"
    );

    let mut hand_made = case("");
    hand_made.built_in_mut().unwrap().params[0].1 = Value::Shape(Shape(vec![0]));
    assert_eq!(error(hand_made, Files::new()), "input.dimension-zero");
}

#[test]
fn progress_moves_forward_through_every_stage() {
    let seen = Rc::new(RefCell::new(Vec::new()));
    let sink = Rc::clone(&seen);
    let record = move |Progress { stage, fraction }| sink.borrow_mut().push((stage, fraction));
    ascope_engine::run(&case("shape=2000000&set.tile=1"), Files::new(), record).unwrap();
    let seen = seen.take();
    assert!(seen.is_sorted() && seen.iter().all(|(_, done)| (0.0..=1.0).contains(done)));
    for stage in [Stage::Generate, Stage::Execute, Stage::Time, Stage::Compare] {
        assert!(
            seen.iter().any(|&(of, done)| of == stage && done > 0.5),
            "{stage:?}"
        );
    }
}

#[test]
fn the_last_writer_is_the_store_on_the_core_that_has_the_row() {
    let fields = "shape=256,4096&axes=1&cores=4";
    let sources = run(fields).report.sources;
    for (position, block) in [(0, 0), (100, 1), (255, 3)] {
        let writer = last_writer(&case(fields), Files::new(), "y", position).unwrap();
        assert_eq!(
            (writer.block, writer.instruction.as_str()),
            (block, "DataCopyPad")
        );
        let file = sources
            .iter()
            .find(|file| file.name == writer.location.file);
        let line = file
            .unwrap()
            .text
            .lines()
            .nth(writer.location.line as usize - 1);
        assert!(line.unwrap().contains(".store("));
    }
    assert_eq!(last_writer(&case(fields), Files::new(), "y", 256), None);
}

#[test]
fn a_timing_only_run_says_when_it_reads_values_that_it_lacks() {
    let report = run("variant=scalar&shape=40000&mode=timing").report;
    assert_eq!(report.status(), Status::Unchecked);
    assert_eq!(report.diagnostics[0].message.key(), "timing-only.read");
}

#[test]
fn the_last_writer_names_the_arithmetic_behind_its_store() {
    let rows = [
        ("operator=add&shape=9999", "z", 9998, "Add"),
        (
            "operator=abs&shape=9999&variant=single-buffer",
            "y",
            0,
            "Abs",
        ),
        // The Cast that follows only converts.
        (
            "operator=logsumexp&shape=4,64&axes=1&dtype=f16",
            "y",
            1,
            "Add",
        ),
    ];
    for (fields, output, position, call) in rows {
        let writer = last_writer(&case(fields), Files::new(), output, position).unwrap();
        let (name, line) = writer.computed_by.unwrap();
        assert_eq!(name, call, "{fields}");
        assert_ne!(line, writer.location);
    }
}
