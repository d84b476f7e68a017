//! Which cores a kernel runs on: as its attributes say, or KERNEL_TASK_TYPE, or else its calls.

use std::rc::Rc;

use ascope_api::Cores;
use ascope_base::CoreKind;
use ascope_lang::{Machine, Stop};

use super::launch::Launch;
use super::natives::system::{TASK_TYPE, TILING_KEY, TaskType};
use super::natives::{self, registration};
use crate::native::decode;

/// KERNEL_TASK_TYPE comes before any real work, so a short dry run finds it.
const DRY_RUN_STEPS: u64 = 20_000;

pub fn cores(launch: &Launch) -> Cores {
    (by_attribute(launch).or_else(|| by_task_type(launch))).unwrap_or_else(|| by_calls(launch))
}

pub fn uses_matmul(launch: &Launch) -> bool {
    calls(launch, registration::DESCRIBE)
}

fn reachable_natives(launch: &Launch) -> impl Iterator<Item = &str> {
    let (names, natives) = (launch.program.natives(), &launch.kernel().natives);
    natives.iter().map(|native| names[native.index()].as_str())
}

fn calls(launch: &Launch, native: &str) -> bool {
    reachable_natives(launch).any(|name| name == native)
}

fn by_attribute(launch: &Launch) -> Option<Cores> {
    let attributes = &launch.kernel().attributes;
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
    if !calls(launch, TASK_TYPE) {
        return None;
    }
    let mut machine = Machine::new(Rc::clone(&launch.program), DRY_RUN_STEPS);
    launch.start(&mut machine).ok()?;
    let mut by_default = None;
    loop {
        match machine.resume() {
            Stop::Native(native) => {
                let name = &launch.program.natives()[native.index()];
                if name == TASK_TYPE {
                    let task: TaskType = decode(&machine, &()).ok()?;
                    match task.is_keyed {
                        false => by_default = task.cores(),
                        true if task.key == launch.tiling_key => return task.cores(),
                        true => {}
                    }
                }
                machine.answer(if name == TILING_KEY {
                    launch.tiling_key
                } else {
                    0
                });
            }
            Stop::Load { .. } => machine.answer(0),
            Stop::Store { .. } | Stop::Copy { .. } | Stop::Print(_) => {}
            Stop::Finished(_) | Stop::Trap(_) | Stop::Launch { .. } => return by_default,
        }
    }
}

fn by_calls(launch: &Launch) -> Cores {
    let kinds = reachable_natives(launch).filter_map(|name| natives::resolve(name)?.core);
    let kinds: Vec<_> = kinds.collect();
    match [CoreKind::Cube, CoreKind::Vector].map(|kind| kinds.contains(&kind)) {
        _ if calls(launch, registration::REGISTER) => Cores::MixedPair,
        [true, true] => Cores::MixedPair,
        [true, false] => Cores::Cube,
        [false, _] => Cores::Vector,
    }
}
