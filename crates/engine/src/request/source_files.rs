//! Reads Ascend C source from files and folders.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use ascope_case::saved::{self, SavedCase};
use ascope_case::source::folder::{self, HOST_FOLDER, KERNEL_FOLDER, Listing};
use ascope_case::source::text;
use ascope_case::{Count, Draft, Message, SourceFile, limits};

use super::refusal::{Part, Refusal};
use super::world::{FileError, World};

const MOST_FILES: usize = 200_000;
/// A file that is named brings the headers in its folder, and in those just below.
const HEADER_DEPTH: usize = 2;

#[derive(Default)]
pub struct Gathered {
    /// The source files, and the fields of a folder's `case.link`.
    pub draft: Draft,
    /// The path of each tensor's file in such a folder, by its key in [`Files`](crate::Files).
    pub tensors: BTreeMap<String, PathBuf>,
    pub skipped: Vec<String>,
}

/// Files are named from the deepest folder that holds them all. `entry` is taken if it chooses
/// among a folder's projects.
pub fn gather(
    paths: &[String],
    entry: &mut Option<&str>,
    world: &dyn World,
) -> Result<Gathered, Refusal> {
    let absolute = |path: &String| {
        (world.canonicalize(Path::new(path))).map_err(|error| FileError::unreadable(path, &error))
    };
    let paths: Vec<_> = paths.iter().map(absolute).collect::<Result<_, _>>()?;
    let mut list = ReadingList {
        world,
        base: common_folder(&paths, world),
        needed: Vec::new(),
        spare: Vec::new(),
        searched: BTreeSet::new(),
        skipped: Vec::new(),
    };
    for path in &paths {
        if !world.is_folder(path) {
            list.add_file(path);
            continue;
        }
        let listing = list.listing(path)?;
        match saved::case_file(&listing).filter(|_| paths.len() == 1) {
            Some(case_file) => return Ok(read_saved(path, &listing, case_file, world)?),
            None => list.add_folder(path, &listing, entry)?,
        }
    }
    Ok(list.read()?)
}

fn read_saved(
    folder: &Path,
    listing: &Listing,
    case_file: &str,
    world: &dyn World,
) -> Result<Gathered, Message> {
    let read = |(name, path): (&str, &str)| match listing[path] > limits::SOURCE_BYTES {
        true => Err(text::too_large()),
        false => text::decode(name, &world.read(&folder.join(path), path)?),
    };
    let mut saved = SavedCase::open(listing, case_file, &read((case_file, case_file))?.text)?;
    for (name, path) in &saved.sources {
        saved.draft.add_source_files([read((name, path))?]);
    }
    let tensors = saved.tensors.into_iter();
    Ok(Gathered {
        draft: saved.draft,
        tensors: (tensors.map(|(key, path)| (key, folder.join(path)))).collect(),
        skipped: saved.skipped,
    })
}

struct ReadingList<'a> {
    world: &'a dyn World,
    base: PathBuf,
    needed: Vec<PathBuf>,
    /// Headers that are read if there is room for them.
    spare: Vec<PathBuf>,
    /// The folders whose headers are among those.
    searched: BTreeSet<PathBuf>,
    skipped: Vec<PathBuf>,
}

impl ReadingList<'_> {
    fn size(&self, path: &Path) -> u64 {
        self.world.size(path).unwrap_or(0)
    }

    fn listing(&self, path: &Path) -> Result<Listing, Refusal> {
        let files: Vec<_> = self
            .world
            .files_in(path, usize::MAX)
            .take(MOST_FILES + 1)
            .collect();
        if files.len() > MOST_FILES {
            let (folder, limit) = (path.display().to_string(), Count(MOST_FILES as u64));
            return Err(FileError::TooManyFiles { folder, limit }.into());
        }
        let sized = |file: &PathBuf| (name_below(path, file), self.size(file));
        Ok(files.iter().map(sized).collect())
    }

    fn add_folder(
        &mut self,
        path: &Path,
        listing: &Listing,
        entry: &mut Option<&str>,
    ) -> Result<(), Refusal> {
        let projects = folder::projects(listing);
        let chosen = entry.take_if(|_| projects.len() > 1).map(|name| {
            folder::project_named(&projects, name)
                .ok_or_else(|| Refusal::not_a_choice(Part::Entry, name, &projects))
        });
        let chosen = chosen.transpose()?.map(String::as_str);
        let selection = folder::select(listing, chosen).map_err(|message| match chosen {
            None if projects.len() > 1 => FileError::SeveralProjects { text: message }.into(),
            _ => message,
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
        if let Some(parent) = path.parent().filter(|_| is_unit(path))
            && self.searched.insert(parent.to_owned())
        {
            let near = self.world.files_in(parent, HEADER_DEPTH).take(MOST_FILES);
            let mut headers: Vec<_> = near.filter(is_header).collect();
            headers.sort_by_key(|header| header.components().count());
            self.spare.extend(headers);
        }
    }

    fn read(self) -> Result<Gathered, Message> {
        let name = |path: &Path| name_below(&self.base, path);
        let read = |path: &Path| -> Result<SourceFile, Message> {
            text::decode(&name(path), &self.world.read(path, &name(path))?)
        };
        let mut skipped: Vec<_> = self.skipped.iter().map(|path| name(path)).collect();
        let (mut files, mut room) = (BTreeMap::new(), limits::SOURCE_BYTES);
        let needed = self.needed.iter().map(|path| (path, true));
        for (path, is_needed) in needed.chain(self.spare.iter().map(|path| (path, false))) {
            if files.contains_key(path) {
                continue;
            }
            let left = room.checked_sub(folder::counted_bytes(&name(path), self.size(path)));
            let file = left
                .ok_or_else(text::too_large)
                .and_then(|left| Ok((read(path)?, left)));
            match file {
                Ok((file, left)) => {
                    files.insert(path, file);
                    room = left;
                }
                Err(cause) if is_needed => return Err(cause),
                Err(cause) => {
                    // Should it be included after all, this is why it is not found.
                    if left.is_some() {
                        self.world.note(cause);
                    }
                    skipped.push(name(path));
                }
            }
        }
        let mut gathered = Gathered {
            skipped,
            ..Gathered::default()
        };
        gathered.draft.add_source_files(files.into_values());
        Ok(gathered)
    }
}

fn name_below(folder: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter();
    let parts: Vec<_> = parts.map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}

/// It stays above op_kernel and op_host, whose names say what their files are.
fn common_folder(paths: &[PathBuf], world: &dyn World) -> PathBuf {
    let is_suitable = |folder: &&Path| {
        let is_telling = folder.ends_with(KERNEL_FOLDER) || folder.ends_with(HOST_FOLDER);
        world.is_folder(folder) && !is_telling && paths.iter().all(|path| path.starts_with(folder))
    };
    let mut folders = paths.iter().take(1).flat_map(|path| path.ancestors());
    folders
        .find(is_suitable)
        .map(Path::to_owned)
        .unwrap_or_default()
}
