//! The rows of a source's form: each tensor as the case chose it, or else by default.

use std::collections::BTreeMap;
use std::rc::Rc;

use ascope_api::Needed;
use ascope_ascendc::host::Refusal;
use ascope_case::source::{Fill, Role, ShapeOrigin, TensorInfo};
use ascope_case::{
    Case, Code, DType, Data, Diagnostic, FieldError, Message, Progress, Severity, Shape, Source,
    SourceInfo, Tensor, TensorSpec, field,
};

use crate::Files;
use crate::expect::{Reference, Values, may_be_raw};
use crate::setup::{check_elements, check_tensor_bytes};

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
            source: case.source().expect("it is a case of source"),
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

    pub fn needed(&self) -> Needed {
        let outputs = self
            .info
            .tensors
            .iter()
            .filter(|row| row.role == Role::Output);
        let sizes = outputs.filter_map(|row| Some(row.spec.as_ref()?.bytes()));
        let written = sizes.fold(0, u64::saturating_add);
        Needed {
            read: self.tensor_bytes() - written,
            written,
        }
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
