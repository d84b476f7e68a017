//! Descriptions of the operators and devices. The form, the command line and links follow them.

use serde::{Deserialize, Serialize};

use crate::{DType, Data, Draft, Text, field};

/// The first operator, the first device and each operator's last variant are the defaults.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Catalog {
    pub operators: Vec<OperatorInfo>,
    pub devices: Vec<DeviceInfo>,
}

impl Catalog {
    pub fn operator(&self, name: &str) -> Option<&OperatorInfo> {
        self.operators.iter().find(|info| info.name == name)
    }

    pub fn device(&self, name: &str) -> Option<&DeviceInfo> {
        self.devices.iter().find(|info| info.name == name)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OperatorInfo {
    pub name: String,
    pub title: String,
    pub summary: Text,
    /// From the plainest to the best.
    pub variants: Vec<VariantInfo>,
    pub params: Vec<ParamInfo>,
    /// A case may do without the last of these.
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    /// The default data of every input.
    pub data: Data,
    /// The type that the default tolerances follow, where it is not the `dtype` parameter.
    pub output_dtype: Option<DType>,
    /// Whether the page shows the [reduce advisor](crate::advice) beside it.
    pub has_advisor: bool,
    /// The fields in which the case that the page opens on differs from the defaults.
    pub example: Vec<(String, String)>,
}

impl OperatorInfo {
    pub fn example_draft(&self) -> Draft {
        let mut draft: Draft = self.example.iter().cloned().collect();
        draft.set(field::OPERATOR, &self.name);
        draft
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VariantInfo {
    pub name: String,
    pub summary: Text,
    /// Whether it can use more than one core.
    pub parallel: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ParamInfo {
    pub name: String,
    pub label: Text,
    pub help: Text,
    pub kind: ParamKind,
    pub default: String,
    /// The variants for which this is a knob. Empty for a parameter of the operator itself.
    pub knob_of: Vec<String>,
}

impl ParamInfo {
    pub fn field(&self) -> String {
        field::param(&self.name)
    }

    pub fn applies_to(&self, variant: &str) -> bool {
        self.knob_of.is_empty() || self.knob_of.iter().any(|name| name == variant)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ParamKind {
    Shape,
    DType(Vec<DType>),
    /// Axes of the shape, which comes earlier in the list.
    Axes,
    Flag,
    Number {
        min: u32,
        max: u32,
    },
    /// A shape with exactly these dimensions, such as M, N and K.
    Sizes(Vec<String>),
    Choice(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DeviceInfo {
    pub name: String,
    pub title: String,
    pub vector_cores: u32,
    pub mhz: u32,
    pub ub_bytes: u32,
    /// Sustained bandwidth of global memory, over all cores.
    pub gm_bytes_per_second: f64,
}
