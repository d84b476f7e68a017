//! What a program prints.

/// Keeps the first [`Console::MOST_BYTES`] of the text, and counts the rest.
#[derive(Clone, Debug, Default)]
pub struct Console {
    text: String,
    dropped_bytes: u64,
}

impl Console {
    pub const MOST_BYTES: usize = 256 << 10;

    pub fn print(&mut self, text: &str) {
        let mut kept = match self.dropped_bytes {
            0 => text.len().min(Self::MOST_BYTES - self.text.len()),
            _ => 0,
        };
        while !text.is_char_boundary(kept) {
            kept -= 1;
        }
        self.text.push_str(&text[..kept]);
        self.dropped_bytes += (text.len() - kept) as u64;
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn dropped_bytes(&self) -> u64 {
        self.dropped_bytes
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
        assert_eq!(console.dropped_bytes(), 4);
    }
}
