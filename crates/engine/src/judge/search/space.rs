//! What the search may change in a case, and one choice of all that.

use ascope_case::judge::Fixed;
use ascope_case::judge::list::Setting;
use ascope_case::source::{Role, SourceKind};
use ascope_case::{DType, Data, ParamKind, Pattern, Shape, Value, field, parse};

use crate::judge::line::{DATA, EXPECT};
use crate::judge::subject::{Kind, Subject, is_given};

#[derive(Clone, PartialEq, Eq)]
pub struct Probe {
    pub dtype: Option<DType>,
    pub shape: Vec<u64>,
    /// The sizes that the shape does not decide, in the order of [`Space::extras`].
    pub extras: Vec<u64>,
    /// None leaves the case's own.
    pub axes: Option<Vec<i64>>,
    pub data: Option<String>,
    pub seed: Option<u32>,
}

impl Probe {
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
pub enum Extra {
    /// In a built-in operator's parameter of named sizes, such as its batches.
    Parameter { name: String },
    /// In the inputs of a source that have this size, such as the N of a matmul.
    Size(u64),
}

pub struct Space {
    /// The base case.
    pub own: Probe,
    pub fixed: Option<Fixed>,
    pub takes_any_rank: bool,
    pub dtypes: Vec<DType>,
    pub extras: Vec<Extra>,
    /// Whether the axes may be chosen, and whether several at once.
    pub axes: Option<bool>,
    /// Beside the case's own.
    pub data: Vec<String>,
    /// Whether other seeds give other inputs that can be checked.
    pub is_seeded: bool,
}

impl Space {
    pub fn of(subject: &Subject) -> Self {
        let (extras, sizes): (Vec<_>, Vec<_>) = extras(subject).into_iter().unzip();
        let has_named_sizes = match &subject.kind {
            Kind::BuiltIn(info) => {
                (info.params.iter()).any(|it| matches!(it.kind, ParamKind::Sizes(_)))
            }
            Kind::Source(_) => false,
        };
        let holder = subject.free_axes();
        let is_seeded = !subject.has_stored_outputs() && !subject.generated_inputs().is_empty();
        Self {
            own: Probe {
                dtype: subject.dtype(),
                shape: subject.shape().unwrap_or_default().0,
                extras: sizes,
                axes: holder
                    .as_ref()
                    .map(|holder| own_axes(subject, &holder.field)),
                data: None,
                seed: None,
            },
            fixed: subject.fixed(),
            takes_any_rank: !has_named_sizes && subject.takes_any_rank(),
            dtypes: subject.dtypes(),
            extras,
            axes: holder.map(|holder| holder.takes_several),
            data: if is_seeded {
                other_data(subject)
            } else {
                Default::default()
            },
            is_seeded,
        }
    }

    /// The line of a list that says the same.
    pub fn settings(&self, probe: &Probe, subject: &Subject) -> Vec<Setting> {
        let named = |name: &str, value: String| Setting::Named(name.to_owned(), value);
        let shape = (!probe.shape.is_empty()).then(|| Shape(probe.shape.clone()));
        let axes = probe.axes.clone().map(Value::Axes);
        let seed = |seed: u32| Setting::Field(field::SEED.to_owned(), seed.to_string());
        let settings = [
            probe.dtype.map(Setting::DType),
            shape.map(Setting::Shape),
            axes.map(|axes| named(field::AXES, axes.to_string())),
            probe.data.clone().map(|data| named(DATA, data)),
            probe.seed.map(seed),
            (subject.implied_reference()).map(|name| named(EXPECT, name.to_owned())),
        ];
        let extras = [self.parameters(probe), self.inputs(probe, subject)].concat();
        let extras = extras.into_iter().map(|(name, text)| named(&name, text));
        settings.into_iter().flatten().chain(extras).collect()
    }

    fn parameters(&self, probe: &Probe) -> Vec<(String, String)> {
        let mut parameters: Vec<(String, String)> = Vec::new();
        for (extra, size) in self.extras.iter().zip(&probe.extras) {
            match (extra, parameters.last_mut()) {
                (Extra::Parameter { name }, Some((last, text))) if last == name => {
                    *text += &format!(",{size}");
                }
                (Extra::Parameter { name }, _) => parameters.push((name.clone(), size.to_string())),
                (Extra::Size(_), _) => {}
            }
        }
        parameters
    }

    /// The shapes of the inputs that have an extra size.
    fn inputs(&self, probe: &Probe, subject: &Subject) -> Vec<(String, String)> {
        let extra = |size: u64| {
            let is_it = |extra: &Extra| matches!(extra, Extra::Size(own) if *own == size);
            Some(probe.extras[self.extras.iter().position(is_it)?])
        };
        let shared = |size: u64| {
            let place = self
                .own
                .shape
                .iter()
                .rposition(|&own| own == size && size > 1)?;
            probe.shape.get(place).copied()
        };
        let mut shapes = Vec::new();
        for (name, own) in resizable_inputs(subject) {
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

fn resizable_inputs<'a>(subject: &'a Subject) -> impl Iterator<Item = (&'a String, &'a Shape)> {
    let inputs = subject.tensors().filter(|(tensor, _)| {
        tensor.role != Role::Output && !tensor.data.as_ref().is_some_and(is_given)
    });
    inputs.map(|(tensor, spec)| (&tensor.name, &spec.shape))
}

/// Each with its size in the base case.
fn extras(subject: &Subject) -> Vec<(Extra, u64)> {
    let mut extras = Vec::new();
    if subject.fixed().is_some() {
        return extras;
    }
    for (name, value) in subject
        .base
        .built_in()
        .into_iter()
        .flat_map(|it| &it.params)
    {
        if let (Value::Shape(sizes), true) = (value, name != field::SHAPE) {
            let extra = |&size| (Extra::Parameter { name: name.clone() }, size);
            extras.extend(sizes.0.iter().map(extra));
        }
    }
    // Only host code can read them off the tensors.
    if subject.way() != Some(SourceKind::Project) {
        return extras;
    }
    let lead = subject.shape().unwrap_or_default();
    let rows = lead.elements() / lead.0.last().unwrap_or(&1);
    let mut known = [lead.0.clone(), vec![1, rows, lead.elements()]].concat();
    for &size in resizable_inputs(subject).flat_map(|(_, shape)| &shape.0) {
        if !known.contains(&size) {
            known.push(size);
            extras.push((Extra::Size(size), size));
        }
    }
    extras
}

/// The last axis stands in for axes that are still to be given.
fn own_axes(subject: &Subject, field: &str) -> Vec<i64> {
    let mut arguments = subject.info().into_iter().flat_map(|info| &info.arguments);
    let argument = arguments.find(|it| field::argument(&it.name) == field);
    let text = (subject.fields.get(field)).or(argument.and_then(|it| it.value.as_deref()));
    let rank = subject.shape().map_or(1, |shape| shape.rank());
    let axes = text.and_then(|text| parse::axes(text, rank).ok());
    axes.unwrap_or(vec![-1])
}

/// A range says which values the kernel is meant for, so the search stays inside it.
fn other_data(subject: &Subject) -> Vec<String> {
    let inputs = subject.generated_inputs();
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
