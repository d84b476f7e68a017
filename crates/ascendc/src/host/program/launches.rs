//! A program's launches, by `<<<>>>` or by ACLRT_LAUNCH_KERNEL.

use std::mem;
use std::rc::Rc;

use ascope_base::limits::TICKS_PER_STEP;
use ascope_base::{Count, findings};
use ascope_lang::{FunctionId, Indeterminate, Memory, TypeInfo};

use super::{AclContext, RunMode, queueing};
use crate::device::{Argument, Launch};
use crate::host::binding::{Abort, HostCodeError, host_natives};
use crate::host::flatten;
use crate::host::kernel::{element_type, is_workspace};
use crate::native::{Address, Layout, Pointer, structs};

const MOST_LAUNCHES: u64 = 10_000;

findings! {
    enum LaunchError {
        ArgumentCount { name: String } = "host.argument-count", Error(CompileError);
        HostPointer { name: String } = "host.host-pointer", Error(BadArgument);
        TooMany { limit: Count } = "host.too-many-launches", Error(Limit);
    }
}

structs! {
    /// An argument in each form that the kernel's parameter may need.
    struct UntypedArgument as __host_argument { bits: u64, real: f64, object: Address }
}

host_natives!(
    #[prefix("__host_")]
    pub(super) const NATIVES: AclContext;

    fn launch(
        cx: &mut AclContext,
        kernel: String,
        blocks: u32,
        stream: Address,
        arguments: Pointer<UntypedArgument>,
        count: u64,
    ) -> Result<(), Abort> {
        let program = Rc::clone(cx.machine.program());
        let Some(function) = program.function(&kernel) else {
            return Err(HostCodeError::NoKernel { name: kernel }.into());
        };
        let params = &program.info(function).params;
        if params.len() as u64 != count {
            return Err(LaunchError::ArgumentCount { name: kernel }.into());
        }
        let stride = UntypedArgument::STRIDE;
        let (bytes, parts) = cx
            .machine
            .copy_out(arguments.address, count * stride as u64)?;
        let given = bytes.chunks(stride).map(UntypedArgument::load);
        let unset = parts
            .into_iter()
            .map(|mut part| (mem::take(&mut part.bytes).start as usize / stride, part));
        let convert = |((_, ty), given): (&(String, TypeInfo), UntypedArgument)| match ty {
            TypeInfo::Scalar(it) if it.is_float() => it.from_f64(given.real),
            TypeInfo::Scalar(it) => it.wrap(given.bits),
            TypeInfo::Class { .. } => given.object.address,
            _ => given.bits,
        };
        let registers: Vec<_> = params.iter().zip(given).map(convert).collect();
        launch_kernel(
            cx,
            function,
            blocks,
            stream.address,
            &registers,
            unset.collect(),
        )
    }
);

pub(super) fn launch_kernel(
    cx: &mut AclContext,
    function: FunctionId,
    blocks: u32,
    stream: u64,
    registers: &[u64],
    mut indeterminate: Vec<(usize, Indeterminate)>,
) -> Result<(), Abort> {
    cx.machine.stop_if_looping()?;
    cx.env.launches += 1;
    if cx.env.launches > MOST_LAUNCHES {
        let limit = Count(MOST_LAUNCHES);
        return Err(LaunchError::TooMany { limit }.into());
    }
    let program = Rc::clone(cx.machine.program());
    let info = program.info(function);
    let params = info.params.iter().zip(registers);
    let mut arguments = Vec::new();
    for (place, ((name, ty), &bits)) in params.enumerate() {
        let (argument, parts) = match ty {
            TypeInfo::Class { size, .. } => {
                let (bytes, parts) = cx.machine.copy_out(bits, *size)?;
                (Argument::Bytes(bytes), parts)
            }
            _ => (
                scalar_argument(cx, name, ty, bits)?,
                cx.env.memory.take_indeterminate(bits),
            ),
        };
        arguments.push(argument);
        indeterminate.extend(parts.into_iter().map(|part| (place, part)));
    }
    let workspace = set_workspace(cx, function, &mut arguments);
    let launch = Launch {
        tiling: vec![flatten::of_launch(info, blocks, &arguments)],
        program,
        function,
        blocks,
        arguments,
        indeterminate,
        tiling_key: 0,
        workspace,
    };
    if cx.env.mode != RunMode::Run {
        dry_run(cx, launch, registers);
        return Ok(());
    }
    cx.session.launch(cx.env.host, launch);
    let uses = cx.env.host.take_uses();
    queueing::submit(cx, Some(stream), &uses)?;
    match cx.env.host.is_halted() {
        true => Err(Abort::Halted),
        false => Ok(()),
    }
}

/// Gives the address of the system's part. A `__kfc_workspace__` parameter gets the kernel's own
/// part. So does one in a CMake project with HAVE_WORKSPACE, but the source does not show that.
fn set_workspace(
    cx: &mut AclContext,
    function: FunctionId,
    arguments: &mut [Argument],
) -> Option<u64> {
    let program = cx.machine.program();
    let info = program.info(function);
    let is_marked = |place: &usize| {
        let mut attributes = info.param_attributes.get(*place).into_iter().flatten();
        attributes.any(|name| name == "kfc_workspace")
    };
    let marked = (0..arguments.len()).find(is_marked);
    let named = (0..arguments.len()).find(|&place| is_workspace(program, function, place));
    let Some(Argument::Bits(address)) = marked.or(named).map(|place| &mut arguments[place]) else {
        // No other way to name one is open to a single-source program.
        return info.location.file.ends_with(".asc").then_some(0);
    };
    let system = *address;
    let own_part = cx.env.host.reserve_system_workspace(system);
    if marked.is_some() && system != 0 {
        *address = own_part;
    }
    Some(system)
}

fn scalar_argument(
    cx: &mut AclContext,
    name: &str,
    ty: &TypeInfo,
    bits: u64,
) -> Result<Argument, Abort> {
    match ty {
        TypeInfo::Pointer(_) if bits != 0 && Memory::owns(bits) => {
            let name = name.to_owned();
            Err(LaunchError::HostPointer { name }.into())
        }
        TypeInfo::Pointer(target) => {
            cx.env.memory.note_type(bits, element_type(target));
            Ok(Argument::Bits(bits))
        }
        _ => Ok(Argument::Bits(bits)),
    }
}

/// Whatever stops the kernel here, the program goes on.
fn dry_run(cx: &mut AclContext, launch: Launch, registers: &[u64]) {
    let mut trial = cx.session.for_dry_run();
    trial.launch(cx.env.host, launch);
    (cx.session.budget).charge(trial.budget.steps_taken() * TICKS_PER_STEP);
    for &address in registers {
        let dtype = cx.env.host.element_type(address);
        cx.env.memory.note_type(address, dtype);
    }
}
