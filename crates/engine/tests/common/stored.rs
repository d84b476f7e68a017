//! The Ascend C that the page offers: the operators' examples and the pitfalls.

use std::fs;

use ascope_case::{Draft, SourceFile, link};

/// The files and fields in a folder under `www`.
pub fn stored(folder: &str) -> Draft {
    let folder = format!("../../www/{folder}");
    let link = fs::read_to_string(format!("{folder}/case.link")).unwrap();
    let mut draft = link::open(&link).unwrap().draft;
    let paths = ["cpp", "h"].map(|kind| glob::glob(&format!("{folder}/**/*.{kind}")).unwrap());
    draft.add_source_files(paths.into_iter().flatten().map(Result::unwrap).map(|path| {
        SourceFile {
            name: path.strip_prefix(&folder).unwrap().display().to_string(),
            text: fs::read_to_string(&path).unwrap(),
        }
    }));
    draft
}
