//! The ways in which another case takes the place of the open one. The open one goes on the shelf,
//! from which Back, Undo and the list of drafts take it again.

use std::mem;
use std::rc::Rc;

use ascope_case::{Draft, SourceFile, field, link};
use ascope_web::{Attachments, Example};

use super::document::OpenRow;
use super::joining::{Arrival, joined};
use super::{Code, Document, Editor, Notice, PendingFile, PendingState, Undoable};
use crate::browser::{self, Address};
use crate::draft_store::{self, Slot};

/// As many as a browser keeps steps of its history.
const MOST_SHELVED: usize = 50;

pub enum Opening {
    /// Goes from the built-in operators to the user's code, or back.
    OtherKind,
    Operator(String),
    Blank,
    Stored {
        id: String,
    },
    Example(Example),
    /// Another case, from a sweep, the advisor or the history of runs.
    Case(Draft, Attachments),
    /// A row of the judge's list, with its text.
    Row(Draft, String),
    /// The user's own case again, in place of that row.
    Base,
    /// The same case, with the judge's default list and time limit.
    DefaultList,
    Pasted(SourceFile),
    Files(Arrival, Vec<Notice>),
    /// A case that was exported.
    Saved(Box<Document>, Vec<Notice>),
    /// One that was open earlier, as it was then.
    Earlier(Rc<Document>),
}

impl Editor {
    pub(super) fn open(&mut self, address: Address) {
        if let Some(state) = address.state {
            return self.replace(self.revisited(state.document));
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
                self.replace(self.at_new_step());
                self.owns_address = false;
                self.notices = vec![Notice::Refused(message.into())];
            }
        }
    }

    /// A step of the history has the form that it had then, with the code and the judge's list as this
    /// tab last left them.
    fn revisited(&self, held: Document) -> Document {
        let Some(latest) = self.visited().find(|it| it.id == held.id) else {
            return held.reloaded();
        };
        let base_of_row = latest.row.as_ref().filter(|row| row.base_step == held.step);
        let then = match (base_of_row, self.visited().find(|it| it.step == held.step)) {
            (Some(_), _) => Document {
                step: held.step,
                draft: latest.base(),
                row: None,
                ..latest.clone()
            },
            (None, known) => known.cloned().unwrap_or(held),
        };
        let mut document = Document {
            draft: then.draft.with_code_of(&latest.draft),
            slot: latest.slot.clone(),
            is_unsaved: latest.is_unsaved,
            ..then
        };
        let list = latest.draft.get(field::CASES);
        if let Some(list) = list.filter(|_| document.lists_dropped == latest.lists_dropped) {
            document.edit_form(|form| form.set(field::CASES, list));
        }
        document
    }

    /// The open document, and then those on the shelf, the latest first.
    fn visited(&self) -> impl Iterator<Item = &Document> {
        let shelved = self.shelf.iter().rev().map(Rc::as_ref);
        [&self.document].into_iter().chain(shelved)
    }

    /// Those that storage had no room for, and that are gone once the tab is closed.
    pub fn unsaved(&self) -> impl Iterator<Item = &Document> {
        self.visited()
            .filter(|it| it.is_unsaved && self.is_latest(it))
    }

    fn is_latest(&self, own: &Document) -> bool {
        let latest = self.visited().find(|it| it.id == own.id);
        latest.is_some_and(|it| std::ptr::eq(it, own))
    }

    pub(super) fn begin(&mut self, opening: Opening) {
        let before = Rc::new(self.document.clone());
        let is_row_after_row = matches!(opening, Opening::Row(..)) && before.row.is_some();
        let has_own_pin = matches!(opening, Opening::Earlier(_) | Opening::Saved(..));
        // Back leads from any row to the user's own case.
        self.history_steps += u32::from(!is_row_after_row);
        let (mut document, notices) = self.opened(opening);
        if !is_row_after_row {
            document.step = browser::new_id();
        }
        // A pin outlasts a change to any other case.
        if !has_own_pin {
            document.pin(before.draft.get(field::PINNED), before.pinned_files.clone());
        }
        self.replace(document);
        self.notices = notices;
    }

    fn opened(&self, opening: Opening) -> (Document, Vec<Notice>) {
        let undoable = |what| Notice::Undoable(what, Rc::new(self.document.clone()));
        let document = match opening {
            Opening::OtherKind => self.of_other_kind(),
            Opening::Operator(name) => {
                let operator = self.catalog.operator(&name);
                operator.map_or_else(|| self.first_example(), |it| it.example_draft().into())
            }
            Opening::Blank => Document::blank(),
            Opening::Stored { id } => self.stored(&id),
            Opening::Example(Example { draft, changed }) => {
                let document = Document {
                    attachments: self.attachments.clone(),
                    ..draft.into()
                };
                let narrowed = (!changed.is_empty()).then_some(Notice::Narrowed(changed));
                return (document, narrowed.into_iter().collect());
            }
            Opening::Case(draft, attachments) => self.with_case(draft, attachments),
            Opening::Row(draft, text) => self.with_row(draft, text),
            Opening::Base => Document {
                draft: self.base(),
                row: None,
                ..self.document.clone()
            },
            Opening::DefaultList => {
                let mut document = self.document.clone();
                document.lists_dropped += 1;
                for name in field::OF_THE_JUDGE {
                    document.edit_form(|form| form.remove(name));
                }
                return (document, vec![undoable(Undoable::DefaultList)]);
            }
            Opening::Pasted(file) => {
                let mut draft = Draft::default();
                draft.add_source_files([file]);
                saved(draft.into())
            }
            Opening::Files(arrival, notices) => {
                return (saved(joined(&self.document, arrival)), notices);
            }
            Opening::Saved(document, notices) => return (saved(*document), notices),
            Opening::Earlier(earlier) => {
                let mut document = Rc::unwrap_or_clone(earlier);
                if document.id == self.id && !document.slot.as_ref().is_some_and(Slot::is_intact) {
                    document.slot.clone_from(&self.slot);
                }
                document
            }
        };
        (document, Vec::new())
    }

    /// The companions stay. With the same code it is the same document, which keeps its undo.
    fn with_case(&self, mut draft: Draft, attachments: Attachments) -> Document {
        draft.merge(&self.draft.companions());
        let subject = |of: &Draft| (of.source_files(), of.get(field::OPERATOR).map(String::from));
        match subject(&draft) == subject(&self.draft) {
            true => Document {
                draft,
                attachments,
                row: None,
                ..self.document.clone()
            },
            false => Document {
                attachments,
                name: self.name.clone().filter(|_| draft.has_source()),
                ..draft.into()
            },
        }
    }

    fn with_row(&self, mut draft: Draft, text: String) -> Document {
        draft.merge(&self.draft.companions());
        let row = OpenRow {
            text,
            base: self.base().form(),
            base_step: (self.row.as_ref())
                .map_or(&self.step, |row| &row.base_step)
                .clone(),
        };
        Document {
            draft: draft.with_code_of(&self.draft),
            row: Some(row),
            ..self.document.clone()
        }
    }

    /// A draft that was open in this tab still has its files and its undo.
    fn stored(&self, id: &str) -> Document {
        let known = self
            .visited()
            .find(|it| it.draft_id().is_some_and(|own| own == id));
        let known = known.filter(|it| !it.is_unsaved && it.slot.iter().all(Slot::is_intact));
        let known = known.filter(|it| self.is_latest(it)).cloned();
        known
            .or_else(|| draft_store::load(id).map(Document::from))
            .unwrap_or_else(Document::blank)
    }

    fn of_other_kind(&self) -> Document {
        let has_source = self.draft.has_source();
        match self
            .visited()
            .find(|it| it.draft.has_source() != has_source)
        {
            Some(document) => document.clone(),
            None if has_source => self.first_example(),
            None => {
                (draft_store::all().into_iter().next()).map_or_else(Document::blank, Document::from)
            }
        }
    }

    fn first_example(&self) -> Document {
        self.catalog.operators[0].example_draft().into()
    }

    fn at_new_step(&self) -> Document {
        Document {
            step: browser::new_id(),
            ..self.document.clone()
        }
    }

    /// Offers the files of the case that was left to the operator's inputs of the same names.
    pub(super) fn offer_files(&mut self, earlier: &Document) {
        for (key, file) in &earlier.attachments {
            if self.fixes_fields(key) {
                let pending = PendingFile {
                    file_name: file.upload.0.name(),
                    state: PendingState::Read(file.clone()),
                };
                self.pending_files.insert(key.clone(), pending);
            }
        }
    }

    /// Names what only `earlier` has now. A draft keeps its list, and never had its files.
    pub(super) fn note_left_behind(&mut self, earlier: &Document) {
        let is_here = |key: &String, file| {
            self.attachments.get(key) == Some(file) || self.pending_files.contains_key(key)
        };
        let left = earlier
            .attachments
            .iter()
            .filter(|(key, it)| !is_here(key, it));
        let files: Vec<_> = left.map(|(_, file)| file.upload.0.name()).collect();
        let has_list = |of: &Document| of.draft.companions().get(field::CASES).is_some();
        let what = match files.is_empty() {
            false => Undoable::FilesLeft(files),
            true if has_list(earlier) && !has_list(self) && !earlier.draft.has_source() => {
                Undoable::ListLeft
            }
            true => return,
        };
        let earlier = Rc::new(earlier.clone());
        self.notices.push(Notice::Undoable(what, earlier));
    }

    pub(super) fn shelve(&mut self, document: Document) {
        self.shelf.retain(|it| it.step != document.step);
        self.shelf.push(Rc::new(document));
        if self.shelf.len() > MOST_SHELVED
            && let Some(oldest) = self.shelf.iter().position(|it| !it.is_unsaved)
        {
            self.shelf.remove(oldest);
        }
    }

    fn replace(&mut self, document: Document) {
        let earlier = mem::replace(&mut self.document, document);
        if earlier.id == self.id {
            self.code.revision += 1;
        } else {
            self.code = Code::default();
            self.document.secure();
        }
        if self.file_text(&self.code.shown).is_none() {
            self.show_main_file();
        }
        // The example that stands in until the first address is read was never shown.
        if self.cases_opened > 0 {
            self.shelve(earlier);
        }
        self.cases_opened += 1;
        self.pending_files.clear();
        self.take_address();
    }
}

fn saved(mut document: Document) -> Document {
    document.save();
    document
}
