//! What a program prints.

/// Keeps the first [`Console::MOST_BYTES`] of the text.
#[derive(Clone, Debug, Default)]
pub struct Console {
    text: String,
    is_full: bool,
}

impl Console {
    pub const MOST_BYTES: usize = 256 << 10;

    pub fn print(&mut self, text: &str) {
        let mut kept = match self.is_full {
            false => text.len().min(Self::MOST_BYTES - self.text.len()),
            true => 0,
        };
        while !text.is_char_boundary(kept) {
            kept -= 1;
        }
        self.text.push_str(&text[..kept]);
        self.is_full |= kept < text.len();
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether some text was left out, as all that follows will be.
    pub fn is_full(&self) -> bool {
        self.is_full
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_cut_between_characters_and_stays_cut() {
        let mut console = Console::default();
        console.print(&"x".repeat(Console::MOST_BYTES - 4));
        console.print("昇腾");
        console.print("!");
        assert!(console.text().ends_with("x昇"));
        assert!(console.is_full());
    }
}
