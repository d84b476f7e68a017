//! Source lines, numbered so that a timing record can name one in two bytes.

use std::{panic, ptr};

use ascope_base::Location;
use rustc_hash::FxHashMap;

/// The call in a Rust kernel that an instruction comes from.
pub type Caller = &'static panic::Location<'static>;

/// The line that an instruction counts for.
#[derive(Clone, Copy, Debug)]
pub enum Origin {
    Rust(Caller),
    /// A line of interpreted source.
    Source(Site),
}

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
    by_location: FxHashMap<Location, Site>,
    locations: Vec<Location>,
}

impl Sites {
    pub fn of(&mut self, origin: Origin) -> Site {
        let caller = match origin {
            Origin::Rust(caller) => caller,
            Origin::Source(site) => return site,
        };
        if let Some(&site) = self.by_caller.get(&ptr::from_ref(caller)) {
            return site;
        }
        let site = self.at(&locate(caller));
        self.by_caller.insert(caller, site);
        site
    }

    /// When the numbers run out, further lines share the last.
    pub fn at(&mut self, location: &Location) -> Site {
        if let Some(&site) = self.by_location.get(location) {
            return site;
        }
        let Ok(index) = u16::try_from(self.locations.len()) else {
            return Site(u16::MAX);
        };
        self.locations.push(location.clone());
        self.by_location.insert(location.clone(), Site(index));
        Site(index)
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
