//! Why a list of cases cannot be read.

use crate::{Bytes, Quoted, messages};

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
