//! The Compute stage of Add, in one vector call or element by element.

use ascope_api::{Core, TPipe};
use ascope_case::DType;

use crate::elementwise::Compute;

pub fn vector<'a>(core: &'a Core, _: &TPipe, _: DType, _: u32) -> Compute<'a> {
    Box::new(|z, inputs, count| core.add(z, inputs[0], inputs[1], count))
}

pub fn scalar<'a>(core: &'a Core, _: &TPipe, dtype: DType, _: u32) -> Compute<'a> {
    // The scalar unit adds floats only, so halves are converted on the way in and out.
    let operations = if dtype == DType::F16 { 4 } else { 1 };
    Box::new(move |z, inputs, count| {
        for index in core.looping(0..count) {
            let x = core.get_value(inputs[0], index) as f32;
            let y = core.get_value(inputs[1], index) as f32;
            core.scalar_work(operations);
            core.set_value(z, index, x + y);
        }
    })
}
