//! Everything that decides the result of a run.

use std::collections::BTreeMap;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::source::{Fill, TensorChoice};
use crate::value::Compact;
use crate::{
    BuiltIn, Data, Description, Draft, Expected, Source, SourceFile, Subject, ToleranceSetting,
    Value, field,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    pub subject: Subject,
    pub seed: u32,
    pub device: String,
    /// The kernel uses at most this many cores.
    pub cores: u32,
    pub tolerance: ToleranceSetting,
    pub timing_only: bool,
    /// By tensor. A built-in operator's outputs are otherwise checked against its own reference.
    pub expected: BTreeMap<String, Expected>,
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

    pub fn variant(&self) -> Option<&str> {
        Some(&self.built_in()?.variant)
    }

    /// A parameter of the built-in operator.
    pub fn param(&self, name: &str) -> Option<&Value> {
        self.built_in()?.param(name)
    }

    /// The code that the case brings along. A built-in operator brings none.
    pub fn files(&self) -> &[SourceFile] {
        self.subject.code().0
    }

    pub fn uses_files(&self) -> bool {
        let mut inputs = self.subject.input_data();
        inputs.any(|(_, data)| *data == Data::File)
            || self.expected.values().any(Expected::reads_a_file)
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
        let atol = self.tolerance.atol.map(|atol| Compact(atol).to_string());
        let mut fields = self.subject.fields();
        for (name, expected) in &self.expected {
            fields.push(field::entry(&field::expect(name), expected));
        }
        fields.extend([
            field::entry(field::SEED, &self.seed),
            field::entry(field::DEVICE, &self.device),
            field::entry(field::CORES, &self.cores),
            field::entry(field::RTOL, &Compact(self.tolerance.rtol)),
            field::entry(field::ATOL, &atol.as_deref().unwrap_or(field::AUTO)),
            field::entry(field::MODE, &mode),
        ]);
        fields.retain(|(name, _)| !self.leaves_open(name));
        fields
    }
}

impl From<&Case> for Draft {
    fn from(case: &Case) -> Self {
        case.fields().into_iter().collect()
    }
}

impl Description {
    /// The case without the files that were skipped, and with the defaults of its device, inputs
    /// and arguments spelled out, so that a change of defaults cannot change it. An input that has
    /// the shape or the type of all inputs goes on following it.
    pub fn pin(&self, case: &Case) -> Case {
        let mut case = case.clone();
        let Some(source) = case.source_mut() else {
            return case;
        };
        let skipped: BTreeSet<_> = self.files_skipped.iter().collect();
        (source.files).retain(|file| !skipped.contains(&file.name));
        let was_device_open = source.open_fields.remove(field::DEVICE);
        for tensor in &self.tensors {
            if let (Some(spec), Some(data)) = (&tensor.spec, &tensor.data) {
                let own = source.tensor(&tensor.name);
                let follows = source.shape.as_ref() == Some(&spec.shape) && own.shape.is_none();
                let choice = TensorChoice {
                    dtype: (own.dtype).or((source.dtype != Some(spec.dtype)).then_some(spec.dtype)),
                    shape: Some(spec.shape.clone()).filter(|shape| shape.rank() > 0 && !follows),
                    fill: Some(Fill::Data(data.clone())),
                };
                source.tensors.insert(tensor.name.clone(), choice);
            }
        }
        // The default number of blocks follows the cores, which a reader may change.
        for argument in self.arguments.iter().filter(|it| it.name != field::BLOCKS) {
            if let Some(value) = argument.value.clone().filter(|value| !value.is_empty()) {
                source.arguments.insert(argument.name.clone(), value);
            }
        }
        if was_device_open {
            case.device.clone_from(&self.device);
        }
        case
    }
}
