//! Which of a program's files are golden, and which output each goes with.

const GOLDEN_WORDS: [&str; 3] = ["golden", "expected", "expect"];

pub fn is_golden(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    GOLDEN_WORDS.iter().any(|word| name.contains(word))
}

/// The one of `others` that goes with `name`, which is one of `own`: `golden_sum` with
/// `output_sum`, or else the one in the same place.
pub fn partner<'a>(name: &str, own: &[String], others: &'a [String]) -> Option<&'a String> {
    let namesake = others.iter().find(|other| stem(other) == stem(name));
    let place = own.iter().position(|known| known == name);
    namesake.or_else(|| others.get(place?).filter(|_| own.len() == others.len()))
}

fn stem(name: &str) -> String {
    let words = GOLDEN_WORDS.iter().chain(&["output", "_"]);
    words.fold(name.to_ascii_lowercase(), |name, word| {
        name.replace(word, "")
    })
}
