//! What goes into the launches of a case beside the case, and what they leave.

use std::collections::BTreeMap;

use ascope_api::Host;
use ascope_case::description::TensorInfo;
use ascope_case::{Description, Tensor, TensorSpec};
use ascope_sim::{Observer, Outcome, Probe};

use crate::Files;
use crate::description::{kernel_tensors, least_traffic};

/// What a second run adds to the first.
#[derive(Default)]
pub struct Instrumentation {
    pub observer: Option<Observer>,
    pub probe: Option<Probe>,
}

impl Instrumentation {
    pub fn observing(observer: Observer) -> Self {
        Self {
            observer: Some(observer),
            probe: None,
        }
    }
}

/// Where in GM each tensor is, by name. Every run of a case has the same.
pub type Addresses = BTreeMap<String, u64>;

/// Puts each of the kernel's tensors in GM with `place`, which gives its address.
pub fn allocate(
    description: &Description,
    mut place: impl FnMut(&TensorInfo, &TensorSpec) -> u64,
) -> Addresses {
    let tensors = kernel_tensors(description);
    let entry = |(row, spec): (&TensorInfo, _)| (row.name.clone(), place(row, spec));
    tensors.map(entry).collect()
}

/// What is left after the launches.
pub struct Execution {
    pub outcome: Outcome,
    /// By name, as the run left them.
    pub tensors: Files,
    pub addresses: Addresses,
    /// Whether it ran to its end, so that its tensors can be compared.
    pub has_ended: bool,
    pub exit_code: Option<i32>,
}

impl Execution {
    /// Times the launches, and takes back the tensors that were [allocated](allocate).
    pub fn collect(host: Host, description: &Description, addresses: Addresses) -> Self {
        let mut outcome = host.finish(least_traffic(description));
        let tensors = kernel_tensors(description).filter_map(|(row, spec)| {
            let (spec, bytes) = (spec.clone(), outcome.gm.take(addresses[&row.name])?);
            Some((row.name.clone(), Tensor { spec, bytes }))
        });
        Self {
            tensors: tensors.collect(),
            has_ended: outcome.trace.is_some(),
            outcome,
            addresses,
            exit_code: None,
        }
    }
}
