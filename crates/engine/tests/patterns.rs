//! Who wrote the mismatches: a kernel whose macros plant each mistake.

use ascope_case::{Case, CoreKind, Lang, SourceFile, link};
use ascope_engine::{Files, catalog, last_writer};

/// Each of four blocks copies 100 elements: 80 on line 17, and 20 on line 18.
const KERNEL: &str = r#"#include "kernel_operator.h"
using namespace AscendC;
extern "C" __global__ __aicore__ void copy(GM_ADDR x, GM_ADDR y)
{
    int block = GetBlockIdx();
    GlobalTensor<float> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ float*)x + 100 * block);
    yGm.SetGlobalBuffer((__gm__ float*)y + 100 * block);
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, 416);
    LocalTensor<float> values = buffer.Get<float>();
    DataCopyPad(values, xGm, {1, 400, 0, 0, 0}, {false, 0, 0, 0});
    PipeBarrier<PIPE_ALL>();
    for (int i = 0; i < 100; i++) if (SPOILT) values.SetValue(i, 0);
    PipeBarrier<PIPE_ALL>();
    DataCopy(yGm, values, 80);
    DataCopyPad(yGm[80], values[80], DataCopyExtParams{1, TAIL * 4, 0, 0, 0});
}
"#;

/// `spoilt` is a condition on `block` and `i`, and `tail` the elements of the second store.
fn case(spoilt: &str, tail: u32) -> Case {
    let fields = "v=1&shape=400&cores=4&in.x=1..9&expect.y=x";
    let mut draft = link::open(fields).unwrap().draft;
    draft.set("defines", format!("SPOILT='{spoilt}' TAIL={tail}"));
    draft.add_source_files([SourceFile {
        name: "copy.cpp".to_owned(),
        text: KERNEL.to_owned(),
    }]);
    catalog().resolve(&draft).unwrap()
}

/// All but those of places and values, which need no second run.
fn patterns(spoilt: &str, tail: u32) -> Vec<String> {
    let run = ascope_engine::run(&case(spoilt, tail), Files::new(), |_| {}).unwrap();
    let accuracy = run.report.accuracies().next();
    let accuracy = accuracy.unwrap_or_else(|| panic!("{:?}", run.report.diagnostics));
    let texts = accuracy.patterns.iter().map(|it| it.text(Lang::En));
    texts
        .filter(|text| text.contains("wrote") || text.contains("core"))
        .collect()
}

#[test]
fn the_cores_that_wrote_the_mismatches_are_named() {
    assert_eq!(
        patterns("block == 2", 20),
        ["Wrong only in what block 2 wrote, on AIV 2: 100 of those 100."]
    );
    assert_eq!(
        patterns("block % 2 && i % 3 == 0", 20),
        ["Wrong only in what blocks 1, 3 wrote, on AIV 1, 3: 68 of those 200."]
    );
}

#[test]
fn so_is_the_line() {
    assert_eq!(
        patterns("i < 80", 20),
        ["Wrong only in what the store at copy.cpp:17 wrote: 320 of those 320."]
    );
}

#[test]
fn core_borders_are_named_on_either_side_and_in_the_gap() {
    let after = patterns("block > 0 && i < 3", 20);
    assert!(after[0].contains("core borders") && after[0].ends_with("9 of those 9."));
    let dropped = patterns("false", 16);
    assert!(dropped[0].contains("core borders") && dropped[0].ends_with("16 of those 16."));
    assert_eq!(
        dropped[1],
        "No instruction wrote any of the wrong elements."
    );
}

#[test]
fn elements_that_nothing_wrote_are_counted() {
    assert_eq!(
        patterns("i == 40", 16),
        ["No instruction wrote 16 of the 20 wrong elements."]
    );
}

#[test]
fn nobody_is_blamed_for_what_all_do_or_for_one_stray() {
    for spoilt in ["false", "true", "i % 7 == 0", "block == 1 && i == 50"] {
        assert_eq!(patterns(spoilt, 20), [""; 0], "{spoilt}");
    }
}

#[test]
fn a_writer_has_its_core_and_its_stretch() {
    let writer = |position| last_writer(&case("false", 16), Files::new(), "y", position);
    let tail = writer(290).unwrap();
    assert_eq!((tail.core_kind, tail.core_number), (CoreKind::Vector, 2));
    assert_eq!((tail.location.line, tail.stretch), (18, 280..296));
    assert_eq!((tail.stretches, tail.writes), (1, 1));
    assert_eq!(writer(296), None);
}
