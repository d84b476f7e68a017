//! Each diagnostic code has a whole entry in both languages. The page shows the same text.

use ascope_case::Code;

const ENGLISH: &str = include_str!("../../../docs/diagnostics.md");
const CHINESE: &str = include_str!("../../../docs/diagnostics.zh.md");

/// Each entry's code and paragraphs.
fn entries(manual: &str) -> Vec<(&str, Vec<&str>)> {
    let sections = manual.split("\n### `").skip(1);
    sections
        .map(|section| {
            let (code, rest) = section.split_once("`\n").unwrap();
            let body = rest.split("\n## ").next().unwrap();
            (code, body.trim().split("\n\n").collect())
        })
        .collect()
}

#[test]
fn the_entries_are_those_of_the_codes() {
    let mut codes: Vec<_> = Code::ALL.iter().map(|code| code.name()).collect();
    codes.sort_unstable();
    for manual in [ENGLISH, CHINESE] {
        let mut written: Vec<_> = entries(manual).iter().map(|(code, _)| *code).collect();
        written.sort_unstable();
        assert_eq!(written, codes);
    }
}

#[test]
fn an_entry_gives_the_meaning_the_reason_the_severity_and_the_fix() {
    let manuals = [
        (ENGLISH, ["**Why.** ", "**Severity.** ", "**Fix.** "]),
        (CHINESE, ["**原因：** ", "**级别：** ", "**修正：** "]),
    ];
    for (manual, labels) in manuals {
        for (code, paragraphs) in entries(manual) {
            assert!(!paragraphs[0].starts_with("**"), "{code} has no meaning");
            for (place, label) in (1..).zip(labels) {
                let is_there = paragraphs
                    .get(place)
                    .is_some_and(|it| it.starts_with(label));
                assert!(is_there, "{code} lacks {label}");
            }
        }
    }
}

#[test]
fn both_languages_have_the_same_examples() {
    for ((code, english), (_, chinese)) in entries(ENGLISH).into_iter().zip(entries(CHINESE)) {
        assert_eq!(english[4..], chinese[4..], "{code}");
    }
}
