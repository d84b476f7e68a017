//! Reads a tensor from a file, with errors that name the file.

use std::io::BufReader;
use std::path::Path;

use ascope_case::{Count, DType, Message, Shape, Tensor, TensorSpec};

use super::world::{FileError, World};
use crate::npy::{self, is_raw_path};

/// A raw file gives its bytes, and the run decides what the elements are.
pub fn read_tensor(path: &str, world: &dyn World) -> Result<Tensor, Message> {
    if !is_raw_path(path) {
        return read_npy(path, world);
    }
    let spec = TensorSpec {
        dtype: DType::U8,
        shape: Shape(vec![size(path, world)?]),
    };
    read_raw(path, spec, world)
}

pub fn read_npy(path: &str, world: &dyn World) -> Result<Tensor, Message> {
    let file = world.open(Path::new(path));
    let file = file.map_err(|error| FileError::unreadable(path, &error))?;
    let loaded = npy::read(path, BufReader::new(file))?;
    loaded.note.into_iter().for_each(|note| world.note(note));
    Ok(loaded.tensor)
}

/// Its elements are little-endian.
pub fn read_raw(path: &str, spec: TensorSpec, world: &dyn World) -> Result<Tensor, Message> {
    let (found, needed) = (Count(size(path, world)?), Count(spec.bytes()));
    if found != needed {
        let file = path.to_owned();
        return Err(FileError::Length {
            file,
            found,
            spec,
            needed,
        }
        .into());
    }
    npy::check_size(path, &spec)?;
    let bytes = world.read(Path::new(path), path)?;
    Ok(Tensor { spec, bytes })
}

fn size(path: &str, world: &dyn World) -> Result<u64, FileError> {
    (world.size(Path::new(path))).map_err(|error| FileError::unreadable(path, &error))
}
