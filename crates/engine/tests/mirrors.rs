//! Each operator's Ascend C version, in `www/examples`, against the Rust variant that it mirrors.
#![cfg(feature = "source")]

#[path = "common/stored.rs"]
mod stored;

use ascope_case::{Draft, Report, Severity, Status, field, link};
use ascope_engine::{Files, catalog};

/// Its `operator` and `variant` name what it mirrors.
fn example(operator: &str) -> Draft {
    stored::stored(&format!("examples/{operator}"))
}

#[track_caller]
fn passing(draft: &Draft) -> Report {
    let case = catalog().resolve(draft).unwrap();
    let run = ascope_engine::run(&case, Files::new(), |_| {}).unwrap();
    let mut diagnostics = run.report.diagnostics.iter();
    assert_eq!(diagnostics.find(|it| it.severity != Severity::Note), None);
    assert_eq!(run.report.status(), Status::Pass);
    run.report
}

/// Runs an example with some of its fields changed, as a link spells them.
#[track_caller]
fn passes_with(operator: &str, fields: &str) -> Report {
    let mut draft = example(operator);
    draft.remove(field::OPERATOR);
    draft.remove(field::VARIANT);
    draft.merge(&link::open(&format!("v=1&{fields}")).unwrap().draft);
    passing(&draft)
}

#[test]
fn cycles_are_within_a_tenth_of_the_mirrored_variant() {
    for operator in catalog().operators {
        let name = &operator.name;
        let mut built_in = operator.example_draft();
        built_in.set(field::VARIANT, example(name).get(field::VARIANT).unwrap());

        let reports = [passing(&built_in), passes_with(name, "")];
        let [rust, source] = reports.map(|report| report.timing.unwrap().cycles);
        println!("{name}: {source} cycles against {rust}");
        assert!(source.abs_diff(rust) * 10 <= rust, "{name}");
    }
}

#[test]
fn vector_examples_take_ragged_shapes() {
    for shape in ["1,1", "3,67,333", "700,5"] {
        passes_with("logsumexp", &format!("shape={shape}"));
        passes_with("logsumexp", &format!("shape={shape}&dtype=f16"));
        for operator in ["add", "abs", "spence", "reduce"] {
            passes_with(operator, &format!("shape={shape}"));
            passes_with(operator, &format!("shape={shape}&device=200i&cores=1"));
        }
    }
}

#[test]
fn element_wise_examples_take_floats_and_special_values() {
    for operator in ["add", "abs", "spence"] {
        passes_with(operator, "shape=9001&dtype=f32&in.x=special");
    }
}

#[test]
fn logsumexp_does_not_overflow() {
    passes_with("logsumexp", "shape=50,700&in.x=large");
    passes_with("logsumexp", "shape=50,700&in.x=special");
}

#[test]
fn batch_matmul_takes_more_heads_than_cores() {
    let shapes = "shape.a=2,20,2,15,48&shape.b=2,40,2,15,48&shape.bias=40";
    passes_with("batch-matmul", shapes);
}
