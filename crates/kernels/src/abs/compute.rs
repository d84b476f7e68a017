//! The Compute stage of Abs, in one vector call or element by element.

use ascope_api::{Core, TPipe};
use ascope_case::DType;

use crate::elementwise::Compute;

pub fn vector<'a>(core: &'a Core, _: &TPipe, _: DType, _: u32) -> Compute<'a> {
    Box::new(|y, inputs, count| core.abs(y, inputs[0], count))
}

pub fn scalar<'a>(core: &'a Core, _: &TPipe, _: DType, _: u32) -> Compute<'a> {
    Box::new(|y, inputs, count| {
        for index in core.looping(0..count) {
            let x = core.get_value(inputs[0], index);
            core.scalar_work(1); // Clears the sign bit.
            core.set_value(y, index, x.abs());
        }
    })
}
