//! The reduce advisor: which instruction to use, and which lanes one of them reads.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use ascope_base::ReduceOrder;

use crate::{Case, Catalog, DType, Data, Diagnostic, Draft, Shape, Status, Text, Value, field};

/// The parameters of `reduce` that the advisor starts from.
pub const OP: &str = "op";
pub const INDICES: &str = "indices";

/// The longest row that every strategy can hold in UB.
pub const MAX_LENGTH: u32 = 16384;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReduceOp {
    Sum,
    Max,
    Min,
}

impl ReduceOp {
    pub const ALL: [Self; 3] = [Self::Sum, Self::Max, Self::Min];

    pub const fn name(self) -> &'static str {
        ["sum", "max", "min"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|op| op.name() == name)
    }
}

/// One row of `length` elements, already in UB, is to become one value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AdviceQuery {
    pub device: String,
    /// f16 or f32.
    pub dtype: DType,
    pub op: ReduceOp,
    /// Whether the position of a maximum or minimum is wanted too. A sum ignores it.
    pub indices: bool,
    /// From 1 to [`MAX_LENGTH`].
    pub length: u32,
}

impl AdviceQuery {
    /// The question that a case of `reduce` asks.
    pub fn of(case: &Case) -> Self {
        let op = case.param(OP).map(Value::to_string);
        Self {
            device: case.device.clone(),
            dtype: match case.param(field::DTYPE) {
                Some(Value::DType(DType::F16)) => DType::F16,
                _ => DType::F32,
            },
            op: (op.as_deref().and_then(ReduceOp::named)).unwrap_or(ReduceOp::Sum),
            indices: case.param(INDICES) == Some(&Value::Flag(true)),
            length: reduced_length(case).min(MAX_LENGTH.into()) as u32,
        }
    }

    /// `case` with this strategy, changed to ask this question. Rows of another length are as many
    /// as the case has, unless that would make it larger.
    pub fn draft(&self, case: &Case, strategy: &str, catalog: &Catalog) -> Draft {
        let (own, mut draft) = (Self::of(case), Draft::from(case));
        draft.release_defaults(catalog);
        if self.dtype != own.dtype {
            draft.release_atol_of_type(catalog);
        }
        if self.device != own.device {
            draft.remove(field::CORES);
        }
        draft.set(field::VARIANT, strategy);
        draft.set(field::DEVICE, &self.device);
        draft.set(field::DTYPE, self.dtype);
        draft.set(&field::param(OP), self.op.name());
        draft.set(
            &field::param(INDICES),
            self.indices && self.op != ReduceOp::Sum,
        );
        if let Some(Value::Shape(shape)) = case.param(field::SHAPE)
            && self.length != own.length
        {
            let length = u64::from(self.length);
            let rows = shape.elements() / reduced_length(case).max(length);
            draft.set(field::SHAPE, Value::Shape(Shape(vec![rows.max(1), length])));
            draft.set(field::AXES, -1);
        }
        // Values that were given suit only the case's own question.
        let is_same_input = (self.length, self.dtype) == (own.length, own.dtype);
        for (name, data) in case.subject.input_data() {
            if !is_same_input && matches!(data, Data::File | Data::Literal(_)) {
                draft.remove(&field::input(name));
            }
        }
        if !is_same_input || (self.op, self.indices) != (own.op, own.indices) {
            case.expected
                .keys()
                .for_each(|name| draft.remove(&field::expect(name)));
        }
        draft
    }
}

/// How the user's whole case fares with a strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StrategyCheck {
    pub status: Status,
    pub cycles: Option<u64>,
}

/// By strategy. One whose case is refused is left out.
pub type StrategyChecks = BTreeMap<String, StrategyCheck>;

/// The elements that go into each output of a case of `reduce`.
pub fn reduced_length(case: &Case) -> u64 {
    let (Some(Value::Shape(shape)), Some(Value::Axes(axes))) =
        (case.param(field::SHAPE), case.param(field::AXES))
    else {
        return 1;
    };
    let sizes = shape.0.iter().zip(shape.reduced_dims(axes));
    let reduced = sizes.filter(|&(_, is_reduced)| is_reduced);
    reduced.fold(1, |all, (&size, _)| all.saturating_mul(size))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    /// Ascending. The query's own is among them.
    pub lengths: Vec<u32>,
    /// The variants of `reduce` that can do the job, in the operator's order.
    pub strategies: Vec<StrategyCurve>,
    /// The vendor's advice as questions. The first is the root.
    pub tree: Vec<TreeNode>,
    /// The nodes that the query passes through, from the root to a leaf.
    pub path: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StrategyCurve {
    /// The variant's name.
    pub name: String,
    pub summary: Text,
    /// One for each of [`Advice::lengths`].
    pub trials: Vec<Trial>,
}

/// What a strategy did with one length.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// Busy cycles of the vector pipe.
    pub vector_cycles: u64,
    /// From the first instruction until the result is there, waits on the scalar pipe included.
    pub cycles: u64,
    /// The largest error over several rows of values from 0 to 1, against f64.
    pub max_ulp: f64,
    /// The vector instructions that it ran, in order.
    pub calls: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TreeNode {
    /// `yes` and `no` index the tree.
    Question { text: Text, yes: usize, no: usize },
    Answer {
        /// The calls to use, by the vendor's names.
        calls: String,
        reason: Text,
        /// The variant that works this way.
        strategy: String,
    },
}

/// One call, small enough to draw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LaneQuery {
    pub device: String,
    /// f16 or f32.
    pub dtype: DType,
    pub call: ReduceCall,
    /// ReducePairElem always sums.
    pub op: ReduceOp,
    /// For a maximum or minimum by ReduceRepeat.
    pub order: ReduceOrder,
    /// Bit `i % 64` of word `i / 64` enables lane `i`.
    pub mask: [u64; 2],
    /// From 1 to [`LaneQuery::MAX_REPEATS`].
    pub repeats: u32,
    /// Each up to [`LaneQuery::MAX_STRIDE`].
    pub dst_repeat_stride: u32,
    pub src_block_stride: u32,
    pub src_repeat_stride: u32,
}

impl LaneQuery {
    pub const MAX_REPEATS: u32 = 4;
    pub const MAX_STRIDE: u32 = 16;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReduceCall {
    ReducePairElem,
    ReduceDataBlock,
    ReduceRepeat,
}

impl ReduceCall {
    pub const ALL: [Self; 3] = [
        Self::ReducePairElem,
        Self::ReduceDataBlock,
        Self::ReduceRepeat,
    ];

    pub const fn name(self) -> &'static str {
        ["ReducePairElem", "ReduceDataBlock", "ReduceRepeat"][self as usize]
    }
}

/// Positions count elements of the query's type, from the start of the source or the destination.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LaneMap {
    /// In the order in which they are written. A later one may overwrite an earlier.
    pub outputs: Vec<LaneOutput>,
    /// From running the call. After an error that stops the device there are no outputs.
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LaneOutput {
    pub repeat: u32,
    pub position: u32,
    /// The elements that it takes up: 2 for a u32 index among halves, and otherwise 1.
    pub width: u32,
    pub is_index: bool,
    /// The enabled lanes that feed it. With none, the device writes a default.
    pub sources: Vec<u32>,
}
