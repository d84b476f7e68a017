//! The rows of a source's form: each tensor as the case chose it, or else by default.

use std::collections::BTreeMap;
use std::rc::Rc;

use ascope_ascendc::host::Refusal;
use ascope_case::source::{Fill, Role, ShapeOrigin, TensorInfo, default_data};
use ascope_case::{
    Case, Code, DType, Data, Diagnostic, Expected, FieldError, Message, Progress, Severity, Shape,
    Source, SourceInfo, Tensor, TensorSpec, field, limits,
};

use crate::Files;
use crate::expect::{Reference, Subject, Values, may_be_raw};
use crate::setup::{check_data, check_elements, check_tensor_bytes};

/// The shape of the vendor's first sample, which many first kernels take for granted.
const DEFAULT_SHAPE: [u64; 2] = [8, 2048];

pub struct Form<'a> {
    pub case: &'a Case,
    pub source: &'a Source,
    pub files: &'a Files,
    pub info: SourceInfo,
    pub values: Values<'a>,
    /// By the tensor that each checks.
    pub references: BTreeMap<String, Reference<'a>>,
    pub progress: Rc<dyn Fn(Progress)>,
}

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

impl<'a> Form<'a> {
    pub fn new(case: &'a Case, files: &'a Files, progress: Rc<dyn Fn(Progress)>) -> Self {
        Self {
            case,
            source: case.source.as_ref().expect("it is a case of source"),
            files,
            info: SourceInfo::default(),
            values: Values::new(case, Rc::clone(&progress)),
            references: BTreeMap::new(),
            progress,
        }
    }

    pub fn fail(&mut self, field: String, message: Message) {
        self.info.errors.push(FieldError { field, message });
    }

    pub fn remark(&mut self, severity: Severity, message: Message) {
        let diagnostic = Diagnostic::new(Code::BadArgument, severity, message);
        self.info.diagnostics.push(diagnostic);
    }

    /// The errors stay in the form.
    pub fn stop_on_errors(&self) -> Result<(), Refusal> {
        match self.info.errors.is_empty() {
            true => Ok(()),
            false => Err(Refusal::Fields(Vec::new())),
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
                let message = Message::new("form.required").with("name", &row.name);
                self.fail(field::input(&row.name), message);
            }
            self.info.tensors.push(row.clone());
        }
        is_absent
    }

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
                    Message::new("form.not-output").with("name", &name),
                );
                default_data(dtype)
            }
            _ => default_data(dtype),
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
        self.info.tensors.push(row);
    }

    fn check_input(&self, name: &str, spec: &TensorSpec, data: &Data) -> Result<(), Message> {
        if spec.shape.elements() == 0 {
            return Err(Message::new("input.dimension-zero"));
        }
        if spec.shape.rank() > limits::RANK {
            let message = Message::new("input.rank").with("rank", spec.shape.rank());
            return Err(message.with("max", limits::RANK));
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

    /// The reference that the case gives under `key`, for the tensor `name`.
    pub fn reference(&mut self, key: &str, subject: &Subject) -> Option<Reference<'a>> {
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

    pub fn specs(&self) -> impl Iterator<Item = (&String, &TensorSpec)> {
        let rows = self
            .info
            .tensors
            .iter()
            .filter(|row| row.role != Role::Golden);
        rows.filter_map(|row| Some((&row.name, row.spec.as_ref()?)))
    }

    pub fn tensor_bytes(&self) -> u64 {
        let sizes = self.specs().map(|(_, spec)| spec.bytes());
        sizes.fold(0, u64::saturating_add)
    }

    pub fn check_limits(&self, workspace_bytes: u64) -> Result<(), Refusal> {
        let over = |message| Refusal::error(Code::Limit, message);
        let mut specs = self.specs();
        specs
            .try_for_each(|(name, spec)| check_elements(name, spec))
            .map_err(over)?;
        let workspace = TensorSpec {
            dtype: DType::U64,
            shape: Shape(vec![workspace_bytes / 8]),
        };
        check_elements("workspace", &workspace).map_err(over)?;
        let bytes = self.tensor_bytes().saturating_add(workspace_bytes);
        check_tensor_bytes(self.case, bytes).map_err(over)
    }

    /// To be called once every row is there.
    pub fn find_unused_fields(&mut self) {
        let info = &self.info;
        let is_used = |field: &String| match field.split_once('.') {
            Some((_, name)) if field.starts_with(field::KNOB_PREFIX) => {
                info.arguments.iter().any(|argument| argument.name == name)
            }
            Some((_, name)) => info.tensor(name).is_some(),
            None => true,
        };
        let chosen = self
            .source
            .named_fields()
            .into_iter()
            .map(|(field, _)| field);
        let all = chosen.chain(self.case.expected.keys().map(|name| field::expect(name)));
        self.info.unused_fields = all.filter(|field| !is_used(field)).collect();
    }
}
