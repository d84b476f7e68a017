//! From text to tokens.

pub mod literal;
mod scanner;

use std::rc::Rc;

use rustc_hash::FxHashSet;

pub use self::scanner::scan;
use crate::error::Span;

pub type Name = Rc<str>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An identifier or a keyword.
    Word,
    Number,
    Char,
    Text,
    /// `>` always stands alone, as it may close a template. The parser joins `>>` and `>=`.
    Punctuation,
    /// What C++ has no use for. It is an error only if the preprocessor lets it through.
    Stray,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// As it is written.
    pub text: Name,
    pub span: Span,
    pub follows_space: bool,
    pub starts_line: bool,
    /// Whether it names a macro from within that macro's own expansion.
    pub is_final: bool,
    /// The most alignment that `#pragma pack` allows here, or 0.
    pub packing: u8,
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        *self.text == *text
    }
}

/// Keeps one copy of each spelling.
#[derive(Default)]
pub struct Names(FxHashSet<Name>);

impl Names {
    pub fn get(&mut self, text: &str) -> Name {
        self.0.get(text).cloned().unwrap_or_else(|| {
            let name = Name::from(text);
            self.0.insert(Rc::clone(&name));
            name
        })
    }
}
