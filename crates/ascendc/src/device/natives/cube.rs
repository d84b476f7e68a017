//! The calls of a cube core.

use ascope_api::{
    FixpipeParams, LoadData2dParams, MmadParams, Nd2NzParams, OutputLayout, QuantMode, UnitFlag,
};
use ascope_lang::Trap;

use super::{Binding, Done, Side, effect};
use crate::device::arguments::choose;
use crate::device::kernel::Kernel;
use crate::device::unsupported;

pub const BINDINGS: &[Binding] = &[
    effect("nd2nz", nd2nz).on(Side::Cube),
    effect("load_data", load_data).on(Side::Cube),
    effect("mmad", mmad).on(Side::Cube),
    effect("mmad_with_bias", mmad_with_bias).on(Side::Cube),
    effect("fixpipe", fixpipe).on(Side::Cube),
];

/// The later values of a QuantMode_t quantise.
const QUANT_MODES: [QuantMode; 3] = [QuantMode::NoQuant, QuantMode::F322F16, QuantMode::F322Bf16];

fn unit_flag(value: u32) -> Result<UnitFlag, Trap> {
    let flags = [UnitFlag::Off, UnitFlag::Off, UnitFlag::Keep, UnitFlag::Flip];
    choose("unitFlag", value.into(), &flags)
}

fn nd2nz(k: &mut Kernel) -> Done {
    let (dst, src, fields) = (k.local()?, k.global()?, k.params([2; 8])?);
    let params = Nd2NzParams {
        nd_num: fields[0],
        n_value: fields[1],
        d_value: fields[2],
        src_nd_matrix_stride: fields[3],
        src_d_value: fields[4],
        dst_nz_c0_stride: fields[5],
        dst_nz_n_stride: fields[6],
        dst_nz_matrix_stride: fields[7],
    };
    k.core.data_copy_nd2nz(dst, src, params);
    Ok(())
}

fn load_data(k: &mut Kernel) -> Done {
    let (dst, src) = (k.local()?, k.local()?);
    let [
        start_index,
        repeat_times,
        src_stride,
        _,
        dst_gap,
        transposes,
        descends,
    ] = k.params([2, 1, 2, 1, 2, 1, 1])?;
    if descends != 0 {
        return Err(unsupported("LoadData (addrMode)"));
    }
    let params = LoadData2dParams {
        start_index,
        repeat_times,
        src_stride,
        dst_gap,
        if_transpose: transposes != 0,
    };
    k.core.load_data(dst, src, params);
    Ok(())
}

fn mmad_params(kernel: &mut Kernel) -> Result<MmadParams, Trap> {
    let [m, n, k, unit, from_bias, from_zero, accumulates] =
        kernel.params([2, 2, 2, 1, 1, 1, 1])?;
    Ok(MmadParams {
        m,
        n,
        k,
        // isBias is the older way to ask for a sum onto L0C.
        cmatrix_init_val: from_zero != 0 && accumulates == 0,
        cmatrix_source: from_bias != 0,
        unit_flag: unit_flag(unit)?,
    })
}

fn mmad(k: &mut Kernel) -> Done {
    k.core
        .mmad(k.local()?, k.local()?, k.local()?, mmad_params(k)?);
    Ok(())
}

fn mmad_with_bias(k: &mut Kernel) -> Done {
    let [c, a, b, bias] = [k.local()?, k.local()?, k.local()?, k.local()?];
    k.core.mmad_with_bias(c, a, b, bias, mmad_params(k)?);
    Ok(())
}

fn fixpipe(k: &mut Kernel) -> Done {
    let (dst, src) = (k.global()?, k.local()?);
    let layout = k.choice("CO2Layout", &[OutputLayout::Nz, OutputLayout::RowMajor])?;
    let [
        n_size,
        m_size,
        src_stride,
        dst_stride,
        relu,
        quant,
        _,
        rest @ ..,
    ] = k.params([2, 2, 2, 4, 1, 1, 8, 2, 2, 2, 1, 1])?;
    let [nd_num, src_nd_stride, dst_nd_stride, unit, splits_channels] = rest;
    let quant_pre = QUANT_MODES
        .get(quant as usize)
        .filter(|_| splits_channels == 0);
    let params = FixpipeParams {
        n_size,
        m_size,
        src_stride,
        dst_stride,
        layout,
        quant_pre: *quant_pre.ok_or_else(|| unsupported("Fixpipe (quantPre, isChannelSplit)"))?,
        relu_en: relu != 0,
        unit_flag: unit_flag(unit)?,
        nd_num,
        src_nd_stride,
        dst_nd_stride,
    };
    k.core.fixpipe(dst, src, params);
    Ok(())
}
