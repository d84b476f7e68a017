//! Finds the instruction that wrote an element.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use ascope_case::{Case, Report, Writer};
use ascope_sim::{Executed, Observer};

use crate::Files;
use crate::rerun::{Instruments, rerun};

/// Adds the patterns that depend on who wrote the mismatches.
#[allow(dead_code)]
pub(crate) fn add_core_patterns(
    _case: &Case,
    _files: &Files,
    _addresses: &BTreeMap<String, u64>,
    _report: &mut Report,
) {
}

/// Runs the case again, and watches one element of an output.
pub fn last_writer(case: &Case, files: Files, output: &str, position: u64) -> Option<Writer> {
    // A program shows where a tensor is only once it has copied that back, so one run finds the
    // address and another watches it.
    let first = rerun(case, &files, Instruments::default())?;
    let size = u64::from(first.tensors.get(output)?.spec.dtype.size());
    let address = (first.addresses.get(output)?).checked_add(position.checked_mul(size)?)?;
    drop(first);
    let writer = Rc::new(RefCell::new(None));
    let observer = watch(address..address.checked_add(size)?, &writer);
    rerun(case, &files, Instruments::observing(observer));
    writer.take()
}

/// Keeps in `writer` the last instruction that wrote any of these bytes of GM.
fn watch(element: Range<u64>, writer: &Rc<RefCell<Option<Writer>>>) -> Observer {
    let writer = Rc::clone(writer);
    Box::new(move |executed: &Executed| {
        if executed.wrote(element.clone()) {
            writer.replace(Some(Writer {
                block: executed.block,
                instruction: executed.name.to_string(),
                location: executed.location.clone(),
            }));
        }
    })
}
