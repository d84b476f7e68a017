//! What a line says of one tensor: `f16[8,2048]:0..10`, any part of that, or a file.

use ascope_case::source::text;
use ascope_case::{DType, Message, Shape, parse};

use crate::npy::{is_npy_path, is_raw_path};

#[derive(Clone, Default)]
pub struct TensorText {
    pub dtype: Option<DType>,
    pub shape: Option<Shape>,
    /// As a tensor's data field takes it.
    pub data: Option<String>,
    pub path: Option<String>,
}

impl TensorText {
    pub fn read(text: &str) -> Result<Self, Message> {
        let mut tensor = Self::default();
        let (head, tail) = text.split_once(':').unwrap_or((text, ""));
        let (before, shape) = head.split_at(head.find(['[', '(']).unwrap_or(head.len()));
        tensor.dtype = parse::dtype(before).filter(|_| !is_path(before));
        let has_head = tensor.dtype.is_some() || before.is_empty() && !shape.is_empty();
        if has_head && !shape.is_empty() {
            tensor.shape = Some(parse::shape(shape)?);
        }
        match if has_head { tail } else { text } {
            "" => {}
            path if is_path(path) => tensor.path = Some(path.to_owned()),
            data => tensor.data = Some(text::fill(data).map(|_| data.to_owned())?),
        }
        Ok(tensor)
    }
}

pub fn is_path(text: &str) -> bool {
    is_raw_path(text) || is_npy_path(text)
}
