//! The host side: the three ways in which source arrives, and the code that launches its kernels.
//!
//! A [`Compiler`] opens a source as an operator [`Project`], a [`MainProgram`] or a lone
//! [`Kernel`]. Host code runs in the same VM as kernels do, so an OpDef is read by constructing
//! it, and tiling data is whatever the user's function leaves in its buffer.

mod compiler;
mod explain;
mod headers;
mod kernel;
mod platform;
mod program;
mod project;
mod session;
mod standalone;
mod types;
mod units;
mod value;

pub use self::compiler::{Compiler, Opened, Refusal};
pub use self::kernel::{Kernel, Parameter, Usage};
pub use self::program::{FileAccess, Files, MainProgram, Mode, Traffic};
pub use self::project::{Attribute, Call, Inputs, OpDef, Param, Project, TiledKernel, member_name};
pub use self::session::Session;
pub use self::value::Value;
