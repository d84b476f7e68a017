//! Which types a vector instruction takes.

use ascope_base::DType::{self, Bf16, F16, F32, I8, I16, I32, I64, U8, U16, U32};
use ascope_base::{Code, Message};

use crate::Chip;
use crate::findings::Finding;
use crate::isa::{
    Binary, Compare, Compound, Map, Name, Operand, ReduceOrder, Relation, Rounding, Second, Source,
    Unary, Vector,
};

/// The vendor's compiler would refuse what this refuses.
pub fn check_types(instruction: Vector, chip: &Chip) -> Result<(), Finding> {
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
        Vector::Map(Map {
            source: Source::Compound(Compound::AddToDst, first, _),
            ..
        }) if (first.dtype, dtype) == (F16, F32) => true,
        Vector::Map(map) => {
            check_same_type(map.sources(), instruction)?;
            maps(map, chip)?
        }
        Vector::Reduce(reduce) => {
            check_order(reduce.order, chip)?;
            is_float
        }
        Vector::Compare(compare) => {
            check_same_type(compare.sources(), instruction)?;
            is_float || compares_integers(compare, chip)
        }
        Vector::Broadcast(_) => is_movable,
        Vector::Transpose(_) if dtype.size() == 1 => {
            return Err(unsimulated_type(instruction.name(), dtype));
        }
        Vector::Scatter(_) if !chip.arch.has_scatter => {
            return Err(lacking_call(Name::Scatter, chip));
        }
        Vector::Gather(_) | Vector::Scatter(_) if dtype.size() == 1 => chip.arch.gathers_bytes,
        Vector::Gather(_) | Vector::Scatter(_) | Vector::Compress(..) => {
            is_movable && (dtype != Bf16 || chip.arch.gathers_bf16)
        }
        Vector::Tile(_) => matches!(dtype, F16 | I16 | U16),
        Vector::Move(_) => true,
        Vector::Sort(_) => is_float,
        Vector::Transpose(_) => is_movable && dtype != Bf16,
    };
    supported
        .then_some(())
        .ok_or_else(|| lacking_type(&instruction.name(), dtype, chip))
}

fn maps(map: &Map, chip: &Chip) -> Result<bool, Finding> {
    let dtype = map.dst.dtype;
    let is_float = matches!(dtype, F16 | F32);
    Ok(match map.source {
        Source::Unary(Unary::Abs, _) => is_float || dtype == I16 && chip.arch.has_integer_abs,
        Source::Unary(Unary::Relu, _) => is_float || dtype == I32,
        Source::Unary(Unary::Not, _) => matches!(dtype, I16 | U16),
        Source::Unary(Unary::Copy, _) | Source::Scalar(_) => matches!(dtype.size(), 2 | 4),
        Source::WithScalar(Binary::ShiftRightRounded, ..) if !chip.arch.has_arithmetic_shifts => {
            return Err(lacking_call("ShiftRight (roundEn)", chip));
        }
        Source::Binary(op, ..) | Source::WithScalar(op, ..) => combines(op, dtype, chip),
        Source::Index(_) => is_float || matches!(dtype, I16 | I32),
        Source::Compound(Compound::AddToDst, _, Second::Tensor(_))
            if chip.arch.has_integer_mul_add && matches!(dtype, I16 | U16 | I32 | U32) =>
        {
            return Err(unsimulated_type(Name::MulAddDst, dtype));
        }
        _ => is_float,
    })
}

fn combines(op: Binary, dtype: DType, chip: &Chip) -> bool {
    let is_float = matches!(dtype, F16 | F32);
    match op {
        Binary::Div | Binary::LeakyRelu => is_float,
        Binary::And | Binary::Or => matches!(dtype, I16 | U16),
        Binary::ShiftLeft | Binary::ShiftRight | Binary::ShiftRightRounded => {
            matches!(dtype, I16 | U16 | I32 | U32)
        }
        Binary::AddRelu | Binary::SubRelu => {
            is_float || dtype == I16 && chip.arch.has_integer_add_relu
        }
        _ => is_float || matches!(dtype, I16 | I32),
    }
}

fn unsimulated_type(call: Name, dtype: DType) -> Finding {
    let message = Message::new("type.not-simulated").with("call", call);
    Finding::error(Code::Unsupported, message.with("dtype", dtype))
}

pub fn lacking_type(call: &dyn std::fmt::Display, dtype: DType, chip: &Chip) -> Finding {
    let message = Message::new("type.not-on-device")
        .with("call", call)
        .with("dtype", dtype)
        .with("device", chip.title);
    let wider = match dtype {
        DType::I8 | DType::U8 => Some(F16),
        DType::Bf16 | I16 | I32 | DType::I64 => Some(F32),
        _ => None,
    };
    let advice = wider.map(|dtype| Message::new("type.cast-first").with("dtype", dtype));
    Finding::error(Code::NotOnDevice, message).then(advice)
}

fn compares_integers(compare: &Compare, chip: &Chip) -> bool {
    match (chip.arch.compares_whole_repeats, compare.second) {
        (true, _) => compare.first.dtype == I32 && compare.relation == Relation::Eq,
        (false, Second::Scalar(_)) => matches!(compare.first.dtype, I16 | U16 | I32 | U32),
        (false, Second::Tensor(_)) => false,
    }
}

fn check_order(order: ReduceOrder, chip: &Chip) -> Result<(), Finding> {
    match order {
        ReduceOrder::IndexValue | ReduceOrder::OnlyIndex if !chip.arch.has_reduce_registers => {
            Err(lacking_call(order.name(), chip))
        }
        _ => Ok(()),
    }
}

pub fn lacking_call(call: impl std::fmt::Display, chip: &Chip) -> Finding {
    let message = Message::new("call.not-on-device").with("call", call);
    Finding::error(Code::NotOnDevice, message.with("device", chip.title))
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
        (F32 | I32, F16) => true,
        (I8 | U8, F16) | (I16 | F16 | Bf16, F32) | (I32, I16 | I64) | (I64, I32) => {
            rounding == Rounding::None
        }
        (I16, F16) | (F16, I8 | U8) | (I32, F32) => rounding != Rounding::Odd,
        (F16, I16 | I32) | (Bf16, I32) | (F32, I16 | I32 | I64 | Bf16 | F32) | (I64, F32) => {
            is_explicit
        }
        _ => false,
    };
    allowed.then_some(()).ok_or_else(|| {
        let message = Message::new("type.cast").with("from", from).with("to", to);
        Finding::error(Code::NotOnDevice, message.with("mode", rounding))
    })
}
