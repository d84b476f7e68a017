//! The source line that the user is following.

use std::rc::Rc;

use ascope_case::Location;

#[derive(Clone)]
pub struct Mark {
    pub location: Rc<Location>,
    /// In characters, from 1.
    pub column: Option<u32>,
    /// It was chosen elsewhere on the page, which must scroll to the source.
    pub from_afar: bool,
}

impl Mark {
    pub fn new(location: Location) -> Self {
        Self {
            location: Rc::new(location),
            column: None,
            from_afar: false,
        }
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
