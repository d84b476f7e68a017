//! The gallery in `www/pitfalls`.

use ascope_case::{Severity, Status};

use crate::stored::stored;
use crate::{assert_clean, assert_says, listing, marked, run, text, with_fields};

/// What each has to say in numbers, worked out from its source.
const FACTS: [&[&str]; 23] = [
    &["96 of these 100"],
    &["Blocks 0 and 1", "bytes 100 to 127 of y"],
    &["20 past one"],
    &["1,536 bytes past", "512-byte", "sizeof"],
    &[
        "262,144 bytes",
        "VECIN 2 × 65,536 B",
        "VECOUT 2 × 65,536 B",
        "23,552 halves",
    ],
    &["MTE2_V", "does not pass through EnQue"],
    &["V_MTE3", "VECIN queue", "TQue<VECOUT>"],
    &["nothing sets V_MTE3(1)", "V_MTE3(0) is set instead"],
    &["V_MTE2", "9 × VECIN (FreeTensor"],
    &["second TPipe"],
    &["300 wraps to 44"],
    &["8 bursts of 40 bytes", "2,112 in UB", "32-byte blocks"],
    &["Blocks 0 and 1", "64-byte"],
    &["bytes 0 to 63 of y", "DataCacheCleanAndInvalid"],
    &["65504", "y[0] is inf"],
    &["64 of these 100"],
    &["first 64 bits", "4 repeats"],
    &["elements 40 to 63", "y[0]"],
    &["atomic", "bytes 0 to 255 of y"],
    &["Sub", "overlaps"],
    &["set_length", "SaveToBuffer"],
    &["7 of 8", "returned: AIV 7"],
    &["Add does not take i8", "Cast to f16"],
];

pub fn folders() -> Vec<String> {
    let paths = glob::glob("../../www/pitfalls/*/case.link").unwrap();
    let name = |path: std::path::PathBuf| path.parent()?.file_name()?.to_str().map(str::to_owned);
    paths
        .map(|path| format!("pitfalls/{}", name(path.unwrap()).unwrap()))
        .collect()
}

#[test]
fn each_gets_its_code_on_its_line() {
    assert_eq!(folders().len(), FACTS.len());
    for (folder, facts) in folders().iter().zip(FACTS) {
        let report = run(&stored(folder));
        println!("{folder}: {}", listing(&report));
        let found = marked(&report);
        assert_eq!(
            (found.severity, report.status()),
            (Severity::Error, Status::Fault)
        );
        assert_eq!(
            found, &report.diagnostics[0],
            "the cause comes before its effects"
        );
        assert_says(&text(found), facts);
    }
}

#[test]
fn each_mended_twin_passes_with_no_warning() {
    for folder in folders() {
        println!("{folder}");
        assert_clean(&run(&with_fields(stored(&folder), "defines=MENDED%3D1")));
    }
}

#[test]
fn the_tile_that_is_advised_is_the_largest_that_fits() {
    let overflows = |halves: u32| {
        let mut draft = stored("pitfalls/05-full-ub");
        let source = draft
            .get("file.kernel.cpp")
            .unwrap()
            .replace("32768", &halves.to_string());
        draft.set(
            "file.kernel.cpp",
            source.replace("65536", &halves.to_string()),
        );
        let report = run(&with_fields(
            draft,
            &format!("shape.x={halves}&shape.y={halves}"),
        ));
        listing(&report).contains("buffer-overflow")
    };
    assert!(!overflows(23_552) && overflows(23_552 + 16));
}
