//! Mmad: L0A times L0B, into L0C.

use ascope_base::{DType, Finding, findings};
use ascope_sim::isa::cube::{Addend, Mmad, UnitFlag};
use ascope_sim::isa::{Memory, Name, Support};
use ascope_sim::{Chip, NotSimulated, Step};

use super::{MAX_SIZE, has_work, same_type};
use crate::arguments::fits;
use crate::{Core, LocalTensor};

findings! {
    enum MmadMistake {
        BiasIgnored = "mmad.bias-ignored", Warning(BadArgument);
    }
}

#[derive(Clone, Copy, Debug)]
pub struct MmadParams {
    /// With 1, the left operand is a plain row and not in fractals.
    pub m: u32,
    pub n: u32,
    pub k: u32,
    /// Whether the result starts from zero, whatever else is given.
    pub cmatrix_init_val: bool,
    /// If not, whether it starts from the bias table, or else from what L0C holds.
    pub cmatrix_source: bool,
    pub unit_flag: UnitFlag,
    /// Whether the rows of a float A are padded to 16, as a transposing load leaves them.
    pub k_direction_align: bool,
}

impl MmadParams {
    /// A product that starts from zero.
    pub fn new(m: u32, n: u32, k: u32) -> Self {
        Self {
            m,
            n,
            k,
            cmatrix_init_val: true,
            cmatrix_source: false,
            unit_flag: UnitFlag::Off,
            k_direction_align: false,
        }
    }
}

impl Core {
    /// `a` is in the ZZ layout, `b` in ZN, and `c` in NZ.
    #[track_caller]
    pub fn mmad(&self, c: LocalTensor, a: LocalTensor, b: LocalTensor, params: MmadParams) {
        self.block.step(|step| {
            let table = LocalTensor::whole(Memory::BiasTable, step.chip(), c.dtype);
            let bias = params.cmatrix_source.then_some(table);
            multiply(step, [c, a, b], bias, params);
        });
    }

    /// The same, from a bias that is anywhere in the bias table.
    #[track_caller]
    pub fn mmad_with_bias(
        &self,
        c: LocalTensor,
        a: LocalTensor,
        b: LocalTensor,
        bias: LocalTensor,
        params: MmadParams,
    ) {
        self.block.step(|step| {
            if params.cmatrix_init_val {
                step.report(MmadMistake::BiasIgnored);
            }
            if same_type(step, "Mmad", c.dtype, bias.dtype) {
                multiply(step, [c, a, b], Some(bias), params);
            }
        });
    }
}

/// The type of the products in L0C.
pub fn result_type(dtype: DType) -> DType {
    if dtype == DType::I8 {
        DType::I32
    } else {
        DType::F32
    }
}

pub fn check_operand_type(chip: &Chip, call: &str, dtype: DType) -> Result<(), Finding> {
    match chip.arch.info(Name::Mmad).support_for(dtype) {
        Support::NotOnDevice => Err(chip.lacking_type(call, dtype)),
        // Where the whole cube is not simulated, the instruction itself says so.
        Support::NotSimulated if chip.arch.simulates(Name::Mmad) => {
            Err(NotSimulated::for_type(call, dtype))
        }
        _ => Ok(()),
    }
}

fn multiply(
    step: &mut Step,
    [c, a, b]: [LocalTensor; 3],
    bias: Option<LocalTensor>,
    params: MmadParams,
) {
    let MmadParams { m, n, k, .. } = params;
    let chip = step.chip();
    let types = check_operand_type(chip, "Mmad", a.dtype).and_then(|()| match c.dtype {
        fitting if fitting == result_type(a.dtype) => Ok(()),
        other => Err(chip.lacking_pair("Mmad", a.dtype, other)),
    });
    let sizes = [("m", m, MAX_SIZE), ("n", n, MAX_SIZE), ("k", k, MAX_SIZE)];
    if same_type(step, "Mmad", a.dtype, b.dtype)
        && step.succeeds(types).is_some()
        && fits(step, &sizes)
        && has_work(step, &[m, n, k])
    {
        let addend = match bias {
            _ if params.cmatrix_init_val => Addend::Zero,
            Some(bias) => Addend::Bias(bias.pointer),
            None => Addend::Accumulator,
        };
        step.mmad(&Mmad {
            dtype: a.dtype,
            c: c.pointer,
            a: a.pointer,
            b: b.pointer,
            addend,
            m,
            n,
            k,
            pads_k: params.k_direction_align,
            unit_flag: params.unit_flag,
        });
    }
}
