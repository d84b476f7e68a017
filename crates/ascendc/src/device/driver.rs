//! Runs a launch on the cores.

use std::cell::{Cell, RefCell};
use std::mem;

use ascope_api::{Grid, Host, Matmul, TPipe};
use ascope_base::{CoreKind, DType, Diagnostic};

use super::console::Console;
use super::context::{CoreContext, LaunchContext};
use super::interpreter::Interpreter;
use super::launch::Launch;
use super::task_type;
use crate::Budget;
use crate::native::out_of_range;

/// The ticks of a launch, and of binding each of its program's natives.
const LAUNCH_TICKS: u64 = 20_000;
const BINDING_TICKS: u64 = 500;
/// The runtime's own limit.
const MOST_BLOCKS: u32 = u16::MAX as u32;
/// Of the vector cores whose Matmul results can go to UB.
const MOST_STAGED_CORES: u32 = 256;

/// All blocks draw on `budget`. Whatever goes wrong becomes a diagnostic of `host`, but for what is
/// wrong with the values of scalars, which is returned.
pub fn launch(
    host: &mut Host,
    mut launch: Launch,
    budget: &mut Budget,
    console: &mut Console,
) -> Vec<Diagnostic> {
    let tiling = mem::take(&mut launch.tiling);
    host.enter_at(&launch.kernel().location);
    if launch.blocks > MOST_BLOCKS {
        let error = out_of_range("numBlocks", launch.blocks.into(), MOST_BLOCKS.into());
        host.launch(1, tiling, async |core| core.halt(error.clone()));
        return Vec::new();
    }
    let kernel_type = task_type::of(&launch);
    let grid = Grid {
        cores: kernel_type.cores,
        blocks: launch.blocks,
    };
    let staging = task_type::uses_matmul(&launch).then(|| {
        let cores = grid.count(CoreKind::Vector).min(MOST_STAGED_CORES);
        let bytes = Matmul::system_workspace_bytes(host.chip(), cores);
        host.blank("system workspace", DType::U8, bytes)
    });
    let context = LaunchContext {
        tiling_key: launch.tiling_key,
        scheduler: kernel_type.scheduler,
        workspace: launch.workspace.or(staging.map(|staging| staging.address)),
        staging,
        console: RefCell::new(mem::take(console)),
        findings: RefCell::default(),
    };
    budget.charge(LAUNCH_TICKS + launch.program.natives().len() as u64 * BINDING_TICKS);
    let budget = Cell::from_mut(budget);
    let interpreter = Interpreter::new(&launch, budget);
    host.launch_on(grid, tiling, async |core| {
        let pipe = TPipe::new(core).with_reserve();
        let ticks = budget.get().ticks_left();
        let mut cx = CoreContext::new(core, &pipe, &context, &launch.program, ticks);
        if let Err(trap) = interpreter.run(&mut cx).await {
            core.halt(trap);
        }
    });
    *console = context.console.take();
    if let Some(staging) = staging {
        host.release(staging.address);
    }
    context.findings.take()
}
