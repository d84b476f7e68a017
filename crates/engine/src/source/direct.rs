//! One launch on the form's tensors, as a project and a kernel alone have it.

use std::collections::BTreeMap;

use ascope_api::Host;
use ascope_ascendc::host::{Kernel, Session, TiledKernel, Value};
use ascope_case::source::Role;
use ascope_case::{Tensor, TensorSpec};

use super::Execution;
use super::form::Form;
use crate::elements;

pub struct Direct {
    pub launcher: Launcher,
    /// The value that an output is filled with before the launch.
    pub initial: BTreeMap<String, f64>,
}

pub enum Launcher {
    Tiled(TiledKernel),
    Alone {
        kernel: Kernel,
        blocks: u32,
        values: BTreeMap<String, Value>,
    },
}

impl Direct {
    pub fn execute(&self, form: &Form, session: &mut Session, mut host: Host) -> Execution {
        let place =
            |(name, spec): (&String, _)| (name.clone(), self.upload(form, &mut host, name, spec));
        let addresses: BTreeMap<_, _> = form.specs().map(place).collect();
        match &self.launcher {
            Launcher::Tiled(kernel) => kernel.launch(&mut host, session, &addresses),
            Launcher::Alone {
                kernel,
                blocks,
                values,
            } => {
                kernel.launch(&mut host, session, *blocks, &addresses, values);
            }
        }
        let mut outcome = host.finish(form.needed());
        let tensors = form.specs().filter_map(|(name, spec)| {
            let (spec, bytes) = (spec.clone(), outcome.gm.take(addresses[name])?);
            Some((name.clone(), Tensor { spec, bytes }))
        });
        Execution {
            tensors: tensors.collect(),
            outcome,
            addresses,
            exit_code: None,
        }
    }

    fn upload(&self, form: &Form, host: &mut Host, name: &str, spec: &TensorSpec) -> u64 {
        let elements = spec.shape.elements();
        let Some(bytes) = form.values.bytes(name) else {
            let address = host.blank(name, spec.dtype, elements).address;
            if let Some(&value) = self.initial.get(name).filter(|_| !form.case.timing_only) {
                let mut element = Vec::new();
                elements::push_exactly(&mut element, spec.dtype, [value].into_iter());
                host.upload(address, &element.repeat(elements as usize));
            }
            return address;
        };
        if !may_be_written(form, name) {
            return host.input(name, spec.dtype, bytes.to_vec()).address;
        }
        let address = host.scratch(name, spec.bytes());
        host.upload(address, bytes);
        address
    }
}

/// Other inputs are spared the checks between cores.
fn may_be_written(form: &Form, name: &str) -> bool {
    let rows = &form.info.tensors;
    form.case.expected.contains_key(name)
        || rows
            .iter()
            .any(|row| row.name == name && row.role == Role::InPlace)
        || rows.iter().all(|row| row.role == Role::Input)
}
