//! Compare and Select.

use ascope_api::{LocalTensor, Memory, Relation, SelectMode};
use ascope_base::{Count, findings};
use ascope_lang::Trap;

use super::operands::{BinaryOperands, UnaryOperands};
use crate::device::binding::natives;
use crate::device::context::CoreContext;
use crate::native::{Address, enums};

findings! {
    enum SelectError {
        NeedsScalar = "device.select-mode", Error(BadArgument);
        ReserveTaken { usable: Count } = "ub.select-reserve", Error(BufferOverflow);
    }
}

enums! {
    CMPMODE: u8 => Relation {
        LT => Relation::Lt,
        GT => Relation::Gt,
        EQ => Relation::Eq,
        LE => Relation::Le,
        GE => Relation::Ge,
        NE => Relation::Ne,
    }

    SELMODE: u8 => Option<SelectMode> {
        VSEL_CMPMASK_SPR => Some(SelectMode::CmpMask),
        VSEL_TENSOR_SCALAR_MODE => None,
        VSEL_TENSOR_TENSOR_MODE => Some(SelectMode::TensorTensor),
    }
}

natives!(
    #[on(Vector)]
    fn Compare(cx: &mut CoreContext, operands: BinaryOperands, mode: Relation) {
        let [_, src0, src1] = operands.strided();
        cx.core
            .compare(operands.dst, src0, src1, mode, operands.lanes);
    }

    #[on(Vector)]
    fn Compares(
        cx: &mut CoreContext,
        operands: UnaryOperands,
        scalar: Address,
        mode: Relation,
    ) -> Result<(), Trap> {
        let [_, src] = operands.strided();
        let scalar = cx.scalar_value(scalar, operands.src.dtype)?;
        cx.core
            .compares(operands.dst, src, scalar, mode, operands.lanes);
        Ok(())
    }

    #[on(Vector)]
    fn Select(
        cx: &mut CoreContext,
        operands: BinaryOperands,
        picks: LocalTensor,
        mode: Option<SelectMode>,
    ) -> Result<(), Trap> {
        let [dst, src0, src1] = operands.strided();
        let mode = mode.ok_or(SelectError::NeedsScalar)?;
        if mode == SelectMode::TensorTensor {
            check_reserve(cx);
        }
        cx.core.select(dst, picks, src0, src1, mode, operands.lanes);
        Ok(())
    }

    /// It comes with its one source twice, because its strides are a BinaryRepeatParams.
    #[on(Vector)]
    fn SelectScalar(
        cx: &mut CoreContext,
        operands: BinaryOperands,
        picks: LocalTensor,
        scalar: Address,
    ) -> Result<(), Trap> {
        let [dst, src, _] = operands.strided();
        check_reserve(cx);
        let scalar = cx.scalar_value(scalar, operands.src1.dtype)?;
        cx.core
            .select_scalar(dst, picks, src, scalar, operands.lanes);
        Ok(())
    }
);

/// Where the library's reserve is a part of the documented UB, these modes of Select write to it.
fn check_reserve(cx: &CoreContext) {
    let arch = cx.core.chip().arch;
    let usable = arch.ub_usable_bytes;
    if usable < arch.ub_bytes && cx.pipe.used_bytes(Memory::Ub) > usable {
        let usable = usable.into();
        cx.core.report(SelectError::ReserveTaken { usable });
    }
}
