//! The bindings: for each native in the headers, the call that it makes on the core.

mod compare;
mod copy;
mod cube;
mod debug;
mod elementwise;
mod iteration;
mod matmul;
mod operands;
mod pipe;
mod reduce;
mod registration;
mod shuffle;
mod system;

use std::pin::Pin;

use ascope_api::{FeatureMap, Fold, MatmulSpec};
use ascope_case::DType;
use ascope_lang::Trap;

use super::NATIVE_PREFIX;
use super::kernel::Kernel;

const TABLES: [&[Binding]; 11] = [
    compare::BINDINGS,
    copy::BINDINGS,
    cube::BINDINGS,
    debug::BINDINGS,
    elementwise::BINDINGS,
    matmul::BINDINGS,
    pipe::BINDINGS,
    reduce::BINDINGS,
    registration::BINDINGS,
    shuffle::BINDINGS,
    system::BINDINGS,
];

pub fn find(native: &str) -> Option<&'static Binding> {
    let name = native.strip_prefix(NATIVE_PREFIX)?;
    TABLES
        .into_iter()
        .flatten()
        .find(|binding| binding.name == name)
}

pub struct Binding {
    /// Without its prefix.
    name: &'static str,
    pub side: Side,
    pub run: Run,
}

/// The kind of core that a call is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Either,
    Vector,
    Cube,
}

type Done = Result<(), Trap>;
type Answer = Result<u64, Trap>;
type Waiting<'k> = Pin<Box<dyn Future<Output = Answer> + 'k>>;

#[derive(Clone, Copy)]
pub enum Run {
    Effect(fn(&mut Kernel) -> Done),
    Value(fn(&mut Kernel) -> Answer),
    /// It may wait for another core.
    Wait(for<'k> fn(&'k mut Kernel) -> Waiting<'k>),
}

const fn effect(name: &'static str, run: fn(&mut Kernel) -> Done) -> Binding {
    Binding::new(name, Run::Effect(run))
}

const fn vector(name: &'static str, run: fn(&mut Kernel) -> Done) -> Binding {
    effect(name, run).on(Side::Vector)
}

const fn value(name: &'static str, run: fn(&mut Kernel) -> Answer) -> Binding {
    Binding::new(name, Run::Value(run))
}

const fn waiting(name: &'static str, run: for<'k> fn(&'k mut Kernel) -> Waiting<'k>) -> Binding {
    Binding::new(name, Run::Wait(run))
}

impl Binding {
    const fn new(name: &'static str, run: Run) -> Self {
        let side = Side::Either;
        Self { name, side, run }
    }

    const fn on(self, side: Side) -> Self {
        Self { side, ..self }
    }
}

/// What the library remembers from one call to the next.
#[derive(Default)]
pub struct State<'a> {
    /// First, because dropping the last of them tells the cube core to end.
    matmuls: Vec<iteration::Iteration<'a>>,
    /// The objects that the next registration makes.
    described: Vec<MatmulSpec>,
    pool: pipe::Pool<'a>,
    /// The bits that SetPadValue gave.
    pad_value: Option<u64>,
    atomic: Option<(Fold, DType)>,
    /// The registers of LoadData in 3D.
    feature_map: FeatureMap,
    unfold_padding: u64,
}
