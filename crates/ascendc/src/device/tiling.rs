//! TCubeTiling as a program holds it, and the tiler behind `matmul_tiling`.

use std::num::NonZeroU32;

use ascope_api::{Chip, IterateOrder, LayoutInfo, MatmulTiler, TCubeTiling};
use ascope_case::DType;
use ascope_lang::{Machine, Trap};

use super::NATIVE_PREFIX;
use super::arguments::{choose, fields};

const FIELDS: usize = 50;
pub const FIELD_SIZES: [u8; FIELDS] = [4; FIELDS];
const IS_BIAS: usize = 15;
const ITERATE_ORDER: usize = 17;
/// batchM, batchN, singleBatchM and singleBatchN, which are always 1.
const BATCH_SPLITS: std::ops::Range<usize> = 22..26;
/// What GetTiling returns when nothing fits.
const FAILED: u64 = -1i64 as u64;

/// Answers a native of the built-in headers that host code may reach. None: it is not one.
pub fn host_native(
    name: &str,
    device: &'static Chip,
    machine: &mut Machine,
) -> Option<Result<u64, Trap>> {
    match name.strip_prefix(NATIVE_PREFIX)? {
        "matmul_tiling" => Some(get_tiling(device, machine)),
        // They initialise globals such as `block_idx`, which host code shares a unit with.
        "ai_core_idx" | "block_num" | "is_cube" => Some(Ok(0)),
        _ => None,
    }
}

/// Visits each plain number of a tiling, with its place among the fields of the struct.
fn numbers(tiling: &mut TCubeTiling) -> impl Iterator<Item = (usize, &mut u32)> {
    let shapes = [
        &mut tiling.used_core_num,
        &mut tiling.m,
        &mut tiling.n,
        &mut tiling.ka,
        &mut tiling.kb,
        &mut tiling.single_core_m,
        &mut tiling.single_core_n,
        &mut tiling.single_core_k,
        &mut tiling.base_m,
        &mut tiling.base_n,
        &mut tiling.base_k,
        &mut tiling.depth_a1,
        &mut tiling.depth_b1,
        &mut tiling.step_m,
        &mut tiling.step_n,
    ];
    let buffers = [&mut tiling.db_l0a, &mut tiling.db_l0b, &mut tiling.db_l0c];
    let layouts = [
        &mut tiling.a_layout_info,
        &mut tiling.b_layout_info,
        &mut tiling.c_layout_info,
    ];
    let layouts = layouts
        .into_iter()
        .flat_map(|LayoutInfo { b, s, n, g, d }| [b, s, n, g, d]);
    ((0..).zip(shapes))
        .chain((26..).zip([&mut tiling.step_ka, &mut tiling.step_kb]))
        .chain((30..).zip(buffers))
        .chain((33..).zip(layouts.chain([&mut tiling.batch_num])))
}

pub fn read(fields: [u32; FIELDS]) -> TCubeTiling {
    let mut tiling = TCubeTiling {
        is_bias: fields[IS_BIAS] != 0,
        iterate_order: match fields[ITERATE_ORDER] {
            0 => IterateOrder::FirstM,
            _ => IterateOrder::FirstN,
        },
        ..TCubeTiling::default()
    };
    numbers(&mut tiling).for_each(|(place, number)| *number = fields[place]);
    tiling
}

fn write(mut tiling: TCubeTiling) -> Vec<u8> {
    let mut fields = [0; FIELDS];
    fields[IS_BIAS] = tiling.is_bias.into();
    fields[ITERATE_ORDER] = (tiling.iterate_order == IterateOrder::FirstN).into();
    fields[BATCH_SPLITS].fill(1);
    numbers(&mut tiling).for_each(|(place, number)| fields[place] = *number);
    fields.into_iter().flat_map(u32::to_le_bytes).collect()
}

/// GetTiling. Its arguments are the addresses of a `__asc::MatmulRequest` and of the result.
pub fn get_tiling(device: &'static Chip, machine: &mut Machine) -> Result<u64, Trap> {
    let &[request, result] = machine.arguments() else {
        return Ok(FAILED);
    };
    let request = fields(&machine.memory, request, [4; 35])?.map(|field| field as i32);
    match tile(device, request)? {
        Some(tiling) => machine.memory.write(result, &write(tiling)).map(|()| 0),
        None => Ok(FAILED),
    }
}

/// What was left at -1 is the tiler's to choose.
fn tile(device: &'static Chip, request: [i32; 35]) -> Result<Option<TCubeTiling>, Trap> {
    let request = request.map(|field| u32::try_from(field).ok());
    let [cores, dtype, bias, m, n, k, org_m, org_n, ka, kb, rest @ ..] = request;
    let [
        single_m,
        single_n,
        base_m,
        base_n,
        align_m,
        align_n,
        order,
        l1_bytes,
        c_bytes,
        batch,
        layouts @ ..,
    ] = rest;
    let (Some(m), Some(n), Some(k)) = (m.or(org_m), n.or(org_n), k.or(ka)) else {
        return Ok(None);
    };
    let dtype_of =
        |code: Option<u32>| code.map(|code| choose("DataType", code.into(), &DType::SIMULATED));
    let is_split = single_m.is_some() || single_n.is_some();
    let single = [
        single_m.unwrap_or(m).min(m),
        single_n.unwrap_or(n).min(n),
        k,
    ];
    let plain = MatmulTiler::new(device, dtype_of(dtype).unwrap_or(Ok(DType::F16))?, single);
    let layout = |index: usize| {
        let [b, s, n, g, d] = std::array::from_fn(|axis| layouts[5 * index + axis].unwrap_or(0));
        LayoutInfo { b, s, n, g, d }
    };
    let tiler = MatmulTiler {
        dim: cores.filter(|_| !is_split).unwrap_or(1),
        bias: dtype_of(bias).transpose()?,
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
        traverse: order.map(|order| {
            if order == 0 {
                IterateOrder::FirstM
            } else {
                IterateOrder::FirstN
            }
        }),
        l1_bytes: l1_bytes.unwrap_or(u32::MAX).min(plain.l1_bytes),
        c_tile_bytes: c_bytes.unwrap_or(plain.c_tile_bytes),
        layouts: [0, 1, 2].map(layout),
        batch_num: batch.unwrap_or(0),
        ..plain
    };
    Ok(tiler.get_tiling().ok().map(|tiling| TCubeTiling {
        used_core_num: (m.div_ceil(tiling.single_core_m))
            .saturating_mul(n.div_ceil(tiling.single_core_n)),
        ..tiling
    }))
}
