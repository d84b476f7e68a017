//! The natives that any host code may call: its questions about the chip, and the Matmul tiler.

use ascope_lang::Trap;
use ascope_sim::isa::Memory;

use super::binding::{Handler, HostContext, host_natives, location, new_string};
use crate::device::tiler::MatmulRequest;
use crate::device::tiling::TilingFields;
use crate::native::{Char, Enum, Native, Pointer, enums};

#[derive(Clone, Copy)]
enum Storage {
    OnCore(Memory),
    FixpipeBuffer,
    L2,
    Gm,
}

enums! {
    CoreMemType: i32 => Storage {
        L0_A => Storage::OnCore(Memory::L0a),
        L0_B => Storage::OnCore(Memory::L0b),
        L0_C => Storage::OnCore(Memory::L0c),
        L1 => Storage::OnCore(Memory::L1),
        L2 => Storage::L2,
        UB => Storage::OnCore(Memory::Ub),
        HBM => Storage::Gm,
        FB => Storage::FixpipeBuffer,
        BT => Storage::OnCore(Memory::BiasTable);
        refused: RESERVED
    }
}

pub fn resolve(name: &str) -> Option<Handler<()>> {
    Native::find(QUERIES.iter().chain(SHARED_WITH_KERNELS), name)
}

#[cfg(test)]
pub fn signatures() -> Vec<(String, crate::native::check::Signature)> {
    let natives = QUERIES.iter().chain(SHARED_WITH_KERNELS);
    natives.map(Native::described).collect()
}

host_natives!(
    #[prefix("__host_")]
    const QUERIES: HostContext<()>;

    fn vector_cores(cx: &mut HostContext<()>) -> u32 {
        cx.session.cores.min(cx.session.device.vector_cores)
    }

    /// A case that limits the vector cores limits these in proportion. A cube that is a part of the
    /// one core counts as one.
    fn cube_cores(cx: &mut HostContext<()>) -> u32 {
        let chip = cx.session.device;
        (vector_cores(cx) * chip.cube_cores / chip.vector_cores).max(1)
    }

    fn architecture(cx: &mut HostContext<()>) -> u32 {
        cx.session.device.arch.number
    }

    fn system_workspace_bytes(cx: &mut HostContext<()>) -> u32 {
        cx.session.device.arch.system_workspace_bytes as u32
    }

    fn memory_bytes(cx: &mut HostContext<()>, memory: Enum<Storage>) -> u64 {
        let chip = cx.session.device;
        match memory.get() {
            Some(Storage::OnCore(memory)) => chip.arch.bytes_of(memory).into(),
            Some(Storage::FixpipeBuffer) => chip.arch.fixpipe_buffer_bytes.into(),
            Some(Storage::L2) => chip.l2.bytes.into(),
            Some(Storage::Gm) => chip.gm_bytes,
            None => 0,
        }
    }

    fn memory_bytes_per_cycle(cx: &mut HostContext<()>, memory: Enum<Storage>) -> u64 {
        let nominal = &cx.session.device.nominal;
        match memory.get() {
            Some(Storage::L2) => nominal.l2_bytes_per_cycle,
            Some(Storage::Gm) => nominal.gm_bytes_per_cycle,
            _ => 0,
        }
    }

    /// Says whether there is one.
    fn matmul_tiling(
        cx: &mut HostContext<()>,
        request: MatmulRequest,
        tiling: Pointer<TilingFields>,
    ) -> Result<bool, Trap> {
        const TILER_TICKS: u64 = 20_000;
        cx.session.budget.charge(TILER_TICKS);
        let answer = request.tile(cx.session.device)?;
        if let Some(remark) = request.remark(&answer) {
            cx.session.report(remark, location(cx.machine));
        }
        if let Ok(found) = &answer {
            tiling.write(&mut cx.machine.memory, found)?;
        }
        Ok(answer.is_ok())
    }

    fn soc_name(cx: &mut HostContext<()>) -> Result<Pointer<Char>, Trap> {
        new_string(cx.machine, cx.session.device.soc_version)
    }
);

host_natives!(
    #[prefix("__asc_")]
    const SHARED_WITH_KERNELS: HostContext<()>;

    /// This and the next two initialise globals such as `block_idx`, which host code shares a unit
    /// with.
    fn ai_core_idx(_: &mut HostContext<()>) -> i64 {
        0
    }

    fn block_num(_: &mut HostContext<()>) -> i64 {
        0
    }

    fn is_cube(_: &mut HostContext<()>) -> bool {
        false
    }
);
