//! The facts on a wrong element whose cause breaks no rule: its lines, its values and its inputs.

use std::collections::BTreeMap;

use ascope_base::{List, findings, messages};
use ascope_case::{DType, Diagnostic, Finding};
use ascope_sim::isa::{Lanes, Name, Vector};
use ascope_sim::{BLOCK, Value};

use super::lineage::{Action, Instruction, Lineage, Node};
use super::mismatches::{WorstMismatches, values};

/// The lines nearest to the store whose values are listed.
const MOST_STEPS: usize = 6;

findings! {
    enum Origin {
        Computed { element: String, got: Value, expected: Value, call: Name }
            = "account.computed", Note(WrongValue);
        Spoiled { element: String, got: Value, expected: Value, call: Name }
            = "account.spoiled", Note(WrongValue);
        Copied { element: String, got: Value, expected: Value } = "account.copied", Note(WrongValue);
        /// By scalar code or the cube.
        Set { element: String, got: Value, expected: Value } = "account.set", Note(WrongValue);
    }
}

messages! {
    enum Detail {
        Repeats { blocks: u32, elements: u32 } = "account.repeats";
        Scalar { value: Value } = "account.scalar";
        Inputs { inputs: List } = "account.inputs";
        Padding = "account.padding";
        Steps { steps: List } = "account.steps";
        OtherType { tensor: String, dtype: DType, read: DType } = "account.other-type";
        Atomic = "account.atomic";
    }
}

pub fn account(lineage: &Lineage, mismatches: &WorstMismatches) -> Diagnostic {
    let spoiler = spoiler(lineage, mismatches);
    let instruction = spoiler
        .or_else(|| maker(lineage))
        .map_or(&lineage.store, |it| &it.instruction);
    let (worst, call) = (mismatches.worst(), instruction.name);
    let ([got, expected], element) = (values(worst), mismatches.name(worst));
    let origin = match instruction.action {
        _ if spoiler.is_some() => Origin::Spoiled {
            element,
            got,
            expected,
            call,
        },
        Action::Vector(_) => Origin::Computed {
            element,
            got,
            expected,
            call,
        },
        Action::Load(_) => Origin::Copied {
            element,
            got,
            expected,
        },
        _ => Origin::Set {
            element,
            got,
            expected,
        },
    };
    let is_padding =
        |it: &Node| matches!(it.instruction.action, Action::Load(_)) && it.address.is_none();
    let details = [
        repeats(instruction),
        scalar(instruction),
        inputs(lineage),
        lineage
            .nodes
            .iter()
            .any(is_padding)
            .then_some(Detail::Padding),
        other_type(lineage),
        steps(lineage),
        lineage.is_atomic.then_some(Detail::Atomic),
    ];
    let found = details
        .into_iter()
        .flatten()
        .fold(Finding::from(origin), Finding::then);
    let (line, store) = (&instruction.location, &lineage.store.location);
    Diagnostic {
        related: (line != store).then(|| (**store).clone()),
        ..Diagnostic::at(found, Some((**line).clone()))
    }
}

/// The last element-wise step that has the expected value as a computed operand. Equal zeros and
/// ones are too common, and so is a near miss among the many operands of a reduction.
fn spoiler<'a>(lineage: &'a Lineage, mismatches: &WorstMismatches) -> Option<&'a Node> {
    let worst = mismatches.worst();
    let is_right = |it: &Node| {
        it.is_arithmetic() && !it.is_overwritten && mismatches.is_expected(it.value(), worst)
    };
    let is_telling = ![0.0, 1.0].contains(&worst.expected.abs()) && !lineage.is_atomic;
    let mut steps = (lineage.nodes.iter().take(MOST_STEPS))
        .filter(|it| is_telling && matches!(it.instruction.arithmetic(), Some(Vector::Map(_))));
    steps.find(|it| {
        it.sources
            .iter()
            .filter_map(|it| it.node)
            .any(|it| is_right(&lineage.nodes[it]))
    })
}

/// The last step that computes, or else the last that converts or rearranges, or else the load.
pub fn maker(lineage: &Lineage) -> Option<&Node> {
    let rank = |node: &&Node| match (&node.instruction.action, node.instruction.name) {
        (Action::Vector(_), Name::Cast | Name::Copy | Name::CopyWithinUb) => 1,
        (Action::Vector(_), _) => u8::from(!node.is_arithmetic()),
        (Action::Load(_), _) => 2,
        // It only passes a value on.
        _ if node.sources.iter().any(|it| it.node.is_some()) => 3,
        _ => 0,
    };
    lineage.nodes.iter().min_by_key(rank)
}

fn repeats(instruction: &Instruction) -> Option<Detail> {
    let (source, lanes) = match instruction.arithmetic()? {
        Vector::Map(map) => (map.sources().next()?, map.lanes),
        Vector::Reduce(reduce) => (&reduce.src, reduce.lanes),
        _ => return None,
    };
    matches!(lanes, Lanes::Repeats { repeats: 2.., .. }).then(|| Detail::Repeats {
        blocks: source.repeat_stride,
        elements: source.repeat_stride * BLOCK / source.dtype.size(),
    })
}

fn scalar(instruction: &Instruction) -> Option<Detail> {
    let Action::Vector(flow) = &instruction.action else {
        return None;
    };
    let value = Value::like(flow.arithmetic()?.dtype(), flow.scalar()?);
    Some(Detail::Scalar { value })
}

/// Such as `x[3] = 1.5`, or `x[0, 64] … x[1, 31] (64)` with their number.
fn inputs(lineage: &Lineage) -> Option<Detail> {
    let mut by_tensor = BTreeMap::<_, BTreeMap<_, _>>::new();
    for node in &lineage.nodes {
        if let Some(input) = &node.input {
            by_tensor
                .entry(&input.tensor.0)
                .or_default()
                .insert(input.position, (input, node));
        }
    }
    let entries = by_tensor.values().filter_map(|elements| {
        let ((first, node), (last, _)) =
            (elements.values().next()?, elements.values().next_back()?);
        let dtype = first.tensor.1.dtype;
        Some(match elements.len() {
            1 if dtype.size() == node.dtype.size() => {
                format!("{} = {}", first.name(), Value::of(dtype, node.bits))
            }
            1 => first.name(),
            count => format!("{} … {} ({count})", first.name(), last.name()),
        })
    });
    (!by_tensor.is_empty()).then(|| Detail::Inputs {
        inputs: entries.collect(),
    })
}

/// An input that float arithmetic takes for another type. Integer types are used to move any.
fn other_type(lineage: &Lineage) -> Option<Detail> {
    let arithmetic = lineage.nodes.iter().filter(|it| it.is_arithmetic());
    arithmetic.flat_map(|it| &it.sources).find_map(|edge| {
        let (tensor, spec) = &*lineage.nodes[edge.node?].input.as_ref()?.tensor;
        (edge.dtype.is_float() && edge.dtype != spec.dtype).then(|| Detail::OtherType {
            tensor: tensor.clone(),
            dtype: spec.dtype,
            read: edge.dtype,
        })
    })
}

/// The last value of each line, in the order of execution.
fn steps(lineage: &Lineage) -> Option<Detail> {
    let mut last: Vec<&Node> = Vec::new();
    for node in lineage.nodes.iter().filter(|it| it.is_arithmetic()) {
        let is_new = last
            .iter()
            .all(|it| it.instruction.location != node.instruction.location);
        if is_new && last.len() < MOST_STEPS {
            last.push(node);
        }
    }
    let entries = last.iter().rev().map(|it| {
        let (step, value) = (&it.instruction, Value::of(it.dtype, it.bits));
        format!("{value} ({}, L{})", step.name, step.location.line)
    });
    (last.len() > 1).then(|| Detail::Steps {
        steps: entries.collect(),
    })
}
