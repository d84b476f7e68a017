//! A case saved as a folder: its source files, a `case.link` with its fields as they were typed,
//! and the files of its tensors. An exported .zip holds one such folder.

use std::collections::{BTreeMap, BTreeSet};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::source::folder::{self, Listing};
use crate::{Draft, Message, SourceFile, field, link, messages};

pub const CASE_FILE: &str = "case.link";
/// It holds `x.npy` for the input `x`, and `expect.y.bin` for the expected values of `y`.
const TENSOR_FOLDER: &str = "tensors/";
/// `path.NAME=PATH` brings in a source file that would be skipped in any other folder, or whose
/// name cannot be a path.
const PATH_PREFIX: &str = "path.";
const ESCAPED_IN_KEYS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'_').remove(b'-');

messages! {
    enum SavedCaseError {
        Unreadable { file: String, cause: Message } = "saved.unreadable";
    }
}

/// The text files of the folder, each named by its path. The draft need not be valid.
pub fn text_files(draft: &Draft) -> Vec<SourceFile> {
    let mut taken = BTreeSet::from([CASE_FILE.to_owned()]);
    let place = |file: SourceFile| (free_path(&file.name, &mut taken), file);
    let placed: Vec<_> = draft.source_files().into_iter().map(place).collect();

    let size = |(path, file): &(String, SourceFile)| (path.clone(), file.text.len() as u64);
    let found = folder::select(&placed.iter().map(size).collect(), None).unwrap_or_default();
    let found: BTreeSet<_> = found.needed.iter().chain(&found.spare).collect();
    let paths = (placed.iter())
        .filter(|(path, file)| *path != file.name || !found.contains(path))
        .map(|(path, file)| (format!("{PATH_PREFIX}{}", file.name), path.clone()));
    let mut fields: Draft = paths.collect();
    fields.merge(draft);

    let link = SourceFile {
        name: CASE_FILE.to_owned(),
        text: link::fragment_as_typed(&fields.form()) + "\n",
    };
    let sources = (placed.into_iter()).map(|(name, file)| SourceFile { name, ..file });
    sources.chain([link]).collect()
}

/// The name as a path that stays inside the folder, and that no other file has in any letter case.
fn free_path(name: &str, taken: &mut BTreeSet<String>) -> String {
    let parts = name.split(['/', '\\', ':']);
    let parts: Vec<_> = parts.filter(|it| !matches!(*it, "" | "." | "..")).collect();
    let mut path = parts.join("/");
    while path.is_empty() || !taken.insert(path.to_lowercase()) {
        path.insert(0, '_');
    }
    path
}

/// Where the file of a tensor goes. `key` is an input's name, or the field of expected values.
pub fn tensor_path(key: &str, is_raw: bool) -> String {
    let stem = utf8_percent_encode(key, ESCAPED_IN_KEYS);
    let extension = if is_raw { "bin" } else { "npy" };
    format!("{TENSOR_FOLDER}{stem}.{extension}")
}

fn tensor_key(path: &str) -> Option<String> {
    let (stem, extension) = path.strip_prefix(TENSOR_FOLDER)?.rsplit_once('.')?;
    let key = percent_decode_str(stem).decode_utf8().ok()?;
    (!stem.contains('/') && ["npy", "bin"].contains(&extension)).then(|| key.into_owned())
}

/// The path of the `case.link` that is about all the source in the listing.
pub fn case_file(listing: &Listing) -> Option<&str> {
    let own = listing.keys().filter(|path| !folder::is_junk(path));
    let is_link = |path: &&String| path.rsplit('/').next() == Some(CASE_FILE);
    let link = own.clone().filter(is_link).min_by_key(|path| path.len())?;
    let mut parts = own.filter(|path| folder::is_code(path) || is_link(path));
    let is_about_all = parts.all(|path| path.starts_with(folder_of(link)));
    is_about_all.then_some(link)
}

/// It ends in `/`, unless it is the top.
fn folder_of(case_file: &str) -> &str {
    case_file.strip_suffix(CASE_FILE).unwrap_or_default()
}

/// What is to be read from a folder that has a [`case_file`]. Paths are those of its listing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedCase {
    /// The fields, to which the source files are still to be added.
    pub draft: Draft,
    /// The path of each source file, by its name in the draft.
    pub sources: BTreeMap<String, String>,
    /// The path of each tensor's file, by the input's name or the field of expected values.
    pub tensors: BTreeMap<String, String>,
    /// The paths that are no part of the case.
    pub skipped: Vec<String>,
}

impl SavedCase {
    /// `text` is that of the file at `case_file`.
    pub fn open(listing: &Listing, case_file: &str, text: &str) -> Result<Self, Message> {
        let fields = link::open(text.trim_start_matches('\u{feff}')).map_err(|cause| {
            let file = case_file.to_owned();
            SavedCaseError::Unreadable { file, cause }
        })?;
        let root = folder_of(case_file);
        let below = listing
            .iter()
            .filter_map(|(path, size)| Some((path.strip_prefix(root)?.to_owned(), *size)));
        let below: Listing = below.collect();

        let mut sources = source_paths(&fields.draft, &below)?;
        let own = fields.draft.with_prefix("");
        let own = own.filter(|(name, _)| !name.starts_with(PATH_PREFIX));
        let mut draft: Draft = own.map(|(name, text)| field::entry(name, &text)).collect();
        if !sources.is_empty() {
            // An operator's Ascend C version names the built-in kernel that it mirrors.
            draft.remove(field::OPERATOR);
            draft.remove(field::VARIANT);
        }
        let tensors = below.into_keys();
        let tensors = tensors.filter_map(|path| Some((tensor_key(&path)?, path)));
        let mut tensors: BTreeMap<_, _> = tensors.filter(|(key, _)| reads(&draft, key)).collect();
        for path in sources.values_mut().chain(tensors.values_mut()) {
            path.insert_str(0, root);
        }
        let used: BTreeSet<_> = sources.values().chain(tensors.values()).collect();
        let is_skipped = |path: &&String| *path != case_file && !used.contains(path);
        let skipped = listing.keys().filter(is_skipped).cloned().collect();
        Ok(Self {
            draft,
            sources,
            tensors,
            skipped,
        })
    }
}

fn source_paths(fields: &Draft, listing: &Listing) -> Result<BTreeMap<String, String>, Message> {
    let named = fields.with_prefix(PATH_PREFIX);
    let named = named.filter(|(_, path)| listing.contains_key(*path));
    let mut names: BTreeMap<_, _> = named.map(|(name, path)| (path, name)).collect();
    let projects = folder::projects(listing);
    let entry = fields.get(field::ENTRY).filter(|_| projects.len() > 1);
    let project = entry.and_then(|name| folder::project_named(&projects, name));
    let is_built_in =
        fields.get(field::OPERATOR).is_some() && !listing.keys().any(|path| folder::is_code(path));
    let found = match folder::select(listing, project.map(String::as_str)) {
        Err(_) if is_built_in || fields.has_source() || !names.is_empty() => Default::default(),
        found => found?,
    };
    for path in found.needed.iter().chain(&found.spare) {
        names.entry(path).or_insert(path);
    }
    let owned = |(path, name): (&str, &str)| (name.to_owned(), path.to_owned());
    Ok(names.into_iter().map(owned).collect())
}

/// Whether the draft takes the values under `key` from a file.
pub fn reads(draft: &Draft, key: &str) -> bool {
    let is_file = |text: &str| crate::parse::plain(text) == field::FILE;
    let Some(target) = key.strip_prefix(field::EXPECT_PREFIX) else {
        return draft.get(&field::input(key)).is_some_and(is_file);
    };
    let (tensor, index) = field::split_target(target);
    let text = draft.get(&field::expect(tensor)).unwrap_or_default();
    let Some(parts) = crate::expected::split_parts(tensor, text) else {
        return index.is_none() && is_file(text);
    };
    (parts.into_iter()).any(|(part, text)| part == index.unwrap_or("...") && is_file(text))
}
