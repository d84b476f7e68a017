//! Source files as one field of a link: each path and text ended by a NUL, deflated, in base64url.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use super::text;
use crate::{Message, SourceFile, limits, messages};

messages! {
    enum UnpackError {
        Damaged = "link.source-damaged";
    }
}

const BEST_COMPRESSION: u8 = 9;

pub fn pack(files: &[SourceFile]) -> String {
    let parts = files.iter();
    let joined: String = parts
        .flat_map(|file| [&file.name, "\0", &file.text, "\0"])
        .collect();
    URL_SAFE_NO_PAD.encode(compress_to_vec(joined.as_bytes(), BEST_COMPRESSION))
}

pub struct Unpacked {
    pub files: Vec<SourceFile>,
    /// False if the text breaks off. The last file then ends where it does.
    pub is_whole: bool,
}

pub fn unpack(packed: &str) -> Result<Unpacked, Message> {
    let deflated = URL_SAFE_NO_PAD.decode(packed);
    let deflated = deflated.or_else(|_| URL_SAFE_NO_PAD.decode(readable_start(packed)));
    let limit = limits::SOURCE_BYTES as usize;
    let inflated = decompress_to_vec_with_limit(&deflated.unwrap_or_default(), limit);
    let (bytes, is_inflated) = match inflated {
        Ok(bytes) => (bytes, true),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => return Err(text::too_large()),
        Err(error) => (error.output, false),
    };
    let joined = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let parts: Vec<_> = joined.split_terminator('\0').collect();
    let (pairs, rest) = parts.as_chunks();
    let files: Vec<_> = (pairs.iter().filter(|[name, _]| !name.is_empty()))
        .map(|&[name, text]| SourceFile {
            name: name.to_owned(),
            text: text.to_owned(),
        })
        .collect();
    if files.is_empty() {
        return Err(UnpackError::Damaged.into());
    }
    let is_whole = is_inflated && joined.len() == bytes.len() && rest.is_empty();
    Ok(Unpacked { files, is_whole })
}

/// The whole groups of four letters before the first that is not of base64url.
fn readable_start(packed: &str) -> &str {
    let is_foreign = |letter: char| !letter.is_ascii_alphanumeric() && !"-_".contains(letter);
    let length = packed.find(is_foreign).unwrap_or(packed.len());
    &packed[..length - length % 4]
}
