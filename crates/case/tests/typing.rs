//! Input as people type it gives the clean value, or a message that names the cause.

use ascope_case::{DType, Data, Lang, Message, Pattern, Shape, byte_size, grouped, parse};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Message>, key: &str) {
    let message = result.unwrap_err();
    assert_eq!(message.key(), key);
    for lang in [Lang::En, Lang::Zh] {
        let text = message.text(lang);
        assert!(text != key && !text.contains("%{"), "{text}");
    }
}

#[test]
fn shapes_are_read_in_every_spelling() {
    let spellings = [
        "8,200,333",
        "8x200x333",
        "8 X 200 X 333",
        "8*200*333",
        "8×200×333",
        "8 200 333",
        "[8, 200, 333]",
        "(8, 200, 333,)",
        "{8, 200, 333}",
        "torch.Size([8, 200, 333])",
        "8，200，333",
        "8、200、333",
        "（８，２００，３３３）",
        "【8，200，333】",
        "\u{feff} '8,\u{a0}200,333'\r\n",
    ];
    for text in spellings {
        assert_eq!(parse::shape(text), Ok(Shape(vec![8, 200, 333])), "{text}");
    }
}

#[test]
fn a_bad_shape_names_its_cause() {
    let refusals = [
        ("", "input.shape-empty"),
        ("[]", "input.shape-empty"),
        ("8,,3", "input.gap"),
        ("[8,3", "input.brackets"),
        ("8,0", "input.dimension-zero"),
        ("1,024", "input.dimension-thousands"),
        ("8,-1", "input.dimension"),
        ("8.5", "input.dimension"),
        ("99999999999999999999999", "input.dimension-huge"),
        ("1,1,1,1,1,1,1,1,1", "input.rank"),
    ];
    for (text, key) in refusals {
        assert_refused(parse::shape(text), key);
    }
}

#[test]
fn axes_are_signed_distinct_and_in_range() {
    for text in ["-1,0", "(−1，0)", "[-1 0]"] {
        assert_eq!(parse::axes(text, 3), Ok(vec![-1, 0]), "{text}");
    }
    for text in ["", "all", "None", "()"] {
        assert_eq!(parse::axes(text, 3), Ok(Vec::new()), "{text}");
    }
    assert_refused(parse::axes("3", 3), "input.axis-range");
    assert_refused(parse::axes("-4", 3), "input.axis-range");
    assert_refused(parse::axes("2,-1", 3), "input.axis-twice");
    assert_refused(parse::axes("last", 3), "input.axis");
}

#[test]
fn dtypes_go_by_their_other_names() {
    let names = [
        (DType::F16, &["f16", "half", "FP16", "np.float16"][..]),
        (DType::Bf16, &["bf16", "torch.bfloat16", "bfloat16_t"]),
        (DType::F32, &["float", "float32", "fp32"]),
        (DType::U8, &["uint8_t"]),
    ];
    for (dtype, names) in names {
        assert!(
            names.iter().all(|name| parse::dtype(name) == Some(dtype)),
            "{dtype}"
        );
    }
    assert_eq!(parse::dtype("float64"), None);
}

#[test]
fn data_is_a_pattern_a_range_or_values() {
    assert_eq!(parse::data("Normal"), Ok(Data::Pattern(Pattern::Normal)));
    let (low, high) = (-1.5, 10.0);
    assert_eq!(parse::data("-1.5..1e1"), Ok(Data::Range { low, high }));
    assert_eq!(
        parse::data("[0, -inf]"),
        Ok(Data::Literal(vec![0.0, f64::NEG_INFINITY]))
    );
    assert_refused(parse::data("10..0"), "input.range");
    assert_refused(parse::data("0..inf"), "input.range");
    assert_refused(parse::data("random"), "input.data");
}

#[test]
fn numbers_and_tolerances_have_bounds() {
    assert_eq!(parse::number(" ４８ ", 1, 48), Ok(48));
    assert_refused(parse::number("49", 1, 48), "input.number");
    for text in ["-1e-3", "nan", "inf", "1%"] {
        assert_refused(parse::tolerance(text), "input.tolerance");
    }
}

#[test]
fn a_fact_is_never_read_as_a_template() {
    let message = parse::number("%{max}", 1, 48).unwrap_err();
    assert!(message.text(Lang::En).contains("%{max}"));
}

#[test]
fn figures_are_written_for_reading() {
    assert_eq!(
        [0, 1000, 1_002_003].map(grouped),
        ["0", "1,000", "1,002,003"]
    );
    let sizes = [0, 1536, 1 << 30, (1 << 30) + 1];
    assert_eq!(
        sizes.map(byte_size),
        ["0 B", "1.5 KiB", "1 GiB", "1.01 GiB"]
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_a_value_or_a_short_message(text in r"[-0-9x×,，. \[\]()'e中]{0,300}") {
        let errors = [parse::shape(&text).err(), parse::axes(&text, 3).err(), parse::data(&text).err()];
        for message in errors.into_iter().flatten() {
            prop_assert!(message.text(Lang::En).chars().count() < 250);
        }
    }
}
