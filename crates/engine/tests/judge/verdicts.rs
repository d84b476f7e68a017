//! What the judge says of each case.

use ascope_case::judge::{ErrorCounts, Verdict, prof_sum, time_limit};
use ascope_case::{Code, DType, Status};
use half::{bf16, f16};

use super::*;

fn verdicts(judgements: &[Judgement]) -> Vec<Verdict> {
    judgements.iter().map(|it| it.verdict).collect()
}

fn by_default(base: &Case) -> Vec<Judgement> {
    let defaults = BaseCase::new(base, &Files::new()).unwrap().defaults(&[]);
    judge_all(base, &defaults.cases, defaults.time_limit_us)
}

#[test]
fn each_tuned_kernel_passes_its_default_list() {
    for operator in catalog().operators {
        let judgements = by_default(&case(BUILT_IN, &format!("operator={}", operator.name)));
        assert_eq!(
            verdicts(&judgements),
            [Verdict::Pass; 5],
            "{}",
            operator.name
        );
        assert!(judgements.iter().all(|it| it.hazards.is_empty()));
        let sum = judgements.iter().map(|it| it.time_us.unwrap()).sum();
        assert_eq!(prof_sum(&judgements), Some(sum));
    }
}

#[test]
fn tuned_is_within_the_time_limit_on_every_axis() {
    let base = case(BUILT_IN, "operator=logsumexp&mode=timing");
    let defaults = BaseCase::new(&base, &Files::new()).unwrap().defaults(&[]);
    for axis in ["0", "1", "2", "-1"] {
        let list = defaults.cases.replace("random", axis);
        let judgements = judge_all(&base, &list, defaults.time_limit_us);
        assert_eq!(verdicts(&judgements), [Verdict::NotChecked; 5]);
    }
}

#[test]
fn scalar_is_over_the_time_limit_and_not_over_ascopes() {
    let base = case(BUILT_IN, "operator=logsumexp&variant=scalar");
    let judgements = by_default(&base);
    assert_eq!(judgements[0].verdict, Verdict::Pass);
    assert_eq!(verdicts(&judgements[1..]), [Verdict::RunFailed; 4]);
    assert_eq!(judgements[2].reasons[0].key(), "judge.surely-over-time");
    assert_eq!(prof_sum(&judgements), None);

    let unlimited = &judge_all(&base, "f16 [16,512,512] 200i", None)[0];
    assert_eq!(unlimited.verdict, Verdict::NotRun);
    assert_eq!(unlimited.status(), Status::Limit);
}

/// This holds only if the bounds by which a run is cut short are true ones.
#[test]
fn a_case_passes_with_its_own_time_as_the_limit_and_fails_just_below() {
    let mut bases = vec![
        increment("NONE"),
        case(CONTEST, "in.axes=0&expect.y=logsumexp"),
    ];
    for operator in catalog().operators {
        let fields = |variant| format!("operator={}&variant={variant}", operator.name);
        let variants = operator.variants.iter();
        bases.extend(variants.map(|it| case(BUILT_IN, &fields(&it.name))));
    }
    for base in bases {
        let verdict = |limit| judge_all(&base, "[16, 48, 33]", limit).remove(0);
        let unlimited = verdict(None);
        let time_us = unlimited.time_us.unwrap();
        assert_eq!(
            verdict(Some(time_us)),
            unlimited,
            "{}",
            base.variant().unwrap_or_default()
        );
        assert_eq!(verdict(Some(time_us - 0.01)).verdict, Verdict::RunFailed);
    }
}

#[test]
fn a_case_with_an_error_does_not_pass() {
    // The copy drops 1 of 16,385 elements, which the contest's rule lets through.
    let list = "[16384]; [16385] blocks=1; [12] blocks=1";
    let judgements = judge_all(&increment("SHORT_COPY"), list, None);
    let expected = [Verdict::Pass, Verdict::HasErrors, Verdict::WrongAnswer];
    assert_eq!(verdicts(&judgements), expected);
    assert_eq!(judgements[0].status(), Status::Pass);
    assert_eq!(judgements[1].status(), Status::Fault);
    assert_eq!(prof_sum(&judgements[..2]), None);
    assert_eq!(judgements[1].reasons[0].key(), "judge.let-through");
    for judgement in &judgements[1..] {
        let mut hazards = judgement.hazards.iter();
        assert!(hazards.any(|it| it.code == Code::CopyTruncated));
    }
}

#[test]
fn the_rule_is_kept_where_values_are_too_small_for_it_but_that_is_said() {
    let base = case(BUILT_IN, "operator=abs&dtype=f32&in.x=0..1e-6");
    let judgements = judge_all(&base, "[64]; [64] expect=2*x", None);
    assert_eq!(verdicts(&judgements), [Verdict::Pass, Verdict::HasErrors]);
    let said = [0, 1].map(|row| judgements[row].hazards[0].message.key());
    assert_eq!(said, ["judge.rule-passes-constant", "judge.rule-hides"]);
    assert_eq!(judgements[1].status(), Status::Wrong);
}

#[test]
fn a_wrong_answer_with_no_error_names_the_line_that_computed_it() {
    let judgements = judge_all(&increment("NONE"), "[64] expect=x+2", None);
    let cause = judgements[0].cause.as_ref().unwrap();
    assert_eq!(cause.code, Code::WrongValue);
    assert!(cause.location.is_some());
    assert_eq!(judgements[0].status(), Status::Wrong);
}

#[test]
fn a_line_can_check_parts() {
    let list = "[64] expect.y[:8]=x[:8]+1 --expect 'y[-1]=x[-1] + 1'; [64] expect.y[0]=x[0]";
    let judgements = judge_all(&increment("NONE"), list, None);
    assert_eq!(verdicts(&judgements), [Verdict::Pass, Verdict::WrongAnswer]);
    assert_eq!(judgements[0].qualifiers[0].fact("count"), Some("9"));
}

#[test]
fn a_links_atol_of_its_type_does_not_follow_it_to_another() {
    let base = case(BUILT_IN, "dtype=f32&rtol=0.0001&atol=0.0001");
    let row = &rows(&base, "f16 [8]").unwrap()[0];
    assert_eq!(case_of(row, &base).unwrap().tolerance.atol, None);
}

#[test]
fn a_tolerance_of_the_users_own_replaces_the_rule() {
    let list = "[64] expect=x+1.01; [64] expect=x+1.01 atol=0.02";
    let judgements = judge_all(&increment("NONE"), list, None);
    assert_eq!(verdicts(&judgements), [Verdict::WrongAnswer, Verdict::Pass]);
}

#[test]
fn a_run_without_a_result_names_its_cause() {
    let cause = |base: &Case, line| {
        let judgement = judge_all(base, line, None).remove(0);
        (judgement.verdict, judgement.cause.unwrap().code)
    };
    let failed = |code| (Verdict::RunFailed, code);
    let overflow = cause(&increment("NO_TILING"), "[100000] blocks=1");
    assert_eq!(overflow, failed(Code::BufferOverflow));
    let uncompiled = cause(&increment("UNDECLARED"), "[8] length=8");
    assert_eq!(uncompiled, failed(Code::CompileError));
    assert_eq!(cause(&case(SCALE, ""), "[33]"), failed(Code::RunError));
    let too_large = cause(&increment("NONE"), "[1024, 1024, 1024]");
    assert_eq!(too_large, (Verdict::NotRun, Code::Limit));
}

#[test]
fn source_gets_a_default_list_that_it_can_take() {
    let sound = by_default(&increment("NONE"));
    assert_eq!(verdicts(&sound), [Verdict::Pass; 5]);
    let short = verdicts(&by_default(&increment("SHORT_COPY")));
    assert!(short.contains(&Verdict::Pass) && short.contains(&Verdict::WrongAnswer));

    let aligned_only = default_list(&case(SCALE, ""));
    assert_eq!(aligned_only.lines().count(), 5);
    assert!(!aligned_only.contains("333"), "{aligned_only}");

    let unchecked = by_default(&case(PROGRAM, ""));
    assert_eq!(verdicts(&unchecked), [Verdict::NotChecked; 4]);
    assert_eq!(prof_sum(&unchecked), None);
}

/// Against the rule as the contests write it, on a golden value that `half` has rounded.
#[test]
fn misses_are_counted_against_the_rounded_reference() {
    type Round = fn(f32) -> f32;
    let types: [(DType, f64, Round); 2] = [
        (DType::F16, 1e-3, |it| f16::from_f32(it).to_f32()),
        (DType::Bf16, 8e-3, |it| bf16::from_f32(it).to_f32()),
    ];
    for (dtype, tolerance, round) in types {
        let (mut counted, mut plain) = (ErrorCounts::default(), ErrorCounts::default());
        for bits in (0..u32::MAX).step_by(40_009) {
            let expected = f32::from_bits(bits);
            let got = f64::from(round(
                expected * (1.0 + (bits % 23) as f32 * tolerance as f32 / 9.0),
            ));
            let golden = f64::from(round(expected));
            counted.add(dtype, got, expected.into());
            if got != golden && !golden.is_nan() {
                let absolute = (got - golden).abs();
                let relative = absolute / (got.abs().max(golden.abs()) + 1e-9);
                plain.absolute += u64::from(absolute > tolerance);
                plain.relative += u64::from(relative > tolerance || relative.is_nan());
            }
            assert_eq!(counted, plain, "{dtype} {expected}");
        }
        assert!(plain.absolute > 1000 && plain.relative > 1000);
    }
}

#[test]
fn a_time_limit_is_read_as_people_write_it() {
    for text in ["10000", "10,000", "1e4", "10 ms", "0.01s", "１００００ µs"] {
        assert_eq!(time_limit(text), Ok(Some(10_000.0)), "{text}");
    }
    assert_eq!(time_limit("None"), Ok(None));
    for text in ["0", "-5", "1,5", "nan", "soon"] {
        assert!(time_limit(text).is_err(), "{text}");
    }
}

#[test]
fn the_default_list_puts_no_zeros_in_a_divisor() {
    let rows = [
        ("a/b", "expect.z=trunc(x / y)", Verdict::Pass),
        (
            "a%25b",
            "expect.z=np.fmod(x, y.astype(np.int64))",
            Verdict::Pass,
        ),
        // As a link spells the data out.
        (
            "a/b",
            "expect.z=(x / y).astype(np.int32)&in.x=uniform&in.y=uniform",
            Verdict::Pass,
        ),
        ("b/a", "", Verdict::NotChecked),
        ("a/b", "expect.z=x // y", Verdict::WrongAnswer),
        ("a/(b-b)", "", Verdict::RunFailed),
    ];
    for (work, fields, verdict) in rows {
        let base = case(
            DIVISION,
            &format!("shape=64&set.length=64&defines=WORK={work}&{fields}"),
        );
        assert_eq!(
            verdicts(&by_default(&base))[..3],
            [verdict; 3],
            "{work} {fields}"
        );
    }
}

#[test]
fn an_element_whose_reference_is_undefined_is_no_mismatch() {
    let report = |expected: &str, data: &str| {
        let fields = format!("defines=WORK=b?a/b:77&set.length=9000&shape=9000&in.y={data}");
        let case = case(DIVISION, &format!("{fields}&expect.z={expected}"));
        ascope_engine::run(&case, Files::new(), |_| {})
            .unwrap()
            .report
    };
    // The wider range has its first zero after the first chunk of the reference, or none.
    for data in ["-10..10", "-3000..3000"] {
        for expected in ["trunc(x / y)", "(x / y).int()", "z[:]=trunc(x / y)"] {
            assert_eq!(report(expected, data).status(), Status::Pass, "{expected}");
        }
        assert_eq!(report("trunc(x / y) + 1", data).status(), Status::Wrong);
    }
    assert!(report("trunc(x / y)", "-10..10").outputs[0].is_partly_compared());
    assert_eq!(
        report("where(y != 0, trunc(x / y), 0)", "uniform").status(),
        Status::Wrong
    );
    assert_eq!(report("x // y", "0..0").status(), Status::Unchecked);
}

#[test]
fn a_program_that_makes_its_own_data_is_judged_once() {
    let text = r#"#include "acl/acl.h"
    #include "kernel_operator.h"
    __global__ __aicore__ void k(__gm__ int* y) { y[0] = 7; }
    int main() {
        int result = 0, *y;
        aclrtMalloc((void**)&y, 4, ACL_MEM_MALLOC_HUGE_FIRST);
        k<<<1, nullptr, nullptr>>>(y);
        aclrtSynchronizeDevice();
        aclrtMemcpy(&result, 4, y, 4, ACL_MEMCPY_DEVICE_TO_HOST);
        printf(result == 7 ? "test pass!" : "test failed!");
    }"#;
    assert_eq!(
        verdicts(&by_default(&case(&[("k.asc", text)], ""))),
        [Verdict::Pass]
    );
}
