//! A compiled unit, and what a host may ask about it.

use ascope_base::{Diagnostic, Location};
use rustc_hash::FxHashMap;

use crate::Scalar;
use crate::bytecode::Code;
use crate::ids::{FunctionId, NativeId, SiteId};

#[derive(Debug, Default)]
pub struct Program {
    /// By function. It is empty for one that was never reached.
    pub(crate) code: Vec<Code>,
    /// Globals and string literals, as far as they are known before the program runs.
    pub(crate) statics: Vec<u8>,
    /// Initialises the other globals.
    pub(crate) initializer: Option<FunctionId>,
    /// A kernel initialises only the globals that it uses. The rest are the host's.
    pub(crate) kernel_initializers: FxHashMap<FunctionId, Option<FunctionId>>,
    pub(crate) entries: Vec<FunctionId>,
    pub(crate) infos: FxHashMap<FunctionId, FunctionInfo>,
    pub(crate) classes: FxHashMap<String, TypeInfo>,
    pub(crate) natives: Vec<String>,
    /// The first stands for the unit as a whole.
    pub(crate) sites: Vec<Location>,
    pub(crate) files_read: Vec<String>,
    /// Of named constants whose values do not fit their types.
    pub(crate) lossy_constants: Vec<Diagnostic>,
    pub(crate) launch_left_out: Option<Location>,
}

impl Program {
    /// `main`, and the functions with the attribute `global` or `export` that are not templates.
    pub fn entries(&self) -> &[FunctionId] {
        &self.entries
    }

    /// An entry, by its unqualified name.
    pub fn function(&self, name: &str) -> Option<FunctionId> {
        self.entries
            .iter()
            .copied()
            .find(|&id| self.info(id).name == name)
    }

    /// Of an entry, or of a function that is launched.
    pub fn info(&self, id: FunctionId) -> &FunctionInfo {
        &self.infos[&id]
    }

    /// A class of the user's that is not a template, by its unqualified name.
    pub fn class(&self, name: &str) -> Option<&TypeInfo> {
        self.classes.get(name)
    }

    /// The native functions that the entries can reach, by [`NativeId`].
    pub fn natives(&self) -> &[String] {
        &self.natives
    }

    pub fn location(&self, site: SiteId) -> &Location {
        &self.sites[site.index()]
    }

    /// Every line that has code, by [`SiteId`].
    pub fn locations(&self) -> &[Location] {
        &self.sites
    }

    /// A launch that only the device pass sees, in a file where the host pass sees none.
    pub fn launch_left_out(&self) -> Option<&Location> {
        self.launch_left_out.as_ref()
    }

    /// The user's files that were compiled or included.
    pub fn files_read(&self) -> &[String] {
        &self.files_read
    }

    /// Of its globals and strings, which each machine has a copy of.
    pub fn static_bytes(&self) -> u64 {
        self.statics.len() as u64
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct FunctionInfo {
    pub name: String,
    /// From `__attribute__((name(1, 2)))`.
    pub attributes: Vec<(String, Vec<i64>)>,
    pub params: Vec<(String, TypeInfo)>,
    /// The attributes of each parameter, by name.
    pub param_attributes: Vec<Vec<String>>,
    pub location: Location,
    /// The natives that it can reach.
    pub natives: Vec<NativeId>,
}

/// The signature of a function that is declared `extern "native"`.
#[derive(Clone, Debug, PartialEq)]
pub struct NativeInfo {
    pub name: String,
    pub params: Vec<(String, TypeInfo)>,
    pub result: TypeInfo,
}

/// A reference shows as a pointer.
#[derive(Clone, Debug, PartialEq)]
pub enum TypeInfo {
    Void,
    Scalar(Scalar),
    /// Only in a [`NativeInfo`]. Elsewhere an enum shows as its underlying type.
    Enum {
        name: String,
        scalar: Scalar,
        /// In the order of their declarations.
        enumerators: Vec<(String, i64)>,
    },
    /// A class that is reached through a second pointer shows no fields.
    Pointer(Box<Self>),
    Array(Box<Self>, u64),
    Class {
        name: String,
        size: u64,
        fields: Vec<Field>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    pub offset: u64,
    pub ty: TypeInfo,
}

impl TypeInfo {
    pub fn size(&self) -> u64 {
        match self {
            Self::Void => 0,
            Self::Scalar(scalar) | Self::Enum { scalar, .. } => scalar.size().into(),
            Self::Pointer(_) => 8,
            Self::Array(element, count) => element.size() * count,
            Self::Class { size, .. } => *size,
        }
    }
}
