//! Follows a wrong element back from its store, through the instructions that made it.
//!
//! This is a dynamic backward slice over elements of UB. One run keeps the latest instructions of
//! the core that stores the element and walks back over them, and the next reads the values. It
//! cannot see into scalar code or the cube.

mod history;
mod walk;

use std::ops::Range;
use std::rc::Rc;

use ascope_case::{CoreKind, DType, Location, Output, TensorSpec};
use ascope_sim::numeric::{decode, read_bits};
use ascope_sim::{Element, Executed, Window};

use self::history::History;
pub use self::history::{Action, Instruction};
use super::survey::Moment;
use super::{Explainer, element_name};

const LARGEST_HALF: f64 = 65504.0;

pub struct Lineage {
    pub store: Rc<Instruction>,
    pub is_atomic: bool,
    /// The stored element first. Each comes before those that it is made from.
    pub nodes: Vec<Node>,
    /// Whether it reaches the inputs on every path, so that no other line bears on the values.
    pub is_whole: bool,
    core: (CoreKind, u32),
}

/// One result of an instruction.
pub struct Node {
    pub instruction: Rc<Instruction>,
    /// None is the register of ReduceSum.
    pub element: Option<Element>,
    pub dtype: DType,
    pub bits: u64,
    /// A later repeat wrote over it, so `bits` are that one's.
    pub is_overwritten: bool,
    pub sources: Vec<Edge>,
    /// For a load, where in GM it was. Padding has none.
    pub address: Option<u64>,
    pub input: Option<TensorElement>,
}

/// An operand, as its instruction takes it.
#[derive(Clone, Copy)]
pub struct Edge {
    pub dtype: DType,
    pub node: Option<usize>,
}

/// An element of one of the case's tensors.
pub struct TensorElement {
    pub tensor: Rc<(String, TensorSpec)>,
    pub position: u64,
}

impl TensorElement {
    pub fn name(&self) -> String {
        let (name, spec) = &*self.tensor;
        element_name(name, &spec.shape.unravel(self.position))
    }
}

impl Node {
    pub fn value(&self) -> f64 {
        decode(self.dtype, self.bits)
    }

    pub fn is_arithmetic(&self) -> bool {
        self.instruction.arithmetic().is_some()
    }
}

impl Lineage {
    pub fn passes(&self, line: &Location) -> bool {
        self.nodes
            .iter()
            .any(|it| *it.instruction.location == *line)
    }

    /// Whether a value on the way may have overflowed.
    pub fn has_extreme(&self) -> bool {
        let is_extreme = |value: f64| !value.is_finite() || value.abs() == LARGEST_HALF;
        self.nodes
            .iter()
            .any(|it| it.dtype.is_float() && is_extreme(it.value()))
    }

    pub fn window(&self) -> Window {
        let first = self.nodes.last().map_or(&self.store, |it| &it.instruction);
        Window {
            core: self.core,
            steps: first.step..self.store.step,
        }
    }

    /// The load that the element is a plain copy of.
    fn only_load(&self) -> Option<&Node> {
        let is_copy = !self.nodes.iter().any(Node::is_arithmetic);
        self.nodes
            .last()
            .filter(|it| is_copy && it.address.is_some())
    }
}

impl Explainer<'_> {
    /// An element that is only copied from a workspace is followed to its store there. Loads from
    /// `outputs` are not named as inputs.
    pub(super) fn lineage(
        &self,
        output: &str,
        position: u64,
        store: Moment,
        outputs: &[Output],
    ) -> Option<Lineage> {
        let tensor = self.execution.tensors.get(output)?;
        let (dtype, size) = (tensor.spec.dtype, tensor.spec.dtype.size());
        let offset = position * u64::from(size);
        let start = self.execution.addresses.get(output)? + offset;
        let stored = (
            dtype,
            read_bits(&tensor.bytes[offset as usize..][..size as usize]),
        );
        let own = self.trace(start..start + u64::from(size), stored, store, outputs)?;
        let earlier = own
            .only_load()
            .filter(|it| it.input.is_none())
            .and_then(|load| {
                let bytes = load.address.map(|start| start..start + u64::from(size))?;
                let store = self.store_before(bytes.clone(), load.instruction.number)?;
                self.trace(bytes, stored, store, outputs)
            });
        Some(earlier.unwrap_or(own))
    }

    fn trace(
        &self,
        bytes: Range<u64>,
        stored: (DType, u64),
        store: Moment,
        outputs: &[Output],
    ) -> Option<Lineage> {
        let (history, _) = self.watch(History::new(store, bytes.start), History::note)?;
        let mut lineage = walk::back(history, stored)?;
        if let Some(last) = lineage.nodes.len().checked_sub(1) {
            ((lineage.nodes, _), _) = self.watch((lineage.nodes, last), read_values)?;
        }
        let is_input = |name: &&String| outputs.iter().all(|it| it.name != **name);
        for name in self.execution.addresses.keys().filter(is_input) {
            self.name_inputs(name, &mut lineage.nodes);
        }
        // A program's inputs may be unnamed, and then they are taken for a workspace.
        lineage.is_whole &=
            (lineage.nodes.iter()).all(|it| it.address.is_none() || it.input.is_some());
        Some(lineage)
    }

    fn name_inputs(&self, name: &str, nodes: &mut [Node]) {
        let Some(tensor) = self.execution.tensors.get(name) else {
            return;
        };
        let (start, size) = (self.execution.addresses[name], tensor.spec.dtype.size());
        let bytes = start..start + tensor.bytes.len() as u64;
        let tensor = Rc::new((name.to_owned(), tensor.spec.clone()));
        for node in nodes {
            if let Some(address) = node.address.filter(|it| bytes.contains(it)) {
                let (tensor, position) = (Rc::clone(&tensor), (address - start) / u64::from(size));
                node.input = Some(TensorElement { tensor, position });
            }
        }
    }
}

/// `next` is the earliest node that has no bits yet.
fn read_values((nodes, next): &mut (Vec<Node>, usize), number: u64, executed: &Executed) {
    while nodes[*next].instruction.number == number {
        let node = &mut nodes[*next];
        node.bits = (node.element).map_or(executed.sum_register(), |it| it.bits(executed.ub));
        match next.checked_sub(1) {
            Some(later) => *next = later,
            None => return executed.end_run(),
        }
    }
}
