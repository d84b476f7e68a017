//! The file system, as the engine reads it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use ascope_case::Message;
use ascope_engine::request::{PathKind, World};
use walkdir::{DirEntry, WalkDir};

use crate::note;

static OPENED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The files that the engine has read so far.
pub fn opened() -> Vec<PathBuf> {
    OPENED
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .clone()
}

/// The real files, with notes on standard error.
pub struct System;

impl World for System {
    fn kind(&self, path: &Path) -> io::Result<PathKind> {
        Ok(match fs::metadata(path)? {
            it if it.is_file() => PathKind::File { bytes: it.len() },
            it if it.is_dir() => PathKind::Folder,
            _ => PathKind::Other,
        })
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }

    fn files_in(&self, folder: &Path, depth: usize) -> Box<dyn Iterator<Item = PathBuf>> {
        let walk = WalkDir::new(folder).max_depth(depth).sort_by_file_name();
        let entries = walk
            .into_iter()
            .filter_entry(|entry| entry.file_name() != ".git");
        let paths = entries.filter_map(Result::ok).map(DirEntry::into_path);
        Box::new(paths.filter(|path| path.is_file()))
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        (OPENED.lock().unwrap_or_else(PoisonError::into_inner)).push(path.to_owned());
        Ok(Box::new(File::open(path)?))
    }

    fn note(&self, message: Message) {
        note(&message.text(crate::lang()));
    }
}
