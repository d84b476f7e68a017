//! The calls of a cube core.

use ascope_api::{
    FeatureMap, FixpipeParams, GlobalTensor, LoadData2dParams, LoadData3dParams, LocalTensor,
    Memory, MmadParams, Nd2NzParams, OutputLayout, QuantMode, UnitFlag,
};
use ascope_base::{CoreKind, DType};
use ascope_lang::Trap;

use crate::device::binding::{name_of, natives};
use crate::device::context::CoreContext;
use crate::device::unsupported;
use crate::native::{Address, Enum, choose, derived_parameter, enums, structs};

enums! {
    CO2Layout: u8 => OutputLayout { NZ => OutputLayout::Nz, ROW_MAJOR => OutputLayout::RowMajor }

    QuantMode_t: u8 => QuantMode {
        NoQuant => QuantMode::NoQuant,
        F322F16 => QuantMode::F322F16,
        F322BF16 => QuantMode::F322Bf16;
        refused: DEQF16, VDEQF16, QF322B8_PRE, VQF322B8_PRE, REQ8, VREQ8
    }
}

structs! {
    impl Nd2NzParams {
        nd_num: u16, n_value: u16, d_value: u16, src_nd_matrix_stride: u16, src_d_value: u16,
        dst_nz_c0_stride: u16, dst_nz_n_stride: u16, dst_nz_matrix_stride: u16,
    }

    struct LoadData2DParams {
        start_index: u16, repeat_times: u8, src_stride: u16, _sid: u8, dst_gap: u16,
        if_transpose: bool, addr_mode: u8,
    }

    /// The header hands the fields that are skipped here to other natives.
    struct LoadData3DParamsV2 {
        _l1_h: u16, _l1_w: u16, channel_size: u16,
        k_extension: u16, m_extension: u16, k_start_pt: u16, m_start_pt: u16,
        stride_w: u8, stride_h: u8, filter_w: u8, filter_h: u8,
        dilation_filter_w: u8, dilation_filter_h: u8,
        en_transpose: bool, _en_small_k: bool, filter_size_w: bool, filter_size_h: bool;
        unread: fMatrixCtrl, padList, padValue
    }

    struct MmadFields as MmadParams {
        m: u16, n: u16, k: u16, unit_flag: u8,
        cmatrix_source: bool, cmatrix_init_val: bool, is_bias: bool, k_direction_align: bool;
        unread: fmOffset, enSsparse, enWinogradA, enWinogradB
    }

    struct FixpipeParamsV220 {
        n_size: u16, m_size: u16, src_stride: u16, dst_stride: u32,
        relu_en: bool, quant_pre: Enum<QuantMode>, _deq_scalar: u64,
        nd_num: u16, src_nd_stride: u16, dst_nd_stride: u16, unit_flag: u8, is_channel_split: bool,
    }
}

derived_parameter!(
    fn mmad_params(_: &CoreContext<'_>, fields: MmadFields) -> Result<MmadParams, Trap> {
        Ok(MmadParams {
            m: fields.m.into(),
            n: fields.n.into(),
            k: fields.k.into(),
            // isBias is the older way to ask for a sum onto L0C.
            cmatrix_init_val: fields.cmatrix_init_val && !fields.is_bias,
            cmatrix_source: fields.cmatrix_source,
            k_direction_align: fields.k_direction_align,
            unit_flag: unit_flag(fields.unit_flag)?,
        })
    }
);

pub const ND2NZ: &str = name_of!(nd2nz);

natives!(
    /// It is a cube core's, but has no `#[on]`: a vector core must not skip its form for UB.
    fn nd2nz(
        cx: &mut CoreContext,
        dst: LocalTensor,
        src: GlobalTensor,
        params: Nd2NzParams,
    ) -> Result<(), Trap> {
        match dst.memory() {
            Memory::Ub => return Err(unsupported("DataCopy (GM → UB, ND2NZ)")),
            _ if cx.skips_calls_of(CoreKind::Cube) => {}
            _ => cx.core.data_copy_nd2nz(dst, src, params),
        }
        Ok(())
    }

    #[on(Cube)]
    fn load_data(
        cx: &mut CoreContext,
        dst: LocalTensor,
        src: LocalTensor,
        params: LoadData2DParams,
    ) -> Result<(), Trap> {
        if params.addr_mode != 0 {
            return Err(unsupported("LoadData (addrMode)"));
        }
        let params = LoadData2dParams {
            start_index: params.start_index.into(),
            repeat_times: params.repeat_times.into(),
            src_stride: params.src_stride.into(),
            dst_gap: params.dst_gap.into(),
            if_transpose: params.if_transpose,
        };
        cx.core.load_data(dst, src, params);
        Ok(())
    }

    #[on(Cube)]
    fn set_feature_map(cx: &mut CoreContext, height: u16, width: u16, pad_list: [u8; 4]) {
        cx.state.feature_map = FeatureMap {
            l1_h: height.into(),
            l1_w: width.into(),
            pad_list: pad_list.map(u32::from),
        };
        cx.core.scalar_work(1);
    }

    #[on(Cube)]
    fn set_unfold_padding(cx: &mut CoreContext, dtype: DType, value: Address) -> Result<(), Trap> {
        cx.state.unfold_padding = cx.scalar_bits(value, dtype)?;
        cx.core.scalar_work(1);
        Ok(())
    }

    #[on(Cube)]
    fn unfold(
        cx: &mut CoreContext,
        dst: LocalTensor,
        src: LocalTensor,
        params: LoadData3DParamsV2,
    ) {
        let taps = |low: u8, ninth_bit: bool| u32::from(low) + 256 * u32::from(ninth_bit);
        let params = LoadData3dParams {
            map: cx.state.feature_map,
            channel_size: params.channel_size.into(),
            k_extension: params.k_extension.into(),
            m_extension: params.m_extension.into(),
            k_start_pt: params.k_start_pt.into(),
            m_start_pt: params.m_start_pt.into(),
            stride: [params.stride_h, params.stride_w].map(u32::from),
            filter: [
                taps(params.filter_h, params.filter_size_h),
                taps(params.filter_w, params.filter_size_w),
            ],
            dilation: [params.dilation_filter_h, params.dilation_filter_w].map(u32::from),
            en_transpose: params.en_transpose,
            pad_value: cx.state.unfold_padding,
        };
        cx.core.load_data_3d(dst, src, params);
    }

    #[on(Cube)]
    fn mmad(
        cx: &mut CoreContext,
        c: LocalTensor,
        a: LocalTensor,
        b: LocalTensor,
        params: MmadParams,
    ) {
        cx.core.mmad(c, a, b, params);
    }

    #[on(Cube)]
    fn mmad_with_bias(
        cx: &mut CoreContext,
        c: LocalTensor,
        a: LocalTensor,
        b: LocalTensor,
        bias: LocalTensor,
        params: MmadParams,
    ) {
        cx.core.mmad_with_bias(c, a, b, bias, params);
    }

    #[on(Cube)]
    fn fixpipe(
        cx: &mut CoreContext,
        dst: GlobalTensor,
        src: LocalTensor,
        layout: OutputLayout,
        params: FixpipeParamsV220,
    ) -> Result<(), Trap> {
        let quant_pre = params.quant_pre.get().filter(|_| !params.is_channel_split);
        let params = FixpipeParams {
            n_size: params.n_size.into(),
            m_size: params.m_size.into(),
            src_stride: params.src_stride.into(),
            dst_stride: params.dst_stride,
            layout,
            quant_pre: quant_pre
                .ok_or_else(|| unsupported("Fixpipe (quantPre, isChannelSplit)"))?,
            relu_en: params.relu_en,
            unit_flag: unit_flag(params.unit_flag)?,
            nd_num: params.nd_num.into(),
            src_nd_stride: params.src_nd_stride.into(),
            dst_nd_stride: params.dst_nd_stride.into(),
        };
        cx.core.fixpipe(dst, src, params);
        Ok(())
    }
);

fn unit_flag(value: u8) -> Result<UnitFlag, Trap> {
    let flags = [UnitFlag::Off, UnitFlag::Off, UnitFlag::Keep, UnitFlag::Flip];
    choose("unitFlag", value.into(), &flags)
}
