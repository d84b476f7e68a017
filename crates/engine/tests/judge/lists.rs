//! From the text of a list to its cases.

use std::collections::BTreeSet;

use ascope_case::judge::JudgeSettings;
use ascope_case::{Case, field, link};
use ascope_engine::judge::case_of;
use ascope_engine::{Files, describe};
use proptest::prelude::*;

use super::*;

fn cases(base: &Case, list: &str) -> Vec<Case> {
    let rows = rows(base, list).unwrap_or_else(|errors| panic!("{list}: {errors:?}"));
    rows.iter().map(|it| case_of(it, base).unwrap()).collect()
}

/// Each tensor and argument of a line's case, as the host code sees them.
fn seen(base: &Case, line: &str) -> String {
    let info = describe(&cases(base, line)[0], &Files::new()).unwrap();
    let tensors = info.tensors.iter();
    let tensors = tensors.map(|it| format!("{}={}", it.name, it.spec.as_ref().unwrap()));
    let arguments = info.arguments.iter();
    let arguments = arguments.map(|it| format!("{}={}", it.name, it.value.as_ref().unwrap()));
    tensors.chain(arguments).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_case_can_be_written_in_many_ways() {
    let base = case(BUILT_IN, "operator=logsumexp");
    let wanted = "dtype=f16&shape=4,208,256&axes=0,-1&keepdim=true&device=200i&in.x=normal";
    let wanted = case(BUILT_IN, wanted);
    let link = link::share("https://example.org/", &wanted).unwrap();
    let spellings = [
        "f16 [4,208,256] axes=0,-1 keepdim 200i normal",
        "\u{feff}# mine\r\n\r\nfp16[4, 208, 256]:normal, axes = 0, -1, keepdim, 200i // big\r\n",
        "Case 1： ｆ16　【4，208，256】，axes＝0，－1 keep_dims=True device: 200I data=normal",
        "1. torch.float16 torch.Size([4, 208, 256]) dim=(0, -1) keepdim=1 device=200i x=normal",
        "Case3：f16，[4，208，256]，axes＝0，－1，keepdim，200i，normal",
        "all：200i\n用例 3：[4，208，256]，f16，axes：0，－1，keepdim，normal",
        "3.f16[4,208,256] axes=0,-1 keepdim 200i normal",
        "３、f16，4、208、256，axes=0,-1 keepdim 200i normal",
        "3) [4,208,256] f16 axes=0,-1 keepdim 200i normal",
        "- 4 x 208 x 256 half axis=[0,-1] --keepdim --device=200i in.x=normal;",
        "f16, 4, 208, 256, axes=0,-1, keepdim, 200i, normal",
        "--shape 4,208,256 --dtype f16 --axes 0,-1 --keepdim --device 200i --input x=normal",
        "ascope run logsumexp --input 'x=f16[4,208,256]:normal' --axes 0,-1 --keepdim --device 200i --json",
        "all: 200i f32 keepdim\nall: data=normal\nshape=4×208×256 dtype=float16 axes=“0, -1”",
        &link,
    ];
    for text in spellings {
        assert_eq!(cases(&base, text), std::slice::from_ref(&wanted), "{text}");
        let shown = &rows(&base, text).unwrap()[0].text;
        assert_eq!(
            cases(&base, shown),
            std::slice::from_ref(&wanted),
            "{shown}"
        );
    }
}

#[test]
fn each_bad_line_is_named_with_its_cause() {
    let lines = [
        ("f16 [8, 0]", "A size of 0"),
        ("f16 [8", "no partner"),
        ("f16 [1,024]", "starts with 0"),
        ("f16 [992] 0", "two shapes"),
        ("Case 3:", "says nothing"),
        ("f16 f32 [8]", "two dtypes"),
        ("i32 [8]", "not one of: f16, bf16, f32"),
        ("[8] axes=1", "no axis 1"),
        ("[8] quickly", "“quickly” is not a dtype"),
        ("[8] tiles=4", "nothing named “tiles”"),
        ("[8] tile=0", "from 1 to 128"),
        ("[8] --save y=y.npy", "--save is not an option"),
        ("[8] --seed", "--seed has no value"),
        ("x=secret.npy", "can name a file"),
        ("ascope run add", "This line is for add"),
    ];
    let base = case(BUILT_IN, "operator=logsumexp");
    for (line, cause) in lines {
        let errors = rows(&base, &format!("[4]\n\n{line}")).unwrap_err();
        let is_named = |error: &String| error.starts_with("Line 3: ") && error.contains(cause);
        assert!(
            errors.len() == 1 && is_named(&errors[0]),
            "{line}: {errors:?}"
        );
    }
    let whole = [
        ("# nothing".to_owned(), "no case"),
        (r#"[{"shape": [8]}]"#.to_owned(), "not JSON"),
        ("[8];".repeat(201), "at most 200 cases"),
        (" ".repeat(300_000), "256 KiB"),
    ];
    for (list, cause) in whole {
        assert!(
            rows(&base, &list).unwrap_err()[0].contains(cause),
            "{cause}"
        );
    }
}

#[test]
fn tolerances_and_cores_follow_the_line_unless_the_case_chose_them() {
    let line = &cases(&case(BUILT_IN, "dtype=f32&cores=8"), "f16 [8] 200i")[0];
    assert_eq!((line.tolerance.rtol, line.cores), (1e-3, 1));
    let line = &cases(&case(BUILT_IN, "dtype=f32&cores=8&rtol=0.5"), "f16 [8]")[0];
    assert_eq!((line.tolerance.rtol, line.cores), (0.5, 8));
}

#[test]
fn random_axes_follow_the_seed_and_reach_every_axis() {
    let axes = |seed: u32| -> Vec<String> {
        let base = case(BUILT_IN, &format!("seed={seed}"));
        let rows = rows(&base, &"[2,3,4] random;".repeat(40)).unwrap();
        let axes = rows.iter().map(|row| row.fields.get(field::AXES).unwrap());
        axes.map(str::to_owned).collect()
    };
    // Shared lists rely on these.
    let drawn = rows(&case(BUILT_IN, ""), &default_list(&case(BUILT_IN, ""))).unwrap();
    let drawn: Vec<_> = drawn.iter().flat_map(|it| it.fields.get("axes")).collect();
    assert_eq!(drawn, ["0", "2", "1", "0", "-2"]);
    assert_ne!(axes(1), axes(2));
    let reached: BTreeSet<i64> = axes(1).iter().map(|it| it.parse().unwrap()).collect();
    assert_eq!(reached, (-3..3).collect());
}

#[test]
fn a_pasted_contest_project_gets_the_contests_list() {
    let cases = "f16 [992] axes=0\nf32 [4, 208, 256] axes=random\nf16 [16, 512, 512] axes=random\n\
                 f32 [7, 333, 1001] axes=random\nf32 [3, 8, 400, 512] axes=random";
    let built_in = default_list(&case(BUILT_IN, "operator=logsumexp"));
    assert_eq!(built_in, format!("all: device=200i\n{cases}"));
    let pasted = default_list(&case(CONTEST, ""));
    assert_eq!(
        pasted,
        format!("all: device=200i expect=logsumexp\n{cases}")
    );
    // A reference with an axis of its own would not follow a random one.
    let one_axis = case(CONTEST, "in.axes=-1&expect.y=logsumexp(x,axis=-1)");
    assert!(!default_list(&one_axis).contains("axes"));
}

#[test]
fn whatever_had_a_size_of_the_lead_tensor_follows_it() {
    assert_eq!(
        seen(&increment("NONE"), "[3, 5]"),
        "x=f32[3, 5] y=f32[3, 5] length=15 blocks=8"
    );
    let pinned = "shape.x=8,128&dtype.x=f32&shape.bias=128&dtype.bias=f32&shape.y=8,128";
    assert_eq!(
        seen(&case(SCALE, pinned), "f16 [2, 3, 64] factor=3"),
        "x=f16[2, 3, 64] bias=f16[64] y=f16[2, 3, 64] factor=3"
    );
    let contest = case(CONTEST, "expect.y=logsumexp&in.axes=0,1&shape.axes=2");
    assert_eq!(
        seen(&contest, "f16 [2, 3, 5] axes=-2 keepdim"),
        "x=f16[2, 3, 5] axes=i32[1] y=f16[2, 1, 5] keep_dims=true"
    );
}

#[test]
fn a_line_cannot_claim_what_the_source_overrules() {
    let errors = rows(&increment("NONE"), "f16 [8]").unwrap_err();
    assert!(errors[0].contains("takes x as f32"), "{errors:?}");
    let errors = rows(&case(PROGRAM, ""), "[64]").unwrap_err();
    assert!(errors[0].contains("cannot be [64]"), "{errors:?}");
}

#[test]
fn a_link_carries_the_list_before_its_last_field() {
    let base = case(BUILT_IN, "operator=add");
    let settings = JudgeSettings {
        cases: Some("# 尾块 & more\nf16 [8, 33]".to_owned()),
        time_limit: Some("2.5".to_owned()),
    };
    let fragment = link::fragment_with(&base, &settings.fields().collect());
    let plain = link::fragment(&base);
    assert!(fragment.starts_with(plain.strip_suffix("mode=full").unwrap()));
    assert!(fragment.ends_with("&time-limit=2.5&mode=full"));
    let opened = link::open(&fragment).unwrap().draft;
    assert_eq!(JudgeSettings::of(&opened), settings);
    assert_eq!(catalog().resolve(&opened), Ok(base));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::with_cases(400)
    })]

    #[test]
    fn any_text_gives_errors_or_rows_that_read_back(
        list in "(f16|f32|axes=|random|x=|tile=|--set|-D|all:|case|#v=1|[0-9]|[-=,;:#' \n()\\[\\]【，轴]| \\[3,5\\] ){0,9}"
    ) {
        let base = case(BUILT_IN, "operator=logsumexp");
        for row in rows(&base, &list).unwrap_or_default() {
            prop_assert_eq!(&rows(&base, &row.text).unwrap()[0].fields, &row.fields);
        }
    }
}

#[test]
fn a_list_of_ones_own_keeps_the_implied_reference() {
    let list = "f32 [4, 8] axes=0\nf32 [4, 8] axes=0 expect='sum(x, axis=0)'";
    let judgements = judge_all(&case(CONTEST, ""), list, None);
    let statuses: Vec<_> = judgements.iter().map(Judgement::status).collect();
    assert_eq!(
        statuses,
        [ascope_case::Status::Pass, ascope_case::Status::Wrong]
    );
}
