//! Where the list and the time limit come from: the options, else the link.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use ascope_case::judge::list::MOST_BYTES;
use ascope_case::judge::{LineError, Sheet, time_limit};
use ascope_case::source::text;
use ascope_case::{Case, Message, byte_size};
use ascope_engine::Files;
use ascope_engine::judge::{Subject, no_files};

use crate::arguments::SharingArguments;
use crate::tensor_files::unreadable;
use crate::{Failure, lang};

pub fn sheet(mut sheet: Sheet, arguments: &SharingArguments) -> Result<Sheet, Failure> {
    if let Some(path) = &arguments.cases {
        sheet.cases = Some(read_list(path)?);
    }
    if let Some(text) = &arguments.time_limit_us {
        time_limit(text)?;
        sheet.time_limit = Some(text.clone());
    }
    Ok(sheet)
}

/// A link should not carry a list that cannot be run.
pub fn check_shared(case: &Case, sheet: &Sheet) -> Result<(), Failure> {
    let Some(list) = &sheet.cases else {
        return Ok(());
    };
    let files = Files::new();
    let rows = Subject::new(case, &files)?.rows(list, &no_files);
    rows.map(drop).map_err(|errors| line_errors(&errors))
}

pub fn line_errors(errors: &[LineError]) -> Failure {
    let lines: Vec<_> = errors.iter().map(|error| error.text(lang())).collect();
    Failure(super::text::printable(&lines.join("\n")))
}

fn read_list(path: &Path) -> Result<String, Failure> {
    let name = path.to_string_lossy();
    let reader: Box<dyn Read> = match &*name {
        "-" => Box::new(io::stdin()),
        _ => Box::new(File::open(path).map_err(|error| unreadable(&name, &error))?),
    };
    let mut bytes = Vec::new();
    let read = reader.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| unreadable(&name, &error))?;
    if bytes.len() > MOST_BYTES {
        let limit = byte_size(MOST_BYTES as u64);
        return Err(Message::new("list.too-long").with("limit", limit).into());
    }
    let text = match from_utf_16(&bytes) {
        Some(text) => text,
        None => text::decode(&name, &bytes)?.text,
    };
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

/// What `>` writes in Windows PowerShell.
fn from_utf_16(bytes: &[u8]) -> Option<String> {
    let (pairs, _) = bytes.strip_prefix(&[0xFF, 0xFE])?.as_chunks();
    let units: Vec<_> = pairs.iter().copied().map(u16::from_le_bytes).collect();
    String::from_utf16(&units).ok()
}
