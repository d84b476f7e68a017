//! One launch on the described tensors, as a project and a kernel alone have it.

use std::collections::BTreeMap;

use ascope_api::Host;
use ascope_ascendc::host::{Session, StandaloneKernel, TiledKernel, Value};
use ascope_case::TensorSpec;
use ascope_case::description::Role;

use super::binder::Binder;
use crate::elements;
use crate::execution::{Execution, allocate};

pub struct KernelLaunch {
    pub entry: EntryPoint,
    /// The value that an output is filled with before the launch.
    pub initial: BTreeMap<String, f64>,
}

pub enum EntryPoint {
    Tiled(TiledKernel),
    Alone {
        kernel: StandaloneKernel,
        blocks: u32,
        values: BTreeMap<String, Value>,
    },
}

impl KernelLaunch {
    pub fn execute(&self, binder: &Binder, session: &mut Session, mut host: Host) -> Execution {
        let addresses = allocate(&binder.description, |row, spec| {
            self.upload(binder, &mut host, &row.name, spec)
        });
        match &self.entry {
            EntryPoint::Tiled(kernel) => kernel.launch(&mut host, session, &addresses),
            EntryPoint::Alone {
                kernel,
                blocks,
                values,
            } => {
                kernel.launch(&mut host, session, *blocks, &addresses, values);
            }
        }
        Execution::collect(host, &binder.description, addresses)
    }

    fn upload(&self, binder: &Binder, host: &mut Host, name: &str, spec: &TensorSpec) -> u64 {
        let elements = spec.shape.elements();
        let Some(bytes) = binder.values.bytes(name) else {
            let address = host.blank(name, spec.dtype, elements).address;
            if let Some(&value) = self.initial.get(name).filter(|_| !binder.case.timing_only) {
                let mut element = Vec::new();
                elements::push_exactly(&mut element, spec.dtype, [value].into_iter());
                host.upload(address, &element.repeat(elements as usize));
            }
            return address;
        };
        if !may_be_written(binder, name) {
            return host.input(name, spec.dtype, bytes.to_vec()).address;
        }
        let address = host.scratch(name, spec.bytes());
        host.upload(address, bytes);
        address
    }
}

/// Other inputs are spared the checks between cores.
fn may_be_written(binder: &Binder, name: &str) -> bool {
    let rows = &binder.description.tensors;
    binder.case.expected.contains_key(name)
        || rows
            .iter()
            .any(|row| row.name == name && row.role == Role::InPlace)
        || rows.iter().all(|row| row.role == Role::Input)
}
