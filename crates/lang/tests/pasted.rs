//! Source as blogs, chats and other systems give it.

mod common;

use ascope_base::Lang;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const CLEAN: &str = r#"#include <cstdio>
#define ADD(a, b) \
    ((a) + (b))
// 注释：全角标点（在注释里）没有问题。
int main() {
    printf("和：%d\n", ADD(1, 2));
}
"#;

fn output(text: &str) -> String {
    common::run(common::compile(text).unwrap()).output
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn it_runs_however_it_was_saved(
        mark in prop::sample::select(&["", "\u{feff}"][..]),
        ending in prop::sample::select(&["\n", "\r\n", "\r", " \n"][..]),
        space in prop::sample::select(&[" ", "\t", "\u{a0}", "\u{3000}", " \u{200b}"][..]),
        (open, close) in prop::sample::select(&[
            ("", ""),
            ("```cpp\n", "```"),
            ("Here's the code（见下）:\n```c++\n", "```\nThat's all。"),
            ("```\n", ""),
        ][..]),
    ) {
        let text = format!("{mark}{open}{CLEAN}{close}").replace('\n', ending).replace(' ', space);
        prop_assert_eq!(output(&text), "和：3\n");
    }
}

#[test]
fn full_width_punctuation_in_code_is_named_with_what_was_meant() {
    for (plain, typed, column) in [
        (";", "；", 32),
        ("(1", "（1", 25),
        (", 2", "， 2", 27),
        ("\"和", "“和", 12),
    ] {
        let (head, line) = CLEAN.split_at(CLEAN.find("    printf").unwrap());
        let error = common::compile(&format!("{head}{}", line.replacen(plain, typed, 1)))
            .unwrap_err()
            .remove(0);
        let [plain, typed] = [plain, typed].map(|text| text.chars().next().unwrap());
        assert_eq!(
            (error.location.unwrap().line, error.column),
            (6, Some(column))
        );
        let words = format!(
            "“{typed}”是全角或排版字符，C++ 需要半角的“{plain}”。请切换到英文输入法后重新输入。"
        );
        assert_eq!(error.message.text(Lang::Zh), words);
    }
}

#[test]
fn a_header_is_found_beside_its_includer_or_else_by_name() {
    let main = "#include \"value.h\"\n#include \"..\\shared\\other.h\"\n#include \"lost/far.h\"\n\
        #include \"value.h\"\n#include <cstdio>\nint main() { printf(\"%d\", A + B + C); }";
    let program = common::compile_files(&[
        ("op/src/main.cpp", main),
        ("copy/value.h", "#define A 9"),
        ("op/src/value.h", "#pragma once\nint A = 100;"),
        ("op/shared/other.h", "#define B 20"),
        ("far.h", "#define C 3"),
    ]);
    assert_eq!(common::run(program.unwrap()).output, "123");
}
