//! A fuzzer's changes to bytes mostly end in the parser. These swap words and lines of programs that
//! work, and so reach the checker and the machine.

mod common;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use regex_lite::Regex;

fn programs() -> Vec<String> {
    let paths = glob::glob("tests/programs/*.cpp").unwrap();
    paths
        .map(|path| std::fs::read_to_string(path.unwrap()).unwrap())
        .collect()
}

/// Puts one match of the pattern in the place of another.
fn transplant(text: &str, pattern: &str, (to, from): (Index, Index)) -> String {
    let pieces: Vec<_> = Regex::new(pattern).unwrap().find_iter(text).collect();
    if pieces.is_empty() {
        return text.to_owned();
    }
    let (to, from) = (to.get(&pieces), from.get(&pieces));
    [&text[..to.start()], from.as_str(), &text[to.end()..]].concat()
}

const PIECES: [&str; 5] = [
    r"\w+",
    r"(?m)^.*;$",
    r"\([^()]*\)",
    r"<[^<>\n]*>|\{[^{}]*\}",
    r"[-+*/&|=<>!.]+",
];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn each_gives_errors_with_places_or_a_run_that_ends(
        program in any::<Index>(),
        changes in prop::collection::vec((select(&PIECES[..]), any::<(Index, Index)>()), 1..4),
    ) {
        let original = program.get(&programs()).clone();
        let text = changes.into_iter().fold(original, |text, (pattern, places)| transplant(&text, pattern, places));
        let check = move || match common::compile(&text) {
            Ok(program) if program.function("main").is_some() => _ = common::run(program),
            Ok(_) => {}
            Err(errors) => assert!(errors.iter().all(|error| error.location.is_some()), "{errors:?}\n{text}"),
        };
        common::on_a_full_stack(check);
    }
}
