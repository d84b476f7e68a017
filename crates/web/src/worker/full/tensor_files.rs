//! Reads the files that a case's tensors come from.

use std::io::{BufReader, Read};

use ascope_case::{DType, Message, Shape, Tensor, TensorSpec};
use ascope_engine::{Files, npy};

use super::blob_reader::BlobReader;
use crate::{Attachment, FileContents, SimulationJob, Upload, UploadError};

pub const READ_CHUNK_BYTES: usize = 4 << 20;

/// Some browsers read a file as it is now on the disk, and not as it was when it was chosen.
pub fn load_all(job: &SimulationJob) -> Result<Files, Message> {
    let unchanged = |Attachment { upload, contents }: &Attachment| {
        let loaded = load(upload)?;
        let file = upload.0.name();
        match contents_of(&loaded) == *contents {
            true => Ok(loaded.tensor),
            false => Err(Message::from(UploadError::Changed { file })),
        }
    };
    let files = job.files.iter();
    files
        .map(|(key, file)| Ok((key.clone(), unchanged(file)?)))
        .collect()
}

pub fn inspect(upload: &Upload) -> Result<FileContents, Message> {
    Ok(contents_of(&load(upload)?))
}

fn contents_of(npy::Loaded { tensor, note }: &npy::Loaded) -> FileContents {
    FileContents {
        spec: tensor.spec.clone(),
        crc32: crc32fast::hash(&tensor.bytes),
        note: note.clone(),
    }
}

fn load(upload: &Upload) -> Result<npy::Loaded, Message> {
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
