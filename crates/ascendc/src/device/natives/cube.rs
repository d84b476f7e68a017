//! The calls of a cube core.

use ascope_api::{
    FeatureMap, FixpipeParams, LoadData2dParams, LoadData3dParams, MmadParams, Nd2NzParams,
    OutputLayout, QuantMode, UnitFlag,
};
use ascope_lang::Trap;

use super::{Binding, Done, Side, effect};
use crate::device::arguments::choose;
use crate::device::kernel::Kernel;
use crate::device::unsupported;

pub const BINDINGS: &[Binding] = &[
    effect("nd2nz", nd2nz).on(Side::Cube),
    effect("load_data", load_data).on(Side::Cube),
    effect("set_feature_map", set_feature_map).on(Side::Cube),
    effect("set_unfold_padding", set_unfold_padding).on(Side::Cube),
    effect("unfold", unfold).on(Side::Cube),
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

fn set_feature_map(k: &mut Kernel) -> Done {
    k.state.feature_map = FeatureMap {
        l1_h: k.number(),
        l1_w: k.number(),
        pad_list: k.params([1; 4])?,
    };
    k.core.scalar_work(1);
    Ok(())
}

fn set_unfold_padding(k: &mut Kernel) -> Done {
    let dtype = k.dtype()?;
    k.state.unfold_padding = k.scalar(dtype)?;
    k.core.scalar_work(1);
    Ok(())
}

fn unfold(k: &mut Kernel) -> Done {
    let (dst, src) = (k.local()?, k.local()?);
    let fields = k.params([2, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1])?;
    let [
        _,
        _,
        channel_size,
        k_extension,
        m_extension,
        k_start_pt,
        m_start_pt,
        window @ ..,
    ] = fields;
    let [
        stride_w,
        stride_h,
        filter_w,
        filter_h,
        dilation_w,
        dilation_h,
        flags @ ..,
    ] = window;
    let [transposes, _, is_wide, is_tall] = flags;
    let params = LoadData3dParams {
        map: k.state.feature_map,
        channel_size,
        k_extension,
        m_extension,
        k_start_pt,
        m_start_pt,
        stride: [stride_h, stride_w],
        filter: [filter_h + 256 * is_tall, filter_w + 256 * is_wide],
        dilation: [dilation_h, dilation_w],
        en_transpose: transposes != 0,
        pad_value: k.state.unfold_padding,
    };
    k.core.load_data_3d(dst, src, params);
    Ok(())
}

fn mmad_params(kernel: &mut Kernel) -> Result<MmadParams, Trap> {
    let [m, n, k, unit, from_bias, from_zero, accumulates, pads_k] =
        kernel.params([2, 2, 2, 1, 1, 1, 1, 1])?;
    Ok(MmadParams {
        m,
        n,
        k,
        // isBias is the older way to ask for a sum onto L0C.
        cmatrix_init_val: from_zero != 0 && accumulates == 0,
        cmatrix_source: from_bias != 0,
        k_direction_align: pads_k != 0,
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
