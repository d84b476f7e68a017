//! Reads the values of `--input` and `--expect`.

use std::path::Path;

use ascope_case::{Draft, Tensor, TensorSpec, field, parse};
use ascope_engine::Files;
use rust_i18n::t;

use crate::{Failure, tensor_files};

pub enum InputSource<'a> {
    File(Tensor),
    /// As the page's data field takes it.
    Generated(&'a str),
}

pub fn read_input<'a>(name: &str, text: &'a str) -> Result<(TensorSpec, InputSource<'a>), Failure> {
    let from_file = |tensor: Tensor| (tensor.spec.clone(), InputSource::File(tensor));
    let (head, data) = text.split_once([':', '：']).unwrap_or((text, ""));
    let declared = head.split_once(['[', '［', '【']);
    let Some((dtype, _)) = declared.filter(|_| !has_extension(text, ".npy")) else {
        return tensor_files::read_npy(text).map(from_file);
    };
    let shape = parse::shape(&head[dtype.len()..])?;
    let unknown = || Failure(t!("input.dtype", name = name, text = parse::quoted(dtype)).into());
    let dtype = parse::dtype(dtype).ok_or_else(unknown)?;
    let spec = TensorSpec { dtype, shape };
    match has_extension(data, ".bin") {
        true => tensor_files::read_raw(data, spec).map(from_file),
        false => Ok((spec, InputSource::Generated(data))),
    }
}

pub fn read_expected(
    name: &str,
    text: &str,
    draft: &mut Draft,
    files: &mut Files,
) -> Result<(), Failure> {
    let file = if is_raw(text) {
        tensor_files::read_bytes(text)?
    } else if is_npy(text) {
        tensor_files::read_npy(text)?
    } else if has_extension(text, ".bin")
        && let (_, InputSource::File(tensor)) = read_input(name, text)?
    {
        tensor
    } else {
        draft.set(&field::expect(name), text);
        return Ok(());
    };
    draft.set(&field::expect(name), field::FILE);
    files.insert(field::expect(name), file);
    Ok(())
}

/// A NumPy file need not be named as one. A plain word is a tensor or an operator.
pub fn is_npy(text: &str) -> bool {
    let is_file = text.contains(['.', '/']) && Path::new(text).is_file();
    has_extension(text, ".npy") || is_file && !has_extension(text, ".bin")
}

/// A file of bytes, with no type and shape before it.
pub fn is_raw(text: &str) -> bool {
    has_extension(text, ".bin") && !text.contains("]:")
}

pub fn has_extension(path: &str, extension: &str) -> bool {
    path.to_ascii_lowercase().ends_with(extension)
}
