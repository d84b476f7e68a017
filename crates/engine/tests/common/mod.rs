// Each test program uses a part of this.
#![allow(dead_code)]

pub mod random;
pub mod scale;

use ascope_case::{Case, link};
use ascope_engine::{Files, Run, catalog};

/// A case from fields as a link spells them, such as `shape=3,4&axes=1`.
pub fn case(fields: &str) -> Case {
    let draft = link::open(&format!("v=1&{fields}")).unwrap().draft;
    catalog().resolve(&draft).unwrap()
}

pub fn run(fields: &str) -> Run {
    ascope_engine::run(&case(fields), Files::new(), |_| {}).unwrap()
}
