//! Finds the instruction that wrote an element.

mod patterns;

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use ascope_case::{Case, TensorSpec, Writer};
use ascope_sim::{Executed, Footprint};

pub(crate) use self::patterns::add_core_patterns;
use crate::Files;
use crate::execution::Instrumentation;
use crate::explain::{Moment, computed_by};
use crate::pipeline::{Pipeline, rerun, resolved, silent};

/// Runs the case again, and watches one element of an output. None if nothing writes it.
pub fn last_writer(case: &Case, files: Files, output: &str, position: u64) -> Option<Writer> {
    let place = place_of(case, &files, output)?;
    if position >= place.elements {
        return None;
    }
    let last = Rc::new(RefCell::new(None::<(Writer, Moment)>));
    let (found, mut numbers) = (Rc::clone(&last), 0..);
    let observer = Box::new(move |executed: &Executed| {
        let (core, number) = ((executed.core_kind, executed.core_number), numbers.next());
        let earlier = found
            .borrow()
            .as_ref()
            .map_or(0, |(writer, _)| writer.writes);
        if let Some((writer, number)) = as_writer(executed, place, position, earlier).zip(number) {
            found.replace(Some((writer, Moment { core, number })));
        }
    });
    let execution = rerun(case, &files, Instrumentation::observing(observer))?;
    debug_assert_eq!(execution.addresses.get(output), Some(&place.address));
    let (writer, store) = last.take()?;
    let computed_by = (!case.timing_only)
        .then(|| computed_by(case, &files, &execution, (output, position), store));
    Some(Writer {
        computed_by: computed_by.flatten(),
        ..writer
    })
}

/// Unless the subject knows beforehand, this takes a run. A program shows where a tensor is only
/// once it has copied that back.
fn place_of(case: &Case, files: &Files, name: &str) -> Option<Place> {
    let case = resolved(case).ok()?;
    let mut pipeline = Pipeline::prepare(&case, files, silent()).ok()?;
    if let Some(addresses) = pipeline.layout() {
        let spec = pipeline.subject.description().tensor(name)?.spec.as_ref()?;
        return Some(Place::new(addresses[name], spec));
    }
    let execution = pipeline.execute(Instrumentation::default())?;
    let (address, tensor) = (execution.addresses.get(name)?, execution.tensors.get(name)?);
    Some(Place::new(*address, &tensor.spec))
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
        computed_by: None,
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
