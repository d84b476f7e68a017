//! What the page has to say about the case that was opened, until the next edit.

use std::rc::Rc;

use ascope_case::{Lang, Message};

use super::Document;
use crate::engine::Failure;
use crate::words::say;

#[derive(Clone, PartialEq)]
pub enum Notice {
    /// What the user asked for was not done, so the results are not about it.
    Refused(Failure),
    /// The case opened, but not whole.
    Problem(Message),
    /// What was left out of a folder.
    Skipped(Message),
    /// Where an operator's Ascend C version differs from the case that it was opened from.
    Narrowed(Vec<String>),
    /// With the document that still has what is gone from this one.
    Undoable(Undoable, Rc<Document>),
}

#[derive(Clone, PartialEq)]
pub enum Undoable {
    FilesLeft(Vec<String>),
    ListLeft,
    DefaultList,
    FileRemoved(String),
    Reset,
}

impl Notice {
    pub fn text(&self, lang: Lang) -> String {
        match self {
            Self::Problem(message) | Self::Skipped(message) => message.text(lang),
            Self::Refused(failure) => failure.text(lang),
            Self::Narrowed(changed) => say!(lang, "example.narrowed", fields = changed.join(", ")),
            Self::Undoable(what, _) => what.text(lang),
        }
    }
}

impl Undoable {
    fn text(&self, lang: Lang) -> String {
        match self {
            Self::FilesLeft(names) => say!(lang, "undo.files-left", files = names.join(", ")),
            Self::ListLeft => say!(lang, "undo.list-left"),
            Self::DefaultList => say!(lang, "undo.default-list"),
            Self::FileRemoved(name) => say!(lang, "undo.file-removed", file = name),
            Self::Reset => say!(lang, "undo.reset"),
        }
    }
}
