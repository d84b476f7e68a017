//! The case that is being edited: the form's text, the chosen files, and what they come to.

mod files;
mod remote;

use std::collections::BTreeMap;
use std::rc::Rc;

use ascope_case::{
    Catalog, Data, DeviceInfo, Draft, FieldError, Message, OperatorInfo, VariantInfo, field, link,
    parse,
};
use ascope_web::{FitQuery, Job, Misfit};
use yew::prelude::*;

pub use self::files::{Attachment, Offer, OfferState};
pub use self::remote::Remote;
use crate::engine::Failure;

pub type EditorHandle = UseReducerHandle<Editor>;

#[derive(Clone, PartialEq)]
pub struct Editor {
    pub catalog: Rc<Catalog>,
    pub draft: Draft,
    /// By input name.
    pub attachments: BTreeMap<String, Attachment>,
    /// Files that are not taken yet, by input name. One that is refused stays until the next edit.
    pub offers: BTreeMap<String, Offer>,
    /// The fields that the attachments decide.
    fixed: Draft,
    /// What is amiss with the link that was opened.
    pub notice: Option<Message>,
    /// Counts the links that were opened. Each is run, however slow the last run was.
    pub links_opened: u32,
    /// A link that could not be read stays in the address bar until the first edit.
    pub owns_address: bool,
    pub job: Result<Job, Vec<FieldError>>,
}

pub enum Edit {
    Set {
        field: String,
        text: String,
    },
    Remove {
        field: String,
    },
    Offer {
        input: String,
        file_name: String,
    },
    /// A file that was offered has been read, or could not be.
    Inspected {
        input: String,
        state: OfferState,
    },
    Fitted {
        query: FitQuery,
        answer: Result<Result<Draft, Misfit>, Failure>,
    },
    Open {
        fragment: String,
    },
    DismissNotice,
}

impl Reducible for Editor {
    type Action = Edit;

    fn reduce(self: Rc<Self>, edit: Edit) -> Rc<Self> {
        let mut editor = Rc::unwrap_or_clone(self);
        match edit {
            Edit::Set { field, text } => editor.set(&field, &text),
            Edit::Remove { field } => editor.remove(&field),
            Edit::Offer { input, file_name } => {
                let state = OfferState::Reading;
                editor.offers.insert(input, Offer { file_name, state });
            }
            Edit::Inspected { input, state } => editor.update_offer(&input, state),
            Edit::Fitted { query, answer } => {
                if editor.fit_query() == Some(query) {
                    editor.fit(answer);
                }
            }
            Edit::Open { fragment } => editor.open(&fragment),
            Edit::DismissNotice => editor.notice = None,
        }
        editor.resolve();
        Rc::new(editor)
    }
}

impl Editor {
    pub fn new(catalog: Rc<Catalog>, fragment: &str) -> Self {
        let mut editor = Self {
            draft: catalog.operators[0].example_draft(),
            catalog,
            attachments: BTreeMap::new(),
            offers: BTreeMap::new(),
            fixed: Draft::default(),
            notice: None,
            links_opened: 0,
            owns_address: true,
            job: Err(Vec::new()),
        };
        editor.open(fragment);
        editor.resolve();
        editor
    }

    /// The chosen operator, or the default while the draft names none that exists.
    pub fn operator(&self) -> &OperatorInfo {
        let chosen = self.catalog.operator(&self.choice(field::OPERATOR));
        chosen.unwrap_or(&self.catalog.operators[0])
    }

    pub fn variant(&self) -> &VariantInfo {
        let variants = &self.operator().variants;
        let name = self.choice(field::VARIANT);
        let chosen = variants.iter().find(|variant| variant.name == name);
        chosen.unwrap_or(&variants[variants.len() - 1])
    }

    pub fn device(&self) -> &DeviceInfo {
        let chosen = self.catalog.device(&self.choice(field::DEVICE));
        chosen.unwrap_or(&self.catalog.devices[0])
    }

    /// A field's text as it is compared with the names of its choices.
    pub fn choice(&self, field: &str) -> String {
        parse::plain(self.draft.get(field).unwrap_or_default())
    }

    /// The text of one of the operator's parameters, or its default.
    pub fn param_text(&self, field: &str) -> &str {
        let params = &self.operator().params;
        let default = params.iter().find(|param| param.field() == field);
        let default = default.map_or("", |param| &param.default);
        self.draft.get(field).unwrap_or(default)
    }

    pub fn errors(&self) -> &[FieldError] {
        self.job.as_ref().err().map_or(&[], Vec::as_slice)
    }

    pub fn error(&self, field: &str) -> Option<&Message> {
        let error = self.errors().iter().find(|error| error.field == field)?;
        Some(&error.message)
    }

    fn set(&mut self, name: &str, text: &str) {
        self.begin_edit();
        match (name, self.catalog.operator(text)) {
            (field::OPERATOR, Some(operator)) => {
                self.draft = operator.example_draft();
                self.offers.clear();
            }
            // A core count that suited one device seldom suits another.
            (field::DEVICE, _) => self.draft.remove(field::CORES),
            _ => {}
        }
        self.draft.set(name, text);
    }

    fn remove(&mut self, name: &str) {
        self.begin_edit();
        self.draft.remove(name);
    }

    fn begin_edit(&mut self) {
        self.offers.retain(|_, offer| !offer.is_refused());
        self.take_address();
    }

    fn take_address(&mut self) {
        self.notice = None;
        self.owns_address = true;
    }

    fn open(&mut self, fragment: &str) {
        self.links_opened += 1;
        let opened = match fragment {
            "" => Ok((self.catalog.operators[0].example_draft(), None)),
            _ => link::open(fragment).map(|opened| (opened.draft, opened.notice)),
        };
        self.owns_address = opened.is_ok();
        match opened {
            Ok((draft, notice)) => {
                (self.draft, self.notice) = (draft, notice);
                self.draft.release_defaults(&self.catalog);
                self.attachments.clear();
                self.offers.clear();
            }
            Err(message) => self.notice = Some(message),
        }
    }

    fn resolve(&mut self) {
        let inputs = self.operator().inputs.iter();
        let from_files: Vec<_> = inputs
            .filter(|input| parse::data(&self.choice(&field::input(input))) == Ok(Data::File))
            .cloned()
            .collect();
        self.attachments
            .retain(|input, _| from_files.contains(input));
        let missing: Vec<_> = from_files
            .iter()
            .filter(|input| !self.attachments.contains_key(*input))
            .map(|input| FieldError {
                field: field::input(input),
                message: Message::new("input.file-missing").with("name", input),
            })
            .collect();
        let files = self.attachments.iter();
        let files = files.map(|(input, file)| (input.clone(), file.upload.clone()));
        self.job = match self.catalog.resolve(&self.draft) {
            Ok(case) if missing.is_empty() => Ok(Job {
                case,
                files: files.collect(),
            }),
            Ok(_) => Err(missing),
            Err(errors) => Err([errors, missing].concat()),
        };
    }
}
