//! The Matmul object. Its natives take their other arguments first, and the object's handle last.

use ascope_api::{Batch, Destination, Fold, GlobalTensor, Matmul, OrgShape, WriteMode};
use ascope_case::Message;
use ascope_lang::Trap;

use super::iteration::Iteration;
use super::{Answer, Binding, Done, effect, value, waiting};
use crate::device::kernel::Kernel;
use crate::device::{mistake, tiling};

pub const BINDINGS: &[Binding] = &[
    effect("matmul_init", init),
    effect("matmul_set_a", |k| set_operand(k, Matmul::set_tensor_a)),
    effect("matmul_set_b", |k| set_operand(k, Matmul::set_tensor_b)),
    effect("matmul_set_bias", |k| set_tensor(k, Matmul::set_bias)),
    effect("matmul_set_workspace", |k| {
        set_tensor(k, Matmul::set_workspace)
    }),
    effect("matmul_disable_bias", |k| {
        object(k)?.disable_bias();
        Ok(())
    }),
    effect("matmul_set_tail", set_tail),
    effect("matmul_set_org_shape", set_org_shape),
    effect("matmul_end", |k| {
        object(k)?.end();
        Ok(())
    }),
    value("matmul_iterate", iterate),
    waiting("matmul_get_c", |k| Box::pin(get_tensor_c(k))),
    waiting("matmul_get_c_in_workspace", |k| {
        Box::pin(get_in_workspace(k))
    }),
    waiting("matmul_iterate_all", |k| Box::pin(iterate_all(k))),
    waiting("matmul_iterate_batch", |k| Box::pin(iterate_batch(k))),
    waiting("matmul_iterate_n_batch", |k| Box::pin(iterate_n_batch(k))),
    waiting("matmul_get_batch", |k| Box::pin(get_batch(k))),
    waiting("matmul_get_batch_to_ub", |k| Box::pin(get_batch_to_ub(k))),
    waiting("matmul_wait", |k| Box::pin(wait(k))),
];

const ATOMICS: [Option<Fold>; 4] = [None, Some(Fold::Sum), Some(Fold::Max), Some(Fold::Min)];

fn entry<'k, 'a>(k: &'k mut Kernel<'a>) -> Result<&'k mut Iteration<'a>, Trap> {
    let index = k.number().wrapping_sub(1) as usize;
    (k.state.matmuls.get_mut(index)).ok_or_else(|| mistake(Message::new("device.no-matmul")))
}

fn object<'k, 'a>(k: &'k mut Kernel<'a>) -> Result<&'k mut Matmul<'a>, Trap> {
    Ok(&mut entry(k)?.matmul)
}

fn init(k: &mut Kernel) -> Done {
    let tiling = tiling::read(k.params(tiling::FIELD_SIZES)?);
    object(k)?.init(tiling);
    Ok(())
}

fn set_operand<'a>(k: &mut Kernel<'a>, set: fn(&mut Matmul<'a>, GlobalTensor, bool)) -> Done {
    let (tensor, is_transposed) = (k.global()?, k.flag());
    set(object(k)?, tensor, is_transposed);
    Ok(())
}

fn set_tensor<'a>(k: &mut Kernel<'a>, set: fn(&mut Matmul<'a>, GlobalTensor)) -> Done {
    let tensor = k.global()?;
    set(object(k)?, tensor);
    Ok(())
}

/// A size of -1 is that of the tiling.
fn set_tail(kernel: &mut Kernel) -> Done {
    let given = [kernel.number(), kernel.number(), kernel.number()];
    let matmul = object(kernel)?;
    let tiling = matmul.spec().tiling;
    let whole = [
        tiling.single_core_m,
        tiling.single_core_n,
        tiling.single_core_k,
    ];
    let [m, n, k] = [0, 1, 2].map(|axis| match given[axis] {
        u32::MAX => whole[axis],
        size => size,
    });
    matmul.set_tail(m, n, k);
    Ok(())
}

fn set_org_shape(k: &mut Kernel) -> Done {
    let [m, n, ka, kb, kc] = [(); 5].map(|()| k.number());
    let kc = if kc == 0 { n } else { kc };
    object(k)?.set_org_shape(OrgShape { m, n, ka, kb, kc });
    Ok(())
}

fn iterate(k: &mut Kernel) -> Answer {
    let (is_sync, adds) = (k.flag(), k.flag());
    Ok(entry(k)?.iterate(is_sync, adds).into())
}

/// A flag that says whether the tensor is in UB, and the tensor.
fn destination(k: &mut Kernel) -> Result<Destination, Trap> {
    Ok(match k.flag() {
        true => k.local()?.into(),
        false => k.global()?.into(),
    })
}

fn write_mode(k: &mut Kernel) -> Result<WriteMode, Trap> {
    Ok(WriteMode {
        atomic: k.choice("enAtomic", &ATOMICS)?,
        is_sequential: k.flag(),
    })
}

fn batch(k: &mut Kernel) -> Batch {
    Batch::new(k.number(), k.number())
}

async fn get_tensor_c(k: &mut Kernel<'_>) -> Answer {
    let (c, mode, is_sync) = (destination(k)?, write_mode(k)?, k.flag());
    let matmul = entry(k)?.at_next_tile();
    match c {
        Destination::Gm(c) if !is_sync => matmul.get_tensor_c_async(c, mode),
        _ => matmul.get_tensor_c(c, mode).await,
    }
    Ok(0)
}

async fn get_in_workspace(k: &mut Kernel<'_>) -> Answer {
    let tile = entry(k)?.at_next_tile().get_tensor_c_in_workspace().await;
    Ok(tile.map_or(0, |tile| tile.address))
}

async fn iterate_all(k: &mut Kernel<'_>) -> Answer {
    let (c, mode, is_sync, is_awaited) = (destination(k)?, write_mode(k)?, k.flag(), k.flag());
    match c {
        Destination::Gm(c) if !is_sync => object(k)?.iterate_all_async(c, mode, is_awaited),
        _ => object(k)?.iterate_all(c, mode).await,
    }
    Ok(0)
}

async fn iterate_batch(k: &mut Kernel<'_>) -> Answer {
    let (c, mut batch) = (destination(k)?, batch(k));
    batch.atomic = k.choice("enAtomic", &ATOMICS)?;
    let (is_sync, is_awaited) = (k.flag(), k.flag());
    match c {
        Destination::Gm(c) if !is_sync => object(k)?.iterate_batch_async(c, batch, is_awaited),
        _ => object(k)?.iterate_batch(c, batch).await,
    }
    Ok(0)
}

async fn iterate_n_batch(k: &mut Kernel<'_>) -> Answer {
    let (groups, batch, is_sync, is_awaited) = (k.number(), batch(k), k.flag(), k.flag());
    match is_sync {
        true => object(k)?.iterate_n_batch(groups, batch).await,
        false => object(k)?.iterate_n_batch_async(groups, batch, is_awaited),
    }
    Ok(0)
}

async fn get_batch(k: &mut Kernel<'_>) -> Answer {
    let batch = batch(k);
    let stretch = object(k)?.get_batch_tensor_c(batch).await;
    Ok(stretch.map_or(0, |stretch| stretch.address))
}

async fn get_batch_to_ub(k: &mut Kernel<'_>) -> Answer {
    let (c, batch) = (k.local()?, batch(k));
    object(k)?.get_batch_tensor_c_to(c, batch).await;
    Ok(0)
}

async fn wait(k: &mut Kernel<'_>) -> Answer {
    object(k)?.wait().await;
    Ok(0)
}
