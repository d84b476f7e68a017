//! The C++ that Ascend C is written in. This crate knows the compiler's extensions for the
//! device, and nothing of the device's calls.
//!
//! [`compile`] translates each root of a [`Unit`] apart, links what the entry points reach, and gives a
//! [`Program`] of register bytecode. A [`Machine`] runs that, and stops wherever it needs the world
//! outside: for a native function, or for memory that is not its own.
//!
//! A label such as [over.match.best] in a comment names a section of the C++17 or C++20 standard.
//! The comment says where the code does less than that section, or something else.

mod bytecode;
mod check;
mod codegen;
mod error;
mod ids;
mod inline;
mod ir;
mod lex;
mod limits;
mod lossy;
mod preprocess;
mod program;
mod scalar;
mod standard;
mod syntax;
mod variable;
mod vm;

use std::rc::Rc;

use ascope_base::{Diagnostic, ScalarFeature, SourceFile};

use self::check::Checker;
pub use self::check::{AssertionError, LookupError, OverloadError};
pub use self::ids::{FunctionId, NativeId, SiteId};
pub use self::preprocess::{FileIndex, PreprocessError, includes};
pub use self::program::{Field, FunctionInfo, NativeInfo, Program, TypeInfo};
pub use self::scalar::Scalar;
pub use self::vm::{Indeterminate, Machine, Memory, RuntimeError, Stop, Trap};

/// Whether an address is that of a global or of a string.
pub fn is_static(address: u64) -> bool {
    address / vm::STATICS == 1
}

/// What is built into one program.
#[derive(Clone)]
pub struct Unit<'a> {
    /// The user's files, by path with `/`.
    pub files: &'a [SourceFile],
    /// Of those files. Units of the same files can share it.
    pub index: Rc<FileIndex<'a>>,
    /// The files to compile, each as a translation unit of its own.
    pub roots: Vec<String>,
    /// Built-in text that comes before each root, and after the last.
    pub prelude: String,
    pub epilogue: String,
    /// Directives for the user's `-D` options.
    pub defines: String,
    pub library: &'a Library,
    pub toolchain: Toolchain,
}

impl<'a> Unit<'a> {
    /// For the device compiler, with no built-in text and no rule on scalars.
    pub fn new(files: &'a [SourceFile], roots: Vec<String>, library: &'a Library) -> Self {
        Self {
            files,
            index: Rc::new(FileIndex::new(files)),
            roots,
            prelude: String::new(),
            epilogue: String::new(),
            defines: String::new(),
            library,
            toolchain: Toolchain::Device { lacks: Vec::new() },
        }
    }

    fn first_side(&self) -> Side {
        match self.toolchain {
            Toolchain::Gcc => Side::Host,
            Toolchain::Device { .. } => Side::Device,
        }
    }
}

/// The compiler whose verdict is predicted.
#[derive(Clone)]
pub enum Toolchain {
    /// For host code. It only warns where a variable is narrowed in braces.
    Gcc,
    /// It reads a file once for the device and once for the host.
    Device { lacks: Vec<ScalarFeature> },
}

/// Where code runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Side {
    Host,
    Device,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Known {
    Yes,
    /// Not all the names of that scope are known.
    Maybe,
    No,
}

/// The built-in headers beyond the standard ones.
pub struct Library {
    /// By include path.
    pub header: fn(&str) -> Option<&'static str>,
    /// Whether a built-in header wins over a file of the user's.
    pub overrides: fn(&str) -> bool,
    /// Whether the real toolkit has a name that is undeclared here. The first argument is the
    /// built-in scope that it is looked for in, without template arguments, or "" for any.
    pub has_name: fn(&str, &str) -> Known,
    /// Short names that the real header of this path declares, and that a macro would break.
    pub names_used: fn(&str) -> &'static [&'static str],
    /// The macros of the prelude that the host pass lacks.
    pub device_macros: &'static [&'static str],
}

/// A failure has at least one diagnostic, and they are in the order of their places.
pub fn compile(unit: &Unit) -> Result<Program, Vec<Diagnostic>> {
    let mut program = Checker::new(unit).compile_unit()?;
    inline::inline_short_calls(&mut program.code);
    Ok(program)
}

/// The signature of each `extern "native"` function at namespace scope that the host must answer,
/// in the order of the declarations. A host's tests can check its bindings against them.
pub fn declared_natives(unit: &Unit) -> Result<Vec<NativeInfo>, Vec<Diagnostic>> {
    Checker::new(unit).declared_natives()
}

ascope_base::catalogue!("locales");
