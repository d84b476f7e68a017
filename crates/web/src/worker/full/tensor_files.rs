//! Reads the files that a case's tensors come from.

use std::io::{BufReader, Read};

use ascope_case::{DType, Message, Shape, Tensor, TensorSpec};
use ascope_engine::{Files, npy};

use super::blob_reader::BlobReader;
use crate::{SimulationJob, Upload, UploadError};

pub const READ_CHUNK_BYTES: usize = 4 << 20;

pub fn load_all(job: &SimulationJob) -> Result<Files, Message> {
    job.files
        .iter()
        .map(|(key, upload)| Ok((key.clone(), load(upload)?.tensor)))
        .collect()
}

pub fn load(upload: &Upload) -> Result<npy::Loaded, Message> {
    let Upload(file) = upload;
    if !upload.is_raw() {
        let reader = BufReader::with_capacity(READ_CHUNK_BYTES, BlobReader::new(file));
        return npy::read(&file.name(), reader);
    }
    // The engine takes bytes with no header for the elements of their tensor.
    let spec = TensorSpec {
        dtype: DType::U8,
        shape: Shape(vec![file.size() as u64]),
    };
    npy::check_size(&file.name(), &spec)?;
    let bytes = read_whole(upload)?;
    let tensor = Tensor { spec, bytes };
    Ok(npy::Loaded { tensor, note: None })
}

/// The caller has checked its size.
pub fn read_whole(Upload(file): &Upload) -> Result<Vec<u8>, UploadError> {
    let mut bytes = vec![0; file.size() as usize];
    let read = BlobReader::new(file).read_exact(&mut bytes);
    read.map_err(|cause| UploadError::Unreadable {
        file: file.name(),
        cause: cause.to_string(),
    })?;
    Ok(bytes)
}
