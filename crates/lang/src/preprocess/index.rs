//! Finds a user's file in a time that does not grow with their number.

use std::cmp::Reverse;

use ascope_base::SourceFile;
use rustc_hash::FxHashMap;

pub struct FileIndex<'a> {
    by_path: FxHashMap<&'a str, usize>,
    /// By the last part of the path.
    by_name: FxHashMap<&'a str, Vec<(usize, &'a str)>>,
}

impl<'a> FileIndex<'a> {
    pub fn new(files: &'a [SourceFile]) -> Self {
        let (mut by_path, mut by_name) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
        for (index, path) in files.iter().map(|file| file.name.as_str()).enumerate() {
            by_path.insert(path, index);
            let name = path.rsplit('/').next().unwrap_or(path);
            by_name.entry(name).or_default().push((index, path));
        }
        Self { by_path, by_name }
    }

    pub fn has(&self, path: &str) -> bool {
        self.by_path.contains_key(path)
    }

    /// Beside the including file, or else the nearest with that name: the include paths of the
    /// user's build are not known, and pasted tabs have no folders.
    pub fn find(&self, path: &str, from: &str) -> Option<usize> {
        let mut wanted: Vec<_> = from.split('/').collect();
        wanted.pop();
        for part in path.split(['/', '\\']) {
            match part {
                "." => {}
                ".." => _ = wanted.pop(),
                _ => wanted.push(part),
            }
        }
        if let Some(&index) = self.by_path.get(wanted.join("/").as_str()) {
            return Some(index);
        }
        let nearness = |(_, path): &&(usize, &str)| {
            let shared = path.split('/').zip(&wanted).take_while(|(a, b)| a == *b);
            (shared.count(), Reverse(path.len()))
        };
        let named = self.by_name.get(wanted.last()?)?;
        named.iter().max_by_key(nearness).map(|&(index, _)| index)
    }
}
