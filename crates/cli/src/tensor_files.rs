//! Reading and writing files, with errors that name them.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;

use ascope_case::{DType, Shape, Tensor, TensorSpec, grouped};
use ascope_engine::npy;
use rust_i18n::t;

use crate::{Failure, note};

pub fn read_npy(path: &str) -> Result<Tensor, Failure> {
    let file = File::open(path).map_err(|error| unreadable(path, &error))?;
    let loaded = npy::read(path, BufReader::new(file))?;
    loaded.note.iter().for_each(note);
    Ok(loaded.tensor)
}

/// Little-endian elements with no header, as NumPy's `tofile` writes them.
pub fn read_raw(path: &str, spec: TensorSpec) -> Result<Tensor, Failure> {
    let metadata = fs::metadata(path).map_err(|error| unreadable(path, &error))?;
    if metadata.len() != spec.bytes() {
        let (found, needed) = (grouped(metadata.len()), grouped(spec.bytes()));
        let text = t!(
            "file.length",
            file = path,
            found = found,
            spec = spec,
            needed = needed
        );
        return Err(Failure(text.into()));
    }
    npy::check_size(path, &spec)?;
    let bytes = fs::read(path).map_err(|error| unreadable(path, &error))?;
    Ok(Tensor { spec, bytes })
}

/// The same, where the run is to decide what the elements are.
pub fn read_bytes(path: &str) -> Result<Tensor, Failure> {
    let metadata = fs::metadata(path).map_err(|error| unreadable(path, &error))?;
    let spec = TensorSpec {
        dtype: DType::U8,
        shape: Shape(vec![metadata.len()]),
    };
    read_raw(path, spec)
}

pub fn create(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Result<(), Failure> {
    let written = File::create(path).map(BufWriter::new).and_then(|mut file| {
        write(&mut file)?;
        file.flush()
    });
    written.map_err(|error| {
        Failure(t!("file.unwritable", file = path.display(), cause = error).into())
    })
}

pub fn unreadable(path: &str, error: &io::Error) -> Failure {
    Failure(t!("file.unreadable", file = path, cause = error).into())
}
