//! Reads source files and the settings that go with them.

use super::{Define, Fill};
use crate::parse::{self, ParseError};
use crate::{Bytes, Count, Message, Quoted, SourceFile, field, limits, messages};

messages! {
    /// Why a file or a setting cannot be part of a source.
    pub enum SourceError {
        Utf16 { file: String } = "source.utf-sixteen";
        Binary { file: String } = "source.binary";
        Encoding { file: String, line: usize } = "source.encoding";
        FileName { file: Quoted } = "source.file-name";
        TooLarge { limit: Bytes } = "source.too-large";
        Define { text: Quoted } = "source.define";
    }
}

/// The text of a file, or what is wrong with its encoding.
pub fn decode(name: &str, bytes: &[u8]) -> Result<SourceFile, Message> {
    let file = || name.to_owned();
    if bytes.starts_with(&[0xFF, 0xFE]) || bytes.starts_with(&[0xFE, 0xFF]) {
        return Err(SourceError::Utf16 { file: file() }.into());
    }
    if bytes.contains(&0) {
        return Err(SourceError::Binary { file: file() }.into());
    }
    let text = str::from_utf8(bytes).map_err(|error| {
        let lines = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n');
        let (file, line) = (file(), lines.count());
        SourceError::Encoding { file, line }
    })?;
    Ok(SourceFile {
        name: name.to_owned(),
        text: text.to_owned(),
    })
}

pub fn too_large() -> Message {
    let limit = Bytes(limits::SOURCE_BYTES);
    SourceError::TooLarge { limit }.into()
}

/// Reads `A=1 -DB T='unsigned int'`. A macro with no value is 1, and a later one replaces an earlier.
pub fn defines(text: &str) -> Result<Vec<Define>, Message> {
    let mut defines: Vec<Define> = Vec::new();
    for word in shlex::split(text).ok_or_else(|| not_a_define(text))? {
        let bare = word.strip_prefix("-D").unwrap_or(&word);
        if bare.is_empty() {
            continue;
        }
        let define = define(bare)?;
        defines.retain(|earlier| earlier.name != define.name);
        defines.push(define);
    }
    Ok(defines)
}

/// Reads one `NAME` or `NAME=VALUE`.
pub fn define(text: &str) -> Result<Define, Message> {
    let (name, value) = text.split_once('=').unwrap_or((text, "1"));
    if !parse::is_identifier(name) || value.contains(char::is_control) || value.ends_with('\\') {
        return Err(not_a_define(text));
    }
    Ok(Define {
        name: name.to_owned(),
        value: value.to_owned(),
    })
}

fn not_a_define(text: &str) -> Message {
    SourceError::Define { text: text.into() }.into()
}

/// The text that [`defines`] reads back.
pub fn write_defines(defines: &[Define]) -> String {
    let word = |Define { name, value }: &Define| {
        format!("{name}={}", shlex::try_quote(value).unwrap_or_default())
    };
    defines.iter().map(word).collect::<Vec<_>>().join(" ")
}

/// The tensor that a program's file stands for: `./input/input_x.bin` is `input_x`, which an expression can name.
pub fn tensor_name(path: &str) -> String {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let name = stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    match name.starts_with(|c: char| !c.is_ascii_digit()) {
        true => name,
        false => format!("_{name}"),
    }
}

pub fn fill(text: &str) -> Result<Fill, Message> {
    match parse::plain(text).as_str() {
        field::BLANK => Ok(Fill::Blank),
        field::ABSENT => Ok(Fill::Absent),
        _ => parse::data(text).map(Fill::Data),
    }
}

/// Reads `5000000000`, `5,000,000,000` or `5e9`.
pub fn steps(text: &str) -> Result<u64, Message> {
    let number = parse::plain(text).replace([',', '_'], "").parse::<f64>();
    let allowed = 1.0..=limits::MOST_STEPS as f64;
    match number {
        Ok(steps) if allowed.contains(&steps) && steps.fract() == 0.0 => Ok(steps as u64),
        _ => Err(Message::from(ParseError::LargeNumber {
            text: text.into(),
            min: 1,
            max: Count(limits::MOST_STEPS),
        })),
    }
}
