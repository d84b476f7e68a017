//! Binds a case's fields to a source's tensors and arguments. What the case leaves out takes a default.

use std::collections::BTreeMap;
use std::rc::Rc;

use ascope_ascendc::host::SourceError;
use ascope_base::messages;
use ascope_case::description::{ShapeOrigin, TensorInfo};
use ascope_case::source::Fill;
use ascope_case::{
    Case, DType, Data, Description, Diagnostic, FieldError, Finding, Message, Shape, Source,
    Tensor, field,
};

use crate::Files;
use crate::expect::{Reference, Values, may_be_raw};
use crate::prepared::ProgressSink;
use crate::validate::check_sizes;

/// The shape of the vendor's first sample, which many first kernels take for granted.
const DEFAULT_SHAPE: [u64; 2] = [8, 2048];

messages! {
    /// A field that the source cannot take, or lacks.
    pub enum BindingError {
        Required { name: String } = "form.required";
        NotOutput { name: String } = "form.not-output";
        NotInput { name: String } = "form.not-input";
        NoValue { name: String } = "form.no-value";
        NoTiling { name: String } = "form.no-tiling";
    }
}

pub struct Binder<'a> {
    pub case: &'a Case,
    pub source: &'a Source,
    pub files: &'a Files,
    pub description: Description,
    pub values: Values<'a>,
    /// By the tensor that each checks.
    pub references: BTreeMap<String, Reference<'a>>,
    pub progress: ProgressSink,
}

impl<'a> Binder<'a> {
    pub fn new(
        case: &'a Case,
        source: &'a Source,
        files: &'a Files,
        progress: ProgressSink,
    ) -> Self {
        Self {
            case,
            source,
            files,
            description: Description::default(),
            values: Values::new(case, Rc::clone(&progress)),
            references: BTreeMap::new(),
            progress,
        }
    }

    pub fn fail(&mut self, field: String, error: impl Into<Message>) {
        let message = error.into();
        self.description.errors.push(FieldError { field, message });
    }

    pub fn remark(&mut self, found: impl Into<Finding>) {
        self.description
            .diagnostics
            .push(Diagnostic::general(found));
    }

    /// The errors stay in the description.
    pub fn stop_on_errors(&self) -> Result<(), SourceError> {
        match self.description.errors.is_empty() {
            true => Ok(()),
            false => Err(SourceError::Fields(Vec::new())),
        }
    }

    pub fn fill(&self, name: &str) -> Option<&'a Fill> {
        self.source.tensors.get(name)?.fill.as_ref()
    }

    pub fn file(&self, name: &str) -> Option<&'a Tensor> {
        let is_from_file = self.fill(name) == Some(&Fill::Data(Data::File));
        self.files.get(name).filter(|_| is_from_file)
    }

    /// By a field or a file. Bytes alone are not taken for u8 unless that is among `allowed`.
    pub fn given_dtype(&self, name: &str, allowed: &[DType]) -> Option<DType> {
        let is_typed = |file: &&Tensor| !may_be_raw(file) || allowed.contains(&DType::U8);
        let of_file = self.file(name).filter(is_typed).map(|file| file.spec.dtype);
        self.source.tensor(name).dtype.or(of_file)
    }

    /// By a field, a file that has one, or a list of values.
    pub fn given_shape(&self, name: &str) -> Option<Shape> {
        let of_data = match (self.fill(name), self.file(name)) {
            (_, Some(file)) if !may_be_raw(file) => Some(file.spec.shape.clone()),
            (Some(Fill::Data(Data::Literal(values))), _) => Some(Shape(vec![values.len() as u64])),
            _ => None,
        };
        self.source.tensor(name).shape.or(of_data)
    }

    /// The case's own, else that of the largest tensor that was given one.
    pub fn default_shape(&self) -> (Shape, ShapeOrigin) {
        if let Some(shape) = &self.source.shape {
            return (shape.clone(), ShapeOrigin::User);
        }
        let is_list = |name: &str| matches!(self.fill(name), Some(Fill::Data(Data::Literal(_))));
        let names = self.source.tensors.keys().filter(|name| !is_list(name));
        let largest = names
            .filter_map(|name| self.given_shape(name))
            .max_by_key(Shape::elements);
        let shape = largest.unwrap_or_else(|| Shape(DEFAULT_SHAPE.into()));
        (shape, ShapeOrigin::Default)
    }

    /// Adds the row if the case leaves it out, and says whether it did.
    pub fn add_if_absent(&mut self, row: &TensorInfo) -> bool {
        let is_absent = self.fill(&row.name) == Some(&Fill::Absent);
        if is_absent {
            if !row.optional {
                let name = row.name.clone();
                self.fail(field::input(&row.name), BindingError::Required { name });
            }
            self.description.tensors.push(row.clone());
        }
        is_absent
    }

    pub fn check_limits(&self, workspace_bytes: u64) -> Result<(), SourceError> {
        check_sizes(self.case, &self.description, workspace_bytes).map_err(SourceError::general)
    }

    /// To be called once every row is there.
    pub fn find_unused_fields(&mut self) {
        let description = &self.description;
        let is_used = |field: &String| match field.split_once('.') {
            Some((_, name)) if field.starts_with(field::KNOB_PREFIX) => description
                .arguments
                .iter()
                .any(|argument| argument.name == name),
            Some((_, name)) => description.tensor(name).is_some(),
            None => true,
        };
        let chosen = self
            .source
            .named_fields()
            .into_iter()
            .map(|(field, _)| field);
        let all = chosen.chain(self.case.expected.keys().map(|name| field::expect(name)));
        self.description.unused_fields = all.filter(|field| !is_used(field)).collect();
    }
}
