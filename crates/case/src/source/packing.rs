//! Source files as one field of a link: each path and text ended by a NUL, deflated, in base64url.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use super::text;
use crate::{Message, SourceFile, limits};

const BEST_COMPRESSION: u8 = 9;

pub fn pack(files: &[SourceFile]) -> String {
    let parts = files.iter();
    let joined: String = parts
        .flat_map(|file| [&file.name, "\0", &file.text, "\0"])
        .collect();
    URL_SAFE_NO_PAD.encode(compress_to_vec(joined.as_bytes(), BEST_COMPRESSION))
}

pub fn unpack(packed: &str) -> Result<Vec<SourceFile>, Message> {
    let damaged = || Message::new("link.source-damaged");
    let deflated = URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?;
    let inflated = decompress_to_vec_with_limit(&deflated, limits::SOURCE_BYTES as usize);
    let bytes = inflated.map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => text::too_large(),
        _ => damaged(),
    })?;
    let joined = String::from_utf8(bytes).map_err(|_| damaged())?;
    let parts: Vec<_> = joined.split_terminator('\0').collect();
    let file = |[name, text]: &[&str; 2]| SourceFile {
        name: (*name).to_owned(),
        text: (*text).to_owned(),
    };
    match parts.as_chunks() {
        (pairs @ [_, ..], []) => Ok(pairs.iter().map(file).collect()),
        _ => Err(damaged()),
    }
}
