//! Source files as a ZIP archive.

use std::io::{self, Cursor, Write};

use ascope_case::SourceFile;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Every file goes inside `folder`, whatever path a link has given it.
pub fn zip(folder: &str, files: &[SourceFile]) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        let parts = [folder, &file.name].into_iter();
        let parts = parts.flat_map(|path| path.split(['/', '\\', ':']));
        let parts: Vec<_> = parts
            .filter(|part| !matches!(*part, "" | "." | ".."))
            .collect();
        archive.start_file(parts.join("/"), SimpleFileOptions::default())?;
        archive.write_all(file.text.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner())
}
