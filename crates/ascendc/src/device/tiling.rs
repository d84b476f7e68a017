//! TCubeTiling as a program holds it, and the tiler behind `matmul_tiling`.

use std::num::NonZeroU32;

use ascope_api::{Chip, IterateOrder, LayoutInfo, MatmulTiler, TCubeTiling};
use ascope_base::DType;
use ascope_lang::{Memory, Trap};

use crate::native::{Enum, Pointer, enums, structs};

/// What GetTiling returns when nothing fits.
const FAILED: i64 = -1;

enums! {
    TileOrder: i32 => Option<IterateOrder> {
        Any => None,
        FirstM => Some(IterateOrder::FirstM),
        FirstN => Some(IterateOrder::FirstN),
    }
}

structs! {
    #[derive(Default)]
    pub struct TilingFields as TCubeTiling {
        used_core_num: i32, m: i32, n: i32, ka: i32, kb: i32,
        single_core_m: i32, single_core_n: i32, single_core_k: i32,
        base_m: i32, base_n: i32, base_k: i32,
        depth_a1: i32, depth_b1: i32, step_m: i32, step_n: i32,
        is_bias: i32, trans_length: i32, iterate_order: i32,
        share_mode: i32, share_l1_size: i32, share_l0c_size: i32, share_ub_size: i32,
        batch_m: i32, batch_n: i32, single_batch_m: i32, single_batch_n: i32,
        step_ka: i32, step_kb: i32, depth_a_l1_cache_ub: i32, depth_b_l1_cache_ub: i32,
        db_l0a: i32, db_l0b: i32, db_l0c: i32,
        a_layout_info_b: i32, a_layout_info_s: i32, a_layout_info_n: i32,
        a_layout_info_g: i32, a_layout_info_d: i32,
        b_layout_info_b: i32, b_layout_info_s: i32, b_layout_info_n: i32,
        b_layout_info_g: i32, b_layout_info_d: i32,
        c_layout_info_b: i32, c_layout_info_s1: i32, c_layout_info_n: i32,
        c_layout_info_g: i32, c_layout_info_s2: i32,
        batch_num: i32, mx_type_para: i32,
    }

    pub struct OperandLayout { b: i32, s: i32, n: i32, g: i32, d: i32 }

    /// A negative number is the tiler's to choose.
    pub struct MatmulRequest {
        cores: i32,
        dtype: Enum<DType>, bias_dtype: Enum<DType>, has_bias: bool,
        m: i32, n: i32, k: i32,
        org_m: i32, org_n: i32, org_ka: i32, org_kb: i32,
        single_m: i32, single_n: i32, base_m: i32, base_n: i32, align_m: i32, align_n: i32,
        order: Enum<Option<IterateOrder>>,
        l1_bytes: i32, tile_bytes: i32, batch: i32,
        layouts: [OperandLayout; 3],
    }
}

/// Pairs each plain number of the program's struct with the simulator's, for both directions.
fn numbers<'a>(
    fields: &'a mut TilingFields,
    tiling: &'a mut TCubeTiling,
) -> impl Iterator<Item = (&'a mut i32, &'a mut u32)> {
    macro_rules! pairs {
        ($($same:ident),*; $($field:ident: $layout:ident.$axis:ident),*) => {[
            $((&mut fields.$same, &mut tiling.$same),)*
            $((&mut fields.$field, &mut tiling.$layout.$axis),)*
        ]};
    }
    let pairs = pairs! {
        used_core_num, m, n, ka, kb, single_core_m, single_core_n, single_core_k,
        base_m, base_n, base_k, depth_a1, depth_b1, step_m, step_n, step_ka, step_kb,
        db_l0a, db_l0b, db_l0c, batch_num;
        a_layout_info_b: a_layout_info.b, a_layout_info_s: a_layout_info.s,
        a_layout_info_n: a_layout_info.n, a_layout_info_g: a_layout_info.g,
        a_layout_info_d: a_layout_info.d,
        b_layout_info_b: b_layout_info.b, b_layout_info_s: b_layout_info.s,
        b_layout_info_n: b_layout_info.n, b_layout_info_g: b_layout_info.g,
        b_layout_info_d: b_layout_info.d,
        c_layout_info_b: c_layout_info.b, c_layout_info_s1: c_layout_info.s,
        c_layout_info_n: c_layout_info.n, c_layout_info_g: c_layout_info.g,
        c_layout_info_s2: c_layout_info.d
    };
    pairs.into_iter()
}

/// `iterateOrder` is a plain integer, with no enum in the header.
const FIRST_M: i32 = 0;

impl From<TilingFields> for TCubeTiling {
    fn from(mut fields: TilingFields) -> Self {
        let mut tiling = Self {
            is_bias: fields.is_bias != 0,
            iterate_order: match fields.iterate_order {
                FIRST_M => IterateOrder::FirstM,
                _ => IterateOrder::FirstN,
            },
            ..Self::default()
        };
        numbers(&mut fields, &mut tiling).for_each(|(field, number)| *number = *field as u32);
        tiling
    }
}

impl From<TCubeTiling> for TilingFields {
    fn from(mut tiling: TCubeTiling) -> Self {
        let mut fields = Self {
            is_bias: tiling.is_bias.into(),
            iterate_order: (tiling.iterate_order == IterateOrder::FirstN).into(),
            batch_m: 1,
            batch_n: 1,
            single_batch_m: 1,
            single_batch_n: 1,
            ..Self::default()
        };
        numbers(&mut fields, &mut tiling).for_each(|(field, number)| *field = *number as i32);
        fields
    }
}

/// GetTiling, which both host code and kernels call.
pub fn get_tiling(
    chip: &'static Chip,
    memory: &mut Memory,
    request: &MatmulRequest,
    result: Pointer<TilingFields>,
) -> Result<i64, Trap> {
    match tile(chip, request)? {
        Some(tiling) => result.write(memory, &tiling.into()).map(|()| 0),
        None => Ok(FAILED),
    }
}

fn tile(chip: &'static Chip, request: &MatmulRequest) -> Result<Option<TCubeTiling>, Trap> {
    let given = |field: i32| u32::try_from(field).ok();
    let [org_m, org_n, ka, kb] =
        [request.org_m, request.org_n, request.org_ka, request.org_kb].map(given);
    let [m, n, k] = [request.m, request.n, request.k].map(given);
    let (Some(m), Some(n), Some(k)) = (m.or(org_m), n.or(org_n), k.or(ka)) else {
        return Ok(None);
    };
    let [single_m, single_n] = [request.single_m, request.single_n].map(given);
    let [base_m, base_n] = [request.base_m, request.base_n].map(given);
    let [align_m, align_n] = [request.align_m, request.align_n].map(given);
    let is_split = single_m.is_some() || single_n.is_some();
    let single = [
        single_m.unwrap_or(m).min(m),
        single_n.unwrap_or(n).min(n),
        k,
    ];
    let plain = MatmulTiler::new(chip, request.dtype.checked()?, single);
    let layout = |&OperandLayout { b, s, n, g, d }| {
        let [b, s, n, g, d] = [b, s, n, g, d].map(|size| given(size).unwrap_or(0));
        LayoutInfo { b, s, n, g, d }
    };
    let bias = request.has_bias.then(|| request.bias_dtype.checked());
    let tiler = MatmulTiler {
        dim: given(request.cores).filter(|_| !is_split).unwrap_or(1),
        bias: bias.transpose()?,
        org_shape: Some([
            org_m.unwrap_or(m),
            org_n.unwrap_or(n),
            ka.unwrap_or(k),
            kb.unwrap_or(k),
        ]),
        fix_split: [base_m, base_n],
        // A core gets whole base tiles of a fixed size.
        align_split: [align_m.or(base_m), align_n.or(base_n)].map(|unit| NonZeroU32::new(unit?)),
        // The vendor's examples count on these ways to break a tie.
        shares_rows_first: base_m.is_none() && base_n.is_none(),
        traverse: request.order.checked()?,
        l1_bytes: given(request.l1_bytes)
            .unwrap_or(u32::MAX)
            .min(plain.l1_bytes),
        c_tile_bytes: given(request.tile_bytes).unwrap_or(plain.c_tile_bytes),
        layouts: request.layouts.each_ref().map(layout),
        batch_num: given(request.batch).unwrap_or(0),
        ..plain
    };
    Ok(tiler.get_tiling().ok().map(|tiling| TCubeTiling {
        used_core_num: (m.div_ceil(tiling.single_core_m))
            .saturating_mul(n.div_ceil(tiling.single_core_n)),
        ..tiling
    }))
}
