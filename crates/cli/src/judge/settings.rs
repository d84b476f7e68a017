//! Where the list and the time limit come from: the options, else the link.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use ascope_case::judge::list::MOST_BYTES;
use ascope_case::judge::{JudgeSettings, ListError, time_limit};
use ascope_case::source::text;
use ascope_case::{Bytes, Case};
use ascope_engine::Files;
use ascope_engine::judge::{BaseCase, no_files};
use ascope_engine::request::FileError;

use crate::Failure;
use crate::arguments::SharingArguments;

pub fn settings(
    mut settings: JudgeSettings,
    arguments: &SharingArguments,
) -> Result<JudgeSettings, Failure> {
    if let Some(path) = &arguments.cases {
        settings.cases = Some(read_list(path)?);
    }
    if let Some(text) = &arguments.time_limit_us {
        time_limit(text)?;
        settings.time_limit = Some(text.clone());
    }
    Ok(settings)
}

/// A link should not carry a list that cannot be run.
pub fn check_shared(case: &Case, settings: &JudgeSettings) -> Result<(), Failure> {
    let Some(list) = &settings.cases else {
        return Ok(());
    };
    let files = Files::new();
    let rows = BaseCase::new(case, &files)?.rows(list, &no_files);
    rows.map(drop).map_err(Failure::BadList)
}

fn read_list(path: &Path) -> Result<String, Failure> {
    let name = path.to_string_lossy();
    let reader: Box<dyn Read> = match &*name {
        "-" => Box::new(io::stdin()),
        _ => Box::new(File::open(path).map_err(|error| FileError::unreadable(&name, &error))?),
    };
    let mut bytes = Vec::new();
    let read = reader.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| FileError::unreadable(&name, &error))?;
    if bytes.len() > MOST_BYTES {
        let limit = Bytes(MOST_BYTES as u64);
        return Err(ListError::TooLong { limit }.into());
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
