//! An archive that is read as the folder that it holds.

use std::cell::RefCell;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use ascope_case::Message;
use ascope_case::source::folder::{self, Listing};

use super::world::{FileError, PathKind, World};
use crate::archive::{Archive, ArchiveError};

/// The outer world, with a folder in the archive's place.
pub struct Mounted<'a> {
    outer: &'a dyn World,
    archive: RefCell<Archive>,
    mount_point: PathBuf,
    listing: Listing,
    /// Why one of its files could not be unpacked.
    failure: RefCell<Option<ArchiveError>>,
}

impl<'a> Mounted<'a> {
    pub fn new(path: &str, outer: &'a dyn World) -> Result<Self, Message> {
        let mount_point = PathBuf::from(path);
        let size = (outer.size(&mount_point)).map_err(|it| FileError::unreadable(path, &it))?;
        Archive::check_size(path, size)?;
        let archive = Archive::open(path, outer.read(&mount_point, path)?)?;
        Ok(Self {
            outer,
            listing: archive.listing(),
            archive: RefCell::new(archive),
            mount_point,
            failure: RefCell::default(),
        })
    }

    /// The folder that was archived.
    pub fn folder(&self) -> String {
        let top = folder::common_top(self.listing.keys()).unwrap_or_default();
        self.mount_point.join(top).to_string_lossy().into_owned()
    }

    pub fn into_failure(self) -> Option<ArchiveError> {
        self.failure.into_inner()
    }

    /// None for a path of the outer world.
    fn inside(&self, path: &Path) -> Option<String> {
        let parts = path.strip_prefix(&self.mount_point).ok()?.iter();
        let parts: Vec<_> = parts.map(|part| part.to_string_lossy()).collect();
        Some(parts.join("/"))
    }

    /// Each file's path from there on.
    fn below(&self, folder: &str) -> impl Iterator<Item = &str> + use<'_> {
        let start = match folder {
            "" => String::new(),
            _ => format!("{folder}/"),
        };
        let paths = self.listing.range(start.clone()..);
        paths.map_while(move |(path, _)| path.strip_prefix(&start))
    }
}

impl World for Mounted<'_> {
    fn kind(&self, path: &Path) -> io::Result<PathKind> {
        let Some(inside) = self.inside(path) else {
            return self.outer.kind(path);
        };
        match self.listing.get(&inside) {
            Some(&bytes) => Ok(PathKind::File { bytes }),
            None if inside.is_empty() || self.below(&inside).next().is_some() => {
                Ok(PathKind::Folder)
            }
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        match self.inside(path) {
            Some(_) => Ok(path.to_owned()),
            None => self.outer.canonicalize(path),
        }
    }

    fn files_in(&self, folder: &Path, depth: usize) -> Box<dyn Iterator<Item = PathBuf> + '_> {
        let Some(inside) = self.inside(folder) else {
            return self.outer.files_in(folder, depth);
        };
        let is_listed = move |path: &&str| {
            path.split('/').count() <= depth && path.split('/').all(|part| part != ".git")
        };
        let folder = folder.to_owned();
        Box::new((self.below(&inside).filter(is_listed)).map(move |path| folder.join(path)))
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        let Some(inside) = self.inside(path) else {
            return self.outer.open(path);
        };
        self.kind(path)?;
        let bytes = self.archive.borrow_mut().read(&inside).map_err(|failure| {
            self.failure.replace(Some(failure));
            io::ErrorKind::InvalidData
        })?;
        Ok(Box::new(Cursor::new(bytes)))
    }

    fn note(&self, message: Message) {
        self.outer.note(message);
    }
}
