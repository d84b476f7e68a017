//! Never-written and stale data is an error only where it reaches a result.

use ascope_case::{Severity, Status};

use crate::{assert_clean, assert_says, kernel, marked, only_error, text};

const LOAD_40: &str = "DataCopy(a, x, 40); Sync();";

#[test]
fn padding_may_be_computed_on_and_moved() {
    let body = format!(
        "{LOAD_40} Exp(b, a, 64); Ln(a, b, 64); Abs(b, a, 64); Sync(); DataCopy(y, a, 40);"
    );
    assert_clean(&kernel(&body, "shape=40&expect.output=input"));
}

#[test]
fn the_read_that_matters_is_told_from_those_that_do_not() {
    let body = format!(
        "{LOAD_40}
        Abs(b[64], a, 64);
        Exp(b[128], a[64], 64);
        WholeReduceMax(b, a, 48, 1, 1, 1, 8, ReduceOrder::ORDER_ONLY_VALUE); // <- uninitialized
        Sqrt(b[192], a, 64);
        y.SetValue(0, b.GetValue(0));"
    );
    let report = kernel(&body, "shape=40&expect.output=max(input,keepdims=True)");
    assert_says(&only_error(&report), &["elements 40 to 47", "output[0]"]);
}

#[test]
fn garbage_that_happens_to_do_no_harm_is_still_an_error() {
    for work in [
        "Muls(b, b, 0.0f, 64); // <- uninitialized\n Add(b, b, a, 64);",
        "Min(b, b, a, 64); // <- uninitialized",
    ] {
        let body = format!("DataCopy(a, x, 64); Sync();\n{work}\nSync(); DataCopy(y, b, 64);");
        let report = kernel(&body, "expect.output=input");
        assert_says(&only_error(&report), &["elements 0 to 63", "64 of 64"]);
        assert_eq!(report.accuracies().next().unwrap().mismatches, 0);
    }
}

#[test]
fn an_accumulator_and_a_scalar_read_count_too() {
    for work in [
        "Axpy(b, a, 1.0f, 8);",
        "b.SetValue(3, b.GetValue(3) + a.GetValue(3));",
    ] {
        let body = format!(
            "{LOAD_40} Adds(b, a, 0.0f, 3);
            {work} // <- uninitialized
            y.SetValue(0, b.GetValue(3));"
        );
        assert_says(
            &only_error(&kernel(&body, "expect.output=input[3:4]")),
            &["elements 3 to"],
        );
    }
}

#[test]
fn in_an_output_that_is_neither_compared_nor_declared_it_is_a_warning() {
    let body = format!("{LOAD_40}\nDataCopy(y, a, 64); // <- uninitialized");
    only_error(&kernel(&body, "shape.output=64"));
    let report = kernel(&body, "");
    assert_eq!(
        (marked(&report).severity, report.status()),
        (Severity::Warning, Status::Unchecked)
    );
}

#[test]
fn the_slack_of_an_input_is_harmless_until_it_is_used() {
    let sum = |lanes| {
        let body = format!(
            "DataCopy(a, x, 40); // <- uninitialized
            Sync(); WholeReduceSum(b, a, {lanes}, 1, 1, 1, 8); y.SetValue(0, b.GetValue(0));"
        );
        kernel(&body, "shape=37&expect.output=sum(input,keepdims=True)")
    };
    assert_eq!(sum(37).status(), Status::Pass);
    assert_says(
        &only_error(&sum(40)),
        &["bytes 148 to 159 of input", "past its end"],
    );
}

#[test]
fn padding_with_no_value_is_garbage() {
    let sum = |is_pad| {
        let body = format!(
            "Duplicate(a, 0.0f, 64); Sync();
            DataCopyPad(a, x, DataCopyExtParams{{1, 20, 0, 0, 0}}, {{{is_pad}, 0, 3, 0}}); Sync();
            WholeReduceSum(b, a, 8, 1, 1, 1, 8); // <- uninitialized
            y.SetValue(0, b.GetValue(0));"
        );
        kernel(&body, "shape=5&expect.output=sum(input,keepdims=True)")
    };
    assert_clean(&sum(true));
    assert_says(&only_error(&sum(false)), &["elements 5 to 7"]);
}

#[test]
fn what_an_earlier_block_left_in_ub_does_not_count() {
    let body = "if (GetBlockIdx() == 0) { DataCopy(a, x, 64); return; }
        DataCopy(y, a, 64); // <- uninitialized";
    only_error(&kernel(
        body,
        "device=200i&set.blocks=2&expect.output=input",
    ));
}

#[test]
fn a_short_last_tile_sees_the_one_before() {
    let body = "TQue<TPosition::VECIN, 1> queue;
        pipe.InitBuffer(queue, 1, 256);
        Duplicate(b, 0.0f, 64);
        for (int start = 0; start < 104; start += 64) {
            auto tile = queue.AllocTensor<T>();
            DataCopy(tile, x[start], start ? 40 : 64);
            queue.EnQue(tile);
            tile = queue.DeQue<T>();
            Add(b, b, tile, 64); // <- uninitialized
            queue.FreeTensor(tile);
        }
        WholeReduceSum(a, b, 64, 1, 1, 1, 8);
        y.SetValue(0, a.GetValue(0));";
    let report = kernel(body, "shape=104&expect.output=sum(input,keepdims=True)");
    assert_says(
        &only_error(&report),
        &["elements 40 to 63", "before AllocTensor"],
    );
}

#[test]
fn elements_that_nothing_writes_are_counted() {
    let body = "DataCopy(a, x, 64); Sync();
        DataCopy(y[32], a[32], 16);
        DataCopy(y, a, 24); // <- uninitialized";
    let report = kernel(body, "shape=8,8&expect.output=input");
    assert_says(
        &only_error(&report),
        &[
            "24 of the 64",
            "output[3, 0] to output[3, 7]",
            "output[2, 7]",
        ],
    );
    let idle = kernel("", "expect.output=input");
    assert_says(&text(&idle.diagnostics[0]), &["any element of output"]);
}

#[test]
fn a_dropped_tail_that_is_made_up_for_is_a_warning() {
    let body = "DataCopy(a, x, 60); // <- copy-truncated
        Sync(); for (int i = 56; i < 64; ++i) a.SetValue(i, x.GetValue(i));
        Sync(); DataCopy(y, a, 64);";
    let report = kernel(body, "expect.output=input");
    assert_eq!(
        (marked(&report).severity, report.status()),
        (Severity::Warning, Status::Pass)
    );
}

/// `FLUSH` is where DataCacheCleanAndInvalid belongs.
#[track_caller]
fn needs_a_flush(body: &str, fields: &str, words: &str) {
    let flush = "DataCacheCleanAndInvalid<T, CacheLine::ENTIRE_DATA_CACHE>(y);";
    assert_clean(&kernel(&body.replace("FLUSH", flush), fields));
    let report = kernel(&body.replace("FLUSH", ""), fields);
    assert_says(&only_error(&report), &[words]);
}

#[test]
fn get_value_misses_a_copy() {
    let body = "Duplicate(b, 1.0f, 64); DataCopy(a, x, 64); Sync(); DataCopy(y, b, 64); Sync();
        float one = y.GetValue(0);
        DataCopy(y, a, 64); Sync(); FLUSH
        a.SetValue(1, one * y.GetValue(1)); // <- stale-cache
        Sync(); DataCopy(y, a, 64);";
    needs_a_flush(body, "expect.output=input", "bytes 4 to 7 of output");
}

#[test]
fn a_line_that_goes_back_late_undoes_a_copy() {
    let body = "y.SetValue(0, x.GetValue(0)); // <- stale-cache
        FLUSH DataCopy(a, x, 64); Sync();
        DataCopy(y, a, 64); Sync();";
    needs_a_flush(body, "expect.output=input", "bytes 4 to 63");
}

#[test]
fn another_core_misses_a_set_value() {
    let body = "if (GetBlockIdx() == WRITER) {
            for (int i = 0; i < 16; ++i) y.SetValue(i, x.GetValue(i));
            FLUSH
        }
        SyncAll();
        if (GetBlockIdx() != WRITER) {
            DataCopy(a, x, 64); Sync();
            a.SetValue(16, y.GetValue(0) - x.GetValue(0) + x.GetValue(16)); // <- stale-cache
            Sync(); DataCopy(y[16], a[16], 48);
        }";
    // The cores are simulated in turn, so the line goes back before the read, or after it.
    for writer in ["0", "1"] {
        let words = format!("block {writer}");
        needs_a_flush(
            &body.replace("WRITER", writer),
            "set.blocks=2&expect.output=input",
            &words,
        );
    }
}

#[test]
fn a_stale_value_that_is_not_used_is_not_reported() {
    let body = "y.SetValue(0, 1); DataCopy(b, y, 64); Sync();
        DataCacheCleanAndInvalid<T, CacheLine::ENTIRE_DATA_CACHE>(y);
        DataCopy(a, x, 64); Sync(); DataCopy(y, a, 64);";
    assert_clean(&kernel(body, "expect.output=input"));
}
