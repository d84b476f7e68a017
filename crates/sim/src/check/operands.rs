//! What a vector instruction touches, and which types it takes.

use ascope_case::DType::{self, Bf16, F16, F32, I8, I16, I32, I64, U8, U16, U32};
use ascope_case::{Code, Message};

use super::bounds::Touch;
use crate::findings::Finding;
use crate::isa::{
    Binary, Compare, Map, Operand, Picks, Reduce, ReduceOrder, Relation, Rounding, Second, Segment,
    Source, Transpose, UbPointer, Unary, Vector,
};
use crate::{Access, BLOCK, Device, Footprint};

/// Lists the reads and the writes. Gather's source is left out: it depends on values.
pub fn touches(instruction: Vector, device: &Device, list: &mut Vec<Touch>) {
    match instruction {
        Vector::Map(map) => {
            let reads = map.sources().map(|operand| (operand, Access::Read));
            for (operand, access) in reads.chain([(&map.dst, Access::Write)]) {
                for segment in map.segments() {
                    operand_touches(operand, access, &segment, list);
                }
            }
            if let Source::Select(picks, ..) = map.source {
                let touch = |segment| bit_touch(picks, Access::Read, &segment, map.width());
                list.extend(map.segments().map(touch));
            }
        }
        Vector::Reduce(reduce) => reduce_touches(reduce, device, list),
        Vector::Gather(gather) if gather.count > 0 => {
            let bytes = |size: u32| u64::from(gather.count) * u64::from(size);
            list.push(dense(gather.offsets, Access::Read, bytes(4)));
            list.push(dense(gather.dst, Access::Write, bytes(gather.dtype.size())));
        }
        Vector::Transpose(transpose) if transpose.repeats > 0 => transpose_touches(transpose, list),
        Vector::Broadcast(broadcast) if broadcast.repeats > 0 => {
            let bytes = 8 * broadcast.repeats * broadcast.dst.dtype.size();
            list.push(dense(broadcast.src, Access::Read, bytes.into()));
            operand_touches(&broadcast.dst, Access::Write, &broadcast.segment(), list);
        }
        Vector::Compare(compare) => {
            for segment in compare.segments() {
                for operand in compare.sources() {
                    operand_touches(operand, Access::Read, &segment, list);
                }
                list.push(bit_touch(
                    compare.bits(),
                    Access::Write,
                    &segment,
                    compare.width(),
                ));
            }
        }
        Vector::Gather(_) | Vector::Transpose(_) | Vector::Broadcast(_) => {}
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

fn bit_touch(bits: Picks, access: Access, segment: &Segment, width: u32) -> Touch {
    Touch {
        footprint: bits.footprint(segment, width),
        ..dense(bits.pointer, access, 1)
    }
}

fn reduce_touches(reduce: &Reduce, device: &Device, list: &mut Vec<Touch>) {
    for segment in reduce.segments() {
        operand_touches(&reduce.src, Access::Read, &segment, list);
        let written = reduce.written(segment.mask, device.fills_masked_reductions);
        for results in written.runs() {
            let run = Footprint::new(
                reduce.result_address(segment.repeats.start, results.start),
                results.len() as u64 * u64::from(reduce.result_size()),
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
            check_same_type(map.sources(), instruction)?;
            match map.source {
                Source::Unary(Unary::Abs, _) => is_float || dtype == I16 && device.has_integer_abs,
                Source::Unary(..) | Source::Binary(Binary::Div, ..) | Source::Select(..) => {
                    is_float
                }
                Source::Scalar(_) => is_movable,
                _ => is_float || matches!(dtype, I16 | I32),
            }
        }
        Vector::Reduce(reduce) => {
            check_order(reduce.order, device)?;
            is_float
        }
        Vector::Compare(compare) => {
            check_same_type(compare.sources(), instruction)?;
            is_float || compares_integers(compare, device)
        }
        Vector::Broadcast(_) => is_movable,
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

fn compares_integers(compare: &Compare, device: &Device) -> bool {
    match (device.compares_whole_repeats, compare.second) {
        (true, _) => compare.first.dtype == I32 && compare.relation == Relation::Eq,
        (false, Second::Scalar(_)) => matches!(compare.first.dtype, I16 | U16 | I32 | U32),
        (false, Second::Tensor(_)) => false,
    }
}

fn check_order(order: ReduceOrder, device: &Device) -> Result<(), Finding> {
    match order {
        ReduceOrder::IndexValue | ReduceOrder::OnlyIndex if !device.has_reduce_registers => {
            Err(lacking_call(order.name(), device))
        }
        _ => Ok(()),
    }
}

pub fn lacking_call(call: impl std::fmt::Display, device: &Device) -> Finding {
    let message = Message::new("call.not-on-device").with("call", call);
    Finding::error(Code::NotOnDevice, message.with("device", device.title))
}

fn check_same_type<'a>(
    mut sources: impl Iterator<Item = &'a Operand>,
    instruction: Vector,
) -> Result<(), Finding> {
    let Some(other) = sources.find(|src| src.dtype != instruction.dtype()) else {
        return Ok(());
    };
    let message = Message::new("type.mixed")
        .with("call", instruction.name())
        .with("dst", instruction.dtype())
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
