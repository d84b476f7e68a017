//! Decides whether the files that were opened join the open code, or take its place.

use ascope_case::source::folder;
use ascope_case::{Draft, SourceFile};

use super::Document;
use super::file_names::{self, has_kernel};

pub struct Arrival {
    pub files: Vec<SourceFile>,
    /// The name of the folder, if they are the whole of one.
    pub folder: Option<String>,
}

/// Text that is written over stays in the earlier document, and in its draft.
pub fn joined(open: &Document, Arrival { files, folder }: Arrival) -> Document {
    let mut own = open.draft.source_files();
    own.retain(|file| !file.text.trim().is_empty());
    let relation = relation(&own, &files, folder.is_some());
    let is_same_folder = folder.is_none() || open.name.is_none() || folder == open.name;
    let (files, has_overwritten) = match relation {
        Relation::Addition => merged(own, files),
        _ => (files, true),
    };
    let mut code = Draft::default();
    code.add_source_files(files);
    if relation == Relation::Other || (relation == Relation::Revision && !is_same_folder) {
        return Document {
            name: folder,
            ..code.into()
        };
    }
    let draft = open.base().with_code_of(&code);
    match has_overwritten && draft != open.base() {
        true => Document {
            name: folder.or(open.name.clone()),
            attachments: open.attachments.clone(),
            ..draft.into()
        },
        false => Document {
            draft,
            row: None,
            ..open.clone()
        },
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Relation {
    /// They add to the open files, or bring some of them anew.
    Addition,
    /// They are a whole project, whose kernel has the name of the open one.
    Revision,
    Other,
}

fn relation(open: &[SourceFile], new: &[SourceFile], is_folder: bool) -> Relation {
    let is_open = |file: &SourceFile| open.iter().any(|own| own.name == file.name);
    let mut kernels = new.iter().filter(|file| has_kernel(file)).peekable();
    if open.is_empty() {
        Relation::Other
    } else if kernels.peek().is_none() || !open.iter().any(has_kernel) {
        Relation::Addition
    } else if !kernels.all(is_open) {
        Relation::Other
    } else if is_folder || new.iter().any(|file| !is_open(file) && !is_header(file)) {
        Relation::Revision
    } else {
        Relation::Addition
    }
}

fn is_header(file: &SourceFile) -> bool {
    folder::has_extension(&file.name, &["h", "hpp"])
}

/// The files together, and whether a newcomer took the place of other text.
fn merged(mut files: Vec<SourceFile>, newcomers: Vec<SourceFile>) -> (Vec<SourceFile>, bool) {
    let mut has_overwritten = false;
    for mut newcomer in newcomers {
        match files.iter_mut().find(|file| file.name == newcomer.name) {
            Some(file) if has_kernel(file) == has_kernel(&newcomer) => {
                has_overwritten |= file.text != newcomer.text;
                *file = newcomer;
            }
            // A project's kernel and its host code usually have the same name.
            _ => {
                let is_taken = |name: &str| files.iter().any(|file| file.name == name);
                newcomer.name = file_names::free_name(&newcomer.name, is_taken);
                files.push(newcomer);
            }
        }
    }
    (files, has_overwritten)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A name that starts with `k` is that of a kernel.
    fn files(names: &str) -> Vec<SourceFile> {
        let file = |name: &str| SourceFile {
            name: name.to_owned(),
            text: if name.starts_with('k') {
                "__global__"
            } else {
                "int"
            }
            .to_owned(),
        };
        names.split(' ').map(file).collect()
    }

    #[test]
    fn a_whole_project_is_never_merged_into_another() {
        let of = |new, is_folder| relation(&files("k.cpp host.cpp"), &files(new), is_folder);
        assert_eq!(of("k.cpp", true), Relation::Revision);
        assert_eq!(of("k.cpp tiler.cpp", false), Relation::Revision);
        assert_eq!(of("k2.cpp host.cpp", true), Relation::Other);
        assert_eq!(of("k.cpp tiling.h", false), Relation::Addition);
        assert_eq!(of("tiler.cpp", true), Relation::Addition);
    }
}
