//! The tensors and arguments of a case, as the engine found them in its source or its built-in
//! operator. The form and the command line follow it.

use serde::{Deserialize, Serialize};

use crate::{DType, Data, Diagnostic, FieldError, Shape, TensorSpec};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Description {
    /// None for a built-in operator, and until a source compiles far enough to tell.
    pub kind: Option<SourceKind>,
    /// The operators or kernels to choose from, and the one that runs.
    pub entries: Vec<String>,
    pub entry: Option<String>,
    /// The case's device, or else the one that the operator names.
    pub device: String,
    pub tensors: Vec<TensorInfo>,
    pub arguments: Vec<ArgumentInfo>,
    /// The case's files that were compiled, and the rest of them.
    /// In sorted order.
    pub files_read: Vec<String>,
    pub files_skipped: Vec<String>,
    /// What stopped the compiler or the host code. The rows may then be missing.
    pub diagnostics: Vec<Diagnostic>,
    /// The outputs to which InferShape gives another shape than their reference has.
    pub shape_conflicts: Vec<ShapeConflict>,
    /// Fields that must be given or mended before the case can run.
    pub errors: Vec<FieldError>,
    /// Fields for tensors and arguments that the source does not have. A run ignores them.
    pub unused_fields: Vec<String>,
}

impl Description {
    pub fn has_read(&self, path: &str) -> bool {
        (self
            .files_read
            .binary_search_by(|read| read.as_str().cmp(path)))
        .is_ok()
    }

    pub fn tensor(&self, name: &str) -> Option<&TensorInfo> {
        self.tensors.iter().find(|tensor| tensor.name == name)
    }

    /// Those that are present, in the kernel's order.
    pub fn inputs(&self) -> impl Iterator<Item = (&String, &TensorSpec)> {
        let inputs = self.tensors.iter().filter(|it| it.role == Role::Input);
        inputs.filter_map(|it| Some((&it.name, it.spec.as_ref()?)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShapeConflict {
    pub name: String,
    pub inferred: Shape,
    pub reference: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SourceKind {
    /// A kernel with host code that registers an OpDef.
    Project,
    /// A program whose `main` launches the kernels.
    Program,
    /// A kernel alone.
    Kernel,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TensorInfo {
    pub name: String,
    pub role: Role,
    /// Whether it may be [`Fill::Absent`](crate::source::Fill::Absent).
    pub optional: bool,
    /// The types that the source allows. Empty if it does not say.
    pub dtypes: Vec<DType>,
    /// As it stands, with the defaults filled in. None while it is absent.
    pub spec: Option<TensorSpec>,
    pub shape_origin: ShapeOrigin,
    /// For an input that is present.
    pub data: Option<Data>,
    /// The file by which a program reads or writes it.
    pub path: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// With an expectation, it is checked after the run as well: the kernel changes it in place.
    Input,
    Output,
    /// An operator's input and output of one name.
    InPlace,
    /// A file of expected values that a program reads. It is made from an output's reference.
    Golden,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ShapeOrigin {
    /// A field, or the tensor's file or values.
    User,
    Reference,
    InferShape,
    /// The bytes that a program reads or writes.
    Program,
    /// A built-in operator's parameters.
    Parameters,
    Default,
}

/// An operator's attribute, or a kernel's scalar argument.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArgumentInfo {
    pub name: String,
    pub kind: ArgumentKind,
    /// The text that was given, or else the default. None if it still has to be given.
    pub value: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ArgumentKind {
    Bool,
    Int,
    Float,
    Text,
    Bools,
    Ints,
    Floats,
}

impl ArgumentKind {
    pub const fn is_list(self) -> bool {
        matches!(self, Self::Bools | Self::Ints | Self::Floats)
    }
}
