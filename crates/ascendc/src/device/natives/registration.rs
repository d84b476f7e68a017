//! REGIST_MATMUL_OBJ: describes each Matmul object, and then makes them all.

use std::mem;

use ascope_api::{
    BatchMode, CubeFormat, LayoutMode, Matmul, MatmulBatchParams, MatmulConfig, MatmulSpec,
    MatmulType,
};
use ascope_case::Message;
use ascope_lang::Trap;

use super::iteration::Iteration;
use super::{Answer, Binding, Side, value, waiting};
use crate::device::kernel::Kernel;
use crate::device::{mistake, tiling, unsupported};

pub const BINDINGS: &[Binding] = &[
    value("matmul_tiling", |k| {
        tiling::get_tiling(k.core.chip(), &mut k.machine)
    }),
    value("matmul_describe", describe),
    waiting("matmul_register", |k| Box::pin(register(k))),
    value("matmul_register_on_cube", register_on_cube).on(Side::Cube),
];

/// A kernel that registers objects in a loop could otherwise fill the memory.
const MOST_OBJECTS: usize = 1 << 12;
const FORMATS: [Option<CubeFormat>; 8] = [
    Some(CubeFormat::Nd),
    None,
    None,
    None,
    None,
    Some(CubeFormat::NdAlign),
    None,
    None,
];
/// NONE and NORMAL are alike for one product.
const LAYOUTS: [LayoutMode; 5] = [
    LayoutMode::Normal,
    LayoutMode::Normal,
    LayoutMode::Bsngd,
    LayoutMode::Sbngd,
    LayoutMode::Bngs1s2,
];
const BATCH_MODES: [BatchMode; 4] = [
    BatchMode::BatchLessThanL1,
    BatchMode::BatchLessThanL1,
    BatchMode::BatchLargeThanL1,
    BatchMode::SingleLargeThanL1,
];

fn matmul_type(k: &mut Kernel) -> Result<MatmulType, Trap> {
    let (dtype, format) = (k.dtype()?, k.choice("CubeFormat", &FORMATS)?);
    Ok(MatmulType {
        dtype,
        format: format.ok_or_else(|| unsupported("Matmul (CubeFormat ≠ ND)"))?,
        layout: k.choice("LayoutMode", &LAYOUTS)?,
    })
}

/// Notes an object for the next registration, and gives the handle that it will have.
fn describe(k: &mut Kernel) -> Answer {
    let (a, b, c, bias) = (
        matmul_type(k)?,
        matmul_type(k)?,
        matmul_type(k)?,
        k.dtype()?,
    );
    let config = MatmulConfig {
        en_unit_flag: k.flag(),
        batch: MatmulBatchParams {
            is_n_batch: k.flag(),
            batch_mode: k.choice("BatchMode", &BATCH_MODES)?,
            is_bias_batch: k.flag(),
        },
    };
    let tiling = tiling::read(k.params(tiling::FIELD_SIZES)?);
    let handle = k.state.matmuls.len() + k.state.described.len() + 1;
    if handle > MOST_OBJECTS {
        return Err(mistake(Message::new("matmul.too-many").with("limit", 4)));
    }
    k.state.described.push(MatmulSpec {
        a,
        b,
        c,
        bias,
        config,
        tiling,
    });
    Ok(handle as u64)
}

/// Says whether the kernel goes on. The cube core of a mixed launch has done its work by then.
async fn register(k: &mut Kernel<'_>) -> Answer {
    let specs = mem::take(&mut k.state.described);
    let objects = Matmul::register_all(k.pipe, k.shared.staging, specs).await;
    Ok(keep(k, objects))
}

fn register_on_cube(k: &mut Kernel) -> Answer {
    let objects = Matmul::register_on_cube(k.pipe, mem::take(&mut k.state.described));
    Ok(keep(k, objects))
}

fn keep<'a>(k: &mut Kernel<'a>, objects: Option<Vec<Matmul<'a>>>) -> u64 {
    let goes_on = objects.is_some();
    k.state
        .matmuls
        .extend(objects.into_iter().flatten().map(Iteration::new));
    goes_on.into()
}
