//! What is to be run: a built-in operator, a link, or files and folders.

use std::path::Path;

use ascope_case::source::folder;
use ascope_case::{Catalog, Draft, field, link, parse};

use crate::arguments::CaseArguments;
use crate::{Failure, note, source_files};

pub struct Subject {
    pub draft: Draft,
    /// The files of a folder that are no part of the draft.
    pub skipped: Vec<String>,
}

impl Subject {
    pub fn read(arguments: &CaseArguments, catalog: &Catalog) -> Result<Self, Failure> {
        let mut entry = arguments.entry.as_deref();
        let (mut draft, mut skipped) = (Draft::default(), Vec::new());
        match &arguments.subjects[..] {
            [only] if link::is_link(only) => {
                let opened = link::open(only)?;
                opened.notice.iter().for_each(note);
                draft = opened.draft;
                draft.release_defaults(catalog);
            }
            [only] if !is_path(only, catalog) => draft.set(field::OPERATOR, only),
            paths => {
                let gathered = source_files::gather(paths, &mut entry)?;
                draft.add_source_files(gathered.files);
                skipped = gathered.skipped;
            }
        }
        if let Some(entry) = entry {
            draft.set(field::ENTRY, entry);
        }
        Ok(Self { draft, skipped })
    }
}

/// An operator wins over a folder of its name, which can be written as `./add`.
fn is_path(text: &str, catalog: &Catalog) -> bool {
    let looks_like_one = text.contains(['/', '\\']) || folder::is_code(text);
    catalog.operator(&parse::plain(text)).is_none() && (looks_like_one || Path::new(text).exists())
}
