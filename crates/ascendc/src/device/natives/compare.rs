//! Compare and Select.

use ascope_api::{Memory, Relation, SelectMode};
use ascope_case::{Code, Message, Severity, grouped};

use super::operands::{one_source, two_sources};
use super::{Binding, Done, vector};
use crate::device::kernel::Kernel;
use crate::device::mistake;

pub const BINDINGS: &[Binding] = &[
    vector("Compare", compare),
    vector("Compares", compares),
    vector("Select", select),
    vector("SelectScalar", select_scalar),
];

const RELATIONS: [Relation; 6] = [
    Relation::Lt,
    Relation::Gt,
    Relation::Eq,
    Relation::Le,
    Relation::Ge,
    Relation::Ne,
];
/// By the value of a SELMODE. The gap is the mode that takes a scalar.
const SELECT_MODES: [Option<SelectMode>; 3] = [
    Some(SelectMode::CmpMask),
    None,
    Some(SelectMode::TensorTensor),
];

fn compare(k: &mut Kernel) -> Done {
    let call = two_sources(k)?;
    let ([_, src0, src1], relation) = (call.operands(), k.choice("CMPMODE", &RELATIONS)?);
    k.core
        .compare(call.tensors[0], src0, src1, relation, call.lanes);
    Ok(())
}

fn compares(k: &mut Kernel) -> Done {
    let call = one_source(k)?;
    let (scalar, relation) = (
        k.value(call.source_type())?,
        k.choice("CMPMODE", &RELATIONS)?,
    );
    k.core.compares(
        call.tensors[0],
        call.operands()[1],
        scalar,
        relation,
        call.lanes,
    );
    Ok(())
}

fn select(k: &mut Kernel) -> Done {
    let (call, picks) = (two_sources(k)?, k.local()?);
    let [dst, src0, src1] = call.operands();
    let mode = k.choice("SELMODE", &SELECT_MODES)?;
    let mode = mode.ok_or_else(|| mistake(Message::new("device.select-mode")))?;
    if mode == SelectMode::TensorTensor {
        check_reserve(k);
    }
    k.core.select(dst, picks, src0, src1, mode, call.lanes);
    Ok(())
}

/// It comes with its one source twice, because its strides are a BinaryRepeatParams.
fn select_scalar(k: &mut Kernel) -> Done {
    let (call, picks) = (two_sources(k)?, k.local()?);
    let [dst, src, _] = call.operands();
    check_reserve(k);
    k.core
        .select_scalar(dst, picks, src, k.value(call.source_type())?, call.lanes);
    Ok(())
}

/// Where the library's reserve is a part of the documented UB, these modes of Select write to it.
fn check_reserve(k: &Kernel) {
    let device = k.core.chip();
    let usable = device.arch.ub_usable_bytes;
    if usable < device.arch.ub_bytes && k.pipe.used_bytes(Memory::Ub) > usable {
        let message = Message::new("ub.select-reserve").with("usable", grouped(usable.into()));
        k.core.report(ascope_base::Finding::new(
            Code::BufferOverflow,
            Severity::Error,
            message,
        ));
    }
}
