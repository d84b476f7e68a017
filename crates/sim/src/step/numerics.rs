//! Computes a vector instruction, and looks for the hazards in its arithmetic.

use std::mem;

use ascope_base::{Count, DType, Finding, List, findings, messages};

use super::Step;
use crate::check::bounds::LocalAccess;
use crate::check::flow::{self, Element};
use crate::isa::{Binary, BitMask, Compound, Map, Name, Source, Vector, WithScalar};
use crate::numeric::{decode, encode, write_bits};
use crate::{Access, GARBAGE, Hazard, exec};

findings! {
    enum NumericFault {
        HalfOverflow { call: Name, dtype: DType, result: f64, operands: List } = "numeric.made",
            Error(HalfOverflow);
        NotFinite { call: Name, dtype: DType, result: f64, operands: List } = "numeric.made",
            Error(NotFinite);
        HalfSumOverflow { call: Name, dtype: DType, result: f64, count: Count, exact: f32 }
            = "numeric.sum", Error(HalfOverflow);
        SumNotFinite { call: Name, dtype: DType, result: f64, count: Count, exact: f32 }
            = "numeric.sum", Error(NotFinite);
        HalfSumRounds { call: Name } = "numeric.half-sum", Error(HalfOverflow);
        SelectSharesBits { width: u32, repeats: u32 } = "select.shared-bits", Error(BadArgument);
    }
}

messages! {
    enum NumericAdvice {
        Widen = "numeric.widen";
        Scale = "numeric.scale";
        Guard = "numeric.guard";
        SubtractMaximum = "numeric.shift";
    }
}

impl Step<'_> {
    pub(super) fn compute(&mut self, instruction: Vector, accesses: &[LocalAccess]) {
        let own_bits = self.probe_shared_bits(instruction);
        let instruction = own_bits.as_ref().map_or(instruction, Vector::Map);
        let follow_up = match self.shared.probe.as_ref().map(|probe| probe.hazard) {
            Some(Hazard::NonFinite) if instruction.dtype().is_float() => Self::probe_non_finite,
            Some(Hazard::HalfSum) if sums_halves(instruction) => Self::probe_half_sum,
            _ => return self.execute(instruction),
        };
        let mut before = mem::take(&mut self.shared.ub_before);
        before.resize(self.core.ub.len(), 0);
        for span in accesses.iter().map(|local| local.footprint.span()) {
            let span = span.start as usize..span.end as usize;
            before[span.clone()].copy_from_slice(&self.core.ub[span]);
        }
        self.execute(instruction);
        follow_up(self, instruction, accesses, &before);
        self.shared.ub_before = before;
    }

    fn execute(&mut self, instruction: Vector) {
        let (chip, state) = (self.chip(), &mut self.core.program.vector);
        exec::vector::execute(instruction, chip, state, &mut self.core.ub);
    }

    /// For a probe, gives a Select in mode 0 as it would be in mode 2.
    fn probe_shared_bits(&mut self, instruction: Vector) -> Option<Map> {
        let Vector::Map(
            map @ Map {
                source: Source::Select(picks, first, second),
                ..
            },
        ) = instruction
        else {
            return None;
        };
        let own = BitMask {
            advances: true,
            ..*picks
        };
        let (width, last) = (map.width(), map.segments().last()?);
        let has_own_bits =
            own.footprint(&last, width).span().end <= picks.pointer.buffer_end.into();
        if picks.advances
            || last.repeats.end == 1
            || !has_own_bits
            || own.footprint(&last, width).span().end > self.core.ub.len() as u64
        {
            return None;
        }
        let is_probed = self.suspect(Hazard::SharedBits, |_| {
            let repeats = last.repeats.end;
            NumericFault::SelectSharesBits { width, repeats }.into()
        });
        is_probed.then_some(Map {
            source: Source::Select(own, *first, *second),
            ..*map
        })
    }

    fn probe_non_finite(&mut self, instruction: Vector, accesses: &[LocalAccess], before: &[u8]) {
        let dtype = instruction.dtype();
        let is_copy = matches!(instruction.name(), Name::Duplicate | Name::Select);
        if is_copy || self.are_all_finite(dtype, accesses) {
            return;
        }
        let value = |it: &Element| decode(it.dtype, it.bits(before));
        flow::for_each_result(instruction, |result, sources| {
            let made = decode(dtype, self.result_bits(result));
            let is_garbage =
                |it: &Element| before[it.address..][..2] == [GARBAGE; 2] && it.dtype.is_float();
            if sources
                .iter()
                .any(|it| wildness(value(it)) >= wildness(made))
                || sources.iter().all(is_garbage)
            {
                return;
            }
            let operands = || sources.iter().map(value).collect();
            if self.suspect(Hazard::NonFinite, |_| {
                non_finite(instruction, operands(), made)
            }) {
                self.set_result(result, encode(dtype, 1.0));
            }
        });
    }

    /// A quick look at the span of what was written, and at the register of ReduceSum.
    fn are_all_finite(&self, dtype: DType, accesses: &[LocalAccess]) -> bool {
        let writes = accesses.iter().filter(|it| it.access == Access::Write);
        let addresses = writes.flat_map(|it| it.footprint.span().step_by(dtype.size() as usize));
        let results = addresses.map(|at| {
            Some(Element {
                address: at as usize,
                dtype,
            })
        });
        (results.chain([None])).all(|result| decode(dtype, self.result_bits(result)).is_finite())
    }

    fn probe_half_sum(&mut self, instruction: Vector, _: &[LocalAccess], before: &[u8]) {
        let scalar = flow::scalar(instruction).map(|bits| decode(DType::F16, bits));
        flow::for_each_result(instruction, |result, sources| {
            let exact_sums = &self.core.program.exact_sums;
            let mut values = sources.iter().map(|it| match exact_sums.get(&it.address) {
                Some(&(bits, exact)) if bits == it.bits(before) => exact,
                _ => decode(it.dtype, it.bits(before)),
            });
            let exact: f64 = match instruction {
                Vector::Map(Map {
                    source: Source::Compound(..),
                    ..
                }) => {
                    let sum = values.next_back().unwrap_or(0.0);
                    sum + values.chain(scalar).product::<f64>()
                }
                _ => values.chain(scalar).sum(),
            };
            if exact == decode(DType::F16, self.result_bits(result)) {
                result.map(|it| self.core.program.exact_sums.remove(&it.address));
            } else if self.suspect(Hazard::HalfSum, |_| {
                NumericFault::HalfSumRounds {
                    call: instruction.name(),
                }
                .into()
            }) {
                let bits = encode(DType::F16, exact);
                self.set_result(result, bits);
                (self.core.program.exact_sums).extend(result.map(|it| (it.address, (bits, exact))));
            }
        });
    }

    fn result_bits(&self, result: Option<Element>) -> u64 {
        result.map_or(self.core.program.vector.sum, |it| it.bits(&self.core.ub))
    }

    fn set_result(&mut self, result: Option<Element>, bits: u64) {
        match result {
            Some(it) => write_bits(
                &mut self.core.ub[it.address..][..it.dtype.size() as usize],
                bits,
            ),
            None => self.core.program.vector.sum = bits,
        }
    }
}

fn sums_halves(instruction: Vector) -> bool {
    let is_sum = match instruction {
        Vector::Map(map) => matches!(
            map.source,
            Source::Binary(Binary::Add, ..)
                | Source::WithScalar(WithScalar::Adds, ..)
                | Source::Compound(Compound::AddToDst, ..)
        ),
        _ => matches!(instruction, Vector::Reduce(_)),
    };
    is_sum && instruction.dtype() == DType::F16
}

/// Finite, infinite, NaN.
fn wildness(value: f64) -> u8 {
    u8::from(!value.is_finite()) + u8::from(value.is_nan())
}

fn non_finite(instruction: Vector, mut operands: Vec<f64>, result: f64) -> Finding {
    let (call, dtype) = (instruction.name(), instruction.dtype());
    operands.extend(flow::scalar(instruction).map(|bits| decode(dtype, bits)));
    let is_sum = matches!(instruction, Vector::Reduce(_));
    let is_overflow = operands.iter().all(|it| it.is_finite())
        && (is_sum || result.is_infinite() && !operands.contains(&0.0));
    let advice = match (is_overflow, dtype) {
        (true, DType::F16) => NumericAdvice::Widen,
        (true, _) => NumericAdvice::Scale,
        (false, _) => NumericAdvice::Guard,
    };
    let (count, exact) = (
        Count(operands.len() as u64),
        operands.iter().sum::<f64>() as f32,
    );
    let operands = operands
        .iter()
        .map(|&it| format!("{:?}", it as f32))
        .collect();
    let fault = match (is_sum, is_overflow && dtype == DType::F16) {
        (true, true) => NumericFault::HalfSumOverflow {
            call,
            dtype,
            result,
            count,
            exact,
        },
        (true, false) => NumericFault::SumNotFinite {
            call,
            dtype,
            result,
            count,
            exact,
        },
        (false, true) => NumericFault::HalfOverflow {
            call,
            dtype,
            result,
            operands,
        },
        (false, false) => NumericFault::NotFinite {
            call,
            dtype,
            result,
            operands,
        },
    };
    let shift = (call == Name::Exp).then_some(NumericAdvice::SubtractMaximum);
    Finding::from(fault).then(advice).then_some(shift)
}
