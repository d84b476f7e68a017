//! How the outside world comes in. The engine has no file system of its own.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ascope_base::{Count, messages};
use ascope_case::{Message, TensorSpec};

/// The caller's files, and its way of telling the user something. Symbolic links are followed.
pub trait World {
    fn kind(&self, path: &Path) -> io::Result<PathKind>;

    /// The absolute path, with no links in it.
    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf>;

    /// The files at most `depth` levels below `folder`, each folder's in the order of their names.
    /// Version control's own folder and what cannot be read are passed over.
    fn files_in(&self, folder: &Path, depth: usize) -> Box<dyn Iterator<Item = PathBuf> + '_>;

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>>;

    /// Takes something that is worth knowing and is no failure, such as which files were skipped.
    fn note(&self, message: Message);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathKind {
    File {
        bytes: u64,
    },
    Folder,
    /// Such as a pipe or a device.
    Other,
}

impl dyn World + '_ {
    /// Zero for what is not a file.
    pub(super) fn size(&self, path: &Path) -> io::Result<u64> {
        Ok(match self.kind(path)? {
            PathKind::File { bytes } => bytes,
            PathKind::Folder | PathKind::Other => 0,
        })
    }

    pub(super) fn is_folder(&self, path: &Path) -> bool {
        matches!(self.kind(path), Ok(PathKind::Folder))
    }

    /// `name` is what an error calls the file.
    pub(super) fn read(&self, path: &Path, name: &str) -> Result<Vec<u8>, FileError> {
        let mut bytes = Vec::new();
        let read = self
            .open(path)
            .and_then(|mut it| it.read_to_end(&mut bytes));
        read.map_err(|error| FileError::unreadable(name, &error))?;
        Ok(bytes)
    }
}

/// The world of a request that is all in memory. It has no files, and drops its notes.
pub struct NoFiles;

impl World for NoFiles {
    fn kind(&self, _: &Path) -> io::Result<PathKind> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn canonicalize(&self, _: &Path) -> io::Result<PathBuf> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn files_in(&self, _: &Path, _: usize) -> Box<dyn Iterator<Item = PathBuf>> {
        Box::new(std::iter::empty())
    }

    fn open(&self, _: &Path) -> io::Result<Box<dyn Read>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn note(&self, _: Message) {}
}

messages! {
    pub enum FileError {
        Unreadable { file: String, cause: String } = "file.unreadable";
        Length { file: String, found: Count, spec: TensorSpec, needed: Count } = "file.length";
        TooManyFiles { folder: String, limit: Count } = "file.too-many";
        SeveralProjects { text: Message } = "file.choose";
    }
}

impl FileError {
    pub fn unreadable(file: &str, error: &io::Error) -> Self {
        let (file, cause) = (file.to_owned(), error.to_string());
        Self::Unreadable { file, cause }
    }
}
