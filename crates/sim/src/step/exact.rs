//! Probes that undo a loss of precision or of range, and carry the exact values forward.

use ascope_base::{DType, Finding, findings, messages};

use super::Step;
use crate::check::exact::{evaluate, narrow};
use crate::isa::{Binary, Compound, Fold, Lanes, Map, Name, Source, Vector};
use crate::numeric::{decode, encode, write_bits};
use crate::{Element, Flow, Hazard, Value};

findings! {
    enum Loss {
        HalfSum { call: Name } = "numeric.half-sum", Error(Imprecise);
        HalfStep { call: Name, dtype: DType, bits: u32, exact: f32, stored: Value }
            = "loss.half-step", Error(Imprecise);
        DoesNotFit { dtype: DType, exact: Value, stored: Value } = "loss.does-not-fit", Error(Narrowed);
        Wraps { call: Name, dtype: DType, exact: Value, stored: Value }
            = "loss.overflows", Error(Narrowed);
        HalfOverflows { call: Name, dtype: DType, exact: Value, stored: Value }
            = "loss.overflows", Error(HalfOverflow);
        FloatOverflows { call: Name, dtype: DType, exact: String, stored: Value }
            = "loss.overflows", Error(NotFinite);
        Estimate { call: Name, exact: f32, stored: Value } = "loss.estimate", Error(Imprecise);
        IntegerRounds { call: Name, dtype: DType, bits: u32, exact: Value, stored: Value }
            = "loss.integer-rounds", Error(Narrowed);
    }
}

messages! {
    enum LossAdvice {
        ComputeInFloat = "loss.compute-in-float";
        StayInFloat = "loss.stay-in-float";
        SqrtAndDiv = "loss.use-sqrt";
        Div = "loss.use-div";
    }
}

impl Step<'_> {
    /// After the instruction, whose operands `before` has as they were. Its results go there too,
    /// as a later repeat may add to them.
    pub(super) fn probe_exact(&mut self, hazard: Hazard, instruction: Vector, before: &mut [u8]) {
        let may_lose = may_lose(hazard, instruction);
        if !may_lose && self.core.program.exact.is_empty() {
            return;
        }
        let Some(flow) = Flow::of(instruction, before) else {
            return;
        };
        let scalar = flow.scalar();
        let (mut operands, mut lane) = (Vec::new(), 0);
        flow.for_each_result(|result, sources| {
            let (known, mut is_affected) = (&self.core.program.exact, false);
            operands.clear();
            operands.extend(sources.iter().map(|&it| {
                let exact = known.get(it, before);
                is_affected |= exact.is_some();
                exact.unwrap_or_else(|| decode(it.dtype, it.bits(before)))
            }));
            operands.extend(scalar);
            let mut bits = self.result_bits(result);
            let mut kept = None;
            match self.exact_result(instruction, &operands, lane) {
                Some(exact) => {
                    if is_affected {
                        bits = narrow(instruction, exact);
                    }
                    if may_lose
                        && is_lost(hazard, instruction, &operands, exact, bits)
                        && self.suspect(hazard, |_| {
                            loss(hazard, instruction, &operands, exact, bits)
                        })
                    {
                        kept = (hazard != Hazard::Estimate).then_some(exact);
                        // A sum has rounded on its way, and not only at its end.
                        if kept.is_none() || matches!(instruction, Vector::Reduce(_)) {
                            bits = narrow(instruction, exact);
                        }
                    }
                }
                None if is_affected => kept = self.moved_value(result, sources, before),
                None => {}
            }
            lane += 1;
            self.set_result(result, bits);
            if let Some(result) = result {
                write_bits(
                    &mut before[result.address..][..result.dtype.size() as usize],
                    bits,
                );
                self.core.program.exact.set(result, bits, kept);
            }
        });
    }

    /// `lane` counts the instruction's results.
    fn exact_result(&self, instruction: Vector, operands: &[f64], lane: u32) -> Option<f64> {
        let Vector::Map(map) = instruction else {
            return evaluate(instruction, operands);
        };
        match (map.source, map.lanes) {
            (Source::Index(first), Lanes::Count(_)) => {
                Some(decode(map.dst.dtype, first) + f64::from(lane))
            }
            (Source::Cast(_, src), _) if (src.dtype, map.dst.dtype) == (DType::I32, DType::F16) => {
                let scale = self.core.program.vector.deq_scale;
                Some(operands.first()? * scale.map_or(1.0, |bits| decode(DType::F16, bits)))
            }
            _ => evaluate(instruction, operands),
        }
    }

    /// The exact value of the source whose bits the result has.
    fn moved_value(
        &self,
        result: Option<Element>,
        sources: &[Element],
        before: &[u8],
    ) -> Option<f64> {
        let (dtype, bits) = (result?.dtype, self.result_bits(result));
        let is_moved = |it: &&Element| it.dtype == dtype && it.bits(before) == bits;
        (self.core.program.exact).get(*sources.iter().find(is_moved)?, before)
    }
}

fn may_lose(hazard: Hazard, instruction: Vector) -> bool {
    let dtype = instruction.dtype();
    match hazard {
        Hazard::HalfSum => dtype == DType::F16 && is_sum(instruction),
        Hazard::HalfStep => matches!(dtype, DType::F16 | DType::Bf16),
        Hazard::Overflow => dtype.is_float(),
        _ => true,
    }
}

/// Adds is left out: it is a step of a formula, and gathers no terms.
fn is_sum(instruction: Vector) -> bool {
    match instruction {
        Vector::Map(map) => matches!(
            map.source,
            Source::Binary(Binary::Add, ..) | Source::Compound(Compound::AddToDst, ..)
        ),
        Vector::Reduce(reduce) => reduce.fold == Fold::Sum,
        _ => false,
    }
}

/// What to say if an instruction gave `bits` for these operands, and so lost a part of an integer.
pub fn integer_loss(instruction: Vector, operands: &[f64], bits: u64) -> Option<Finding> {
    let (hazard, exact) = (Hazard::IntegerLoss, evaluate(instruction, operands)?);
    is_lost(hazard, instruction, operands, exact, bits)
        .then(|| loss(hazard, instruction, operands, exact, bits))
}

fn is_lost(hazard: Hazard, instruction: Vector, operands: &[f64], exact: f64, bits: u64) -> bool {
    let (dtype, stored) = (instruction.dtype(), decode(instruction.dtype(), bits));
    if !exact.is_finite() || exact == stored {
        return false;
    }
    match hazard {
        Hazard::Overflow => !stored.is_finite() || !decode(dtype, encode(dtype, exact)).is_finite(),
        // A float loses an integer only where it is made of integers by exact operations.
        Hazard::IntegerLoss if dtype.is_float() => {
            instruction.name() != Name::Exp
                && operands.iter().chain([&exact]).all(|it| it.fract() == 0.0)
        }
        _ => true,
    }
}

fn loss(hazard: Hazard, instruction: Vector, operands: &[f64], exact: f64, bits: u64) -> Finding {
    let (call, dtype) = (instruction.name(), instruction.dtype());
    let stored = Value::of(dtype, bits);
    let bits = match dtype {
        DType::Bf16 => 8,
        DType::F16 => 11,
        _ => 24,
    };
    match hazard {
        Hazard::HalfSum => Loss::HalfSum { call }.into(),
        Hazard::HalfStep => {
            let exact = exact as f32;
            Finding::from(Loss::HalfStep {
                call,
                dtype,
                bits,
                exact,
                stored,
            })
            .then_some(in_float(instruction))
        }
        Hazard::Overflow if dtype == DType::F16 => {
            let advice = in_float(instruction).filter(|_| (exact as f32).is_finite());
            let exact = Value::like(dtype, exact);
            Finding::from(Loss::HalfOverflows {
                call,
                dtype,
                exact,
                stored,
            })
            .then_some(advice)
        }
        Hazard::Overflow => {
            let exact = format!("{exact:.3e}");
            Loss::FloatOverflows {
                call,
                dtype,
                exact,
                stored,
            }
            .into()
        }
        Hazard::Estimate => {
            let exact = exact as f32;
            Finding::from(Loss::Estimate {
                call,
                exact,
                stored,
            })
            .then(match call {
                Name::Rsqrt => LossAdvice::SqrtAndDiv,
                _ => LossAdvice::Div,
            })
        }
        _ => {
            // A product of two i32 has more bits than an f64.
            let exact = Value::Integer(match (call, operands) {
                (Name::Mul | Name::Muls, &[a, b]) => (a as i128).saturating_mul(b as i128),
                _ => exact as i128,
            });
            Finding::from(match call {
                _ if dtype.is_float() => Loss::IntegerRounds {
                    call,
                    dtype,
                    bits,
                    exact,
                    stored,
                },
                Name::Cast => Loss::DoesNotFit {
                    dtype,
                    exact,
                    stored,
                },
                _ => Loss::Wraps {
                    call,
                    dtype,
                    exact,
                    stored,
                },
            })
        }
    }
}

fn in_float(instruction: Vector) -> Option<LossAdvice> {
    match instruction {
        Vector::Map(Map {
            source: Source::Cast(_, src),
            ..
        }) => (src.dtype == DType::F32).then_some(LossAdvice::StayInFloat),
        _ => Some(LossAdvice::ComputeInFloat),
    }
}
