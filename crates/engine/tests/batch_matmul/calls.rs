//! What the variants look like in time.

use ascope_case::{Activity, Lang, Pipe, Span, TimelineQuery, Wait};
use ascope_engine::{Files, Run};

use crate::common::random::Names;
use crate::{VARIANTS, common, run, timing};

const CALLS: Names = &["iterate", "all", "batch", "n-batch"];

fn spans(run: &Run) -> Vec<Span> {
    let timing = run.report.timing.as_ref().unwrap();
    run.timeline(&TimelineQuery {
        cycles: 0..timing.cycles,
        cores: 0..timing.cores.len() as u32,
        pixels: u32::MAX,
        marked_line: None,
    })
}

/// The cycles in which the vector core copies results while the cube core's pipes work.
fn overlap(run: &Run) -> u64 {
    let all = spans(run);
    let working = |core| {
        all.iter()
            .filter(move |span| span.core == core && span.pipe() != Pipe::Scalar && span.busy > 0)
    };
    let shared = |copy: &Span, work: &Span| {
        copy.end
            .min(work.end)
            .saturating_sub(copy.start.max(work.start))
    };
    working(0)
        .flat_map(|copy| working(1).map(move |work| shared(copy, work)))
        .sum()
}

#[test]
fn on_the_default_case_each_asynchronous_call_is_quicker_than_its_twin() {
    for call in CALLS {
        let [sync, not_sync] = ["sync", "async"].map(|how| run(&format!("variant={call}-{how}")));
        let cycles = |run: &Run| run.report.timing.as_ref().unwrap().cycles;
        assert!(cycles(&not_sync) * 10 < cycles(&sync) * 9, "{call}");
        let waits = |span: &Span| span.activity() == Activity::Wait(Wait::CrossCore);
        assert!(spans(&sync).iter().any(waits) && spans(&not_sync).iter().any(waits));
    }
}

#[test]
fn only_asynchronous_calls_let_the_vector_core_work_beside_the_cube() {
    for call in ["batch", "n-batch"] {
        let [sync, not_sync] = ["sync", "async"].map(|how| {
            overlap(&run(&format!(
                "variant={call}-{how}&set.batches=1,4,3&set.group=3&cores=1"
            )))
        });
        assert!(
            sync == 0 && not_sync > 3000,
            "{call}: {sync} and {not_sync}"
        );
    }
}

#[test]
fn no_variant_beats_tuned_by_more_than_its_estimate_can_miss() {
    let shapes = [
        "",
        "shape=64,64,64&set.batches=4,8,4",
        "shape=128,128,128&set.batches=1,1,40",
        "shape=64,64,64&set.batches=4,8,4&set.layout=NORMAL",
        "shape=200,1000,100",
    ];
    for shape in shapes {
        let cycles = |variant| {
            timing(&format!(
                "{shape}&variant={variant}&set.output=gm&mode=timing"
            ))
            .cycles
        };
        let tuned = cycles("tuned");
        for variant in VARIANTS {
            assert!(tuned * 100 <= cycles(variant) * 103, "{shape}: {variant}");
        }
    }
}

#[test]
fn the_last_writer_is_the_fixpipe_of_the_kernels_call() {
    let case = common::case("operator=batch-matmul");
    let writer = ascope_engine::last_writer(&case, Files::new(), "c", 600).unwrap();
    assert_eq!(
        (&writer.instruction[..], &writer.location.file[..]),
        ("Fixpipe", "batch_matmul/n_batch.rs")
    );
}

#[test]
fn the_trace_names_both_kinds_of_core() {
    let mut trace = Vec::new();
    run("variant=all-sync")
        .write_trace(&mut trace, Lang::En)
        .unwrap();
    let trace = String::from_utf8(trace).unwrap();
    for name in [
        "\"core0.veccore0\"",
        "\"core0.cubecore0\"",
        "\"Mmad\"",
        "another core",
    ] {
        assert!(trace.contains(name), "{name}");
    }
}
