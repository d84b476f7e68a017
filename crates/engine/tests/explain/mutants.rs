//! Plants one mistake at a time in the Ascend C that the page offers.

use ascope_case::{Code, Draft, Report, Severity, Status, field};
use regex_lite::Regex;

use crate::stored::stored;
use crate::{assert_clean, listing, run, with_fields};

/// Shapes with several tiles on several cores, with a ragged end and without. The reductions
/// take one pass, and then two.
const EXAMPLES: [(&str, [&str; 2]); 5] = [
    ("add", ["shape=30003&cores=2", "shape=32768&cores=2"]),
    ("abs", ["shape=30003&cores=2", "shape=32768&cores=2"]),
    ("spence", ["shape=10003&cores=2", "shape=8192&cores=2"]),
    (
        "reduce",
        [
            "shape=141,301&cores=2",
            "shape=4,1024,2&set.axes=0,2&cores=2",
        ],
    ),
    (
        "logsumexp",
        [
            "shape=141,301&cores=2&dtype=f16",
            "shape=4,512,2&set.axes=0,2&device=200i",
        ],
    ),
];
/// Those whose mended twins order their pipes by hand.
const PITFALLS: [&str; 3] = ["08-unpaired-flag", "10-second-pipe", "19-atomic-on-garbage"];

/// What stands in for DataCopyPad, with lengths rounded down or up to whole blocks.
const PLAIN_COPY: &str = "using namespace AscendC;
    template <uint32_t EXTRA, class T, class... Pad>
    __aicore__ inline void Plain(LocalTensor<T> dst, GlobalTensor<T> src, DataCopyExtParams p, Pad...) {
        for (uint32_t i = 0; i < p.blockCount; ++i) {
            uint32_t inGm = p.blockLen + p.srcStride, inUb = ((p.blockLen + 31) / 32 + p.dstStride) * 32;
            uint32_t bytes = EXTRA ? (p.blockLen + EXTRA) / 32 * 32 : p.blockLen;
            DataCopy(dst[i * inUb / sizeof(T)], src[i * inGm / sizeof(T)], bytes / sizeof(T));
        }
    }
    template <uint32_t EXTRA, class T>
    __aicore__ inline void Plain(GlobalTensor<T> dst, LocalTensor<T> src, DataCopyExtParams p) {
        DataCopy(dst, src, (EXTRA ? (p.blockLen + EXTRA) / 32 * 32 : p.blockLen) / sizeof(T));
    }";

struct Mutant {
    /// The text that was changed, and what it became.
    change: String,
    /// Whether the original has an instruction on that line.
    is_executed: bool,
    draft: Draft,
}

fn subjects() -> Vec<Draft> {
    let mut subjects = Vec::new();
    for (operator, shapes) in EXAMPLES {
        let mut draft = stored(&format!("examples/{operator}"));
        draft.remove(field::OPERATOR);
        draft.remove(field::VARIANT);
        subjects.extend(shapes.map(|fields| with_fields(draft.clone(), fields)));
    }
    for name in PITFALLS {
        let mut draft = stored(&format!("pitfalls/{name}"));
        let mended = Regex::new(r"(?s)#if MENDED\n(.*?)(#else.*?)?#endif").unwrap();
        let source = mended
            .replace_all(draft.get("file.kernel.cpp").unwrap(), "$1")
            .into_owned();
        draft.set("file.kernel.cpp", source);
        subjects.push(draft);
    }
    subjects
}

/// One for each match of `pattern` in a kernel's source. `finish` may change more of that file.
fn mutants(
    pattern: &str,
    replacement: &str,
    finish: impl Fn(String, &str) -> String,
) -> Vec<Mutant> {
    let (pattern, mut all) = (Regex::new(pattern).unwrap(), Vec::new());
    for subject in subjects() {
        let case = ascope_engine::catalog().resolve(&subject).unwrap();
        let lines = run(&subject).timing.unwrap().lines;
        for file in case
            .source()
            .unwrap()
            .files
            .iter()
            .filter(|it| it.name.contains("kernel"))
        {
            for found in pattern.captures_iter(&file.text) {
                let (mut new, mut text) = (String::new(), file.text.clone());
                found.expand(replacement, &mut new);
                text.replace_range(found.get(0).unwrap().range(), &new);
                let mut draft = subject.clone();
                let name = found.get(1).map_or("", |it| it.as_str());
                draft.set(&field::source_file(&file.name), finish(text, name));
                let change = format!("{}: {} => {new}", file.name, &found[0]);
                let before = &file.text[..found.get(0).unwrap().start()];
                let line = before.matches('\n').count() as u32 + 1;
                let is_executed = lines
                    .iter()
                    .any(|it| it.location.file == file.name && it.location.line == line);
                all.push(Mutant {
                    change,
                    is_executed,
                    draft,
                });
            }
        }
    }
    assert!(all.len() >= 2, "{pattern} matches too little");
    all
}

fn alone(text: String, _: &str) -> String {
    text
}

/// Whether the checker found a fault. A mutant has to compile.
#[track_caller]
fn is_caught(mutant: &Mutant, report: &Report) -> bool {
    let is_built = report
        .diagnostics
        .iter()
        .all(|it| ![Code::CompileError, Code::Unsupported].contains(&it.code));
    assert!(is_built, "{}: {}", mutant.change, listing(report));
    report
        .diagnostics
        .iter()
        .any(|it| it.severity == Severity::Error)
}

/// The reference says which are harmful: none may be merely wrong.
#[track_caller]
fn none_is_wrong_unexplained(mutants: Vec<Mutant>) {
    let (mut caught, mut missed) = (0, Vec::new());
    for mutant in &mutants {
        let report = run(&mutant.draft);
        caught += usize::from(is_caught(mutant, &report));
        if report.status() == Status::Wrong {
            missed.push(format!(
                "{} {:?}",
                mutant.change,
                mutant.draft.get(field::SHAPE)
            ));
        }
    }
    println!(
        "{caught} of {} get an error, and the rest pass",
        mutants.len()
    );
    assert!(
        missed.is_empty() && caught * 4 >= mutants.len(),
        "{missed:?}"
    );
}

/// A run in program order hides a missing wait, so these are harmful unless reasoning says not.
#[track_caller]
fn all_are_caught_but(harmless: &[&str], mutants: Vec<Mutant>) {
    for mutant in &mutants {
        let report = run(&mutant.draft);
        let is_harmless = harmless.iter().any(|it| mutant.change.contains(it));
        assert_eq!(
            is_caught(mutant, &report),
            !is_harmless,
            "{}: {}",
            mutant.change,
            listing(&report)
        );
    }
    println!("{} mutants", mutants.len());
}

#[test]
fn the_originals_are_clean() {
    subjects()
        .iter()
        .for_each(|draft| assert_clean(&run(draft)));
}

#[test]
fn a_dropped_enque_and_deque() {
    let skip_deque = |text: String, queue: &str| {
        let deque = text.replace(&format!("{queue}.DeQue<"), "held.template ReinterpretCast<");
        deque.replacen(
            "    TPipe pipe;",
            "TPipe pipe; LocalTensor<uint8_t> held;",
            1,
        )
    };
    let mutants = mutants(
        r"(\w+)\.EnQue\((\w+)\)",
        "held = $2.template ReinterpretCast<uint8_t>() /* $1 */",
        skip_deque,
    );
    // Add's flag for y comes after both copies on their pipe, so it covers x too.
    all_are_caught_but(&["add_custom.cpp: xQueue"], mutants);
}

#[test]
fn a_dropped_flag_or_barrier() {
    let mut singly = mutants(
        r"(Set|Wait)Flag<.*;|PipeBarrier<.*;|SyncAll\(\);",
        "",
        alone,
    );
    singly.retain(|mutant| mutant.is_executed);
    all_are_caught_but(&[], singly);
    all_are_caught_but(&[], mutants(r"SetFlag<.*;\s*WaitFlag<.*;", "", alone));
}

#[test]
fn a_shrunken_buffer() {
    none_is_wrong_unexplained(mutants(
        r"(InitBuffer\(.*), ([^,;]*)\);",
        "$1, ($2) / 2);",
        alone,
    ));
    none_is_wrong_unexplained(mutants(
        r"(InitBuffer\(.*), ([^,;]*)\);",
        "$1, ($2) - 32);",
        alone,
    ));
    none_is_wrong_unexplained(mutants(
        r"(= TakeFloats\(\w+), ([^)]*)\);",
        "$1, $2 / 2);",
        alone,
    ));
}

#[test]
fn a_shifted_offset_in_gm() {
    for shift in ["+ 1", "- 1", "+ 16"] {
        none_is_wrong_unexplained(mutants(
            r"(\w+Gm)\[(.*?)\]",
            &format!("$1[$2 {shift}]"),
            alone,
        ));
    }
}

#[test]
fn a_shifted_offset_in_ub() {
    for shift in ["+ 1", "+ 8"] {
        let pattern = r"\b(x)\[column\]";
        none_is_wrong_unexplained(mutants(pattern, &format!("$1[column {shift}]"), alone));
    }
    let operand = r"(\b(?:DataCopyPad|Add|Abs|Cast)\((?:x|y|z|widened|other)),";
    none_is_wrong_unexplained(mutants(operand, "$1[16],", alone));
}

#[test]
fn data_copy_for_data_copy_pad() {
    let define = |text: String, _: &str| text.replacen("using namespace AscendC;", PLAIN_COPY, 1);
    none_is_wrong_unexplained(
        [0, 31]
            .into_iter()
            .flat_map(|extra| mutants(r"DataCopyPad\(", &format!("Plain<{extra}>("), define))
            .collect(),
    );
}
