//! The page's catalogues are complete in both languages, and agree with the code that uses them.
//!
//! The words of the workers are those of enums, each of which has a test of its own.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use ascope_case::Lang;
use regex_lite::Regex;

ascope_case::catalogue!("locales/page");

fn catalogue(lang: Lang) -> BTreeMap<String, String> {
    let entries = _rust_i18n_backend().messages_for_locale(lang.code());
    let entries = entries.expect("the language has a catalogue").into_iter();
    entries
        .map(|(key, text)| (key.into(), text.into()))
        .collect()
}

/// The first group of each match.
fn found(pattern: &str, text: &str) -> BTreeSet<String> {
    let pattern = Regex::new(pattern).unwrap();
    let matches = pattern.captures_iter(text);
    matches.map(|groups| groups[1].to_owned()).collect()
}

fn slots(text: &str) -> BTreeSet<String> {
    found(r"%\{(\w+)\}", text)
}

fn page_source() -> String {
    let files = glob::glob("src/page/**/*.rs").unwrap();
    files
        .map(|file| fs::read_to_string(file.unwrap()).unwrap())
        .map(|text| text.split("#[cfg(test)]").take(1).collect::<String>())
        .collect()
}

/// The text up to the bracket that closes the one before it.
fn until_closed(text: &str) -> &str {
    let mut depth = 1;
    let end = text.find(|character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        depth == 0
    });
    &text[..end.expect("brackets are balanced")]
}

#[test]
fn both_languages_have_the_same_keys_and_slots() {
    let outline = |lang| -> Vec<_> {
        let entries = catalogue(lang).into_iter();
        entries.map(|(key, text)| (key, slots(&text))).collect()
    };
    assert_eq!(outline(Lang::En), outline(Lang::Zh));
}

#[test]
fn each_use_names_a_key_and_fills_exactly_its_slots() {
    let english = catalogue(Lang::En);
    let source = page_source();
    let mut checked = 0;
    for call in source.split("say!(").skip(1).map(until_closed) {
        for key in found(r#"^[^,]+,\s*"([^"]+)""#, call) {
            let text = english.get(&key);
            let text = text.unwrap_or_else(|| panic!("{key} is in no catalogue"));
            assert_eq!(found(r",\s*(\w+) = ", call), slots(text), "in {key}");
            checked += 1;
        }
    }
    assert!(checked > 100, "only {checked} uses were recognised");
}

/// This also covers keys that reach `say!` through a variable.
#[test]
fn the_keys_in_the_code_are_those_in_the_catalogue() {
    let known: BTreeSet<_> = catalogue(Lang::En).into_keys().collect();
    let named = found(r#""([a-z]+\.[a-z-]*[a-z])""#, &page_source());
    let unused: Vec<_> = known.difference(&named).collect();
    assert!(unused.is_empty(), "never used: {unused:?}");

    let is_file_name = |key: &str| {
        [".svg", ".npy", ".cpp", ".csv"]
            .iter()
            .any(|end| key.ends_with(end))
    };
    let missing: Vec<_> = (named.difference(&known))
        .filter(|key| !is_file_name(key))
        .collect();
    assert!(missing.is_empty(), "in no catalogue: {missing:?}");
}
