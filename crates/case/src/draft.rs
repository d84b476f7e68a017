//! A case as people type it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{SourceFile, field};

/// Text by [`field`] name. A field that is absent takes its default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft(BTreeMap<String, String>);

impl Draft {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub fn set(&mut self, name: &str, text: impl ToString) {
        self.0.insert(name.to_owned(), text.to_string());
    }

    pub fn remove(&mut self, name: &str) {
        self.0.remove(name);
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// The fields that start with `prefix`, each by the rest of its name.
    pub fn with_prefix(&self, prefix: &str) -> impl Iterator<Item = (&str, &str)> {
        let fields = self.0.iter();
        fields.filter_map(move |(name, text)| Some((name.strip_prefix(prefix)?, text.as_str())))
    }

    /// Whether it is a case of Ascend C source, and not of a built-in operator.
    pub fn has_source(&self) -> bool {
        self.with_prefix(field::FILE_PREFIX).next().is_some()
    }

    pub fn source_files(&self) -> Vec<SourceFile> {
        let file = |(name, text): (&str, &str)| SourceFile {
            name: name.to_owned(),
            text: text.to_owned(),
        };
        self.with_prefix(field::FILE_PREFIX).map(file).collect()
    }

    pub fn add_source_files(&mut self, files: impl IntoIterator<Item = SourceFile>) {
        let field = |file: SourceFile| (field::source_file(&file.name), file.text);
        self.0.extend(files.into_iter().map(field));
    }

    /// Its fields, without its source files.
    pub fn form(&self) -> Self {
        let fields = self
            .0
            .iter()
            .filter(|(name, _)| !name.starts_with(field::FILE_PREFIX));
        fields
            .map(|(name, text)| field::entry(name, text))
            .collect()
    }

    /// Its form, with the source files of `other`.
    pub fn with_code_of(&self, other: &Self) -> Self {
        let mut draft = self.form();
        draft.add_source_files(other.source_files());
        draft
    }

    /// Those of its [`field::COMPANIONS`] that are not blank.
    pub fn companions(&self) -> Self {
        let given = |name: &str| {
            let text = self.get(name).filter(|text| !text.trim().is_empty())?;
            Some((name.to_owned(), text.to_owned()))
        };
        field::COMPANIONS.into_iter().filter_map(given).collect()
    }

    /// Takes over every field that `other` has.
    pub fn merge(&mut self, other: &Self) {
        self.0.extend(other.0.clone());
    }
}

impl FromIterator<(String, String)> for Draft {
    fn from_iter<I: IntoIterator<Item = (String, String)>>(fields: I) -> Self {
        Self(fields.into_iter().collect())
    }
}
