//! Values that were never set, are out of bounds, or lost bits: what is reported, and what is not.
//!
//! A line that is to be reported ends in `// <- KEY`, and perhaps in words that the message has.

mod common;

use std::rc::Rc;

use ascope_base::{Diagnostic, Lang, Severity, SourceFile};
use ascope_lang::{Machine, Stop, Unit};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const STACK_BYTES: u64 = 32 << 10;
const ROOM: usize = 200_000;
const STEPS: u64 = 2_000_000_000;

/// They stand for calls of the device's.
const NATIVES: &str =
    r#"extern "native" { void use(long value); void use_at(const void* address, int length); }"#;

/// `out` stands for a tensor, and `given` hides a constant.
const PROLOGUE: &str = r#"#include <algorithm>
    #include <cmath>
    #include <cstdint>
    #include <cstdio>
    #include <cstdlib>
    #include <cstring>
    #include <vector>
    template <class T> T given(T value) { return value; }
    int32_t* const out = (int32_t*)(1ull << 50);
"#;

/// `text` is the body of `main`, after whatever stands before a line of `---`.
fn source(text: &str) -> String {
    let (outside, body) = text.split_once("---").unwrap_or(("", text));
    format!("{PROLOGUE}{outside}\nint main() {{ {body}\n}}")
}

/// What is reported, and the scalar cycles.
#[track_caller]
fn run(source: &str) -> (Vec<Diagnostic>, u64) {
    let name = String::from("main.cpp");
    let files = [SourceFile {
        name: name.clone(),
        text: source.into(),
    }];
    let unit = Unit {
        prelude: NATIVES.into(),
        ..Unit::new(&files, vec![name], &common::LIBRARY)
    };
    let program = ascope_lang::compile(&unit).unwrap_or_else(|it| panic!("{it:?}\n{source}"));
    let program = Rc::new(program);
    let mut machine = Machine::new(Rc::clone(&program), STEPS).with_stack_limit(STACK_BYTES);
    machine.start(program.function("main").unwrap(), &[]);
    let trap = loop {
        match machine.resume() {
            Stop::Finished(_) => break None,
            Stop::Trap(trap) => break Some(trap),
            Stop::Native(_) => {
                if let &[address, length] = machine.arguments()
                    && let Err(trap) = machine.memory.read(address, length)
                {
                    break Some(trap);
                }
            }
            _ => {}
        }
    };
    let place = program.location(machine.site()).clone();
    let mut found = machine.take_findings();
    found.extend(trap.map(|trap| Diagnostic::at(trap, Some(place))));
    found.retain(|it| it.severity != Severity::Note);
    (found, machine.take_cycles())
}

#[track_caller]
fn check(cases: &[&str]) {
    let mut failures = String::new();
    for case in cases {
        let source = source(case);
        let marks = (1..).zip(source.lines());
        let marks: Vec<_> = marks
            .filter_map(|(line, text)| Some((line, text.split_once("// <- ")?.1)))
            .collect();
        let mut found: Vec<_> = (run(&source).0.iter())
            .map(|it| {
                (
                    it.location.as_ref().map_or(0, |at| at.line),
                    it.message.key(),
                    it.message.text(Lang::En),
                )
            })
            .collect();
        found.sort();
        let fits = |((line, mark), (at, key, text)): (&(u32, &str), &(u32, &str, String))| {
            let (wanted, words) = mark.split_once(' ').unwrap_or((mark, ""));
            line == at && key.strip_prefix("vm.") == Some(wanted) && text.contains(words)
        };
        if marks.len() != found.len() || !marks.iter().zip(&found).all(fits) {
            failures += &format!("\n{case}\n    gave {found:?}\n");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn an_unset_value_is_named_where_it_is_first_read() {
    check(&[
        "int n; use(n); // <- unset `n` is read",
        "int n; if (given(false)) n = 1;
         int twice = 2 * n; // <- unset reaches a call
         use(twice + 1);",
        "int n; if (n > 0) use(1); // <- unset decides a branch",
        "int n; for (int i = 0; i < n; ++i) use(i); // <- unset `n`",
        "int n; *out = 8 / n; // <- unset stored in a tensor",
        "int n; out[n] = 1; // <- unset an index",
        "int n; switch (n) { case 1: use(1); } // <- unset",
        r#"int n; printf("%d", n); // <- unset is printed"#,
        "float sum; for (int i = 0; i < 4; ++i) sum += i; // <- unset `sum`
         use(std::sqrt(sum));",
        "int n; int* p = &n; use(*p); // <- unset `n`",
        "int n; use_at(&n, 4); // <- unset `n`",
        "int t[4]; t[0] = t[1] = t[3] = 1; use(t[3]);
         use(t[2]); // <- unset `t[]`",
        "int t[given(4)]; use(t[2]); // <- unset `t[]`",
        "int* t = new int[4]; use(t[2]); // <- unset",
        "for (int i = 0; i < 2; ++i) { int n; if (i == 0) n = 1; use(n); } // <- unset",
        "int n; auto get = [&] { return n; }; // <- unset `n`
         use(get());",
        "int pass(int value) { return value; } ---
         int n; int m = pass(n); // <- unset `n`
         use(m);",
        "struct Op { Op() {} void Init() { rows = 2; } int rows, columns;
             int Size() { return rows * columns; } }; // <- unset `op.columns`
         --- Op op; op.Init(); use(op.Size());",
        "struct Op { explicit Op(int n) : rows(n) {} int rows, columns; }; ---
         Op op(2); use(op.rows); use(op.columns); // <- unset `op.columns`",
        "struct Base { int a; }; struct Pair { int x, y; }; struct All : Base { Pair rows[2]; }; ---
         All all; all.rows[1].x = 1; All copy = all; use(copy.rows[1].x);
         use(copy.rows[1].y); // <- unset `all.rows[].y`
         use(copy.a); // <- unset `all.a`",
        "struct Pair { int x, y; }; --- Pair a, b; a.x = 1; memcpy(&b, &a, sizeof a); use(b.x);
         use(b.y); // <- unset `a.y`",
        "int depth(int n) { int t[2]; t[0] = n; if (n > 0) depth(n - 1);
             return t[n == 0]; } // <- unset
         --- use(depth(2)); use(depth(0));",
    ]);
}

#[test]
fn an_unset_value_that_is_never_used_is_not_reported() {
    check(&[
        "int n; int m = n; int k = m * 2 + 1; int q = 8 / n; use(1);",
        "int n; use(n * 0); use(n & 0);",
        "int n; if (given(true)) n = 1; use(n);",
        "int n; int m = n; m = 3; use(m);",
        "void fill(int& n) { n = 1; } --- int n; fill(n); use(n);",
        "int first(int a, int b) { return a; } --- int n; use(first(1, n));",
        "struct Padded { char a; int64_t b; }; --- Padded p; p.a = 1; p.b = 2; use_at(&p, 16);",
        "struct Pair { int x, y; }; Pair make() { Pair p; p.x = 1; return p; } ---
         Pair p = make(), q; q = p; std::vector<Pair> all{p, q}; all.push_back(p); use(all[2].x);",
        "struct Pair { Pair() {} Pair(const Pair& it) : x(it.x), y(it.y) {} int x, y; }; ---
         Pair p; p.x = 1; Pair q(p); use(q.x);",
        "struct Pair { int x, y; }; --- Pair p, q; p.y = 1; *(uint64_t*)&q = *(uint64_t*)&p; use(q.y);",
        "union Bits { float f; uint32_t u; uint8_t b[8]; }; --- Bits it; it.f = 1; use(it.u);",
        "struct Pair { int x, y; }; --- Pair a{}, b = {1}, c = Pair(); use(a.y + b.y + c.y);",
        "struct Op { Op() = default; Op(int n) : a(n) {} int a, b; };
         struct Holder { Holder() : op() {} Op op; }; ---
         Op x{}, y = Op(); Holder z; use(x.b + y.b + z.op.b);",
        "struct Op { Op() {} int a = 1, t[2] = {}; }; --- Op op; use(op.a + op.t[1]);",
        "struct Op { Op() {} int a; }; Op global; --- static Op op; static int n; use(global.a + op.a + n);",
        "int t[4]; memset(t, 0, sizeof t); use(t[3]); int* p = new int[4](); use(p[3]);",
        "std::vector<int> all(4); use(all[3]);",
    ]);
}

#[test]
fn an_unset_value_is_found_in_memory_of_any_size() {
    check(&[
        "int* t = new int[5 << 20]; t[0] = t[5000000] = 1; use(t[0] + t[5000000]);
         use(t[5000001]); // <- unset",
        "struct Row { char a; int b[2]; }; --- Row* t = new Row[70001]; new Row[0];
         t[70000].a = t[70000].b[0] = t[70000].b[1] = 1; use_at(t + 70000, 12); use((&t[69999].a)[1]);
         use(t[69999].b[1]); // <- unset .b[]`",
        "int* before = new int[2048]; malloc(80 << 20); int* after = new int[2048];
         use(before[2000]); // <- unset
         use(after[2000]); // <- unset",
        "struct Pair { int x, y; }; --- std::vector<char> large(20 << 20);
         Pair p; p.x = 1; std::vector<Pair> all(3, p); use(all[2].x);
         use(all[2].y); // <- unset `p.y`",
        "int* t = new int[1 << 20]; memset(t, 0, (4 << 20) - 4); use_at(t, (4 << 20) - 4);
         use_at(t, 4 << 20); // <- unset",
    ]);
}

#[test]
fn marks_count_against_the_heap_until_their_bytes_are_set() {
    let filler = "malloc(1000 << 20); char* t = new char[6 << 20];";
    check(&[
        &format!("{filler} memset(t, 0, 6 << 20); use(*(char*)malloc(12 << 20));"),
        &format!("{filler} delete[] t; use(*(char*)malloc(20 << 20));"),
        &format!("{filler}\n memcpy(malloc(5 << 20), t, 5 << 20); // <- heap"),
        &format!("{filler}\n memcpy(malloc(3 << 20), t + (4 << 20), (2 << 20) + 1); // <- heap"),
    ]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The moves overlap, and cross the pages in which marks are kept.
    #[test]
    fn marks_follow_their_bytes_through_memset_and_memmove(
        steps in prop::collection::vec((any::<bool>(), 0..ROOM, 0..ROOM, 0..ROOM), 1..8),
        probes in prop::collection::vec(0..2 * ROOM, 12),
    ) {
        let mut is_set = vec![false; 2 * ROOM];
        let mut text = format!("char* t = new char[{}];", is_set.len());
        for (is_move, to, from, length) in steps {
            if is_move {
                is_set.copy_within(from..from + length, to);
                text += &format!("memmove(t + {to}, t + {from}, {length});");
            } else {
                is_set[to..to + length / 2].fill(true);
                text += &format!("memset(t + {to}, 1, {});", length / 2);
            }
        }
        let edges = (1..is_set.len()).filter(|&at| is_set[at] != is_set[at - 1]);
        for at in edges.take(6).flat_map(|at| [at - 1, at]).chain(probes).take(20) {
            text += &format!("\nuse(t[{at}]);{}", if is_set[at] { "" } else { " // <- unset" });
        }
        check(&[&text]);
    }
}

#[test]
fn an_overrun_is_reported_at_its_line() {
    check(&[
        "int t[4]; for (int i = 0; i <= 4; ++i) t[i] = 0; // <- subscript t[4] is out",
        "int t[4]; t[-1] = 0; // <- subscript t[-1]",
        "int t[2][3]; t[0][given(3)] = 0; // <- subscript t[][3]",
        "struct Op { int t[2], next; }; --- Op op; op.t[given(2)] = 0; // <- subscript t[2]",
        "int table[2]; --- table[given(2)] = 0; // <- subscript",
        "int t[2] = {}; int n = t[given(2)]; // <- subscript reaches a call
         use(n);",
        "int t[2][2] = {}; use(t[given(2)][0]); // <- subscript t[2]",
        "void fill(int* p) { p[4] = 0; } // <- overrun bytes 16 to 19 of `t`
         --- int t[4], u[4]; fill(t);",
        "int u[4], t[4]; int* p = t; *--p = 0; // <- overrun bytes -4 to -1 of `t`",
        "int t[4] = {}; int* p = t; use(p[1000]); // <- overrun",
        "int t[2], u[4] = {}; memcpy(t, u, sizeof u); // <- overrun `t`",
        "char t[8] = {}; use_at(t, 9); // <- overrun",
        "int t[2] = {}, u[4]; memcpy(u, t, sizeof u); // <- overrun `t`
         use(u[1]); use(u[2]);",
        "int64_t* p = new int64_t[2]; p[-1] = 0; // <- heap-overrun bytes -8 to -1",
        "char* p = (char*)malloc(5); p[5] = 0; // <- heap-overrun",
        "int t[given(3)]; t[3] = 0; // <- heap-overrun",
        "int* p = new int(1); delete p; use(*p); // <- use-after-free",
    ]);
}

#[test]
fn what_stays_in_bounds_or_is_never_used_is_not_reported() {
    check(&[
        "int t[4] = {}; for (int* p = t; p != &t[4]; ++p) use(*p);",
        "int t[2][3] = {}; int* p = &t[0][0]; use(p[5]);",
        "int t[2] = {}, next = 0; for (int i = 0; i < 2; ++i) { use(next); next = t[i + 1]; }",
        "int t[2] = {}, u[8]; memcpy(u, t, sizeof u); use(u[1]);",
        "struct Row { int n, t[1]; }; --- Row* row = (Row*)malloc(16); row->t[2] = 1;",
        "int sum(int n) { int t[1] = {n}; int rest = n ? sum(n - 1) : 0; return t[0] + rest; } ---
         if (sum(3) != 6) *(int*)nullptr = 0;",
        "for (int i = 0; i < 5000; ++i) { int* p = new int[2]; p[1] = i; use(p[1]); delete[] p; }",
    ]);
}

#[test]
fn the_arrays_of_all_open_calls_share_the_stack() {
    check(&[
        "float t[8192]; t[1] = 0;",
        "float t[8193]; t[1] = 0; // <- stack-too-small `t`",
        "struct Op { float t[9000]; }; --- Op op; op.t[1] = 0; // <- stack-too-small `op`",
        "float t[5000]; t[1] = 0;
         float u[5000]; u[1] = 0; // <- stack-too-small `u`",
        "void inner() { float u[5000]; u[1] = 0; } // <- stack-too-small take 39.0
         --- float t[5000]; t[1] = 0; inner();",
        "void inner() { float u[5000]; u[1] = 0; } --- inner(); inner();",
        "{ float t[5000]; t[1] = 0; } { float u[5000]; u[1] = 0; }",
        "float unused[9000]; const float table[9000] = {1}; use(table[given(0)]);",
    ]);
}

#[test]
fn a_function_that_returns_a_value_must_not_reach_its_end() {
    check(&[
        "int sign(int n) { if (n > 0) return 1; } // <- missing-return sign
         --- sign(1); sign(0);",
        "struct Op { bool Init() { use(1); } }; // <- missing-return Init
         --- Op().Init();",
        "int sign(int n) { if (n > 0) return 1; } --- use(sign(1));",
        "auto nothing() {} --- nothing(); [] {}();",
    ]);
}

#[test]
fn a_value_that_lost_bits_is_named_where_it_lost_them() {
    check(&[
        "uint8_t stride = given(512) / 2; // <- narrowed 256 does not fit in uint8_t, and becomes 0
         use(stride);",
        "constexpr int COLUMNS = 512; uint8_t stride = COLUMNS / 2; // <- narrowed 256
         use(stride);",
        "const uint8_t stride = 512 / 2; // <- narrowed 256
         use(stride);",
        "constexpr uint32_t ROWS = 1 << 16;
         constexpr uint64_t ELEMENTS = ROWS * ROWS; // <- overflow 65536 * 65536
         --- use(ELEMENTS);",
        "struct Params { uint16_t count, length; }; --- Params p{};
         p.length = given(70000); // <- narrowed reaches a call
         Params copy = p; use_at(&copy, 4);",
        "void call(uint8_t repeats) { use(repeats); } --- call(given(300)); // <- narrowed 44",
        "int64_t at = given(32) * given(1 << 26); // <- overflow 32 * 67108864 is 2147483648
         out[at] = 0;",
        "int64_t at = 65536 * 65536; // <- overflow
         use(at);",
        "uint32_t bytes = given(1u << 30) * 4; // <- overflow uint32_t
         use((bytes + 31) / 32);",
        "uint32_t tail = given(5u) - 8; // <- below-zero 5 - 8 is -3
         use(std::min(tail, 64u));",
        "uint64_t tail = given<uint64_t>(5) - 8; // <- below-zero
         if (tail > 0) use(1);",
        "uint32_t count = given(-3); // <- narrowed -3
         use(count);",
        "uint64_t mask = (1ull << given(64)) - 1; // <- long-shift 1 << 64
         use(mask);",
        "uint64_t mask = (1 << given(40)) - 1; // <- long-shift
         use(mask);",
        "float kept = given(16777217); // <- rounded 16777217, which becomes 16777216
         *out = kept;",
        "int tiles = std::ceil(given(16777217) / 32.0f); // <- rounded
         use(tiles);",
        "int n = given(3e9f); // <- narrowed
         use(n);",
        "int32_t sum = 0; for (int i = 0; i < 4; ++i) sum += given(1 << 30); // <- overflow
         *out = sum;",
        "uint8_t n = given(256); // <- narrowed a divisor
         use(8 / n); // <- division",
        "int turns = 0; for (uint8_t i = 0; i < 300 && ++turns < 400; ++i) {} // <- narrowed loop",
    ]);
}

#[test]
fn a_harmless_wrap_is_not_reported() {
    check(&[
        "uint8_t unused = given(256); use(1);",
        "uint32_t n = given(0u) - 1; use(n + 5);",
        "uint32_t n = given(5u); use(n + -1); use(n + given(-1));",
        "int32_t step = given(5u) - 8; use(step);",
        "int64_t step = given<uint64_t>(5) - 8; if (step < 0) use(-step);",
        "for (uint32_t n = given(3u); n--;) use(n);",
        "uint8_t low = given(0x1234); use(low & 15);",
        "uint32_t n = given(40u); use(n & -n); use((n + 31) & -32);",
        "constexpr uint32_t NONE = -1; constexpr float LARGEST = 2147483647; --- use(NONE); use(LARGEST > 0);",
        "uint64_t tagged = given(1ull << 63 | 256); use((uint32_t)tagged); use((int)(int64_t)tagged);",
        "uint32_t ones = -1; int16_t bits = 0xffff; use(ones); use(bits);",
        "*out = given(0x80000000u); use((int8_t)given<uint8_t>(200));",
        "uint32_t hash = 2166136261u; for (int i = 0; i < 9; ++i) hash = (hash ^ i) * 16777619u; use(hash);",
        "uint32_t seed = 1; for (int i = 0; i < 9; ++i) { seed = seed * 1664525u + 1013904223u; use(seed >> 8); }",
        "use(given(77u) * 2654435761u >> 20);",
        "uint32_t n = given(0xf0000001u); use(n << 4 | n >> 28);",
        "float n = given(16777217); use_at(&n, 4); use((int)given(2.5f));",
    ]);
}

#[test]
fn a_suspect_value_costs_no_more_cycles_than_any_other() {
    let cycles = |start: &str| {
        let body = "int t[4] = {}; for (int i = 0; i < 4; ++i) { t[i] = n * i + 1.5f; out[n & 1] = t[i]; } use(n);";
        run(&source(&format!(
            "int start = 7, other = 256; {start} {body}"
        )))
        .1
    };
    let usual = cycles("uint8_t n = start;");
    assert_eq!(
        [cycles("uint8_t n = other;"), cycles("uint8_t n;")],
        [usual; 2]
    );
    // A turn has 2 for the loop, 4 for the value, 1 for `&`, and 2 for each of three subscripts.
    assert_eq!(usual, 4 * 13 + 1);
}

/// A chain of steps in 32 bits or fewer is reported if and only if it ends on another number than
/// exact arithmetic does.
#[test]
fn random_chains_are_reported_when_they_end_wrong() {
    type Wrap = fn(i128) -> i128;
    const TYPES: [(&str, Wrap); 4] = [
        ("int32_t", |it| (it as i32).into()),
        ("uint32_t", |it| (it as u32).into()),
        ("int16_t", |it| (it as i16).into()),
        ("uint8_t", |it| (it as u8).into()),
    ];
    let mut state = 1_u64;
    let mut below = |limit: u64| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 33) % limit
    };
    let mut wrong = 0;
    for _ in 0..120 {
        let (mut exact, mut actual) = (5, 5);
        let mut text = String::from("int v0 = given(5);\n");
        for step in 1..=3 {
            let (ty, wrap) = TYPES[below(4) as usize];
            let size = 1 << (4 * below(5));
            let (op, operand) = (below(3) as usize, i128::from(below(size) + 1));
            let apply = |it: i128| [it + operand, it - operand, it * operand][op];
            (exact, actual) = (apply(exact), wrap(apply(actual)));
            text += &format!(
                "{ty} v{step} = v{} {} {operand};\n",
                step - 1,
                ["+", "-", "*"][op]
            );
        }
        let (found, _) = run(&source(&format!("{text}use(v3);")));
        assert_eq!(!found.is_empty(), exact != actual, "{text}");
        wrong += found.len();
    }
    assert!((20..100).contains(&wrong), "{wrong}");
}
