//! The ways to take each row of a matrix down to one value, as chains of steps.

use std::iter;

use ascope_api::{Chip, Fold, MAX_REPEATS, Name};
use ascope_case::{DType, VariantInfo};

use crate::describe::{self, TUNED};
use crate::matrix::Extent;

/// The repeats of a row up to which another fold costs more than it saves.
const WORTH_PAIRING: u32 = 16;
const WORTH_HALVING: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    OneCall,
    RepeatChain,
    BlockChain,
    Mixed,
    PairFold,
    BinaryFold,
    Tuned,
}

impl Strategy {
    pub const ALL: [Self; 7] = [
        Self::OneCall,
        Self::RepeatChain,
        Self::BlockChain,
        Self::Mixed,
        Self::PairFold,
        Self::BinaryFold,
        Self::Tuned,
    ];

    pub const fn name(self) -> &'static str {
        [
            "one-call",
            "repeat-chain",
            "block-chain",
            "mixed",
            "pair-fold",
            "binary-fold",
            TUNED,
        ][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|strategy| strategy.name() == name)
    }

    pub fn info(self) -> VariantInfo {
        describe::variant("reduce", self.name(), true)
    }

    /// The steps for a matrix. The one-call API takes about those of a ReduceRepeat chain.
    pub fn steps(self, fold: Fold, extent: Extent, chip: &Chip) -> Vec<Step> {
        if self == Self::Tuned {
            return cheapest(fold, extent, chip).1;
        }
        let first = (self.next(extent, true), extent);
        let chain = iter::successors(Some(first), |&(step, before)| {
            let after = step.after(before)?;
            Some((self.next(after, false), after))
        });
        chain.map(|(step, _)| step).collect()
    }

    fn next(self, extent: Extent, is_first: bool) -> Step {
        // The folding strategies always fold once, so that it shows where folding does not pay.
        let folds = |worth: u32| extent.strips() > if is_first { 1 } else { worth };
        match self {
            Self::OneCall | Self::RepeatChain => Step::Repeat,
            Self::BlockChain => Step::Block,
            Self::PairFold if folds(WORTH_PAIRING) => Step::Pair,
            Self::BinaryFold if folds(WORTH_HALVING) => Step::Halve,
            _ if extent.columns <= extent.per_block() => Step::Block,
            _ if extent.dtype == DType::F32 && extent.strips() > 1 => Step::Block,
            _ => Step::Repeat,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Repeat,
    Block,
    Pair,
    /// Add, Max or Min of each row's second half into its first.
    Halve,
    /// Add, Max or Min of all a row's strips into its first.
    Accumulate,
}

impl Step {
    pub fn call(self, fold: Fold) -> &'static str {
        match (self, fold) {
            (Self::Repeat, _) => "ReduceRepeat",
            (Self::Block, _) => "ReduceDataBlock",
            (Self::Pair, _) => "ReducePairElem",
            (_, Fold::Sum) => "Add",
            (_, Fold::Max) => "Max",
            (_, Fold::Min) => "Min",
        }
    }

    /// For a reduce instruction, the results of one repeat.
    pub fn results(self, extent: Extent) -> Option<u32> {
        match self {
            Self::Repeat => Some(1),
            Self::Block => Some(8),
            Self::Pair => Some(extent.lanes() / 2),
            Self::Halve | Self::Accumulate => None,
        }
    }

    /// The matrix that it leaves, or None if that is the results. A fold works in place.
    pub fn after(self, extent: Extent) -> Option<Extent> {
        let Some(results) = self.results(extent) else {
            let columns = match self {
                Self::Halve => extent
                    .columns
                    .div_ceil(2)
                    .next_multiple_of(extent.per_block()),
                _ => extent.lanes(),
            };
            return Some(Extent { columns, ..extent });
        };
        let columns = extent.columns.div_ceil(extent.lanes() / results);
        // One device writes all of a repeat's results, whatever the mask.
        let pitch = (extent.strips() * results).next_multiple_of(extent.per_block());
        (columns > 1).then_some(Extent {
            columns,
            pitch,
            ..extent
        })
    }

    /// The host's guess, from the instruction table.
    pub fn cycles(self, fold: Fold, extent: Extent, chip: &Chip) -> f64 {
        let (arch, planning) = (chip.arch, &chip.arch.planning);
        let of = |name| {
            let (rate, fixed) = arch.vector_cycles(name, extent.dtype);
            (f64::from(rate), fixed)
        };
        // Two sources collide in the banks, always or at every other repeat.
        let folding = |conflicts| {
            let times = arch.bank_groups.map_or(1.0, |_| conflicts);
            (of(Name::Add).0 * times, planning.fold_cycles)
        };
        let (rate, fixed) = match (self, fold) {
            (Self::Repeat, Fold::Sum) => (of(Name::SumRepeat).0, planning.repeat_sum_cycles),
            (Self::Repeat, _) => of(Name::ReduceRepeat),
            (Self::Block, Fold::Sum) => of(Name::SumDataBlock),
            (Self::Block, _) => of(Name::ReduceDataBlock),
            (Self::Pair, _) => of(Name::ReducePairElem),
            (Self::Halve, _) => folding(2.0),
            (Self::Accumulate, _) => folding(1.5),
        };
        let (repeats, calls) = match (self.results(extent), self.after(extent)) {
            (None, Some(after)) => {
                let folded = Extent {
                    columns: extent.columns - after.columns,
                    ..extent
                };
                (folded.rows * folded.strips(), folded.calls())
            }
            (_, None) if self == Self::Block => {
                (extent.rows.div_ceil(8), 1 + u32::from(extent.rows > 8))
            }
            _ => (extent.rows * extent.strips(), reducing_calls(extent)),
        };
        f64::from(repeats) * rate + f64::from(calls * fixed)
    }
}

/// A reduce instruction repeats along each row, or down each strip if that takes fewer calls.
pub fn reducing_calls(extent: Extent) -> u32 {
    (extent.strips() * extent.rows.div_ceil(MAX_REPEATS)).min(extent.rows)
}

/// Tries every chain. ReducePairElem is left out, as Add folds as quickly.
fn cheapest(fold: Fold, extent: Extent, chip: &Chip) -> (f64, Vec<Step>) {
    let steps: &[Step] = match extent.strips() {
        1 => &[Step::Block, Step::Repeat],
        _ => &[Step::Block, Step::Repeat, Step::Accumulate, Step::Halve],
    };
    let chains = steps.iter().map(|&step| {
        let (later, mut chain) = step
            .after(extent)
            .map(|after| cheapest(fold, after, chip))
            .unwrap_or_default();
        chain.insert(0, step);
        (step.cycles(fold, extent, chip) + later, chain)
    });
    chains
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap_or_default()
}
