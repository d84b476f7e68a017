//! The names of source files: their order, how they are shown, and which are free.

use ascope_case::SourceFile;
use ascope_case::source::folder;

pub const FIRST_NAME: &str = "kernel.cpp";

pub fn has_kernel(file: &SourceFile) -> bool {
    file.text.contains("__global__")
}

/// The file to show first.
pub fn main_file(files: &[SourceFile]) -> Option<&str> {
    let main = files.iter().find(|file| has_kernel(file));
    Some(&main.or(files.first())?.name)
}

/// The kernel's folder comes before the host's.
pub fn in_tab_order<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut names: Vec<_> = names.collect();
    names.sort_by_key(|name| folder::folder_above(name, folder::KERNEL_FOLDER).is_none());
    names
}

pub fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The fewest last parts of a path that tell it from the others.
pub fn shortened<'a>(path: &'a str, all: &[&str]) -> &'a str {
    let is_unique = |tail: &&str| {
        let ends_so = |other: &str| other == *tail || other.ends_with(&format!("/{tail}"));
        !all.iter().any(|other| *other != path && ends_so(other))
    };
    let mut tails = path
        .rmatch_indices('/')
        .map(|(slash, _)| &path[slash + 1..]);
    tails.find(is_unique).unwrap_or(path)
}

/// `wanted`, or else that with the first number that makes it free.
pub fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let (stem, extension) = wanted.rsplit_once('.').unwrap_or((wanted, ""));
    let numbered = (2..).map(|number| format!("{stem}_{number}.{extension}"));
    let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_keeps_only_the_folders_that_tell_it_apart() {
        let all = [
            "a/op_host/add.cpp",
            "a/op_kernel/add.cpp",
            "a/op_host/t.h",
            "u.h",
            "b/u.h",
        ];
        let shown = all.map(|path| shortened(path, &all));
        assert_eq!(
            shown,
            [
                "op_host/add.cpp",
                "op_kernel/add.cpp",
                "t.h",
                "u.h",
                "b/u.h"
            ]
        );
    }

    #[test]
    fn a_taken_name_gets_a_number() {
        let is_taken = |name: &str| ["a.cpp", "a_2.cpp"].contains(&name);
        assert_eq!(free_name("a.cpp", is_taken), "a_3.cpp");
        assert_eq!(free_name("b.cpp", is_taken), "b.cpp");
    }
}
