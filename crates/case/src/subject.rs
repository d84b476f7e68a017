//! What a case runs. Code that treats both kinds alike asks the methods here, and does not match.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Data, Source, SourceFile, Value, field};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    BuiltIn(BuiltIn),
    Source(Box<Source>),
}

impl Subject {
    /// The files that are compiled, and the entry that was chosen among them.
    pub fn code(&self) -> (&[SourceFile], Option<&str>) {
        match self {
            Self::BuiltIn(_) => (&[], None),
            Self::Source(source) => (&source.files, source.entry.as_deref()),
        }
    }

    /// Each input whose data was chosen, by name.
    pub fn input_data(&self) -> impl Iterator<Item = (&String, &Data)> {
        let inputs: Vec<_> = match self {
            Self::BuiltIn(built_in) => built_in.inputs.iter().collect(),
            Self::Source(source) => source.input_data().collect(),
        };
        inputs.into_iter()
    }

    /// Whether its outputs are checked even if the case expects nothing of them. A kernel that has
    /// its own reference is tested against it, and is right at any setting of its knobs.
    pub const fn has_own_reference(&self) -> bool {
        matches!(self, Self::BuiltIn(_))
    }

    pub(crate) fn fields(&self) -> Vec<(String, String)> {
        match self {
            Self::BuiltIn(built_in) => built_in.fields(),
            Self::Source(source) => source.fields(),
        }
    }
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
            field::entry(field::OPERATOR, &self.operator),
            field::entry(field::VARIANT, &self.variant),
        ];
        for (name, value) in &self.params {
            fields.push(field::entry(&field::param(name), value));
        }
        for (name, data) in &self.inputs {
            fields.push(field::entry(&field::input(name), data));
        }
        fields
    }
}
