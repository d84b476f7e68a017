//! Random shapes against plain loops, and random text against panics.

mod common;

use ascope_base::{Lang, Shape};
use common::Values;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Small whole numbers, whose sums are exact in any order.
fn numbers(sizes: &[u64]) -> Vec<f64> {
    let count = sizes.iter().product();
    (0..count).map(|n: u64| (n * n % 101) as f64).collect()
}

/// The row-major position of `index` in a shape that broadcasts to its own.
fn position(index: &[u64], sizes: &[u64]) -> usize {
    let own = sizes.iter().zip(&index[index.len() - sizes.len()..]);
    own.fold(0, |flat, (size, index)| flat * size + index % size) as usize
}

/// Sizes, some longer than a run, each with a mark.
fn marked_shape() -> impl Strategy<Value = (Vec<u64>, Vec<bool>)> {
    let size = prop_oneof![8 => 1..7u64, 1 => 4090..4200u64];
    prop::collection::vec((size, any::<bool>()), 1..5)
        .prop_map(|dimensions| dimensions.into_iter().unzip::<_, _, Vec<_>, Vec<_>>())
        .prop_filter("small", |(sizes, _)| sizes.iter().product::<u64>() < 99_999)
}

fn collapsed(sizes: &[u64], marks: &[bool]) -> Vec<u64> {
    let size = |(&size, &marked): (&u64, &bool)| if marked { 1 } else { size };
    sizes.iter().zip(marks).map(size).collect()
}

fn expression() -> impl Strategy<Value = String> {
    let leaf = "x|v|0|1|2|-1|-3|0\\.5|1e15|-1e15|inf|nan|None|\\(\\)|\\.\\.\\.|'tanh'";
    let function = "sum|argmax|var|softmax|cumsum|tril|reshape|flatten|squeeze|unsqueeze|flip|size\
        |transpose|swapaxes|mT|broadcast_to|shape|clip|where|gelu|dot|gcd|astype|half|isclose";
    leaf.prop_recursive(4, 16, 3, move |inner| {
        let items = || prop::collection::vec(inner.clone(), 1..4);
        prop_oneof![
            (function, items()).prop_map(|(name, all)| format!("{name}({})", all.join(","))),
            (function, items()).prop_map(|(name, all)| format!("x.{name}({})", all.join(","))),
            ("[-+@%<&,]|//|\\*\\*", items()).prop_map(|(by, all)| format!("({})", all.join(&by))),
            ("[:,]", items()).prop_map(|(by, all)| format!("x[{}]", all.join(&by))),
        ]
    })
}

fn gives_a_value_or_words(text: &str) -> bool {
    let scope = Values::default().with("x", &[2, 1, 3], &[1.0, -2.0]);
    let evaluated = scope.with("v", &[3], &[0.0, 2.0, 1.0]).evaluate(text);
    evaluated.err().is_none_or(|message| {
        let words = message.text(Lang::Zh);
        !words.is_ascii() && !words.contains("%{")
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_sum_adds_each_element_once((sizes, marks) in marked_shape()) {
        prop_assume!(marks.contains(&true));
        let axes: Vec<_> = (0..sizes.len()).filter(|&axis| marks[axis]).collect();
        let (shape, kept) = (Shape(sizes.clone()), collapsed(&sizes, &marks));
        let mut sums = vec![0.0; kept.iter().product::<u64>() as usize];
        for (flat, value) in (0..).zip(numbers(&sizes)) {
            sums[position(&shape.unravel(flat), &kept)] += value;
        }
        let scope = Values::default().with("x", &sizes, &numbers(&sizes));
        prop_assert_eq!(scope.evaluate(&format!("x.sum({axes:?}, True)")), Ok((kept, sums)));
    }

    #[test]
    fn operands_broadcast((sizes, marks) in marked_shape()) {
        let (shape, small) = (Shape(sizes.clone()), collapsed(&sizes, &marks)[1..].to_vec());
        let (x, y) = (numbers(&sizes), numbers(&small));
        let partner = |flat| y[position(&shape.unravel(flat), &small)];
        let differences = (0..).zip(&x).map(|(flat, x)| x - partner(flat)).collect();
        let scope = Values::default().with("x", &sizes, &x).with("y", &small, &y);
        prop_assert_eq!(scope.evaluate("x - y"), Ok((sizes, differences)));
    }

    #[test]
    fn different_routes_agree((sizes, _) in marked_shape()) {
        let scope = Values::default().with("x", &sizes, &numbers(&sizes));
        for (one, other) in [
            ("x.T.T", "x"),
            ("flip(x, 0)", "x[::-1]"),
            ("cumsum(x, 0)[-1]", "x.sum(0)"),
            ("x @ arange(x.shape[-1])", "sum(x * arange(x.size(-1)), -1)"),
            ("x[..., None, :2] @ x[..., :2, None]", "sum(x[..., :2] ** 2, -1)[..., None, None]"),
            ("tril(x[None]) + triu(x[None], 1)", "expand_dims(x, 0)"),
        ] {
            prop_assert_eq!(scope.evaluate(one).unwrap(), scope.evaluate(other).unwrap());
        }
    }

    #[test]
    fn no_expression_panics(texts in prop::collection::vec(expression(), 40)) {
        for text in texts {
            prop_assert!(gives_a_value_or_words(&text), "{text}");
        }
    }

    #[test]
    fn no_text_panics(texts in prop::collection::vec(r"[-+*xve01.,:=()\[\]'（中 ]{0,9}", 80)) {
        for text in texts {
            prop_assert!(gives_a_value_or_words(&text), "{text}");
        }
    }
}
