//! The rows of inputs.

use ascope_case::description::{Role, ShapeOrigin, TensorInfo};
use ascope_case::parse::ParseError;
use ascope_case::source::Fill;
use ascope_case::{DType, Data, Message, Shape, Tensor, TensorSpec, field, limits};

use super::binder::{Binder, BindingError};
use crate::expect::divisors::default_data;
use crate::expect::may_be_raw;
use crate::validate::check_data;

impl Binder<'_> {
    /// `otherwise` is its shape if the case gives none.
    pub fn add_input(
        &mut self,
        mut row: TensorInfo,
        dtype: DType,
        otherwise: (Shape, ShapeOrigin),
    ) {
        if self.add_if_absent(&row) {
            return;
        }
        let name = row.name.clone();
        let file = self.file(&name);
        let of_bytes = file.map(|file| Shape(vec![file.spec.bytes() / u64::from(dtype.size())]));
        let given = self.given_shape(&name).or(of_bytes);
        let (shape, origin) = given.map_or(otherwise, |shape| (shape, ShapeOrigin::User));
        let spec = TensorSpec { dtype, shape };
        let data = match self.fill(&name) {
            Some(Fill::Data(data)) => data.clone(),
            Some(_) if row.role != Role::InPlace => {
                self.fail(
                    field::input(&name),
                    BindingError::NotOutput { name: name.clone() },
                );
                default_data(self.case, &name, dtype)
            }
            _ => default_data(self.case, &name, dtype),
        };
        match self.check_input(&name, &spec, &data) {
            Ok(()) => (self.values).add(
                &name,
                spec.clone(),
                data.clone(),
                file.map(|it| &it.bytes[..]),
            ),
            Err(message) => self.fail(field::input(&name), message),
        }
        (row.spec, row.shape_origin, row.data) = (Some(spec), origin, Some(data));
        self.description.tensors.push(row);
    }

    /// Tiling data that is made up would only send a sound kernel astray.
    pub fn require_tiling_values(&mut self, name: &str) {
        if is_tiling(name) && self.fill(name).is_none() {
            self.fail(
                field::input(name),
                BindingError::NoTiling {
                    name: name.to_owned(),
                },
            );
        }
    }

    fn check_input(&self, name: &str, spec: &TensorSpec, data: &Data) -> Result<(), Message> {
        if spec.shape.elements() == 0 {
            return Err(ParseError::ZeroDimension.into());
        }
        if spec.shape.rank() > limits::RANK {
            let (rank, max) = (spec.shape.rank(), limits::RANK);
            return Err(ParseError::Rank { rank, max }.into());
        }
        let is_reshaped = |file: &Tensor| {
            file.bytes.len() as u64 == spec.bytes()
                && (may_be_raw(file) || file.spec.dtype == spec.dtype)
        };
        match self.file(name).is_some_and(is_reshaped) {
            true => Ok(()),
            false => check_data(name, spec, Some(data), self.files),
        }
    }
}

pub fn is_tiling(name: &str) -> bool {
    name.to_ascii_lowercase().contains("tiling")
}
