//! The bindings: for each native in the headers, the call that it makes on the core.

mod compare;
mod copy;
mod cross;
pub(super) mod cube;
mod debug;
pub(super) mod elementwise;
mod library;
mod matmul;
mod operands;
mod pipe;
mod reduce;
pub(super) mod registration;
mod shuffle;
pub mod system;

use super::binding::Binding;
use crate::native::Native;

const TABLES: &[&[Native<Binding>]] = &[
    compare::NATIVES,
    copy::NATIVES,
    cross::NATIVES,
    cube::NATIVES,
    debug::NATIVES,
    elementwise::NATIVES,
    library::NATIVES,
    matmul::NATIVES,
    pipe::NATIVES,
    reduce::NATIVES,
    registration::NATIVES,
    shuffle::NATIVES,
    system::NATIVES,
];

fn functions() -> impl Iterator<Item = &'static Native<Binding>> {
    TABLES.iter().copied().flatten()
}

/// A function of that name wins over a row of the instruction table.
pub(super) fn resolve(name: &str) -> Option<Binding> {
    Native::find(functions(), name).or_else(|| elementwise::resolve(name))
}

#[cfg(test)]
pub fn signatures() -> Vec<(String, crate::native::check::Signature)> {
    let rows = elementwise::signatures().filter(|row| Native::find(functions(), &row.0).is_none());
    functions().map(Native::described).chain(rows).collect()
}
