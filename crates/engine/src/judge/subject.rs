//! What is being judged, seen in the same way for a built-in operator and for source.

use ascope_case::judge::Fixed;
use ascope_case::source::folder::spelling;
use ascope_case::source::{ArgumentKind, Role, SourceKind, TensorInfo};
use ascope_case::{
    Case, DType, Data, Draft, Expected, Message, OperatorInfo, ParamKind, Shape, SourceInfo,
    TensorSpec, Value, field,
};

use crate::operators::find_operator;
use crate::{Files, catalog};

/// What frameworks call them, as [`spelling`] has it.
const AXES_NAMES: [&str; 4] = ["axes", "axis", "dim", "dims"];

pub struct Subject<'a> {
    pub(super) base: &'a Case,
    pub(super) files: &'a Files,
    /// The base case without its source, and without the defaults that follow a dtype or a device.
    pub(super) fields: Draft,
    pub(super) kind: Kind,
}

#[derive(Clone)]
pub(super) enum Kind {
    BuiltIn(OperatorInfo),
    Source(SourceInfo),
}

/// The parameter, attribute or input that says which axes to reduce.
pub(super) struct AxesHolder {
    pub name: String,
    pub field: String,
    pub takes_several: bool,
}

pub(super) fn means_axes(name: &str) -> bool {
    AXES_NAMES.contains(&spelling(name).as_str())
}

impl<'a> Subject<'a> {
    /// For source, this compiles it and runs its host code.
    pub fn new(base: &'a Case, files: &'a Files) -> Result<Self, Message> {
        let kind = match find_operator(base.name()) {
            Some((_, info)) => Kind::BuiltIn(info),
            None => Kind::Source(crate::describe(base, files)?),
        };
        Ok(Self::of_kind(base, files, kind))
    }

    pub(super) fn of_kind(base: &'a Case, files: &'a Files, kind: Kind) -> Self {
        let mut fields = base.fields();
        fields.retain(|(name, _)| !name.starts_with(field::FILE_PREFIX));
        let mut fields: Draft = fields.into_iter().collect();
        if base.source().is_none() {
            fields.release_defaults(&catalog());
        }
        Self {
            base,
            files,
            fields,
            kind,
        }
    }

    pub fn info(&self) -> Option<&SourceInfo> {
        match &self.kind {
            Kind::BuiltIn(_) => None,
            Kind::Source(info) => Some(info),
        }
    }

    pub(super) fn way(&self) -> Option<SourceKind> {
        self.info()?.kind
    }

    pub(super) fn chip(&self) -> &str {
        self.info().map_or(&self.base.device, |info| &info.device)
    }

    /// The tensors of a source that are there, and hold data: not axes, tiling or golden values.
    pub(super) fn tensors(&self) -> impl Iterator<Item = (&TensorInfo, &TensorSpec)> {
        let tensors = self.info().into_iter().flat_map(|info| &info.tensors);
        let holds_data = |it: &&TensorInfo| {
            it.role != Role::Golden && !means_axes(&it.name) && !is_tiling(&it.name)
        };
        let tensors = tensors.filter(holds_data);
        tensors.filter_map(|tensor| Some((tensor, tensor.spec.as_ref()?)))
    }

    /// The tensor whose shape and dtype a line gives: the first of a source's largest inputs.
    pub(super) fn lead(&self) -> Option<(&TensorInfo, &TensorSpec)> {
        self.tensors().min_by_key(|(tensor, spec)| {
            let elements = std::cmp::Reverse(spec.shape.elements());
            (tensor.role == Role::Output, elements)
        })
    }

    pub(super) fn shape(&self) -> Option<Shape> {
        match self.base.param(field::SHAPE) {
            Some(Value::Shape(shape)) => Some(shape.clone()),
            _ => Some(self.lead()?.1.shape.clone()).filter(|shape| shape.rank() > 0),
        }
    }

    pub(super) fn dtype(&self) -> Option<DType> {
        match self.base.param(field::DTYPE) {
            Some(Value::DType(dtype)) => Some(*dtype),
            _ => Some(self.lead()?.1.dtype),
        }
    }

    /// Those that it says it takes. Files are of one type.
    pub(super) fn dtypes(&self) -> Vec<DType> {
        let listed = match &self.kind {
            _ if self.fixed() == Some(Fixed::Values) => None,
            Kind::BuiltIn(info) => info.params.iter().find_map(|param| match &param.kind {
                ParamKind::DType(choices) => Some(choices.clone()),
                _ => None,
            }),
            Kind::Source(_) => self.lead().map(|(lead, _)| lead.dtypes.clone()),
        };
        let listed = listed.filter(|dtypes| !dtypes.is_empty());
        listed.unwrap_or_else(|| self.dtype().into_iter().collect())
    }

    pub(super) fn axes_holder(&self) -> Option<AxesHolder> {
        let holder = |name: &str, field, takes_several| AxesHolder {
            name: name.to_owned(),
            field,
            takes_several,
        };
        let info = match &self.kind {
            Kind::Source(info) => info,
            Kind::BuiltIn(info) => {
                let param = info.params.iter().find(|it| it.kind == ParamKind::Axes)?;
                return Some(holder(&param.name, param.field(), true));
            }
        };
        if let Some(it) = info.arguments.iter().find(|it| means_axes(&it.name)) {
            let takes_several = it.kind == ArgumentKind::Ints;
            return Some(holder(&it.name, field::argument(&it.name), takes_several));
        }
        let tensor = info.tensors.iter().find(|it| means_axes(&it.name))?;
        Some(holder(&tensor.name, field::input(&tensor.name), true))
    }

    /// The holder, unless a reference or an output's shape would not follow it. A kernel alone
    /// knows no shape, so its `dim` is a size.
    pub(super) fn free_axes(&self) -> Option<AxesHolder> {
        let is_told_shapes = matches!(self.way(), None | Some(SourceKind::Project));
        let holder = self.axes_holder().filter(|_| is_told_shapes)?;
        let follows = |expected: &Expected| match expected {
            Expected::Operator { params, .. } => !params.iter().any(|it| means_axes(&it.0)),
            Expected::Expression(text) => uses_value(text, &holder.name),
            Expected::File => false,
        };
        let is_pinned = |(tensor, _): (&TensorInfo, _)| {
            let has_own_shape = self.fields.get(&field::shape_of(&tensor.name)).is_some();
            tensor.role == Role::Output && has_own_shape && self.base.expected.is_empty()
        };
        let is_free = self.base.expected.values().all(follows)
            && !self.has_stored_outputs()
            && !self.tensors().any(is_pinned);
        is_free.then_some(holder)
    }

    /// Whether an output is compared with a file, which suits only the base case's inputs.
    pub(super) fn has_stored_outputs(&self) -> bool {
        let is_input = |name: &String| match &self.kind {
            Kind::BuiltIn(info) => info.inputs.contains(name),
            Kind::Source(info) => info.tensor(name).is_some_and(|it| it.role != Role::Golden),
        };
        !self.files.keys().all(is_input)
    }

    /// The inputs that are generated and of a float type, with their data.
    pub(super) fn generated_inputs(&self) -> Vec<(&String, &Data)> {
        let floats = self.tensors().filter(|(_, spec)| spec.dtype.is_float());
        let of_source = floats.filter_map(|(it, _)| Some((&it.name, it.data.as_ref()?)));
        let inputs = self
            .base
            .built_in()
            .into_iter()
            .flat_map(|it| &it.inputs)
            .chain(of_source);
        inputs.filter(|(_, data)| !is_given(data)).collect()
    }

    pub(super) fn fixed(&self) -> Option<Fixed> {
        let of_lead = self.lead().and_then(|(lead, _)| lead.data.as_ref());
        let holds_indices = |(tensor, spec): (&TensorInfo, &TensorSpec)| {
            let name = spelling(&tensor.name);
            let is_named_so = ["index", "indices", "idx", "target", "label", "offset"];
            let is_integer = matches!(spec.dtype, DType::I32 | DType::U32 | DType::I64);
            is_integer && tensor.data.is_some() && is_named_so.iter().any(|it| name.contains(it))
        };
        let is_told_sizes = match self.way() {
            Some(SourceKind::Kernel) => self.has_size_arguments(),
            Some(SourceKind::Program) => false,
            Some(SourceKind::Project) | None => self.shape().is_some(),
        };
        if !self.files.is_empty()
            || self
                .base
                .built_in()
                .into_iter()
                .flat_map(|it| it.inputs.values())
                .chain(of_lead)
                .any(is_given)
        {
            Some(Fixed::Values)
        } else if self.tensors().any(holds_indices) {
            Some(Fixed::Indices)
        } else {
            (!is_told_sizes).then_some(Fixed::Source)
        }
    }
}

pub(super) const fn is_given(data: &Data) -> bool {
    matches!(data, Data::Literal(_) | Data::File)
}

pub(super) fn is_tiling(name: &str) -> bool {
    spelling(name).contains("tiling")
}

/// Whether an expression reads `name`, as `axis=dim` does and `dim=-1` does not.
fn uses_value(expression: &str, name: &str) -> bool {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    expression.match_indices(name).any(|(start, _)| {
        let (before, after) = (&expression[..start], &expression[start + name.len()..]);
        !before.ends_with(is_in_word)
            && !after.starts_with(is_in_word)
            && !after.trim_start().starts_with('=')
    })
}
