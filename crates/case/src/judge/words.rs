//! Cuts a line of a list into cases and words, so that `f16 [4, 208], axes = 0, -1` has three.

use super::list_error::ListError;
use crate::{link, parse};

/// The words of each case on the line, without their quotes.
pub fn split(line: &str) -> Result<Vec<Vec<String>>, ListError> {
    let line = parse::half_width(line)
        .replace(['‘', '’'], "'")
        .replace(['“', '”'], "\"");
    let mut tokenizer = Tokenizer::default();
    for (place, character) in line.char_indices() {
        if tokenizer.is_at_comment(&line[place..]) {
            break;
        }
        tokenizer.take(character, line[place + character.len_utf8()..].trim_start())?;
    }
    if tokenizer.quote.is_some() || tokenizer.depth > 0 {
        return Err(ListError::Unclosed);
    }
    tokenizer.end_case();
    Ok(tokenizer.cases)
}

#[derive(Default)]
struct Tokenizer {
    cases: Vec<Vec<String>>,
    words: Vec<String>,
    word: String,
    quote: Option<char>,
    /// Of brackets.
    depth: u32,
}

impl Tokenizer {
    fn is_at_comment(&self, rest: &str) -> bool {
        let is_in_link = link::is_link(&self.word) || rest.starts_with("#v=");
        let has_mark = rest.starts_with('#') || rest.starts_with("//") && self.word.is_empty();
        has_mark && self.quote.is_none() && !is_in_link
    }

    /// `ahead` is the rest of the line, from its next character that is no space.
    fn take(&mut self, character: char, ahead: &str) -> Result<(), ListError> {
        match (self.quote, character) {
            (Some(quote), _) if character == quote => self.quote = None,
            (Some(_), _) => self.word.push(character),
            (None, '\'' | '"') if self.depth == 0 => self.quote = Some(character),
            (None, '(' | '[') => {
                self.depth += 1;
                self.word.push(character);
            }
            (None, ')' | ']') => {
                let depth = self.depth.checked_sub(1);
                self.depth = depth.ok_or(ListError::Unclosed)?;
                self.word.push(character);
            }
            _ if self.depth > 0 => self.word.push(character),
            (None, ';') => self.end_case(),
            (None, ',') if !self.goes_on_with(ahead) => self.end_word(),
            _ if !character.is_whitespace() => self.word.push(character),
            _ if self.word.ends_with([',', '=']) || ahead.starts_with([',', '=']) => {}
            _ => self.end_word(),
        }
        Ok(())
    }

    /// Whether a comma is inside a list of values, and not between two words.
    fn goes_on_with(&self, ahead: &str) -> bool {
        let is_value = |text: &str| {
            let text = text.strip_prefix('-').unwrap_or(text);
            let starts = [".", ",", "inf", "nan", "true", "false"];
            text.starts_with(|c: char| c.is_ascii_digit())
                || starts.iter().any(|start| text.starts_with(start))
        };
        let last = self.word.rsplit(['=', ':', ',']).next().unwrap_or_default();
        is_value(last) && is_value(ahead)
    }

    fn end_word(&mut self) {
        if !self.word.is_empty() {
            self.words.push(std::mem::take(&mut self.word));
        }
    }

    fn end_case(&mut self) {
        self.end_word();
        if !self.words.is_empty() {
            self.cases.push(std::mem::take(&mut self.words));
        }
    }
}
