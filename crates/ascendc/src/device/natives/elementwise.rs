//! Element-wise calls, and the mask register.

use ascope_api::{BLOCK, Binary, Compound, Lanes, Mask, Rounding, Unary};
use ascope_case::{Code, DType, Message, Severity};

use super::operands::{one_source, one_source_with, two_sources};
use super::{Binding, Done, vector};
use crate::device::kernel::Kernel;

pub const BINDINGS: &[Binding] = &[
    vector("Abs", |k| unary(k, Unary::Abs)),
    vector("Exp", |k| unary(k, Unary::Exp)),
    vector("Ln", |k| unary(k, Unary::Ln)),
    vector("Sqrt", |k| unary(k, Unary::Sqrt)),
    vector("Rsqrt", |k| unary(k, Unary::Rsqrt)),
    vector("Reciprocal", |k| unary(k, Unary::Reciprocal)),
    vector("Relu", |k| unary(k, Unary::Relu)),
    vector("Not", |k| unary(k, Unary::Not)),
    vector("Add", |k| binary(k, Binary::Add)),
    vector("Sub", |k| binary(k, Binary::Sub)),
    vector("Mul", |k| binary(k, Binary::Mul)),
    vector("Div", |k| binary(k, Binary::Div)),
    vector("Max", |k| binary(k, Binary::Max)),
    vector("Min", |k| binary(k, Binary::Min)),
    vector("AddRelu", |k| binary(k, Binary::AddRelu)),
    vector("SubRelu", |k| binary(k, Binary::SubRelu)),
    vector("And", |k| bitwise(k, Binary::And)),
    vector("Or", |k| bitwise(k, Binary::Or)),
    vector("Adds", |k| with_scalar(k, Binary::Add)),
    vector("Muls", |k| with_scalar(k, Binary::Mul)),
    vector("Maxs", |k| with_scalar(k, Binary::Max)),
    vector("Mins", |k| with_scalar(k, Binary::Min)),
    vector("LeakyRelu", |k| with_scalar(k, Binary::LeakyRelu)),
    vector("ShiftLeft", |k| with_scalar(k, Binary::ShiftLeft)),
    vector("ShiftRight", |k| with_scalar(k, Binary::ShiftRight)),
    vector("ShiftRightRounded", |k| {
        with_scalar(k, Binary::ShiftRightRounded)
    }),
    vector("MulAddDst", |k| compound(k, Compound::AddToDst)),
    vector("FusedMulAdd", |k| compound(k, Compound::ScaleDst)),
    vector("MulAddRelu", |k| compound(k, Compound::ScaleDstRelu)),
    vector("Axpy", axpy),
    vector("Copy", copy),
    vector("Duplicate", duplicate),
    vector("CreateVecIndex", create_vec_index),
    vector("Cast", cast),
    vector("set_counter_mode", |k| {
        k.core.set_counter_mode(k.flag());
        Ok(())
    }),
    vector("set_vector_mask", set_vector_mask),
    vector("set_deq_scale", |k| {
        k.core.set_deq_scale(k.value(DType::F16)?);
        Ok(())
    }),
    vector("set_saturation", |k| {
        k.core.set_saturation(k.flag());
        Ok(())
    }),
];

const ROUNDINGS: [Rounding; 7] = [
    Rounding::None,
    Rounding::Rint,
    Rounding::Floor,
    Rounding::Ceil,
    Rounding::Round,
    Rounding::Trunc,
    Rounding::Odd,
];

fn unary(k: &mut Kernel, op: Unary) -> Done {
    let call = one_source(k)?;
    let [dst, src] = call.operands();
    k.core.unary(op, dst, src, call.lanes);
    Ok(())
}

fn binary(k: &mut Kernel, op: Binary) -> Done {
    let call = two_sources(k)?;
    let [dst, src0, src1] = call.operands();
    k.core.binary(op, dst, src0, src1, call.lanes);
    Ok(())
}

/// The count forms of And and Or take 32-bit tensors, but count their 16-bit halves.
fn bitwise(k: &mut Kernel, op: Binary) -> Done {
    let mut call = two_sources(k)?;
    if call.strides.is_none() && matches!(call.source_type(), DType::I32 | DType::U32) {
        let message = Message::new("device.wide-bitwise").with("dtype", call.source_type());
        k.core.report(ascope_base::Finding::new(
            Code::NotOnDevice,
            Severity::Warning,
            message,
        ));
        call.tensors = call.tensors.map(|tensor| tensor.reinterpret(DType::U16));
    }
    let [dst, src0, src1] = call.operands();
    k.core.binary(op, dst, src0, src1, call.lanes);
    Ok(())
}

fn with_scalar(k: &mut Kernel, op: Binary) -> Done {
    let call = one_source(k)?;
    let [dst, src] = call.operands();
    k.core
        .with_scalar(op, dst, src, k.scalar(call.source_type())?, call.lanes);
    Ok(())
}

fn compound(k: &mut Kernel, op: Compound) -> Done {
    let call = two_sources(k)?;
    let [dst, src0, src1] = call.operands();
    k.core.compound(op, dst, src0, src1, call.lanes);
    Ok(())
}

fn axpy(k: &mut Kernel) -> Done {
    let call = one_source(k)?;
    let [dst, src] = call.operands();
    k.core
        .axpy(dst, src, k.value(call.source_type())?, call.lanes);
    Ok(())
}

/// Its counter mode is its own: the count is of each repeat, and the repeats still apply.
fn copy(k: &mut Kernel) -> Done {
    let repeats = k
        .machine
        .arguments()
        .get(2)
        .map_or(0, |&repeats| repeats as u8);
    let call = one_source_with(k, [2; 4])?;
    let (Lanes::Count(_), Some([blocks, steps])) = (call.lanes, call.strides) else {
        let [dst, src] = call.operands();
        k.core.copy(dst, src, call.lanes);
        return Ok(());
    };
    let per_block = BLOCK / call.source_type().size();
    for repeat in 0..u32::from(repeats) {
        let [dst, src] = [0, 1].map(|index| {
            let start = call.tensors[index].at(repeat * steps[index] * per_block);
            start.strided(blocks[index], 8 * blocks[index])
        });
        k.core.copy(dst, src, call.lanes);
    }
    Ok(())
}

/// It comes as a call whose source is its destination.
fn duplicate(k: &mut Kernel) -> Done {
    let call = one_source(k)?;
    let bits = k.scalar(call.source_type())?;
    k.core.duplicate_bits(call.operands()[0], bits, call.lanes);
    Ok(())
}

fn create_vec_index(k: &mut Kernel) -> Done {
    let call = one_source(k)?;
    let first = k.value(call.source_type())?;
    k.core
        .create_vec_index(call.operands()[0], first, call.lanes);
    Ok(())
}

fn cast(k: &mut Kernel) -> Done {
    let call = one_source(k)?;
    let [dst, src] = call.operands();
    k.core
        .cast(dst, src, k.choice("RoundMode", &ROUNDINGS)?, call.lanes);
    Ok(())
}

fn set_vector_mask(k: &mut Kernel) -> Done {
    let (high, low) = (k.bits(), k.bits());
    k.core
        .set_vector_mask(Mask(u128::from(high) << 64 | u128::from(low)));
    Ok(())
}
