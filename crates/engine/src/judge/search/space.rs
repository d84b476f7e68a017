//! What the search may change in a case, and one choice of all that.

use ascope_base::messages;
use ascope_case::description::{Role, SourceKind};
use ascope_case::judge::FixedShape;
use ascope_case::judge::list::Setting;
use ascope_case::{DType, Data, Message, Pattern, Shape, Value, field, parse};

use super::sizes::SizeRange;
use crate::judge::base::{BaseCase, is_given};
use crate::judge::line::DATA;

messages! {
    enum ConstraintError {
        OtherRank { count: usize, shape: Shape } = "search.other-rank";
        ShapeIsFixed { shape: Shape } = "search.shape-is-fixed";
    }
}

/// What the user has told the search to keep to.
#[derive(Default)]
pub struct Constraints {
    /// The fields that were chosen outright. The shape is only where the search starts.
    pub held: Vec<String>,
    /// For each dimension of the shape.
    pub sizes: Option<Vec<SizeRange>>,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Candidate {
    pub dtype: Option<DType>,
    pub shape: Vec<u64>,
    /// The sizes that the shape does not decide, in the order of [`SearchSpace::extras`].
    pub extras: Vec<u64>,
    /// None leaves the case's own.
    pub axes: Option<Vec<i64>>,
    pub data: Option<String>,
    pub seed: Option<u32>,
}

impl Candidate {
    pub fn sizes(&self) -> impl Iterator<Item = u64> {
        self.shape.iter().chain(&self.extras).copied()
    }

    /// `place` counts through the shape and then the extras.
    pub fn size_mut(&mut self, place: usize) -> Option<&mut u64> {
        self.shape.iter_mut().chain(&mut self.extras).nth(place)
    }

    /// A measure of the work: no tensor has more elements.
    pub fn volume(&self) -> u64 {
        self.sizes().fold(1, u64::saturating_mul)
    }
}

/// Where a size that the shape does not decide is set.
pub enum ExtraSize {
    /// In a built-in operator's parameter of named sizes, such as its batches.
    Parameter { name: String },
    /// In the inputs of a source that have this size, such as the N of a matmul.
    Size(u64),
}

pub struct SearchSpace {
    /// The base case.
    pub own: Candidate,
    /// The same, brought within the constraints.
    pub first: Candidate,
    /// By place. Any size will do for those past its end.
    ranges: Vec<SizeRange>,
    /// Whether a size of 1 has a meaning, as it has among several shapes.
    pub keeps_ones: bool,
    pub fixed: Option<FixedShape>,
    pub takes_any_rank: bool,
    pub dtypes: Vec<DType>,
    pub extras: Vec<ExtraSize>,
    /// The field of each divisor, with data that has no zeros.
    divisors: Vec<(String, String)>,
    /// Whether the axes may be chosen, and whether several at once.
    pub axes: Option<bool>,
    /// Beside the case's own.
    pub data: Vec<String>,
    /// Whether other seeds give other inputs that can be checked.
    pub is_seeded: bool,
}

impl SearchSpace {
    pub fn of(base: &BaseCase, constraints: &Constraints) -> Result<Self, Message> {
        let is_held = |name: &str| constraints.held.iter().any(|held| held == name);
        let is_free = |(extra, _): &(ExtraSize, u64)| match extra {
            _ if constraints.sizes.is_some() => false,
            ExtraSize::Parameter { name } => !is_held(&base.field_of(name)),
            ExtraSize::Size(_) => true,
        };
        let (extras, sizes) = extras(base).into_iter().filter(is_free).unzip();
        let parameter = base.free_axes();
        let holds_axes = parameter.as_ref().is_some_and(|it| is_held(&it.field));
        let is_seeded = !base.has_stored_outputs() && !base.generated_inputs().is_empty();
        let own = Candidate {
            dtype: base.dtype(),
            shape: base.shape().unwrap_or_default().0,
            extras: sizes,
            axes: parameter.as_ref().map(|it| own_axes(base, &it.field)),
            data: None,
            seed: None,
        };
        let takes_any_rank = !base.has_named_sizes() && base.takes_any_rank();
        let mut space = Self {
            first: own.clone(),
            ranges: Vec::new(),
            keeps_ones: !takes_any_rank && own.shape.len() > 3,
            own,
            fixed: base.fixed(),
            takes_any_rank,
            dtypes: if is_held(field::DTYPE) {
                Vec::new()
            } else {
                base.dtypes()
            },
            extras,
            divisors: base.data_for_divisors(),
            axes: parameter.filter(|_| !holds_axes).map(|it| it.takes_several),
            data: if is_seeded {
                other_data(base)
            } else {
                Vec::new()
            },
            is_seeded,
        };
        if let Some(ranges) = &constraints.sizes {
            space.hold_sizes(ranges)?;
        }
        // In another rank, the same axes would be other dimensions.
        space.takes_any_rank &= !holds_axes;
        Ok(space)
    }

    fn hold_sizes(&mut self, ranges: &[SizeRange]) -> Result<(), ConstraintError> {
        let (count, shape) = (ranges.len(), Shape(self.own.shape.clone()));
        if count != shape.rank() {
            if !self.takes_any_rank {
                return Err(ConstraintError::OtherRank { count, shape });
            }
            self.first.shape = vec![1; count];
            if self.axes.is_some() {
                self.first.axes = Some(vec![-1]);
            }
        }
        for (size, range) in self.first.shape.iter_mut().zip(ranges) {
            *size = range.floor(*size);
        }
        if self.fixed.is_some() && self.first.shape != shape.0 {
            return Err(ConstraintError::ShapeIsFixed { shape });
        }
        (self.ranges, self.takes_any_rank, self.keeps_ones) = (ranges.to_vec(), false, false);
        Ok(())
    }

    /// `place` counts through the shape and then the extras.
    pub fn range(&self, place: usize) -> SizeRange {
        self.ranges.get(place).copied().unwrap_or(SizeRange::ANY)
    }

    pub fn has_one_shape(&self) -> bool {
        let is_spelled_out = !self.ranges.is_empty() && self.ranges.iter().all(|it| it.is_single());
        self.fixed.is_some() || is_spelled_out
    }

    /// The line of a list that says the same.
    pub fn settings(&self, candidate: &Candidate, base: &BaseCase) -> Vec<Setting> {
        let named = |name: &str, value: String| Setting::Named(name.to_owned(), value);
        let shape = (!candidate.shape.is_empty()).then(|| Shape(candidate.shape.clone()));
        let axes = candidate.axes.clone().map(Value::Axes);
        let seed = |seed: u32| Setting::Field(field::SEED.to_owned(), seed.to_string());
        let settings = [
            candidate.dtype.map(Setting::DType),
            shape.map(Setting::Shape),
            axes.map(|axes| named(field::AXES, axes.to_string())),
            candidate.data.clone().map(|data| named(DATA, data)),
            candidate.seed.map(seed),
        ];
        let extras = [
            self.parameters(candidate),
            self.inputs(candidate, base),
            self.divisors.clone(),
        ]
        .concat();
        let extras = extras.into_iter().map(|(name, text)| named(&name, text));
        settings.into_iter().flatten().chain(extras).collect()
    }

    fn parameters(&self, candidate: &Candidate) -> Vec<(String, String)> {
        let mut parameters: Vec<(String, String)> = Vec::new();
        for (extra, size) in self.extras.iter().zip(&candidate.extras) {
            match (extra, parameters.last_mut()) {
                (ExtraSize::Parameter { name }, Some((last, text))) if last == name => {
                    *text += &format!(",{size}");
                }
                (ExtraSize::Parameter { name }, _) => {
                    parameters.push((name.clone(), size.to_string()))
                }
                (ExtraSize::Size(_), _) => {}
            }
        }
        parameters
    }

    /// The shapes of the inputs that have an extra size.
    fn inputs(&self, candidate: &Candidate, base: &BaseCase) -> Vec<(String, String)> {
        let extra = |size: u64| {
            let is_it = |extra: &ExtraSize| matches!(extra, ExtraSize::Size(own) if *own == size);
            Some(candidate.extras[self.extras.iter().position(is_it)?])
        };
        let shared = |size: u64| {
            let place = self
                .own
                .shape
                .iter()
                .rposition(|&own| own == size && size > 1)?;
            candidate.shape.get(place).copied()
        };
        let mut shapes = Vec::new();
        for (name, own) in resizable_inputs(base) {
            if own.0.iter().any(|&size| extra(size).is_some()) {
                let sizes = own
                    .0
                    .iter()
                    .map(|&it| extra(it).or(shared(it)).unwrap_or(it));
                let text = Value::Shape(Shape(sizes.collect()));
                shapes.push((name.clone(), format!("[{text}]")));
            }
        }
        shapes
    }
}

fn resizable_inputs<'a>(base: &'a BaseCase) -> impl Iterator<Item = (&'a String, &'a Shape)> {
    let inputs = base.tensors().filter(|(tensor, _)| {
        tensor.role != Role::Output && !tensor.data.as_ref().is_some_and(is_given)
    });
    inputs.map(|(tensor, spec)| (&tensor.name, &spec.shape))
}

/// Each with its size in the base case.
fn extras(base: &BaseCase) -> Vec<(ExtraSize, u64)> {
    let mut extras = Vec::new();
    if base.fixed().is_some() {
        return extras;
    }
    for (name, sizes) in base.size_params() {
        let extra = |&size| (ExtraSize::Parameter { name: name.clone() }, size);
        extras.extend(sizes.0.iter().map(extra));
    }
    // Only host code can read them off the tensors.
    if base.kind() != Some(SourceKind::Project) {
        return extras;
    }
    let primary = base.shape().unwrap_or_default();
    let rows = primary.elements() / primary.0.last().unwrap_or(&1);
    let mut known = [primary.0.clone(), vec![1, rows, primary.elements()]].concat();
    for &size in resizable_inputs(base).flat_map(|(_, shape)| &shape.0) {
        if !known.contains(&size) {
            known.push(size);
            extras.push((ExtraSize::Size(size), size));
        }
    }
    extras
}

/// The last axis stands in for axes that are still to be given.
fn own_axes(base: &BaseCase, field: &str) -> Vec<i64> {
    let mut arguments = base.description.arguments.iter();
    let argument = arguments.find(|it| base.field_of(&it.name) == field);
    let text = (base.fields.get(field)).or(argument.and_then(|it| it.value.as_deref()));
    let rank = base.shape().map_or(1, |shape| shape.rank());
    let axes = text.and_then(|text| parse::axes(text, rank).ok());
    axes.unwrap_or(vec![-1])
}

/// A range says which values the kernel is meant for, so the search stays inside it.
fn other_data(base: &BaseCase) -> Vec<String> {
    let inputs = base.generated_inputs();
    let range = |low, high| Data::Range { low, high };
    let are_patterns = inputs.iter().all(|it| matches!(it.1, Data::Pattern(_)));
    let data = match inputs[0].1 {
        _ if are_patterns => {
            let ranges = [range(-10.0, -5.0), range(0.0, 0.0), range(80.0, 100.0)];
            Pattern::ALL
                .map(Data::Pattern)
                .into_iter()
                .chain(ranges)
                .collect()
        }
        &Data::Range { low, high } if inputs.iter().all(|it| it.1 == inputs[0].1) => {
            let middle = f64::midpoint(low, high);
            let parts = [(low, middle), (middle, high), (low, low), (high, high)];
            parts.map(|(low, high)| range(low, high)).into()
        }
        _ => Vec::new(),
    };
    let others = data.iter().filter(|data| *data != inputs[0].1);
    others.map(Data::to_string).collect()
}
