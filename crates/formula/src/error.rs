//! Errors that learn their place in the text after they are found.
//!
//! An array operation knows shapes, and not which part of the text it stands for. Its error gets the
//! span of the innermost expression that it passes through on the way out.

use ascope_base::Message;

/// Positions in characters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

/// An enum of [`located_messages!`].
pub trait Unlocated {
    /// `column` counts from 1, and `text` is what stands there.
    fn at(self: Box<Self>, column: usize, text: String) -> Message;
}

pub enum Error {
    Unlocated(Box<dyn Unlocated>),
    Located(Message),
}

impl<T: Unlocated + 'static> From<T> for Error {
    fn from(error: T) -> Self {
        Self::Unlocated(Box::new(error))
    }
}

impl Span {
    /// Gives this place to an error that does not yet have a narrower one.
    pub fn locate(self, error: impl Into<Error>, text: &[char]) -> Message {
        const LONGEST_QUOTE: usize = 60;
        let error = match error.into() {
            Error::Unlocated(error) => error,
            Error::Located(message) => return message,
        };
        let spanned = &text[self.start..self.end];
        let mut quote: String = spanned.iter().take(LONGEST_QUOTE).collect();
        if spanned.len() > LONGEST_QUOTE {
            quote.push('…');
        }
        error.at(self.start + 1, quote)
    }
}

/// As [`ascope_base::messages!`], for texts that may also use `%{column}` and `%{text}`. Those two
/// facts come from [`Span::locate`]. A file can have one such enum.
macro_rules! located_messages {
    ($(#[$about:meta])* pub enum $name:ident {$(
        $variant:ident $({ $($fact:ident: $type:ty),* })? = $key:literal;
    )*}) => {
        $(#[$about])*
        pub enum $name {$($variant $({ $($fact: $type),* })?,)*}

        mod located {
            #[allow(unused_imports, reason = "it is for the types of the facts")]
            use super::*;

            ascope_base::messages! {
                pub enum $name {$(
                    $variant { column: usize, text: String $($(, $fact: $type)*)? } = $key;
                )*}
            }
        }

        impl $crate::error::Unlocated for $name {
            fn at(self: Box<Self>, column: usize, text: String) -> ascope_base::Message {
                match *self {$(
                    Self::$variant $({ $($fact),* })? => {
                        located::$name::$variant { column, text $($(, $fact)*)? }.into()
                    }
                )*}
            }
        }
    };
}
pub(crate) use located_messages;
