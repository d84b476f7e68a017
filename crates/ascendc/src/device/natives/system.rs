//! The core's identity, its flags and barriers, its scalar cache and its atomic mode.

use ascope_api::{CrossCoreMode, Flag, Fold, GlobalTensor};
use ascope_case::{Code, CoreKind, Message, Pipe};
use ascope_lang::Trap;

use super::{Answer, Binding, Done, effect, value, waiting};
use crate::device::arguments::choose;
use crate::device::kernel::Kernel;

pub const FOLDS: [Fold; 3] = [Fold::Sum, Fold::Max, Fold::Min];
const CROSS_MODES: [CrossCoreMode; 3] = [
    CrossCoreMode::AllOfKind,
    CrossCoreMode::VectorPair,
    CrossCoreMode::CubeAndVectors,
];

pub const BINDINGS: &[Binding] = &[
    value("block_idx", |k| Ok(k.core.block_idx().into())),
    value("block_num", |k| Ok(k.core.block_num().into())),
    value("ai_core_idx", |k| {
        Ok(u64::from(k.core.block_idx()) / task_ratio(k))
    }),
    value("sub_block_idx", |k| Ok(k.core.sub_block_idx().into())),
    value("task_ratio", |k| Ok(task_ratio(k))),
    value("is_cube", |k| Ok((k.core.kind() == CoreKind::Cube).into())),
    value("tiling_key", |k| Ok(k.shared.tiling_key)),
    value("workspace", |k| Ok(k.shared.workspace.unwrap_or(0))),
    value("system_cycle", |k| Ok(k.core.system_cycle())),
    // It has had its effect before the launch.
    effect("task_type", |_| Ok(())),
    effect("scalar_work", |k| {
        k.core.scalar_work(k.number().min(u16::MAX.into()));
        Ok(())
    }),
    effect("set_flag", set_flag),
    effect("wait_flag", wait_flag),
    effect("barrier", |k| {
        k.core.pipe_barrier(k.pipe()?);
        Ok(())
    }),
    effect("barrier_all", |k| {
        k.core.pipe_barrier_all();
        Ok(())
    }),
    waiting("sync_all", |k| Box::pin(sync_all(k))),
    effect("cross_core_set_flag", cross_core_set_flag),
    waiting("cross_core_wait_flag", |k| {
        Box::pin(cross_core_wait_flag(k))
    }),
    effect("declare_global", |k| k.declare_global()),
    effect("clean_cache", |k| clean_cache(k, None)),
    effect("clean_cache_line", |k| {
        k.global().and_then(|line| clean_cache(k, Some(line)))
    }),
    effect("set_atomic", set_atomic),
    effect("set_atomic_type", set_atomic_type),
    effect("disable_atomic", disable_atomic),
];

fn task_ratio(k: &Kernel) -> u64 {
    match k.core.kind() {
        CoreKind::Vector => k.core.task_ratio().into(),
        CoreKind::Cube => 1,
    }
}

/// A HardEvent is eight times the pipe that sets it, plus the pipe that waits.
pub fn event(k: &mut Kernel) -> Result<(Pipe, Pipe), Trap> {
    let event = k.bits();
    let pipe = |index| choose("HardEvent", index, &Pipe::ALL);
    Ok((pipe(event / 8)?, pipe(event % 8)?))
}

pub fn flag(k: &mut Kernel) -> Result<Flag, Trap> {
    let (from, to) = event(k)?;
    let id = u8::try_from(k.number()).unwrap_or(u8::MAX);
    Ok(Flag { from, to, id })
}

/// An event from a pipe to itself is a barrier, which its wait stands for.
fn set_flag(k: &mut Kernel) -> Done {
    let flag = flag(k)?;
    if flag.from != flag.to {
        k.core.set_flag(flag);
    }
    Ok(())
}

fn wait_flag(k: &mut Kernel) -> Done {
    match flag(k)? {
        flag if flag.from == flag.to => k.core.pipe_barrier(flag.to),
        flag => k.core.wait_flag(flag),
    }
    Ok(())
}

/// In a mixed launch the vector cores meet, and with `isAIVOnly` false the cube cores too.
async fn sync_all(k: &mut Kernel<'_>) -> Answer {
    /// The vendor's library keeps the flags from 11 up for itself.
    const ARRIVED: u8 = 12;
    const RELEASED: u8 = 13;
    let (core, is_vector_only) = (k.core, k.flag());
    let is_mixed = core.cores().vectors_per_cube().is_some();
    match core.kind() {
        _ if !is_mixed => core.sync_all().await,
        CoreKind::Vector if is_vector_only => core.sync_all().await,
        CoreKind::Cube if is_vector_only => {}
        CoreKind::Vector => {
            core.pipe_barrier_all();
            core.cross_core_set_flag(CrossCoreMode::CubeAndVectors, Pipe::Mte3, ARRIVED);
            core.cross_core_wait_flag(RELEASED).await;
        }
        CoreKind::Cube => {
            core.cross_core_wait_flag(ARRIVED).await;
            core.sync_all().await;
            core.cross_core_set_flag(CrossCoreMode::CubeAndVectors, Pipe::Fixpipe, RELEASED);
        }
    }
    Ok(0)
}

fn cross_core_set_flag(k: &mut Kernel) -> Done {
    let mode = k.choice("modeId", &CROSS_MODES)?;
    k.core.cross_core_set_flag(mode, k.pipe()?, k.bits() as u8);
    Ok(())
}

async fn cross_core_wait_flag(k: &mut Kernel<'_>) -> Answer {
    k.core.cross_core_wait_flag(k.bits() as u8).await;
    Ok(0)
}

fn clean_cache(k: &mut Kernel, line: Option<GlobalTensor>) -> Done {
    match line {
        Some(line) => k.core.clean_data_cache_line(line),
        None => k.core.clean_data_cache(),
    }
    let is_alone = k.core.block_num() == 1 && k.core.cores().vectors_per_cube().is_none();
    match k.polling.note_cleaning() && !is_alone {
        true => Err(Trap::error(
            Code::Unsupported,
            Message::new("device.polling"),
        )),
        false => Ok(()),
    }
}

fn set_atomic(k: &mut Kernel) -> Done {
    let (fold, dtype) = (k.choice("atomic", &FOLDS)?, k.dtype()?);
    k.state.atomic = Some((fold, dtype));
    k.core.set_atomic(fold, dtype);
    Ok(())
}

fn set_atomic_type(k: &mut Kernel) -> Done {
    let dtype = k.dtype()?;
    if let Some((fold, held)) = &mut k.state.atomic {
        *held = dtype;
        k.core.set_atomic(*fold, dtype);
    }
    Ok(())
}

fn disable_atomic(k: &mut Kernel) -> Done {
    k.state.atomic = None;
    k.core.disable_dma_atomic();
    Ok(())
}
