//! Splits a formula into numbers, identifiers, strings and symbols.

use ascope_base::Message;

use crate::error::Span;
use crate::syntax::{LengthError, SyntaxError};

const MAX_CHARACTERS: usize = 4000;

/// Longer symbols come before their prefixes.
const SYMBOLS: [&str; 27] = [
    "...", "**", "//", "<=", ">=", "==", "!=", "+", "-", "*", "/", "%", "@", "<", ">", "&", "|",
    "^", "~", "(", ")", "[", "]", ",", ":", ".", "=",
];

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(f64),
    Identifier(String),
    String(String),
    Symbol(&'static str),
    End,
}

/// The text with full-width and typographic characters made ASCII, one for one.
pub fn normalise(text: &str) -> Result<Vec<char>, Message> {
    if text.chars().nth(MAX_CHARACTERS).is_some() {
        return Err(LengthError::TooLong {
            max: MAX_CHARACTERS,
        }
        .into());
    }
    Ok(text.chars().map(to_ascii).collect())
}

fn to_ascii(character: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match character {
        '！'..='～' => char::from((character as u32 - FULL_WIDTH_OFFSET) as u8),
        '、' => ',',
        '。' => '.',
        '【' => '[',
        '】' => ']',
        '−' | '–' | '—' => '-',
        '×' | '·' => '*',
        '÷' => '/',
        '“' | '”' | '‘' | '’' => '\'',
        '\u{feff}' | '\u{200b}' => ' ',
        _ => character,
    }
}

/// The last token is always [`Token::End`].
pub fn tokens(text: &[char]) -> Result<Vec<(Token, Span)>, Message> {
    let mut tokens = Vec::new();
    let mut start = 0;
    loop {
        start += count_while(&text[start..], char::is_whitespace);
        let (length, token) = first_token(&text[start..]);
        let end = start + length;
        let span = Span { start, end };
        let token = token.map_err(|error| span.locate(error, text))?;
        let last = token == Token::End;
        tokens.push((token, span));
        if last {
            return Ok(tokens);
        }
        start = end;
    }
}

fn first_token(text: &[char]) -> (usize, Result<Token, SyntaxError>) {
    match text {
        [] | ['#', ..] => (0, Ok(Token::End)),
        ['0'..='9', ..] | ['.', '0'..='9', ..] => number(text),
        [quote @ ('"' | '\''), rest @ ..] if rest.contains(quote) => {
            let length = count_while(rest, |character| character != *quote);
            let quoted = rest[..length].iter().collect();
            (length + 2, Ok(Token::String(quoted)))
        }
        [first, ..] if is_identifier_part(*first) => {
            let length = count_while(text, is_identifier_part);
            (
                length,
                Ok(Token::Identifier(text[..length].iter().collect())),
            )
        }
        _ => symbol(text),
    }
}

/// Takes any letters that follow too, so that `2x` is reported whole.
fn number(text: &[char]) -> (usize, Result<Token, SyntaxError>) {
    let is_in_number = |character| is_identifier_part(character) || character == '.';
    let mut length = count_while(text, is_in_number);
    if let ['e' | 'E', '+' | '-', exponent @ ..] = &text[length - 1..] {
        length += 1 + count_while(exponent, is_in_number);
    }
    let digits: String = text[..length].iter().filter(|&&c| c != '_').collect();
    // A constant copied from a kernel may end in C's `f`.
    let parsed = digits.strip_suffix('f').unwrap_or(&digits).parse();
    let token = parsed.map_err(|_| SyntaxError::MalformedNumber);
    (length, token.map(Token::Number))
}

fn symbol(text: &[char]) -> (usize, Result<Token, SyntaxError>) {
    let ahead: String = text.iter().take(3).collect();
    match SYMBOLS.into_iter().find(|known| ahead.starts_with(known)) {
        Some("^") => (1, Err(SyntaxError::Caret)),
        Some(symbol) => (symbol.len(), Ok(Token::Symbol(symbol))),
        None => (1, Err(SyntaxError::UnexpectedToken)),
    }
}

fn is_identifier_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn count_while(text: &[char], test: impl Fn(char) -> bool) -> usize {
    text.iter().take_while(|&&next| test(next)).count()
}
