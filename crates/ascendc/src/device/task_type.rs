//! Which cores a kernel runs on: as its attributes say, or KERNEL_TASK_TYPE, or else its calls.

use std::rc::Rc;

use ascope_api::Cores;
use ascope_lang::{Machine, NativeId, Stop};

use super::natives::{self, Side};
use super::{Argument, Launch, NATIVE_PREFIX};

/// KERNEL_TASK_TYPE comes before any real work, so a short rehearsal finds it.
const REHEARSAL_STEPS: u64 = 20_000;

/// By the value of a KernelMetaType. The later ones are for devices with one kind of core.
const TASK_TYPES: [Cores; 6] = [
    Cores::Vector,
    Cores::Cube,
    Cores::Vector,
    Cores::Cube,
    Cores::MixedSingle,
    Cores::MixedPair,
];

pub fn cores(launch: &Launch) -> Cores {
    (by_attribute(launch).or_else(|| by_task_type(launch))).unwrap_or_else(|| by_calls(launch))
}

pub fn uses_matmul(launch: &Launch) -> bool {
    calls(launch, "matmul_describe")
}

fn name<'a>(launch: &'a Launch, native: NativeId) -> &'a str {
    &launch.program.natives()[native.index()]
}

fn reached<'a>(launch: &'a Launch) -> impl Iterator<Item = &'a str> {
    let natives = &launch.program.info(launch.function).natives;
    natives.iter().map(|&native| name(launch, native))
}

fn calls(launch: &Launch, native: &str) -> bool {
    reached(launch).any(|name| name.strip_prefix(NATIVE_PREFIX) == Some(native))
}

fn by_attribute(launch: &Launch) -> Option<Cores> {
    let attributes = &launch.program.info(launch.function).attributes;
    (attributes.iter()).find_map(|(name, ratio)| match (name.as_str(), ratio.as_slice()) {
        ("vector", _) | ("mix", [0, _]) => Some(Cores::Vector),
        ("cube", _) | ("mix", [_, 0]) => Some(Cores::Cube),
        ("mix", [_, 1]) => Some(Cores::MixedSingle),
        ("mix", _) => Some(Cores::MixedPair),
        _ => None,
    })
}

/// Runs the start of the kernel with no device, where every load and every native gives zero.
fn by_task_type(launch: &Launch) -> Option<Cores> {
    if !calls(launch, "task_type") {
        return None;
    }
    let mut machine = Machine::new(Rc::clone(&launch.program), REHEARSAL_STEPS);
    let arguments = Argument::pass(&launch.arguments, &mut machine).ok()?;
    machine.start(launch.function, &arguments);
    let mut by_default = None;
    loop {
        match machine.resume() {
            Stop::Native(native) => {
                let native = name(launch, native).strip_prefix(NATIVE_PREFIX);
                if let (Some("task_type"), &[is_keyed, key, task_type]) =
                    (native, machine.arguments())
                {
                    let cores = TASK_TYPES.get(task_type as usize).copied();
                    match is_keyed {
                        0 => by_default = cores,
                        _ if key == launch.tiling_key => return cores,
                        _ => {}
                    }
                }
                let is_key = native == Some("tiling_key");
                machine.answer(if is_key { launch.tiling_key } else { 0 });
            }
            Stop::Load { .. } => machine.answer(0),
            Stop::Store { .. } | Stop::Copy { .. } | Stop::Print(_) => {}
            Stop::Finished(_) | Stop::Trap(_) | Stop::Launch { .. } => return by_default,
        }
    }
}

fn by_calls(launch: &Launch) -> Cores {
    let needs = |side| (reached(launch).filter_map(natives::find)).any(|found| found.side == side);
    match (needs(Side::Cube), needs(Side::Vector)) {
        _ if calls(launch, "matmul_register") => Cores::MixedPair,
        (true, true) => Cores::MixedPair,
        (true, false) => Cores::Cube,
        (false, _) => Cores::Vector,
    }
}
