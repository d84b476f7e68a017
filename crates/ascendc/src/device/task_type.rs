//! Which cores a kernel runs on: as its attributes say, or KERNEL_TASK_TYPE, or else its calls.

use std::rc::Rc;

use ascope_api::Cores;
use ascope_base::CoreKind;
use ascope_lang::{Machine, Stop};

use super::launch::Launch;
use super::natives::system::{TASK_TYPE, TILING_KEY, TaskType};
use super::natives::{self, cube, registration};
use crate::native::decode;

/// KERNEL_TASK_TYPE comes before any real work, so a short dry run finds it.
const DRY_RUN_TICKS: u64 = 60_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct KernelType {
    pub cores: Cores,
    pub scheduler: Scheduler,
}

/// The unit that counts cross-core flags, which the hardware's SyncAll is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scheduler {
    On,
    /// `__vector__` or `__cube__`. The manual says that it is off, yet the vendor's examples use it.
    Unpromised,
    /// KERNEL_TYPE_AIV_ONLY or KERNEL_TYPE_AIC_ONLY.
    Off,
}

impl KernelType {
    pub const fn new(cores: Cores, scheduler: Scheduler) -> Self {
        Self { cores, scheduler }
    }
}

/// Where a kernel does not say, the compiler turns the scheduler on if the kernel needs it.
pub fn of(launch: &Launch) -> KernelType {
    (by_attribute(launch).or_else(|| by_task_type(launch)))
        .unwrap_or_else(|| KernelType::new(by_calls(launch), Scheduler::On))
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

fn by_attribute(launch: &Launch) -> Option<KernelType> {
    let attributes = &launch.kernel().attributes;
    attributes.iter().find_map(|(name, ratio)| {
        let (cores, scheduler) = match (name.as_str(), ratio.as_slice()) {
            ("vector", _) => (Cores::Vector, Scheduler::Unpromised),
            ("cube", _) => (Cores::Cube, Scheduler::Unpromised),
            ("mix", [0, _]) => (Cores::Vector, Scheduler::On),
            ("mix", [_, 0]) => (Cores::Cube, Scheduler::On),
            ("mix", [_, 1]) => (Cores::MixedSingle, Scheduler::On),
            ("mix", _) => (Cores::MixedPair, Scheduler::On),
            _ => return None,
        };
        Some(KernelType::new(cores, scheduler))
    })
}

/// Runs the start of the kernel with no device, where every load and every native gives zero.
fn by_task_type(launch: &Launch) -> Option<KernelType> {
    if !calls(launch, TASK_TYPE) {
        return None;
    }
    let mut machine = Machine::new(Rc::clone(&launch.program), DRY_RUN_TICKS);
    launch.start(&mut machine).ok()?;
    let mut by_default = None;
    loop {
        match machine.resume() {
            Stop::Native(native) => {
                let name = &launch.program.natives()[native.index()];
                if name == TASK_TYPE {
                    let task: TaskType = decode(&machine, &()).ok()?;
                    match task.is_keyed {
                        false => by_default = task.kernel_type(),
                        true if task.key == launch.tiling_key => return task.kernel_type(),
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
    let loads_l1 = calls(launch, cube::ND2NZ).then_some(CoreKind::Cube);
    let kinds: Vec<_> = kinds.chain(loads_l1).collect();
    match [CoreKind::Cube, CoreKind::Vector].map(|kind| kinds.contains(&kind)) {
        _ if calls(launch, registration::REGISTER) => Cores::MixedPair,
        [true, true] => Cores::MixedPair,
        [true, false] => Cores::Cube,
        [false, _] => Cores::Vector,
    }
}
