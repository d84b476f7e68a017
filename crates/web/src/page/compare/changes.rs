//! What differs between two cases.

use std::collections::BTreeSet;

use ascope_case::{Draft, field, parse};
use ascope_web::SimulationJob;

use crate::editor::field_of;

const ABSENT: &str = "–";

#[derive(Debug, PartialEq)]
pub struct Change {
    pub name: String,
    pub values: [String; 2],
}

/// A source file is shown by the first of its lines that differs.
pub fn changes(jobs: [&SimulationJob; 2]) -> Vec<Change> {
    let drafts = jobs.map(fields);
    let mut names: Vec<_> = BTreeSet::from_iter(drafts.iter().flat_map(Draft::names))
        .into_iter()
        .collect();
    names.sort_by_key(|name| ![field::OPERATOR, field::VARIANT].contains(name));
    let change = |name: &str| {
        let texts = drafts.each_ref().map(|draft| draft.get(name));
        (texts[0] != texts[1]).then(|| match name.strip_prefix(field::FILE_PREFIX) {
            Some(file) => of_file(file, texts.map(Option::unwrap_or_default)),
            None => Change {
                name: name
                    .strip_prefix(field::KNOB_PREFIX)
                    .unwrap_or(name)
                    .to_owned(),
                values: texts.map(|text| parse::quoted(text.unwrap_or(ABSENT))),
            },
        })
    };
    names.into_iter().filter_map(change).collect()
}

/// A tensor's file is known by the CRC-32 of its values, as two may have one name.
fn fields(job: &SimulationJob) -> Draft {
    let mut draft = Draft::from(&job.case);
    for (key, file) in &job.files {
        let (name, crc32) = (file.upload.0.name(), file.contents.crc32);
        draft.set(&field_of(key), format!("{crc32:08x} {name}"));
    }
    draft
}

fn of_file(name: &str, texts: [&str; 2]) -> Change {
    let pairs = texts[0].lines().zip(texts[1].lines());
    let same = pairs.take_while(|(own, other)| own == other).count();
    Change {
        name: format!("{name}:{}", same + 1),
        values: texts.map(|text| parse::quoted(text.lines().nth(same).unwrap_or(ABSENT))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_shown_by_its_first_changed_line() {
        let Change { name, values } = of_file("k.cpp", ["a\n  b\nc", "a\n  x\ny"]);
        assert_eq!((&*name, values), ("k.cpp:2", ["b", "x"].map(String::from)));
        assert_eq!(of_file("k.cpp", ["a", "a\nb"]).values, [ABSENT, "b"]);
    }
}
