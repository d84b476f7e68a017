//! Sorts the files that a compiler is handed into an operator's host code and the rest.

use std::collections::BTreeSet;

use ascope_case::source::folder::{self, HOST_FOLDER, KERNEL_FOLDER};

use super::{Compiler, headers};

#[derive(Default)]
pub struct Units {
    pub host: Vec<String>,
    /// Kernels, and programs with a `main`.
    pub other: Vec<String>,
}

impl Compiler<'_> {
    /// Folders decide it. Files that are in none, as pasted ones are, show it by their includes.
    pub(super) fn units(&self) -> Units {
        let names = || self.source.files.iter().map(|file| file.name.clone());
        let mut units: Vec<_> = names().filter(|path| folder::is_unit(path)).collect();
        if units.is_empty() {
            units = names().filter(|path| !folder::is_code(path)).collect();
        }
        if units.is_empty() {
            units = names().collect();
        }
        let includes: Vec<_> = units.iter().map(|path| self.includes(path)).collect();
        let others_of = |(unit, all): (&String, &Vec<String>)| {
            let others = all.iter().filter(|path| *path != unit);
            others.cloned().collect::<Vec<_>>()
        };
        let included: BTreeSet<_> = units.iter().zip(&includes).flat_map(others_of).collect();
        let is_top = |(unit, _): &(&String, _)| !included.contains(*unit);
        let mut tops: Vec<_> = units.iter().zip(&includes).filter(is_top).collect();
        if tops.is_empty() {
            tops.extend(units.iter().zip(&includes).take(1));
        }

        let has = |all: &[String], header: &str| all.iter().any(|path| path == header);
        if !tops.iter().any(|(_, all)| has(all, headers::OP_DEF)) {
            return Units {
                host: Vec::new(),
                other: tops.into_iter().map(|(path, _)| path.clone()).collect(),
            };
        }
        let is_in = |path: &str, name| folder::folder_above(path, name).is_some();
        let has_folders = tops.iter().any(|(path, _)| is_in(path, KERNEL_FOLDER));
        let mut sorted = Units::default();
        for (path, all) in tops {
            let is_kernel = match has_folders {
                true => is_in(path, KERNEL_FOLDER),
                false => has(all, headers::KERNEL) && !has(all, headers::OP_DEF),
            };
            // What is left is a test program, which calls the operator through the runtime.
            let is_host = match has_folders {
                true => is_in(path, HOST_FOLDER) || has(all, headers::OP_DEF),
                false => !all.iter().any(|header| header.starts_with("acl")),
            };
            let is_interface = all.iter().any(|header| headers::is_of_aclnn(header))
                && !has(all, headers::OP_IMPL);
            if is_kernel {
                sorted.other.push(path.clone());
            } else if is_host && !is_interface {
                sorted.host.push(path.clone());
            }
        }
        sorted
    }
}
