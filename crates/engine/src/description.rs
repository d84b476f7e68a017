//! Questions to a [`Description`], which has the same answers for any subject.

use ascope_api::LeastTraffic;
use ascope_case::description::{Role, ShapeOrigin, TensorInfo};
use ascope_case::{Description, Message, TensorSpec};

/// A row that has no type or shape yet.
pub fn row(name: &str, role: Role) -> TensorInfo {
    TensorInfo {
        name: name.to_owned(),
        role,
        optional: false,
        dtypes: Vec::new(),
        spec: None,
        shape_origin: ShapeOrigin::User,
        data: None,
        path: None,
    }
}

/// The tensors that a kernel is handed, in the order in which they are allocated.
pub fn kernel_tensors(
    description: &Description,
) -> impl Iterator<Item = (&TensorInfo, &TensorSpec)> {
    let rows = description.tensors.iter();
    let rows = rows.filter(|row| row.role != Role::Golden);
    rows.filter_map(|row| Some((row, row.spec.as_ref()?)))
}

/// The least traffic to and from GM, from which the memory roof follows.
pub fn least_traffic(description: &Description) -> LeastTraffic {
    let bytes = |of_outputs: bool| {
        let tensors = kernel_tensors(description);
        let tensors = tensors.filter(|(row, _)| (row.role == Role::Output) == of_outputs);
        tensors.fold(0, |sum: u64, (_, spec)| sum.saturating_add(spec.bytes()))
    };
    LeastTraffic {
        read: bytes(false),
        written: bytes(true),
    }
}

/// Fails with the first field that must be mended before the case can run.
pub fn check(description: &Description) -> Result<(), Message> {
    let first = description.errors.first();
    first.map_or(Ok(()), |error| Err(error.message.clone()))
}
