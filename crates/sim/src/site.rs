//! Source lines, numbered so that a timing record can name one in two bytes.

use std::panic;

use ascope_case::Location;
use rustc_hash::FxHashMap;

/// The call in a Rust kernel that an instruction comes from.
pub type Caller = &'static panic::Location<'static>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site(u16);

impl Site {
    /// `index` is one that [`Site::index`] gave.
    pub fn from_index(index: u16) -> Self {
        Self(index)
    }

    pub fn index(self) -> u16 {
        self.0
    }
}

#[derive(Default)]
pub struct Sites {
    by_caller: FxHashMap<*const panic::Location<'static>, Site>,
    locations: Vec<Location>,
}

impl Sites {
    pub fn of(&mut self, caller: Caller) -> Site {
        let locations = &mut self.locations;
        *self.by_caller.entry(caller).or_insert_with(|| {
            let location = locate(caller);
            let known = locations.iter().position(|other| *other == location);
            let index = known.unwrap_or_else(|| {
                locations.push(location);
                locations.len() - 1
            });
            Site(index as u16)
        })
    }

    pub fn location(&self, site: Site) -> &Location {
        &self.locations[usize::from(site.0)]
    }

    /// In the order of [`Site::index`].
    pub fn locations(&self) -> &[Location] {
        &self.locations
    }
}

/// Names the file from its crate's `src`, so that the name is the same in every build.
fn locate(caller: Caller) -> Location {
    let path = caller.file().replace('\\', "/");
    let file = path.rsplit("/src/").next().unwrap_or_default();
    Location {
        file: file.to_owned(),
        line: caller.line(),
    }
}
