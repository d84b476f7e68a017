//! Everything that decides the result of a run.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::source::Fill;
use crate::{DType, Expected, Shape, Source, Tolerance, field};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    pub subject: Subject,
    pub seed: u32,
    pub device: String,
    /// The kernel uses at most this many cores.
    pub cores: u32,
    pub tolerance: Tolerance,
    pub timing_only: bool,
    /// By tensor. A built-in operator's outputs are otherwise checked against its own reference.
    pub expected: BTreeMap<String, Expected>,
}

/// What a case runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    BuiltIn(BuiltIn),
    Source(Box<Source>),
}

/// A built-in operator, with what was chosen for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BuiltIn {
    pub operator: String,
    pub variant: String,
    /// The parameters that the variant reads, in the operator's order.
    pub params: Vec<(String, Value)>,
    pub inputs: BTreeMap<String, Data>,
}

impl BuiltIn {
    pub fn param(&self, name: &str) -> Option<&Value> {
        let (_, value) = self.params.iter().find(|(known, _)| known == name)?;
        Some(value)
    }

    fn fields(&self) -> Vec<(String, String)> {
        let mut fields = vec![
            entry(field::OPERATOR, &self.operator),
            entry(field::VARIANT, &self.variant),
        ];
        for (name, value) in &self.params {
            fields.push(entry(&field::param(name), value));
        }
        for (name, data) in &self.inputs {
            fields.push(entry(&field::input(name), data));
        }
        fields
    }
}

fn entry(name: &str, value: &dyn fmt::Display) -> (String, String) {
    (name.to_owned(), value.to_string())
}

impl Case {
    pub fn built_in(&self) -> Option<&BuiltIn> {
        match &self.subject {
            Subject::BuiltIn(built_in) => Some(built_in),
            Subject::Source(_) => None,
        }
    }

    pub fn built_in_mut(&mut self) -> Option<&mut BuiltIn> {
        match &mut self.subject {
            Subject::BuiltIn(built_in) => Some(built_in),
            Subject::Source(_) => None,
        }
    }

    pub fn source(&self) -> Option<&Source> {
        match &self.subject {
            Subject::BuiltIn(_) => None,
            Subject::Source(source) => Some(source),
        }
    }

    pub fn source_mut(&mut self) -> Option<&mut Source> {
        match &mut self.subject {
            Subject::BuiltIn(_) => None,
            Subject::Source(source) => Some(source),
        }
    }

    /// The built-in operator's name, or [`field::SOURCE`].
    pub fn name(&self) -> &str {
        self.built_in().map_or(field::SOURCE, |it| &it.operator)
    }

    /// A parameter of the built-in operator.
    pub fn param(&self, name: &str) -> Option<&Value> {
        self.built_in()?.param(name)
    }

    pub fn uses_files(&self) -> bool {
        let has_file_input = match &self.subject {
            Subject::BuiltIn(built_in) => built_in.inputs.values().any(|data| *data == Data::File),
            Subject::Source(source) => {
                (source.tensors.values()).any(|tensor| tensor.fill == Some(Fill::Data(Data::File)))
            }
        };
        has_file_input || self.expected.values().any(|from| *from == Expected::File)
    }

    /// Whether the field was left for the source to decide.
    pub fn leaves_open(&self, field: &str) -> bool {
        (self.source()).is_some_and(|source| source.open_fields.contains(field))
    }

    /// Every field spelled out, so that a change of defaults cannot change a stored case.
    pub fn fields(&self) -> Vec<(String, String)> {
        let mode = match self.timing_only {
            true => field::TIMING_ONLY,
            false => field::FULL,
        };
        let mut fields = match &self.subject {
            Subject::BuiltIn(built_in) => built_in.fields(),
            Subject::Source(source) => source.fields(),
        };
        for (name, expected) in &self.expected {
            fields.push(entry(&field::expect(name), expected));
        }
        fields.extend([
            entry(field::SEED, &self.seed),
            entry(field::DEVICE, &self.device),
            entry(field::CORES, &self.cores),
            entry(field::RTOL, &Compact(self.tolerance.rtol)),
            entry(field::ATOL, &Compact(self.tolerance.atol)),
            entry(field::MODE, &mode),
        ]);
        fields.retain(|(name, _)| !self.leaves_open(name));
        fields
    }
}

/// The value of an operator's parameter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Shape(Shape),
    DType(DType),
    /// Distinct and in range, signed as they were given. None means all.
    Axes(Vec<i64>),
    Flag(bool),
    Number(u32),
    Choice(String),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shape(shape) => write_list(f, &shape.0),
            Self::DType(dtype) => dtype.fmt(f),
            Self::Axes(axes) if axes.is_empty() => f.write_str("all"),
            Self::Axes(axes) => write_list(f, axes),
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Choice(name) => f.write_str(name),
        }
    }
}

/// Where an input tensor's values come from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Data {
    Pattern(Pattern),
    /// Uniform from `low` to `high`.
    Range {
        low: f64,
        high: f64,
    },
    /// Every element, in row-major order.
    Literal(Vec<f64>),
    /// A tensor that is handed to the engine beside the case.
    File,
}

impl fmt::Display for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pattern(pattern) => f.write_str(pattern.name()),
            Self::Range { low, high } => write!(f, "{}..{}", Compact(*low), Compact(*high)),
            Self::Literal(values) => write_list(f, values.iter().copied().map(Compact)),
            Self::File => f.write_str(field::FILE),
        }
    }
}

/// Kinds of generated data. Links rely on each giving the same values for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pattern {
    /// Uniform from -10 to 10.
    Uniform,
    /// Mean 0, standard deviation 1.
    Normal,
    /// Uniform from -60000 to 60000, where a plain `exp` overflows.
    Large,
    /// Uniform, with stretches of -inf and a few +inf, NaN, zeros and extreme values.
    Special,
}

impl Pattern {
    pub const ALL: [Self; 4] = [Self::Uniform, Self::Normal, Self::Large, Self::Special];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Uniform => "uniform",
            Self::Normal => "normal",
            Self::Large => "large",
            Self::Special => "special",
        }
    }
}

/// A float in a short form that reads back exactly.
struct Compact(f64);

impl fmt::Display for Compact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let exact = format!("{:?}", self.0);
        f.write_str(exact.strip_suffix(".0").unwrap_or(&exact))
    }
}

fn write_list(
    f: &mut fmt::Formatter<'_>,
    items: impl IntoIterator<Item: fmt::Display>,
) -> fmt::Result {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    f.write_str(&items.join(","))
}
