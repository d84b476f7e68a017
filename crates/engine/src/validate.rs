//! Checks a case's tensors against its files and against the limits, before any memory is taken.

use ascope_base::{Bytes, Count, Remedy, findings, messages};
use ascope_case::{Case, Data, Description, Message, Tensor, TensorFileError, TensorSpec, limits};

use crate::Files;
use crate::description::{kernel_tensors, least_traffic};
use crate::npy::NpyError;

messages! {
    enum LiteralError {
        Count { name: String, spec: TensorSpec, needed: Count, given: Count } =
            "input.literal-count";
    }
}

findings! {
    pub enum SizeLimit {
        Elements { name: String, limit: Count, bytes: Bytes } = "limit.elements", Error(Limit);
        TensorBytes { size: Bytes, limit: Bytes } = "limit.tensor-bytes",
            Error(Limit).remedy(Remedy::TimingOnly);
    }
}

/// `data` is absent for an output.
pub fn check_data(
    name: &str,
    spec: &TensorSpec,
    data: Option<&Data>,
    files: &Files,
) -> Result<(), Message> {
    let (file, name, spec) = (files.get(name), name.to_owned(), spec.clone());
    let is_whole = |file: &Tensor| file.bytes.len() as u64 == file.spec.bytes();
    let is_suited = |file: &Tensor| match data {
        Some(Data::File) => file.spec == spec,
        Some(_) => true,
        // Expected values may be of a wider type than the output.
        None => file.spec.shape == spec.shape,
    };
    Err(match (data, file) {
        (Some(Data::Literal(values)), _) if values.len() as u64 != spec.shape.elements() => {
            let (needed, given) = (Count(spec.shape.elements()), Count(values.len() as u64));
            LiteralError::Count {
                name,
                spec,
                needed,
                given,
            }
            .into()
        }
        (Some(Data::File), None) => TensorFileError::Missing { name }.into(),
        (_, Some(file)) if !is_whole(file) => NpyError::Truncated { file: name, spec }.into(),
        (_, Some(file)) if !is_suited(file) => {
            let found = file.spec.clone();
            TensorFileError::Mismatch { name, found, spec }.into()
        }
        _ => return Ok(()),
    })
}

pub fn check_elements(name: &str, elements: u64) -> Result<(), SizeLimit> {
    match elements <= limits::ELEMENTS {
        true => Ok(()),
        false => Err(SizeLimit::Elements {
            name: name.to_owned(),
            limit: Count(limits::ELEMENTS),
            bytes: Bytes(limits::TENSOR_BYTES),
        }),
    }
}

/// Of each tensor that is described so far, of the workspace, and of all together.
pub fn check_sizes(
    case: &Case,
    description: &Description,
    workspace_bytes: u64,
) -> Result<(), SizeLimit> {
    for (row, spec) in kernel_tensors(description) {
        check_elements(&row.name, spec.shape.elements())?;
    }
    check_elements("workspace", workspace_bytes / size_of::<u64>() as u64)?;
    let traffic = least_traffic(description);
    let parts = [traffic.read, traffic.written, workspace_bytes];
    let bytes = parts.into_iter().fold(0, u64::saturating_add);
    match case.timing_only || bytes <= limits::TENSOR_BYTES {
        true => Ok(()),
        false => Err(SizeLimit::TensorBytes {
            size: Bytes(bytes),
            limit: Bytes(limits::TENSOR_BYTES),
        }),
    }
}
