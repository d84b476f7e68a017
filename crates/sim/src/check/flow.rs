//! Which elements feed each result of an arithmetic instruction. It is slow, and only for probes.

use ascope_base::DType;

use crate::BLOCK;
use crate::isa::{Fold, Map, Operand, Reduce, Scope, SecondSource, Source, Vector};
use crate::numeric::read_bits;

#[derive(Clone, Copy)]
pub struct Element {
    pub address: usize,
    pub dtype: DType,
}

impl Element {
    pub fn bits(self, ub: &[u8]) -> u64 {
        read_bits(&ub[self.address..][..self.dtype.size() as usize])
    }
}

/// A result of None is the register of ReduceSum. Other instructions than element-wise ones and
/// sums only move values, and are passed over.
pub fn for_each_result(instruction: Vector, visit: impl FnMut(Option<Element>, &[Element])) {
    match instruction {
        Vector::Map(map) => map_results(map, visit),
        Vector::Reduce(reduce) if reduce.fold == Fold::Sum => sums(reduce, visit),
        _ => {}
    }
}

/// The bits of its scalar operand.
pub fn scalar(instruction: Vector) -> Option<u64> {
    let Vector::Map(map) = instruction else {
        return None;
    };
    match map.source {
        Source::WithScalar(.., bits) | Source::Compound(.., SecondSource::Scalar(bits)) => {
            Some(bits)
        }
        _ => None,
    }
}

/// The accumulator of a compound instruction is its last source.
fn map_results(map: &Map, mut visit: impl FnMut(Option<Element>, &[Element])) {
    let accumulator = matches!(map.source, Source::Compound(..)).then_some(&map.dst);
    let mut sources = Vec::new();
    for segment in map.segments() {
        for repeat in segment.repeats {
            for lane in segment.mask.runs().flatten() {
                sources.clear();
                sources
                    .extend((map.sources().chain(accumulator)).map(|it| element(it, repeat, lane)));
                visit(Some(element(&map.dst, repeat, lane)), &sources);
            }
        }
    }
}

fn sums(reduce: &Reduce, mut visit: impl FnMut(Option<Element>, &[Element])) {
    let mut sources = Vec::new();
    for segment in reduce.segments() {
        for repeat in segment.repeats {
            for result in 0..reduce.width() / reduce.lanes_per_result() {
                let lanes = reduce.feeding(result, segment.mask).runs().flatten();
                sources.extend(lanes.map(|lane| element(&reduce.src, repeat, lane)));
                if reduce.scope != Scope::All && !sources.is_empty() {
                    let address = reduce.result_address(repeat, result) as usize;
                    let dtype = reduce.src.dtype;
                    visit(Some(Element { address, dtype }), &sources);
                    sources.clear();
                }
            }
        }
    }
    if reduce.scope == Scope::All {
        visit(None, &sources);
    }
}

fn element(operand: &Operand, repeat: u32, lane: u32) -> Element {
    let at = lane * operand.dtype.size();
    Element {
        address: operand.block_address(repeat, at / BLOCK) as usize + (at % BLOCK) as usize,
        dtype: operand.dtype,
    }
}
