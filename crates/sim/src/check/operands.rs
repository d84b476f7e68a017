//! What a vector instruction touches, and which types it takes.

use ascope_case::DType::{self, Bf16, F16, F32, I8, I16, I32, I64, U8};
use ascope_case::{Code, Message};

use super::bounds::Touch;
use crate::findings::Finding;
use crate::isa::{
    Binary, Map, Operand, Reduce, Rounding, Segment, Source, Transpose, UbPointer, Unary, Vector,
};
use crate::{Access, BLOCK, Device, Footprint};

/// Lists the reads and then the writes. Gather's source is left out: it depends on values.
pub fn touches(instruction: Vector, device: &Device, list: &mut Vec<Touch>) {
    match instruction {
        Vector::Map(map) => {
            let reads = map.sources().map(|operand| (operand, Access::Read));
            for (operand, access) in reads.chain([(&map.dst, Access::Write)]) {
                for segment in map.segments() {
                    operand_touches(operand, access, &segment, list);
                }
            }
        }
        Vector::Reduce(reduce) => reduce_touches(reduce, device, list),
        Vector::Gather(gather) if gather.count > 0 => {
            let bytes = |size: u32| u64::from(gather.count) * u64::from(size);
            list.push(dense(gather.offsets, Access::Read, bytes(4)));
            list.push(dense(gather.dst, Access::Write, bytes(gather.dtype.size())));
        }
        Vector::Transpose(transpose) if transpose.repeats > 0 => transpose_touches(transpose, list),
        Vector::Gather(_) | Vector::Transpose(_) => {}
    }
}

pub fn dense(pointer: UbPointer, access: Access, bytes: u64) -> Touch {
    Touch {
        pointer,
        alignment: BLOCK,
        access,
        footprint: Footprint::new(pointer.address.into(), bytes),
    }
}

fn operand_touches(operand: &Operand, access: Access, segment: &Segment, list: &mut Vec<Touch>) {
    let touch = dense(operand.pointer, access, 1);
    operand.footprints(segment, |footprint| list.push(Touch { footprint, ..touch }));
}

fn reduce_touches(reduce: &Reduce, device: &Device, list: &mut Vec<Touch>) {
    let size = u64::from(reduce.src.dtype.size());
    for segment in reduce.lanes.segments(reduce.width()) {
        operand_touches(&reduce.src, Access::Read, &segment, list);
        let first =
            u64::from(reduce.dst.address) + u64::from(segment.repeats.start) * reduce.result_step();
        for results in reduce
            .written(segment.mask, device.fills_masked_reductions)
            .runs()
        {
            let run = Footprint::new(
                first + u64::from(results.start) * size,
                results.len() as u64 * size,
            );
            list.push(Touch {
                pointer: reduce.dst,
                alignment: reduce.result_bytes().min(BLOCK),
                access: Access::Write,
                footprint: run.repeated(segment.repeat_count().into(), reduce.result_step()),
            });
        }
    }
}

fn transpose_touches(transpose: &Transpose, list: &mut Vec<Touch>) {
    let sides = [
        (&transpose.src, transpose.src_stride, Access::Read),
        (&transpose.dst, transpose.dst_stride, Access::Write),
    ];
    for (pointers, stride, access) in sides {
        list.extend(pointers.iter().map(|&pointer| {
            let mut touch = dense(pointer, access, BLOCK.into());
            let step = u64::from(stride) * u64::from(BLOCK);
            touch.footprint = touch.footprint.repeated(transpose.repeats.into(), step);
            touch
        }));
    }
}

/// The vendor's compiler would refuse what this refuses.
pub fn check_types(instruction: Vector, device: &Device) -> Result<(), Finding> {
    let dtype = instruction.dtype();
    let is_float = matches!(dtype, F16 | F32);
    let is_movable = matches!(dtype.size(), 2 | 4);
    let supported = match instruction {
        Vector::Map(Map {
            source: Source::Cast(rounding, src),
            ..
        }) => {
            return check_cast(src.dtype, dtype, *rounding);
        }
        Vector::Map(map) => {
            check_same_type(map, instruction)?;
            match map.source {
                Source::Unary(Unary::Abs, _) => is_float || dtype == I16 && device.has_integer_abs,
                Source::Unary(..) | Source::Binary(Binary::Div, ..) => is_float,
                Source::Scalar(_) => is_movable,
                _ => is_float || matches!(dtype, I16 | I32),
            }
        }
        Vector::Reduce(_) => is_float,
        Vector::Gather(_) | Vector::Transpose(_) if dtype.size() == 1 => {
            let message = Message::new("type.not-simulated").with("call", instruction.name());
            return Err(Finding::error(
                Code::Unsupported,
                message.with("dtype", dtype),
            ));
        }
        Vector::Gather(_) => is_movable && (dtype != Bf16 || device.gathers_bf16),
        Vector::Transpose(_) => is_movable && dtype != Bf16,
    };
    supported
        .then_some(())
        .ok_or_else(|| lacking_type(&instruction.name(), dtype, device))
}

pub fn lacking_type(call: &dyn std::fmt::Display, dtype: DType, device: &Device) -> Finding {
    let message = Message::new("type.not-on-device")
        .with("call", call)
        .with("dtype", dtype)
        .with("device", device.title);
    Finding::error(Code::NotOnDevice, message)
}

fn check_same_type(map: &Map, instruction: Vector) -> Result<(), Finding> {
    let Some(other) = map.sources().find(|src| src.dtype != map.dst.dtype) else {
        return Ok(());
    };
    let message = Message::new("type.mixed")
        .with("call", instruction.name())
        .with("dst", map.dst.dtype)
        .with("src", other.dtype);
    Err(Finding::error(Code::BadArgument, message))
}

fn check_cast(from: DType, to: DType, rounding: Rounding) -> Result<(), Finding> {
    let is_explicit = !matches!(rounding, Rounding::None | Rounding::Odd);
    let allowed = match (from, to) {
        (F32, F16) => true,
        (I8 | U8, F16) | (I16 | F16 | Bf16, F32) | (I32, I16 | I64) | (I64, I32) => {
            rounding == Rounding::None
        }
        (I16, F16) | (F16, I8 | U8) | (I32, F32) => rounding != Rounding::Odd,
        (F16, I16 | I32) | (Bf16, I32) | (F32, I16 | I32 | I64 | Bf16 | F32) | (I64, F32) => {
            is_explicit
        }
        (I32, F16) => {
            let message = Message::new("type.not-simulated").with("call", "Cast");
            return Err(Finding::error(
                Code::Unsupported,
                message.with("dtype", "i32 → f16"),
            ));
        }
        _ => false,
    };
    allowed.then_some(()).ok_or_else(|| {
        let message = Message::new("type.cast").with("from", from).with("to", to);
        Finding::error(Code::NotOnDevice, message.with("mode", rounding))
    })
}
