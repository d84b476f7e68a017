//! What people type, and the values or the message that they get.

mod common;

use std::f64::consts::{LN_2, PI};

use ascope_base::{Lang, Shape};
use ascope_formula::Formula;
use common::Values;

const INF: f64 = f64::INFINITY;

fn scope() -> Values {
    Values::default()
        .with("x", &[2, 3], &[1.0, 2.0, 3.0, 6.0, 5.0, 4.0])
        .with("v", &[3], &[1.0, 0.0, -1.0])
        .with("axes", &[1], &[-1.0])
        .with("no_axes", &[0], &[])
        .with("keep", &[], &[1.0])
        .with("huge", &[1 << 15, 1 << 15], &[1.0])
}

#[track_caller]
fn check(text: &str, shape: &[u64], expected: &[f64]) {
    let evaluated = scope().evaluate(text);
    let (found, values) = evaluated.unwrap_or_else(|error| panic!("{}", error.text(Lang::En)));
    assert_eq!((&found[..], values.len()), (shape, expected.len()));
    for (&a, &b) in values.iter().zip(expected) {
        let same = a == b || (a - b).abs() < 1e-12 || (a.is_nan() && b.is_nan());
        assert!(same, "{text}: {values:?}");
    }
}

#[track_caller]
fn refused(text: &str, key: &str, column: u64) {
    let message = scope().evaluate(text).unwrap_err();
    assert_eq!(message.key(), format!("formula.{key}"));
    assert_eq!(message.fact("column"), Some(&*column.to_string()));
    for lang in [Lang::En, Lang::Zh] {
        let words = message.text(lang);
        assert!(words != message.key() && !words.contains("%{"), "{words}");
    }
}

#[test]
fn operators_bind_as_in_python() {
    check("[-2**2, 2**3**2, 2**-1*4]", &[3], &[-4.0, 512.0, 2.0]);
    check("[1-2-3, 8/4/2, 1+2*3]", &[3], &[-4.0, 1.0, 7.0]);
    check("[-7//2, -7%2, 7%-2, 1//0.1]", &[4], &[-4.0, 1.0, -1.0, 9.0]);
    check("(v > -1) & ~(v == 1)", &[3], &[0.0, 1.0, 0.0]);
    check("v if v > 0 else 1e-1 * v", &[3], &[1.0, 0.0, -0.1]);
    check("np.where(v < 0, -np.inf, math.pi)", &[3], &[PI, PI, -INF]);
}

#[test]
fn every_spelling_of_a_reduction_agrees() {
    for text in [
        "sum(x, axis=-1, keepdims=True)",
        "np.sum(x, (1,), keepdims=keep)",
        "torch.sum(x, dim=[1], keepdim=True)",
        "x.sum(axes, keep)",
        "x.T.sum(0)[:, None]",
        "ｓｕｍ（x，axis＝−１，keepdims＝True）  # 按行求和",
    ] {
        check(text, &[2, 1], &[6.0, 15.0]);
    }
    check("x.sum(axis=no_axes) + x.sum(axis=None)", &[], &[42.0]);
}

#[test]
fn pytorch_keeps_its_own_conventions() {
    check("torch.max(x, 1)[0]", &[2], &[3.0, 6.0]);
    check("x.max(dim=1).indices", &[2], &[2.0, 0.0]);
    check("np.max(x, 1)[0]", &[], &[3.0]);
    check("[torch.var(v), np.var(v)]", &[2], &[1.0, 2.0 / 3.0]);
    check("x[None].transpose(0, 2).shape", &[3], &[3.0, 2.0, 1.0]);
}

#[test]
fn functions_along_axes() {
    check("cumsum(x, 0)", &[2, 3], &[1.0, 2.0, 3.0, 7.0, 7.0, 7.0]);
    check("x @ v", &[2], &[-2.0, 2.0]);
    check("tril(x @ x.T)", &[2, 2], &[14.0, 0.0, 28.0, 77.0]);
    check("triu(x, k=1)", &[2, 3], &[0.0, 2.0, 3.0, 0.0, 0.0, 4.0]);
    check("x[::-1, 1:].flatten()", &[4], &[5.0, 4.0, 2.0, 3.0]);
    check("x.reshape(-1, x.shape[0])[1]", &[2], &[3.0, 6.0]);
    check("scipy.special.spence([0, 1])", &[2], &[PI * PI / 6.0, 0.0]);
}

#[test]
fn extremes_follow_numpy() {
    check("logsumexp([1e3, 1e3]) - 1e3", &[], &[LN_2]);
    check("logsumexp([[-inf, -inf], [inf, 1]], 1)", &[2], &[-INF, INF]);
    check("F.softmax([1e300, 1e300, -inf])", &[3], &[0.5, 0.5, 0.0]);
    check("[max([1, nan]), argmin([1, nan])]", &[2], &[f64::NAN, 1.0]);
    check(
        "half([2049, 65520, 3e-8 - 1e-9])",
        &[3],
        &[2048.0, INF, 0.0],
    );
    check("(v * 200.9).astype(np.int8)", &[3], &[-56.0, 0.0, 56.0]);
}

#[test]
fn names_are_listed_once_and_constants_are_not_names() {
    let formula = Formula::parse("np.sum(x * pi + x, axis=axes).astype(np.float16)").unwrap();
    assert_eq!(formula.names(), ["x", "axes"]);
}

#[test]
fn mistakes_are_placed() {
    refused("x + ", "unfinished", 5);
    refused("exp(x", "unclosed", 4);
    refused("x v", "unexpected", 3);
    refused("y = x", "assignment", 3);
    refused("x ^ 2", "caret", 3);
    refused("1 + 2x", "number", 5);
    refused("0 < x < 1", "chained", 7);
    refused("x + 权重", "unknown-name", 5);
    refused("1 + np.fft(x)", "unknown-function", 5);
    refused("abs(x, 1)", "extra-argument", 8);
    refused("sum(x, axs=1)", "keyword", 12);
    refused("where(x)", "missing-argument", 1);
    refused("sum(x, 2)", "axis-range", 1);
    refused("sum(x, (1, -1))", "axis-twice", 1);
    refused("sum(x, 0.5)", "not-whole", 8);
    refused("max(x, huge)", "not-a-list", 8);
    refused("exp(x - x.max(1))", "broadcast", 5);
    refused("x @ x", "matmul", 1);
    refused("x[2]", "index-range", 1);
    refused("x[1:1]", "no-elements", 1);
}

#[test]
fn limits_are_met_before_any_work() {
    refused("huge @ huge", "memory", 1);
    refused("cumsum(huge)", "memory", 1);
    refused("huge[..., None] + huge", "elements", 1);
    refused(&("softmax(".repeat(9) + "huge" + &")".repeat(9)), "work", 1);
    refused(&"(".repeat(1000), "too-deep", 65);
    refused(&"x+".repeat(1000), "too-deep", 130);

    let shape = Formula::parse("huge @ huge").unwrap().shape(&scope());
    assert_eq!(shape, Ok(Shape(vec![1 << 15; 2])));
}
