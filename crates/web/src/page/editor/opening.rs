//! The ways in which another case takes the place of the open one. None of them changes a draft.

use std::collections::BTreeMap;
use std::rc::Rc;

use ascope_case::{Draft, SourceFile, field, link};
use ascope_web::Example;

use super::file_names::{self, FIRST_NAME, has_kernel};
use super::{Attachment, Code, Editor, Notice};
use crate::browser::Address;
use crate::draft_store::{self, Slot, StoredDraft};

pub enum Opening {
    /// Goes from the built-in operators to the user's code, or back.
    OtherKind,
    Blank,
    Stored {
        id: String,
    },
    Example(Example),
    /// Another case, from the judge, a sweep or the history.
    Row(Draft),
    Pasted(SourceFile),
    Files {
        files: Vec<SourceFile>,
        notices: Vec<Notice>,
    },
}

/// A case, and where it is saved if it is a draft.
#[derive(Clone, Default, PartialEq)]
pub struct Document {
    draft: Draft,
    attachments: BTreeMap<String, Attachment>,
    slot: Option<Slot>,
    is_unsaved: bool,
}

impl From<Draft> for Document {
    fn from(draft: Draft) -> Self {
        Self {
            draft,
            ..Self::default()
        }
    }
}

impl From<StoredDraft> for Document {
    fn from(StoredDraft { draft, slot, .. }: StoredDraft) -> Self {
        Self {
            slot: Some(slot),
            ..draft.into()
        }
    }
}

impl Editor {
    /// The draft that the address stands for is newer than its link, or holds what a link cannot.
    pub(super) fn open(&mut self, address: &Address) {
        if let Some(stored) = address.draft_id.as_deref().and_then(draft_store::load) {
            return self.replace(stored.into());
        }
        if address.fragment.is_empty() {
            return self.replace(self.first_example());
        }
        match link::open(&address.fragment) {
            Ok(link::OpenedLink { mut draft, notice }) => {
                draft.release_defaults(&self.catalog);
                self.replace(draft.into());
                self.notices.extend(notice.map(Notice::Problem));
            }
            Err(message) => {
                self.cases_opened += 1;
                self.owns_address = false;
                self.notices = vec![Notice::Problem(message)];
            }
        }
    }

    pub(super) fn begin(&mut self, opening: Opening) {
        self.history_steps += 1;
        let pin = self.pin();
        self.take(opening);
        self.draft.remove(field::PINNED);
        self.draft.merge(&pin);
    }

    fn take(&mut self, opening: Opening) {
        match opening {
            Opening::OtherKind => self.replace(self.of_other_kind()),
            Opening::Blank => self.replace(blank()),
            Opening::Stored { id } => {
                self.replace(draft_store::load(&id).map_or_else(blank, Document::from));
            }
            Opening::Example(Example { draft, changed }) => {
                let attachments = self.attachments.clone();
                self.replace(Document {
                    attachments,
                    ..draft.into()
                });
                self.notices
                    .extend((!changed.is_empty()).then_some(Notice::Narrowed(changed)));
            }
            Opening::Row(draft) => self.open_row(draft),
            Opening::Pasted(file) => {
                let mut draft = Draft::default();
                draft.add_source_files([file]);
                self.replace(draft.into());
                self.save();
            }
            Opening::Files { files, notices } => {
                self.take_files(files);
                self.notices = notices;
                self.save();
            }
        }
    }

    /// The companions stay, and so does the file in the editor if the case has it.
    fn open_row(&mut self, mut draft: Draft) {
        draft.merge(&self.draft.companions());
        let shown = self.code.shown.clone();
        self.replace(Document {
            attachments: self.attachments.clone(),
            ..draft.into()
        });
        if self.file_text(&shown).is_some() {
            self.code.shown = shown;
        }
    }

    fn of_other_kind(&self) -> Document {
        match &self.set_aside {
            Some(document) => Document::clone(document),
            None if self.draft.has_source() => self.first_example(),
            None => draft_store::all()
                .into_iter()
                .next()
                .map_or_else(blank, Document::from),
        }
    }

    fn first_example(&self) -> Document {
        self.catalog.operators[0].example_draft().into()
    }

    /// Files begin a new draft. The open one lends it its form if they are its own files again, and
    /// its files as well if they only add to those.
    fn take_files(&mut self, files: Vec<SourceFile>) {
        let mut document = self.document();
        let mut open = self.draft.source_files();
        open.retain(|file| !file.text.trim().is_empty());
        let is_open = |file: &SourceFile| open.iter().any(|own| own.name == file.name);
        let are_rivals = files.iter().any(has_kernel) && open.iter().any(has_kernel);
        let is_other_kernel = are_rivals && !files.iter().filter(|it| has_kernel(it)).all(is_open);
        if open.is_empty() || is_other_kernel {
            document = Document::default();
            open.clear();
        }
        for name in self.file_names() {
            document.draft.remove(&field::source_file(name));
        }
        let (joined, has_overwritten) = joined(open, files);
        document.draft.add_source_files(joined);
        document.slot.take_if(|_| has_overwritten);
        self.replace(document);
    }

    fn document(&self) -> Document {
        Document {
            draft: self.draft.clone(),
            attachments: self.attachments.clone(),
            slot: self.slot.clone(),
            is_unsaved: self.is_unsaved,
        }
    }

    fn replace(&mut self, document: Document) {
        if document.draft.has_source() != self.draft.has_source() {
            self.set_aside = Some(Rc::new(self.document()));
        }
        Document {
            draft: self.draft,
            attachments: self.attachments,
            slot: self.slot,
            is_unsaved: self.is_unsaved,
        } = document;
        self.cases_opened += 1;
        self.pending_files.clear();
        self.code = Code::default();
        self.show_main_file();
        self.take_address();
    }
}

fn blank() -> Document {
    let mut draft = Draft::default();
    draft.set(&field::source_file(FIRST_NAME), "");
    draft.into()
}

/// The files together, and whether a newcomer took the place of other text.
fn joined(mut files: Vec<SourceFile>, newcomers: Vec<SourceFile>) -> (Vec<SourceFile>, bool) {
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
