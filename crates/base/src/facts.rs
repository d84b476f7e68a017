//! The values that fill the slots of a text, and how each kind is written.

use std::fmt::{self, Display};

use crate::Lang;

pub trait Fact {
    fn text(&self, lang: Lang) -> String;
}

impl<T: Display> Fact for T {
    fn text(&self, _: Lang) -> String {
        self.to_string()
    }
}

/// Written as `1,234,567`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count(pub u64);

impl Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&grouped(self.0))
    }
}

impl From<u32> for Count {
    fn from(count: u32) -> Self {
        Self(count.into())
    }
}

/// Written as `1.5 MiB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bytes(pub u64);

impl Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&byte_size(self.0))
    }
}

/// Users' text, [cut short](quoted).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quoted(String);

impl<T: AsRef<str> + ?Sized> From<&T> for Quoted {
    fn from(text: &T) -> Self {
        Self(quoted(text.as_ref()))
    }
}

impl Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Written as `a, b, c`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct List<T = String>(pub Vec<T>);

impl<T: Display> Display for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items: Vec<_> = self.0.iter().map(T::to_string).collect();
        f.write_str(&items.join(", "))
    }
}

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(items.into_iter().collect())
    }
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A byte count in the largest binary unit that it fills, such as `1.5 MiB`.
pub fn byte_size(bytes: u64) -> String {
    const UNITS: [&str; 7] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let power = bytes.max(1).ilog2() / 10;
    let amount = bytes as f64 / (1u64 << (10 * power)) as f64;
    // Rounding up keeps a size that is just over a limit from reading as the limit itself.
    format!(
        "{} {}",
        (amount * 100.0).ceil() / 100.0,
        UNITS[power as usize]
    )
}

/// Users' text for a message, cut short so that a stray paste cannot flood it.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let text = text.trim();
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
