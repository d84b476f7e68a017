//! What a case asks for.

use ascope_api::{Binary, Fold};
use ascope_base::{Count, messages};
use ascope_case::BuiltIn;
use ascope_case::advice::{INDICES, OP, ReduceOp};

use super::strategy::Strategy;
use crate::describe::Params;

messages! {
    pub enum ReduceRefusal {
        SumHasNoIndex = "reduce.sum-has-no-index";
        PairsOnlySum { variant: &'static str } = "reduce.pairs-only-sum";
        NoIndex { variant: &'static str } = "reduce.no-index";
        IndexRange { limit: Count } = "reduce.index-range";
    }
}

#[derive(Clone, Copy)]
pub struct ReduceSpec {
    pub fold: Fold,
    pub strategy: Strategy,
    pub has_index: bool,
}

pub fn fold_of(op: ReduceOp) -> Fold {
    match op {
        ReduceOp::Sum => Fold::Sum,
        ReduceOp::Max => Fold::Max,
        ReduceOp::Min => Fold::Min,
    }
}

impl ReduceSpec {
    pub fn of(case: &BuiltIn) -> Self {
        let op = ReduceOp::named(Params(case).choice(OP));
        Self {
            fold: fold_of(op.expect("the case follows the description")),
            strategy: Strategy::named(&case.variant).expect("the case follows the description"),
            has_index: Params(case).flag(INDICES),
        }
    }

    pub fn check(self) -> Result<(), ReduceRefusal> {
        use Strategy::{OneCall, PairFold, RepeatChain, Tuned};
        let variant = self.strategy.name();
        match (self.fold, self.strategy) {
            (Fold::Sum, _) if self.has_index => Err(ReduceRefusal::SumHasNoIndex),
            (Fold::Max | Fold::Min, PairFold) => Err(ReduceRefusal::PairsOnlySum { variant }),
            (_, OneCall | RepeatChain | Tuned) => Ok(()),
            _ if self.has_index => Err(ReduceRefusal::NoIndex { variant }),
            _ => Ok(()),
        }
    }

    pub fn binary(self) -> Binary {
        match self.fold {
            Fold::Sum => Binary::Add,
            Fold::Max => Binary::Max,
            Fold::Min => Binary::Min,
        }
    }

    pub fn neutral(self) -> f32 {
        match self.fold {
            Fold::Sum => 0.0,
            Fold::Max => f32::NEG_INFINITY,
            Fold::Min => f32::INFINITY,
        }
    }

    /// Whether rows of halves are cast to floats. A maximum or minimum is exact in any type.
    pub fn widens_rows(self) -> bool {
        self.strategy == Strategy::Tuned && self.fold == Fold::Sum
    }
}
