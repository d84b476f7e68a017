//! Output elements that nothing wrote.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use ascope_case::{Code, Diagnostic, Location, Message, Output, Report, grouped};
use ascope_sim::{Executed, GARBAGE};

use super::{Inquiry, element_name};
use crate::rerun::Instruments;

impl Inquiry<'_> {
    pub(super) fn unwritten_outputs(&self, report: &Report) -> Vec<Diagnostic> {
        let outputs = report.outputs.iter();
        outputs
            .filter_map(|output| self.unwritten(output))
            .collect()
    }

    fn unwritten(&self, output: &Output) -> Option<Diagnostic> {
        let (tensor, &start) = (
            self.ran.tensors.get(&output.name)?,
            self.ran.addresses.get(&output.name)?,
        );
        let size = u64::from(output.spec.dtype.size());
        let gaps = (self.ran.outcome.gm).unwritten(start..start + tensor.bytes.len() as u64);
        // A program may fill in on the host what its kernel left out.
        let is_garbage = |gap: &Range<u64>| {
            let bytes = &tensor.bytes[(gap.start - start) as usize..(gap.end - start) as usize];
            bytes.iter().all(|&byte| byte == GARBAGE)
        };
        let mut gaps = (gaps.filter(is_garbage))
            .map(|gap| (gap.start - start) / size..(gap.end - start).div_ceil(size));
        let first = gaps.next()?;
        let count = first.end - first.start + gaps.map(|gap| gap.end - gap.start).sum::<u64>();

        let name = |position| element_name(&output.name, &output.spec.shape.unravel(position));
        let total = output.spec.shape.elements();
        let message = match count == total {
            true => Message::new("unwritten.whole-output").with("name", &output.name),
            false => Message::new("unwritten.output")
                .with("count", grouped(count))
                .with("total", grouped(total))
                .with("first", name(first.start))
                .with("last", name(first.end - 1)),
        };
        let neighbour = first.start.checked_sub(1).unwrap_or(first.end);
        let address = start + neighbour * size;
        let location = (count < total)
            .then(|| self.writer_of(address..address + size))
            .flatten();
        let hint = (location.as_ref())
            .map(|_| Message::new("unwritten.neighbour").with("element", name(neighbour)));
        let severity = self.severity_in(output);
        Some(Diagnostic {
            location,
            ..Diagnostic::new(Code::Uninitialized, severity, message.then_some(hint))
        })
    }

    pub(super) fn writer_of(&self, bytes: Range<u64>) -> Option<Location> {
        let line = Rc::new(RefCell::new(None));
        let seen = Rc::clone(&line);
        self.again(Instruments::observing(Box::new(
            move |executed: &Executed| {
                if executed.wrote(bytes.clone()) {
                    seen.replace(Some(executed.location.clone()));
                }
            },
        )));
        line.take()
    }
}
