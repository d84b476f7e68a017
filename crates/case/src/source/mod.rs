//! A case that runs Ascend C source in place of a built-in operator.
//!
//! Only the compiler knows which tensors and arguments a source has. So a [`Source`] holds what
//! was chosen, by name, and the engine answers with a [`Description`](crate::Description) that has every row.

pub mod folder;
mod following;
pub(crate) mod packing;
pub mod text;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{DType, Data, Pattern, Shape, SourceFile, Value, field};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// Sorted by path, which has `/` between folders.
    pub files: Vec<SourceFile>,
    /// The operator or kernel to run, where there are several.
    pub entry: Option<String>,
    pub defines: Vec<Define>,
    /// For the inputs that have none of their own.
    pub dtype: Option<DType>,
    pub shape: Option<Shape>,
    pub tensors: BTreeMap<String, TensorChoice>,
    /// Attributes and scalar arguments, as typed. The source decides how each is read.
    pub arguments: BTreeMap<String, String>,
    /// The step budget, which bounds the work of a run.
    pub steps: u64,
    /// Those of the device, cores and tolerances that were not given, by field. They follow from
    /// the source, and the case holds only stand-ins for them.
    pub open_fields: BTreeSet<String>,
}

impl Source {
    pub fn tensor(&self, name: &str) -> TensorChoice {
        self.tensors.get(name).cloned().unwrap_or_default()
    }

    pub(crate) fn input_data(&self) -> impl Iterator<Item = (&String, &Data)> {
        let tensors = self.tensors.iter();
        tensors.filter_map(|(name, choice)| match &choice.fill {
            Some(Fill::Data(data)) => Some((name, data)),
            _ => None,
        })
    }

    /// The fields that are chosen for single tensors and arguments.
    pub fn named_fields(&self) -> Vec<(String, String)> {
        let mut fields = Vec::new();
        for (name, choice) in &self.tensors {
            let texts = [
                (field::dtype_of(name), choice.dtype.map(text_of)),
                (field::shape_of(name), choice.shape.as_ref().map(shape_text)),
                (field::input(name), choice.fill.as_ref().map(text_of)),
            ];
            let given = texts.into_iter();
            fields.extend(given.filter_map(|(field, text)| Some((field, text?))));
        }
        let arguments = self.arguments.iter();
        fields.extend(arguments.map(|(name, text)| (field::argument(name), text.clone())));
        fields
    }

    pub(crate) fn fields(&self) -> Vec<(String, String)> {
        let files = self.files.iter();
        let files = files.map(|file| (field::source_file(&file.name), file.text.clone()));
        let defines = (!self.defines.is_empty()).then(|| text::write_defines(&self.defines));
        let settings = [
            (field::ENTRY, self.entry.clone()),
            (field::DEFINES, defines),
            (field::DTYPE, self.dtype.map(text_of)),
            (field::SHAPE, self.shape.as_ref().map(shape_text)),
            (field::STEPS, Some(self.steps.to_string())),
        ];
        let settings = settings.into_iter();
        let settings = settings.filter_map(|(name, text)| Some((name.to_owned(), text?)));
        files.chain(settings).chain(self.named_fields()).collect()
    }
}

/// The data of an input for which none is chosen.
pub fn default_data(dtype: DType) -> Data {
    let up_to = |high| Data::Range { low: 0.0, high };
    match dtype {
        DType::Bool => up_to(1.0),
        _ if dtype.is_float() || dtype.is_signed_integer() => Data::Pattern(Pattern::Uniform),
        _ => up_to(10.0),
    }
}

fn text_of(value: impl fmt::Display) -> String {
    value.to_string()
}

fn shape_text(shape: &Shape) -> String {
    Value::Shape(shape.clone()).to_string()
}

/// A macro, as a compiler's `-D` defines it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Define {
    pub name: String,
    pub value: String,
}

/// What is left out follows from the source, from the other tensors, or from a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TensorChoice {
    pub dtype: Option<DType>,
    pub shape: Option<Shape>,
    pub fill: Option<Fill>,
}

/// What a tensor holds before the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fill {
    Data(Data),
    /// Memory that nothing has written, as an output is.
    Blank,
    /// An optional input that is left out. The kernel gets a null pointer.
    Absent,
}

impl fmt::Display for Fill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Data(data) => data.fmt(f),
            Self::Blank => f.write_str(field::BLANK),
            Self::Absent => f.write_str(field::ABSENT),
        }
    }
}
