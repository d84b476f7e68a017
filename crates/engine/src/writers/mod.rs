//! Finds the instruction that wrote an element.

mod patterns;

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use ascope_api::Host;
use ascope_case::{Case, TensorSpec, Writer};
use ascope_sim::{Chip, Executed, Footprint, Options};

pub(crate) use self::patterns::add_core_patterns;
use crate::Files;
use crate::rerun::{Execution, Instruments, rerun};
use crate::setup::Setup;

/// Runs the case again, and watches one element of an output. None if nothing writes it.
pub fn last_writer(case: &Case, files: Files, output: &str, position: u64) -> Option<Writer> {
    let place_in = |ran: Execution| {
        let (address, tensor) = (ran.addresses.get(output)?, ran.tensors.get(output)?);
        Some(Place::new(*address, &tensor.spec))
    };
    let place = match case.source() {
        // A program shows where a tensor is only once it has copied that back.
        Some(_) => place_in(rerun(case, &files, Instruments::default())?)?,
        None => built_in_place(case, &files, output)?,
    };
    if position >= place.elements {
        return None;
    }
    let writer = Rc::new(RefCell::new(None::<Writer>));
    let found = Rc::clone(&writer);
    let observer = Box::new(move |executed: &Executed| {
        let earlier = found.borrow().as_ref().map_or(0, |writer| writer.writes);
        if let Some(writer) = as_writer(executed, place, position, earlier) {
            found.replace(Some(writer));
        }
    });
    let ran = rerun(case, &files, Instruments::observing(observer))?;
    debug_assert_eq!(ran.addresses.get(output), Some(&place.address));
    writer.take()
}

/// A built-in operator's tensors are allocated first and in order, so this takes no run.
fn built_in_place(case: &Case, files: &Files, output: &str) -> Option<Place> {
    let setup = Setup::new(case, files).ok()?;
    let mut host = Host::new(Options {
        timing_only: true,
        ..Options::new(Chip::named(&setup.case.device)?)
    });
    let mut tensors = setup.inputs.iter().chain(&setup.outputs);
    tensors.find_map(|(name, spec)| {
        let address = host.blank(name, spec.dtype, spec.shape.elements()).address;
        (name == output).then(|| Place::new(address, spec))
    })
}

/// None if the instruction did not write the element.
fn as_writer(executed: &Executed, place: Place, position: u64, earlier: u64) -> Option<Writer> {
    let start = place.address + position * place.element_bytes;
    let written =
        (executed.gm_written).filter(|_| executed.wrote(start..start + place.element_bytes))?;
    Some(Writer {
        block: executed.block,
        core_kind: executed.core_kind,
        core_number: executed.core_number,
        instruction: executed.name.to_string(),
        location: executed.location.clone(),
        stretch: place
            .stretches(&written)
            .find(|it| it.contains(&position))?,
        stretches: place.stretches(&written).count() as u64,
        writes: earlier + 1,
    })
}

/// Where a tensor lies in GM.
#[derive(Clone, Copy)]
struct Place {
    address: u64,
    element_bytes: u64,
    elements: u64,
}

impl Place {
    fn new(address: u64, spec: &TensorSpec) -> Self {
        Self {
            address,
            element_bytes: spec.dtype.size().into(),
            elements: spec.shape.elements(),
        }
    }

    /// The elements of which a store wrote any byte.
    fn stretches(self, written: &Footprint) -> impl Iterator<Item = Range<u64>> {
        let size = self.elements * self.element_bytes;
        let offset = move |address: u64| address.saturating_sub(self.address).min(size);
        (written.pieces())
            .map(move |piece| offset(piece.start)..offset(piece.end))
            .filter(|bytes| !bytes.is_empty())
            .map(move |bytes| {
                bytes.start / self.element_bytes..bytes.end.div_ceil(self.element_bytes)
            })
    }
}
