//! What the engine tells of a run beyond its verdict: why it is slow, and what its memory held.

#[path = "../common/mod.rs"]
mod common;
mod memory;
mod slow;

use ascope_case::{Case, Report, SourceFile, link};
use ascope_engine::{Files, catalog};

const TILES: &str = include_str!("tiles.cpp");

/// A kernel alone, with fields as a link spells them.
fn source_case(text: &str, fields: &str) -> Case {
    let mut draft = link::open(&format!("v=1&{fields}")).unwrap().draft;
    draft.add_source_files([SourceFile {
        name: "kernel.cpp".to_owned(),
        text: text.to_owned(),
    }]);
    catalog().resolve(&draft).unwrap()
}

fn report(case: &Case) -> Report {
    ascope_engine::run(case, Files::new(), |_| {})
        .unwrap()
        .report
}

/// The number of the line that ends in this comment.
fn line_of(text: &str, comment: &str) -> u32 {
    let ending = format!("// {comment}");
    let index = text.lines().position(|line| line.ends_with(&ending));
    index.expect("the source has the comment") as u32 + 1
}
