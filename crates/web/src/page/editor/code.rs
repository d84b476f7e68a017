//! The source files of the case, and what the compiler last found in them.

use std::rc::Rc;

use ascope_case::description::TensorInfo;
use ascope_case::{Description, field};
use ascope_web::SimulationJob;

use super::{Editor, Notice, Undoable, file_names};

#[derive(Clone, Default, PartialEq)]
pub struct Code {
    /// The file in the editor.
    pub shown: String,
    /// Counts the changes to the files that were not typed, which the editor has to be told of.
    pub revision: u32,
    /// Counts every change to the files.
    pub changes: u32,
    pub described: Option<Rc<DescribedJob>>,
    /// The last description that had rows. The form keeps them while the source does not compile.
    pub rows: Option<Rc<DescribedJob>>,
}

#[derive(PartialEq)]
pub struct DescribedJob {
    pub job: Rc<SimulationJob>,
    pub info: Description,
}

pub enum CodeEdit {
    Type { name: String, text: String },
    Add { name: String },
    Rename { from: String, to: String },
    Close { name: String },
}

impl Editor {
    /// In the order of their tabs.
    pub fn file_names(&self) -> Vec<&str> {
        let files = self.draft.with_prefix(field::FILE_PREFIX);
        file_names::in_tab_order(files.map(|(name, _)| name))
    }

    pub fn file_text(&self, name: &str) -> Option<&str> {
        self.draft.get(&field::source_file(name))
    }

    /// Whether there are files, and nothing in them yet.
    pub fn is_blank(&self) -> bool {
        self.draft.has_source() && !self.has_code()
    }

    pub fn info(&self) -> Option<&Description> {
        Some(&self.code.described.as_ref()?.info)
    }

    pub fn rows(&self) -> Option<&Description> {
        Some(&self.code.rows.as_ref()?.info)
    }

    pub fn tensors(&self) -> &[TensorInfo] {
        self.rows().map_or(&[], |rows| &rows.tensors)
    }

    /// What to describe: the case without its bad fields, whose rows the user needs to mend them.
    pub fn describable(&self) -> Option<Rc<SimulationJob>> {
        if !self.has_code() {
            return None;
        }
        self.job
            .clone()
            .or_else(|errors| {
                let mut draft = self.draft.clone();
                errors.iter().for_each(|error| draft.remove(&error.field));
                let case = self.catalog.resolve(&draft);
                case.map(|case| self.job_with_files(case, &draft))
            })
            .ok()
    }

    pub(super) fn take_description(&mut self, described: Rc<DescribedJob>) {
        if self.describable().as_ref() != Some(&described.job) {
            return;
        }
        let info = &described.info;
        let is_unhindered = info.diagnostics.is_empty() && info.errors.is_empty();
        if !info.tensors.is_empty() || is_unhindered || self.tensors().is_empty() {
            self.code.rows = Some(described.clone());
        }
        self.code.described = Some(described);
    }

    pub(super) fn edit_code(&mut self, edit: CodeEdit) {
        self.begin_edit();
        self.code.changes += 1;
        self.code.revision += u32::from(!matches!(edit, CodeEdit::Type { .. }));
        match edit {
            CodeEdit::Type { name, text } if self.file_text(&name).is_some() => {
                self.document.draft.set(&field::source_file(&name), text);
            }
            CodeEdit::Add { name } if self.file_text(&name).is_none() => self.add_file(name, ""),
            CodeEdit::Rename { from, to } if self.file_text(&to).is_none() => {
                let text = self.file_text(&from).unwrap_or_default().to_owned();
                self.document.draft.remove(&field::source_file(&from));
                self.add_file(to, &text);
            }
            CodeEdit::Close { name } if self.file_names().len() > 1 => {
                if self
                    .file_text(&name)
                    .is_some_and(|text| !text.trim().is_empty())
                {
                    let (what, whole) =
                        (Undoable::FileRemoved(name.clone()), self.document.clone());
                    self.notices.push(Notice::Undoable(what, Rc::new(whole)));
                }
                self.document.draft.remove(&field::source_file(&name));
                if self.code.shown == name {
                    self.show_main_file();
                }
            }
            _ => {}
        }
        if self.is_blank() {
            (self.code.described, self.code.rows) = (None, None);
        }
    }

    pub(super) fn add_file(&mut self, name: String, text: &str) {
        self.document.draft.set(&field::source_file(&name), text);
        self.code.shown = name;
    }

    pub(super) fn show_main_file(&mut self) {
        let files = self.draft.source_files();
        self.code.shown = file_names::main_file(&files).unwrap_or_default().to_owned();
    }
}
