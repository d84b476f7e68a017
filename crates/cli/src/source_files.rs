//! Reads Ascend C source from files and folders.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use ascope_case::source::folder::{self, HOST_FOLDER, KERNEL_FOLDER, Listing};
use ascope_case::source::text;
use ascope_case::{SourceFile, SourceInfo, grouped, limits};
use rust_i18n::t;
use walkdir::{DirEntry, WalkDir};

use crate::request::not_a_choice;
use crate::tensor_files::unreadable;
use crate::{Failure, lang, note};

const MOST_FILES: usize = 200_000;
/// A file that is named brings the headers in its folder, and in those just below.
const HEADER_DEPTH: usize = 2;

#[derive(Default)]
pub struct Gathered {
    pub files: Vec<SourceFile>,
    pub skipped: Vec<String>,
}

/// Files are named from the deepest folder that holds them all. `entry` is taken if it chooses
/// among a folder's projects.
pub fn gather(paths: &[String], entry: &mut Option<&str>) -> Result<Gathered, Failure> {
    let absolute = |path: &String| fs::canonicalize(path).map_err(|error| unreadable(path, &error));
    let paths: Vec<_> = paths.iter().map(absolute).collect::<Result<_, _>>()?;
    let mut plan = Plan {
        base: common_folder(&paths),
        ..Plan::default()
    };
    for path in &paths {
        match path.is_dir() {
            true => plan.add_folder(path, entry)?,
            false => plan.add_file(path),
        }
    }
    plan.read()
}

pub fn note_skipped(info: &SourceInfo) {
    let notice = folder::skipped_notice(&info.files_skipped, &info.files_read);
    notice.iter().for_each(note);
}

#[derive(Default)]
struct Plan {
    base: PathBuf,
    needed: Vec<PathBuf>,
    spare: Vec<PathBuf>,
    skipped: Vec<PathBuf>,
}

impl Plan {
    fn add_folder(&mut self, path: &Path, entry: &mut Option<&str>) -> Result<(), Failure> {
        let files: Vec<_> = files_in(path, usize::MAX).take(MOST_FILES + 1).collect();
        if files.len() > MOST_FILES {
            let limit = grouped(MOST_FILES as u64);
            return Err(Failure(
                t!("file.too-many", folder = path.display(), limit = limit).into(),
            ));
        }
        let listing: Listing = files
            .iter()
            .map(|file| (name_below(path, file), size(file)))
            .collect();
        let projects = folder::projects(&listing);
        let chosen = entry.take_if(|_| projects.len() > 1).map(|name| {
            folder::project_named(&projects, name)
                .ok_or_else(|| not_a_choice("--entry", name, &projects))
        });
        let chosen = chosen.transpose()?.map(String::as_str);
        let selection = folder::select(&listing, chosen).map_err(|message| match chosen {
            None if projects.len() > 1 => {
                Failure(t!("file.choose", text = message.text(lang())).into())
            }
            _ => message.into(),
        })?;
        let below = |names: Vec<String>| names.into_iter().map(|name| path.join(name));
        self.needed.extend(below(selection.needed));
        self.spare.extend(below(selection.spare));
        self.skipped.extend(below(selection.skipped));
        Ok(())
    }

    fn add_file(&mut self, path: &Path) {
        self.needed.push(path.to_owned());
        let is_unit = |path: &Path| folder::is_unit(&path.to_string_lossy());
        let is_header = |path: &PathBuf| folder::is_code(&path.to_string_lossy()) && !is_unit(path);
        if let Some(parent) = path.parent().filter(|_| is_unit(path)) {
            let near = files_in(parent, HEADER_DEPTH).take(MOST_FILES);
            let mut headers: Vec<_> = near.filter(is_header).collect();
            headers.sort_by_key(|header| header.components().count());
            self.spare.extend(headers);
        }
    }

    fn read(self) -> Result<Gathered, Failure> {
        let name = |path: &Path| name_below(&self.base, path);
        let read = |path: &Path| -> Result<SourceFile, Failure> {
            let bytes = fs::read(path).map_err(|error| unreadable(&name(path), &error))?;
            Ok(text::decode(&name(path), &bytes)?)
        };
        let mut skipped: Vec<_> = self.skipped.iter().map(|path| name(path)).collect();
        let (mut files, mut room) = (BTreeMap::new(), limits::SOURCE_BYTES);
        let needed = self.needed.iter().map(|path| (path, true));
        for (path, is_needed) in needed.chain(self.spare.iter().map(|path| (path, false))) {
            if files.contains_key(path) {
                continue;
            }
            let left = room.checked_sub(folder::counted_bytes(&name(path), size(path)));
            let file = left
                .ok_or_else(|| text::too_large().into())
                .and_then(|left| Ok((read(path)?, left)));
            match file {
                Ok((file, left)) => {
                    files.insert(path, file);
                    room = left;
                }
                Err(failure) if is_needed => return Err(failure),
                Err(Failure(cause)) => {
                    // Should it be included after all, this is why it is not found.
                    if left.is_some() {
                        eprintln!("{}", t!("note", text = cause));
                    }
                    skipped.push(name(path));
                }
            }
        }
        let files = files.into_values().collect();
        Ok(Gathered { files, skipped })
    }
}

/// Version control is not entered, and what cannot be read is passed over.
fn files_in(folder: &Path, depth: usize) -> impl Iterator<Item = PathBuf> + use<> {
    let walk = WalkDir::new(folder).max_depth(depth).sort_by_file_name();
    let entries = walk
        .into_iter()
        .filter_entry(|entry| entry.file_name() != ".git");
    let paths = entries.filter_map(Result::ok).map(DirEntry::into_path);
    paths.filter(|path| path.is_file())
}

fn size(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |metadata| metadata.len())
}

fn name_below(folder: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter();
    let parts: Vec<_> = parts.map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}

/// It stays above op_kernel and op_host, whose names say what their files are.
fn common_folder(paths: &[PathBuf]) -> PathBuf {
    let is_suitable = |folder: &&Path| {
        let is_telling = folder.ends_with(KERNEL_FOLDER) || folder.ends_with(HOST_FOLDER);
        folder.is_dir() && !is_telling && paths.iter().all(|path| path.starts_with(folder))
    };
    let mut folders = paths.iter().take(1).flat_map(|path| path.ancestors());
    folders
        .find(is_suitable)
        .map(Path::to_owned)
        .unwrap_or_default()
}
