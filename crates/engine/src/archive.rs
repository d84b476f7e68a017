//! ZIP archives: a [saved case](ascope_case::saved) is written to one, and any folder is read from one.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};

use ascope_base::{Bytes, messages};
use ascope_case::source::folder::{self, Listing};
use ascope_case::{Draft, Message, limits, saved};
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// The tensors of a run, with room for all else.
const MOST_BYTES: u64 = limits::TENSOR_BYTES + (256 << 20);

messages! {
    pub enum ArchiveError {
        Damaged { file: String } = "archive.damaged";
        Encrypted { file: String } = "archive.encrypted";
        Method { file: String } = "archive.method";
        TooLarge { file: String, limit: Bytes } = "archive.too-large";
    }
}

pub fn is_archive_path(path: &str) -> bool {
    path.to_ascii_lowercase().ends_with(".zip")
}

/// The file of one of a case's tensors.
pub struct TensorFile<'a, R> {
    /// An input's name, or the field of expected values.
    pub key: &'a str,
    /// Whether it holds elements alone, and is no .npy file.
    pub is_raw: bool,
    pub contents: R,
}

/// Everything goes inside `folder`. A tensor's file that the draft does not read is left out.
pub fn write<'a>(
    folder: &str,
    draft: &Draft,
    tensors: impl IntoIterator<Item = TensorFile<'a, impl Read>>,
) -> io::Result<Vec<u8>> {
    let folder = folder.replace(|it: char| !it.is_alphanumeric() && it != '-', "_");
    let folder = match folder.is_empty() || !folder::is_plain_name(&folder) {
        true => format!("case_{folder}"),
        false => folder,
    };
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for file in saved::text_files(draft) {
        archive.start_file(format!("{folder}/{}", file.name), options)?;
        archive.write_all(file.text.as_bytes())?;
    }
    for mut tensor in tensors.into_iter().filter(|it| saved::reads(draft, it.key)) {
        let path = saved::tensor_path(tensor.key, tensor.is_raw);
        archive.start_file(format!("{folder}/{path}"), options)?;
        io::copy(&mut tensor.contents, &mut archive)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// An archive in memory, whose files are unpacked one at a time.
pub struct Archive {
    name: String,
    zip: ZipArchive<Cursor<Vec<u8>>>,
    /// Each file's place in the archive and its size, by its path.
    entries: BTreeMap<String, (usize, u64)>,
}

impl Archive {
    /// Refuses a file that could not be unpacked, before it is read.
    pub fn check_size(name: &str, bytes: u64) -> Result<(), ArchiveError> {
        let (file, limit) = (name.to_owned(), Bytes(MOST_BYTES));
        match bytes > MOST_BYTES {
            true => Err(ArchiveError::TooLarge { file, limit }),
            false => Ok(()),
        }
    }

    /// `name` is what an error calls it.
    pub fn open(name: &str, bytes: Vec<u8>) -> Result<Self, Message> {
        let file = || name.to_owned();
        let damaged = |_: ZipError| ArchiveError::Damaged { file: file() };
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let (mut entries, mut total) = (BTreeMap::new(), 0_u64);
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(damaged)?;
            // Many archivers write UTF-8 without saying so.
            let path = str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
            let parts = path.split(['/', '\\']);
            let parts: Vec<_> = parts.filter(|it| !matches!(*it, "" | "." | "..")).collect();
            if !entry.is_file() || parts.first().is_none_or(|top| *top == "__MACOSX") {
                continue;
            }
            if entry.encrypted() {
                return Err(ArchiveError::Encrypted { file: file() }.into());
            }
            if ![CompressionMethod::Stored, CompressionMethod::Deflated]
                .contains(&entry.compression())
            {
                return Err(ArchiveError::Method { file: file() }.into());
            }
            total = total.saturating_add(entry.size());
            entries.insert(parts.join("/"), (index, entry.size()));
        }
        Self::check_size(name, total)?;
        let name = file();
        Ok(Self { name, zip, entries })
    }

    pub fn listing(&self) -> Listing {
        let entries = self.entries.iter();
        (entries.map(|(path, (_, size))| (path.clone(), *size))).collect()
    }

    /// `path` is one of the listing. No more is unpacked than the listing promised.
    pub fn read(&mut self, path: &str) -> Result<Vec<u8>, ArchiveError> {
        let mut unpack = || {
            let &(index, size) = self.entries.get(path)?;
            let mut bytes = Vec::new();
            let mut entry = self.zip.by_index(index).ok()?.take(size + 1);
            (entry.read_to_end(&mut bytes).ok()? as u64 == size).then_some(bytes)
        };
        let bytes = unpack();
        let file = self.name.clone();
        bytes.ok_or(ArchiveError::Damaged { file })
    }
}
