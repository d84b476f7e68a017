//! Reads the files that a case's tensors come from.

use std::io::{self, BufReader, Read};

use ascope_case::{DType, Message, Shape, Tensor, TensorSpec};
use ascope_engine::{Files, npy};

use super::blob_reader::BlobReader;
use crate::{SimulationJob, Upload, UploadError};

const READ_CHUNK_BYTES: usize = 4 << 20;

pub fn load_all(job: &SimulationJob) -> Result<Files, Message> {
    job.files
        .iter()
        .map(|(key, upload)| Ok((key.clone(), load(upload)?.tensor)))
        .collect()
}

pub fn load(upload: &Upload) -> Result<npy::Loaded, Message> {
    let Upload(file) = upload;
    let reader = BufReader::with_capacity(READ_CHUNK_BYTES, BlobReader::new(file));
    if !upload.is_raw() {
        return npy::read(&file.name(), reader);
    }
    let tensor = read_raw(&file.name(), file.size() as u64, reader)?;
    Ok(npy::Loaded { tensor, note: None })
}

/// Bytes with no header. The engine takes them for the elements of their tensor.
fn read_raw(name: &str, length: u64, mut reader: impl Read) -> Result<Tensor, Message> {
    let spec = TensorSpec {
        dtype: DType::U8,
        shape: Shape(vec![length]),
    };
    npy::check_size(name, &spec)?;
    let mut bytes = vec![0; length as usize];
    let unreadable = |cause: io::Error| UploadError::Unreadable {
        file: name.to_owned(),
        cause: cause.to_string(),
    };
    reader.read_exact(&mut bytes).map_err(unreadable)?;
    Ok(Tensor { spec, bytes })
}
