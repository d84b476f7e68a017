//! An operator as its OpDef defines it.

use ascope_base::{DType, Location};
use ascope_case::description::ArgumentKind;
use ascope_lang::Scalar;
use ascope_sim::{CHIPS, Chip};

#[derive(Clone, Debug, Default)]
pub struct OpDef {
    pub name: String,
    pub params: Vec<Param>,
    pub attributes: Vec<Attribute>,
    /// The chips that `AddConfig` names.
    pub configs: Vec<String>,
    pub location: Option<Location>,
}

/// An input or an output.
#[derive(Clone, Debug, Default)]
pub struct Param {
    pub name: String,
    pub is_output: bool,
    pub is_optional: bool,
    /// For a DYNAMIC one, its name in the OpDef. Once it is spread, each of its tensors has that.
    pub list: Option<String>,
    /// Those at the same place in every list go together. None is one that is not simulated.
    pub dtypes: Vec<Option<DType>>,
    /// Whether each of its types goes with any types of the others.
    pub has_free_types: bool,
    /// The inputs whose type and shape it has.
    pub type_of: Option<String>,
    pub shape_of: Option<String>,
    /// What an output holds before the launch.
    pub initial: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: String,
    pub kind: ArgumentKind,
    pub default: Option<String>,
}

impl OpDef {
    pub fn inputs(&self) -> impl Iterator<Item = &Param> {
        self.params.iter().filter(|param| !param.is_output)
    }

    pub fn outputs(&self) -> impl Iterator<Item = &Param> {
        self.params.iter().filter(|param| param.is_output)
    }

    pub fn runs_on(&self, chip: &Chip) -> bool {
        let mut configs = self.configs.iter().map(|name| name.to_ascii_lowercase());
        configs.any(|config| {
            chip.config_names
                .iter()
                .any(|name| config.starts_with(name))
        })
    }

    /// The first of the simulated chips that it runs on.
    pub fn chip(&self) -> Option<&'static Chip> {
        CHIPS.iter().find(|chip| self.runs_on(chip))
    }
}

impl Attribute {
    /// The type of its elements in host code.
    pub const fn scalar(&self) -> Scalar {
        match self.kind {
            ArgumentKind::Bool | ArgumentKind::Bools => Scalar::Bool,
            ArgumentKind::Int | ArgumentKind::Ints => Scalar::I64,
            ArgumentKind::Float | ArgumentKind::Floats => Scalar::F32,
            ArgumentKind::Text => Scalar::Char,
        }
    }
}
