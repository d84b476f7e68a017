//! The host side: the three ways in which source arrives, and the code that launches its kernels.
//!
//! A [`Compiler`] opens a source as an operator [`Project`], a [`MainProgram`] or a
//! [`StandaloneKernel`]. Host code runs in the same VM as kernels do, so an OpDef is read by
//! constructing it, and tiling data is whatever the user's function leaves in its buffer.

mod binding;
mod compiler;
mod error;
mod executable;
mod explain;
mod flatten;
pub(crate) mod headers;
mod interpreter;
mod kernel;
mod platform;
mod program;
mod project;
mod session;
pub(crate) mod types;
mod units;
mod value;

pub use self::compiler::Compiler;
pub use self::error::SourceError;
pub use self::executable::Executable;
pub use self::kernel::{KernelParameter, PointerUsage, StandaloneKernel};
pub use self::program::{FileAccess, Files, MainProgram, ProgramOutcome, RunMode};
pub use self::project::{
    Attribute, HostFunctionError, Inputs, OpDef, OperatorCall, Param, Project, TiledKernel,
    member_name,
};
pub use self::session::Session;
pub use self::value::Value;

#[cfg(test)]
pub(crate) fn signatures() -> Vec<(String, crate::native::check::Signature)> {
    [
        platform::signatures(),
        program::signatures(),
        project::signatures(),
    ]
    .concat()
}
