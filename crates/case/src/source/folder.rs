//! Chooses what to read from a folder, by paths and sizes alone. Real projects are full of build
//! output and copies of themselves.

use std::collections::{BTreeMap, BTreeSet};

use super::text;
use crate::{List, Message, limits, messages, parse};

messages! {
    pub enum FolderError {
        NoFiles = "source.no-files";
        SeveralProjects { choices: List } = "source.several-projects";
    }
}

messages! {
    enum FolderNotice {
        Skipped { read: usize, count: usize, names: List } = "source.skipped";
    }
}

pub const KERNEL_FOLDER: &str = "op_kernel";
pub const HOST_FOLDER: &str = "op_host";

/// A file's path below the folder, with `/` between its parts, and its size in bytes.
pub type Listing = BTreeMap<String, u64>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// The files to compile, and the headers beside them.
    pub needed: Vec<String>,
    /// Other headers, which those may include. One that cannot be read is no failure.
    pub spare: Vec<String>,
    pub skipped: Vec<String>,
}

/// The name of a folder that holds all these paths, unless it says what their files are.
pub fn common_top<'a>(mut paths: impl Iterator<Item = &'a String>) -> Option<&'a str> {
    let top_of = |path: &'a String| Some(path.split_once('/')?.0);
    let top = top_of(paths.next()?).filter(|top| ![KERNEL_FOLDER, HOST_FOLDER].contains(top))?;
    paths.all(|path| top_of(path) == Some(top)).then_some(top)
}

/// Whether a folder of this name says nothing about the files in it.
pub fn is_plain_name(name: &str) -> bool {
    ![KERNEL_FOLDER, HOST_FOLDER].contains(&name) && !is_junk(name)
}

/// The folders that hold an operator project. The top folder is the empty path.
pub fn projects(listing: &Listing) -> Vec<String> {
    let units = listing
        .keys()
        .filter(|path| is_unit(path) && !is_junk(path));
    let roots: BTreeSet<_> = units
        .filter_map(|path| folder_above(path, KERNEL_FOLDER))
        .collect();
    // A project's unit tests have folders of the same names.
    let tests_another = |root: &str| {
        let owner = folder_above(&format!("{root}/"), "tests").map(str::to_owned);
        owner.is_some_and(|owner| roots.contains(owner.as_str()))
    };
    let own = roots.iter().filter(|root| !tests_another(root));
    own.map(|&root| root.to_owned()).collect()
}

/// `project` is one of [`projects`]. It is needed only where there are several.
pub fn select(listing: &Listing, project: Option<&str>) -> Result<Selection, Message> {
    let projects = projects(listing);
    let root = match (project, &projects[..]) {
        (Some(chosen), _) => Some(chosen),
        (None, []) => None,
        (None, [only]) => Some(only.as_str()),
        (None, _) => {
            let choices = List(projects);
            return Err(FolderError::SeveralProjects { choices }.into());
        }
    };
    let usable = || {
        listing
            .keys()
            .filter(|path| is_code(path) && !is_junk(path))
    };
    let needed = usable().filter(|path| match root {
        Some(root) => project_of(path) == Some(root),
        None => is_unit(path),
    });
    let needed: Vec<_> = needed.cloned().collect();
    if needed.is_empty() {
        return Err(FolderError::NoFiles.into());
    }
    let size = |path: &String| counted_bytes(path, listing[path]);
    let take = |room: u64, path| room.checked_sub(size(path));
    let room = needed.iter().try_fold(limits::SOURCE_BYTES, take);
    let mut room = room.ok_or_else(text::too_large)?;

    let is_spare =
        |path: &&String| !is_unit(path) && (root.is_none() || project_of(path).is_none());
    let mut headers: Vec<_> = usable().filter(is_spare).collect();
    headers.sort_by_key(|path| (!path.starts_with(root.unwrap_or("")), size(path)));
    let mut spare = Vec::new();
    for header in headers {
        if let Some(left) = take(room, header) {
            room = left;
            spare.push(header.clone());
        }
    }
    let taken: BTreeSet<_> = needed.iter().chain(&spare).collect();
    let skipped = listing.keys().filter(|path| !taken.contains(path));
    Ok(Selection {
        skipped: skipped.cloned().collect(),
        needed,
        spare,
    })
}

/// What a file counts towards [`limits::SOURCE_BYTES`]: its size in a link, before deflating.
pub fn counted_bytes(path: &str, text_bytes: u64) -> u64 {
    text_bytes.saturating_add(path.len() as u64 + 2)
}

/// Says what was skipped. A folder in which nothing was read stands for all that is in it.
pub fn skipped_notice(skipped: &[String], read: &[String]) -> Option<Message> {
    const MOST_NAMED: usize = 8;
    let touched: BTreeSet<_> = read.iter().flat_map(|path| folders_of(path)).collect();
    let places = skipped.iter().map(|path| {
        let untouched = folders_of(path).find(|folder| !touched.contains(folder));
        untouched.unwrap_or(path)
    });
    let places: BTreeSet<_> = places.collect();
    let mut names: Vec<_> = places.into_iter().collect();
    // Folders hold the bulk, so they are named first.
    names.sort_by_key(|name| !name.ends_with('/'));
    if names.len() > MOST_NAMED {
        names.truncate(MOST_NAMED);
        names.push("…");
    }
    (!skipped.is_empty()).then(|| {
        Message::from(FolderNotice::Skipped {
            read: read.len(),
            count: skipped.len(),
            names: names.into_iter().map(str::to_owned).collect(),
        })
    })
}

/// From the outermost, each with its `/`.
fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..=end])
}

/// The one of `projects` that `name` means: its path, or the end of a folder's name in any spelling.
pub fn project_named<'a>(projects: &'a [String], name: &str) -> Option<&'a String> {
    let only = |is_named: &dyn Fn(&str) -> bool| {
        let mut named = projects.iter().filter(|path| is_named(path));
        named.next().filter(|_| named.next().is_none())
    };
    let wanted = spelling(name);
    let parts = |path: &str| path.split('/').map(spelling).collect::<Vec<_>>();
    only(&|path| path == name.trim_matches('/'))
        .or_else(|| only(&|path| parts(path).contains(&wanted)))
        .or_else(|| only(&|path| parts(path).iter().any(|part| part.ends_with(&wanted))))
}

/// The same for `AddCustom` and `add_custom`.
pub fn spelling(name: &str) -> String {
    parse::plain(name).replace(['_', '-'], "")
}

/// Whether a compiler is handed this file, rather than finding it by an include.
pub fn is_unit(path: &str) -> bool {
    has_extension(path, &["cpp", "cc", "cxx", "c", "asc", "cce"])
}

pub fn is_code(path: &str) -> bool {
    is_unit(path) || has_extension(path, &["h", "hpp", "hh", "inc", "inl"])
}

/// The path of the folder that holds the nearest folder of this name above the file.
pub fn folder_above<'a>(path: &'a str, name: &str) -> Option<&'a str> {
    let (mut folder, _) = path.rsplit_once('/')?;
    loop {
        let (above, last) = folder.rsplit_once('/').unwrap_or(("", folder));
        match (last == name, above.is_empty()) {
            (true, _) => return Some(above),
            (false, true) => return None,
            (false, false) => folder = above,
        }
    }
}

fn project_of(path: &str) -> Option<&str> {
    folder_above(path, KERNEL_FOLDER).or_else(|| folder_above(path, HOST_FOLDER))
}

/// In any letter case.
pub fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let found = path.rsplit_once('.');
    found.is_some_and(|(_, found)| extensions.contains(&found.to_ascii_lowercase().as_str()))
}

/// Build output, and what editors and archivers leave behind.
pub(crate) fn is_junk(path: &str) -> bool {
    const FOLDERS: [&str; 7] = [
        "build",
        "build_out",
        "out",
        "cceprint",
        "CMakeFiles",
        "_CPack_Packages",
        "__MACOSX",
    ];
    let is_generated = |part: &str| FOLDERS.contains(&part) || part.starts_with("kernel_meta");
    (path.split('/')).any(|part| part.starts_with('.') || is_generated(part))
}
