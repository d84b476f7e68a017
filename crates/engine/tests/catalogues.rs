//! Every word that the engine or the command line can say exists in both languages.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use regex_lite::Regex;

fn read_all(pattern: &str) -> String {
    let paths = glob::glob(pattern).unwrap();
    paths
        .map(|path| fs::read_to_string(path.unwrap()).unwrap())
        .collect()
}

fn entries() -> BTreeMap<String, [String; 2]> {
    let text = ["case", "kernels", "cli"].map(|name| read_all(&format!("../{name}/locales/*.yml")));
    let text = text.concat();
    let entry = Regex::new(r#"(?m)^(\S+):\n  en: "(.+)"\n  zh: "(.+)"$"#).unwrap();
    let entries: BTreeMap<_, _> = (entry.captures_iter(&text))
        .map(|found| {
            (
                found[1].to_owned(),
                [found[2].to_owned(), found[3].to_owned()],
            )
        })
        .collect();
    let keys = text.lines().filter(|line| line.ends_with(':'));
    assert_eq!(
        entries.len(),
        keys.count(),
        "a key is repeated, or lacks a language"
    );
    entries
}

#[test]
fn both_languages_take_the_same_facts() {
    let slot = Regex::new(r"%\{\w+\}").unwrap();
    for (key, texts) in entries() {
        let [en, zh] = (texts.each_ref()).map(|text| {
            slot.find_iter(text)
                .map(|found| found.as_str())
                .collect::<BTreeSet<_>>()
        });
        assert_eq!(en, zh, "{key}");
    }
}

#[test]
fn every_key_in_the_source_has_an_entry() {
    let entries = entries();
    let families: BTreeSet<_> = (entries.keys())
        .filter_map(|key| Some(key.split_once('.')?.0))
        .collect();
    let crates = [
        "case", "sim", "api", "kernels", "engine", "cli", "lang", "ascendc", "formula",
    ];
    let source = crates
        .map(|name| read_all(&format!("../{name}/src/**/*.rs")))
        .concat();
    let literal = Regex::new(r#""(([a-z-]+)\.[a-z.-]+)""#).unwrap();
    let keys = (literal.captures_iter(&source)).filter(|found| families.contains(&found[2]));
    let keys: Vec<_> = keys.map(|found| found[1].to_owned()).collect();
    let missing: Vec<_> = keys
        .iter()
        .filter(|key| !entries.contains_key(*key))
        .collect();
    assert!(keys.len() > 100 && missing.is_empty(), "{missing:?}");
}

#[test]
fn every_description_is_translated() {
    for operator in ascope_engine::catalog().operators {
        let variants = operator.variants.iter().map(|variant| &variant.summary);
        let params = operator.params.iter().map(|param| &param.help);
        for text in variants.chain(params).chain([&operator.summary]) {
            assert!(text.en.contains(' ') && !text.zh.is_ascii(), "{text:?}");
        }
    }
}
