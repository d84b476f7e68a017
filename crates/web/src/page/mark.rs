//! The source line that the user is following.

use std::rc::{Rc, Weak};

use ascope_case::Location;
use ascope_case::memory::CoreId;

use crate::engine::Run;

#[derive(Clone)]
pub struct Mark {
    pub location: Rc<Location>,
    /// In characters, from 1.
    pub column: Option<u32>,
    /// It was chosen elsewhere on the page, which must scroll to the source.
    pub from_afar: bool,
    selected: Option<SelectedSpan>,
}

/// An instruction on the timeline. A mark outlasts its run, but this means nothing in another.
#[derive(Clone)]
struct SelectedSpan {
    run: Weak<Run>,
    core: CoreId,
    record: u32,
}

impl Mark {
    pub fn new(location: Location) -> Self {
        Self {
            location: Rc::new(location),
            column: None,
            from_afar: false,
            selected: None,
        }
    }

    pub fn of_instruction(location: Location, run: &Rc<Run>, core: CoreId, record: u32) -> Self {
        let run = Rc::downgrade(run);
        Self {
            selected: Some(SelectedSpan { run, core, record }),
            ..Self::new(location)
        }
    }

    /// The core and the record of the span that was picked, if that was on this run's timeline.
    pub fn instruction_in(&self, run: &Rc<Run>) -> Option<(CoreId, u32)> {
        let selected = self.selected.as_ref()?;
        (selected.run.as_ptr() == Rc::as_ptr(run)).then_some((selected.core, selected.record))
    }

    pub fn from_afar(location: Location, column: Option<u32>) -> Self {
        Self {
            column,
            from_afar: true,
            ..Self::new(location)
        }
    }
}

/// Marks are compared by identity, so that choosing a line again brings it back into view.
impl PartialEq for Mark {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.location, &other.location)
    }
}
