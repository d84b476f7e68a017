//! Reductions: a binary tree over adjacent lanes, rounded to the element type at every node.

use ascope_case::DType;
use half::f16;

use super::register::Register;
use crate::Device;
use crate::isa::{Fold, Mask, Reduce};
use crate::numeric::{Float, Lane};

pub fn execute(reduce: &Reduce, device: &Device, ub: &mut [u8]) {
    match reduce.src.dtype {
        DType::F16 => typed::<f16>(reduce, device, ub, f16::MAX.to_f32()),
        _ => typed::<f32>(reduce, device, ub, f32::INFINITY),
    }
}

/// `extreme` is what a wholly masked minimum gives on a device that writes one.
fn typed<T: Float + Lane>(reduce: &Reduce, device: &Device, ub: &mut [u8], extreme: f32) {
    let (neutral, filler) = match reduce.fold {
        Fold::Sum => (0.0, 0.0),
        Fold::Max => (f32::NEG_INFINITY, -extreme),
        Fold::Min => (f32::INFINITY, extreme),
    };
    let mut register = Register::ZERO;
    for segment in reduce.lanes.segments(reduce.width()) {
        let masked_off = Mask(Mask::first(reduce.width()).0 & !segment.mask.0);
        let fed = reduce.written(segment.mask, false);
        let written = reduce.written(segment.mask, device.fills_masked_reductions);
        for repeat in segment.repeats {
            register.load(ub, &reduce.src, repeat, segment.mask);
            let lanes = register.lanes_mut::<T>();
            for run in masked_off.runs() {
                lanes[run.start as usize..run.end as usize].fill(T::narrow(neutral));
            }
            match reduce.fold {
                Fold::Sum => fold_pairs(lanes, reduce.lanes_per_result(), T::add),
                Fold::Max => fold_pairs(lanes, reduce.lanes_per_result(), T::max),
                Fold::Min => fold_pairs(lanes, reduce.lanes_per_result(), T::min),
            }
            let results = u64::from(reduce.dst.address) + u64::from(repeat) * reduce.result_step();
            for index in written.runs().flatten() {
                let value = if fed.has(index) {
                    lanes[index as usize]
                } else {
                    T::narrow(filler)
                };
                let at = results as usize + index as usize * size_of::<T>();
                ub[at..][..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(&value));
            }
        }
    }
}

/// Leaves one result for every `group` lanes at the front.
fn fold_pairs<T: Copy>(lanes: &mut [T], group: u32, combine: impl Fn(T, T) -> T) {
    for level in 1..=group.ilog2() {
        for node in 0..lanes.len() >> level {
            lanes[node] = combine(lanes[2 * node], lanes[2 * node + 1]);
        }
    }
}
