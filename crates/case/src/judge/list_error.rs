//! Why a list of cases cannot be read.

use serde::{Deserialize, Serialize};

use crate::{Bytes, Lang, Message, Quoted, messages};

messages! {
    pub enum ListError {
        Empty = "list.empty";
        Json = "list.json";
        TooLong { limit: Bytes } = "list.too-long";
        TooMany { limit: usize } = "list.too-many";
        Unclosed = "list.unclosed";
        TwoShapes = "list.two-shapes";
        TwoDTypes = "list.two-dtypes";
        OnlyLabel = "list.only-label";
        UnknownOption { text: Quoted } = "list.option";
        NotAnAssignment { option: String } = "list.assignment";
        NoValue { name: Quoted } = "list.no-value";
    }
}

messages! {
    enum Located {
        InLine { line: u32, text: Message } = "judge.in-line";
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineError {
    /// Counted from 1. None if it is about the whole list.
    pub line: Option<u32>,
    pub message: Message,
}

impl LineError {
    pub fn text(&self, lang: Lang) -> String {
        let text = self.message.clone();
        match self.line {
            Some(line) => Message::from(Located::InLine { line, text }).text(lang),
            None => text.text(lang),
        }
    }
}
