//! The rows of outputs, and the references that tensors are checked against.

use ascope_case::source::{Fill, Role, ShapeOrigin, TensorInfo};
use ascope_case::{DType, Expected, Message, Shape, TensorSpec, field};

use super::form::Form;
use crate::expect::{Reference, Subject};

impl<'a> Form<'a> {
    /// The reference that the case gives under `key`, for the tensor `name`.
    fn reference(&mut self, key: &str, subject: &Subject) -> Option<Reference<'a>> {
        let (expected, file) = match (self.case.expected.get(key), self.file(key)) {
            (Some(expected), _) => (expected, self.files.get(&field::expect(key))),
            // A golden file that is given as an input.
            (None, Some(file)) if key != subject.name => (&Expected::File, Some(file)),
            (None, _) => return None,
        };
        // Its inputs may be missing, which would only give a second and more puzzling error.
        if self
            .info
            .errors
            .iter()
            .any(|error| !error.field.starts_with(field::EXPECT_PREFIX))
        {
            return None;
        }
        let reference = Reference::new(expected, file, subject, &self.values);
        reference
            .map_err(|message| self.fail(field::expect(key), message))
            .ok()
    }

    /// Takes the reference under `key`, and gives the shape that the user or that decides.
    pub fn expect(
        &mut self,
        name: &str,
        key: &str,
        dtype: DType,
        shape: Option<Shape>,
    ) -> Option<(Shape, ShapeOrigin)> {
        let outputs = self
            .info
            .tensors
            .iter()
            .filter(|row| row.role == Role::Output);
        let subject = Subject {
            name,
            dtype,
            shape: shape.as_ref(),
            place: outputs.count(),
        };
        let reference = self.reference(key, &subject);
        let of_reference = reference
            .as_ref()
            .map(|it| (it.shape.clone(), ShapeOrigin::Reference));
        self.references
            .extend(reference.map(|reference| (name.to_owned(), reference)));
        shape
            .map(|shape| (shape, ShapeOrigin::User))
            .or(of_reference)
    }

    /// An input that has an expectation is one that the kernel changes in place.
    pub fn expect_inputs(&mut self) {
        let rows = self.info.tensors.iter().filter(|row| row.data.is_some());
        let inputs: Vec<_> = rows
            .filter_map(|row| Some((row.name.clone(), row.spec.clone()?)))
            .collect();
        for (name, spec) in inputs {
            self.expect(&name, &name, spec.dtype, Some(spec.shape));
        }
    }

    pub fn add_output(
        &mut self,
        mut row: TensorInfo,
        dtype: DType,
        (shape, origin): (Shape, ShapeOrigin),
    ) {
        if matches!(self.fill(&row.name), Some(Fill::Data(_))) {
            let message = Message::new("form.not-input").with("name", &row.name);
            self.fail(field::input(&row.name), message);
        }
        (row.spec, row.shape_origin) = (Some(TensorSpec { dtype, shape }), origin);
        self.info.tensors.push(row);
    }
}
