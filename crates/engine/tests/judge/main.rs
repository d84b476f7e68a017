//! The judge: its lists, its verdicts, and the search for a failing shape.

mod lists;
mod search;
mod verdicts;

use ascope_case::judge::{Judgement, TestCase};
use ascope_case::{Case, Lang, SourceFile, link};
use ascope_engine::judge::{self, BaseCase, case_of, no_files};
use ascope_engine::{Files, catalog};

type Sources = [(&'static str, &'static str)];

macro_rules! samples {
    ($folder:literal: $($path:literal),*) => {
        &[$(($path, include_str!(concat!($folder, "/", $path)))),*]
    };
}

const BUILT_IN: &Sources = &[];
const INCREMENT: &Sources = samples!("samples": "increment.cpp");
const CONTEST: &Sources = samples!("samples/contest":
    "op_host/reduce_log_sum_exp.cpp",
    "op_host/reduce_log_sum_exp_tiling.h",
    "op_kernel/reduce_log_sum_exp.cpp"
);
/// Its host code takes only multiples of 32 elements.
const SCALE: &Sources = samples!("../source/samples/scale": "op_host/scale.cpp", "op_host/scale_tiling.h", "op_kernel/scale.cpp");
const PROGRAM: &Sources = samples!("../source/samples": "double.asc");
const DIVISION: &Sources = &[(
    "k.cpp",
    r#"#include "kernel_operator.h"
    __global__ __aicore__ void k(__gm__ int32_t* x, __gm__ int32_t* y, __gm__ int32_t* z, uint32_t length) {
        for (uint32_t i = 0; i < length; ++i) { int32_t a = x[i], b = y[i]; z[i] = WORK; }
    }"#,
)];

/// Fields as a link spells them, but for `+`, which stays as it is.
fn case(files: &Sources, fields: &str) -> Case {
    let fragment = format!("v=1&{}", fields.replace('+', "%2B"));
    let mut draft = link::open(&fragment).unwrap().draft;
    draft.add_source_files(files.iter().map(|&(name, text)| SourceFile {
        name: name.to_owned(),
        text: text.to_owned(),
    }));
    catalog().resolve(&draft).unwrap()
}

fn increment(fault: &str) -> Case {
    let fields = "shape.x=512&set.length=512&expect.y=x+1";
    case(INCREMENT, &format!("{fields}&defines=FAULT={fault}"))
}

/// An error is in words.
fn rows(base: &Case, list: &str) -> Result<Vec<TestCase>, Vec<String>> {
    let files = Files::new();
    let rows = BaseCase::new(base, &files).unwrap().rows(list, &no_files);
    rows.map_err(|errors| errors.iter().map(|it| it.text(Lang::En)).collect())
}

fn default_list(base: &Case) -> String {
    let files = Files::new();
    BaseCase::new(base, &files).unwrap().defaults(&[]).cases
}

fn judge_all(base: &Case, list: &str, limit_us: Option<f64>) -> Vec<Judgement> {
    let judge = |row: &TestCase| {
        let case = case_of(row, base).unwrap();
        judge::judge(&case, Files::new(), limit_us, |_| {}).unwrap()
    };
    rows(base, list).unwrap().iter().map(judge).collect()
}
