//! The case that is being edited: the form's text, the chosen files, and what they come to.

mod code;
pub mod file_names;
mod files;
mod notice;
mod opening;
mod proxy;

use std::collections::BTreeMap;
use std::rc::Rc;

use ascope_case::{
    Case, Catalog, DeviceInfo, Draft, FieldError, Message, OperatorInfo, VariantInfo, field, parse,
};
use ascope_web::{FileRejection, InferenceQuery, SimulationJob};
use yew::prelude::*;

pub use self::code::{Code, CodeEdit, DescribedJob};
pub use self::files::{Attachment, PendingFile, PendingState, field_of};
pub use self::notice::Notice;
use self::opening::Document;
pub use self::opening::Opening;
pub use self::proxy::EditorProxy;
use crate::browser::{self, Address};
use crate::draft_store::{self, Slot};
use crate::engine::Failure;

pub type EditorHandle = UseReducerHandle<Editor>;

#[derive(Clone, PartialEq)]
pub struct Editor {
    pub catalog: Rc<Catalog>,
    pub draft: Draft,
    /// By key: an input's name, or the field of expected values.
    pub attachments: BTreeMap<String, Attachment>,
    /// Files that are not taken yet, by key. One that is refused stays until the next edit.
    pub pending_files: BTreeMap<String, PendingFile>,
    /// The fields that the attachments decide.
    fixed: Draft,
    pub code: Code,
    /// Where the source is saved. A link or an example has no slot until it is edited.
    slot: Option<Slot>,
    /// The browser refused to store the last edit.
    pub is_unsaved: bool,
    /// The built-in case while there is source, or the source while there is none.
    set_aside: Option<Rc<Document>>,
    pub notices: Vec<Notice>,
    /// Counts the cases that were opened. Each is run, however slow the last run was.
    pub cases_opened: u32,
    /// Counts those that were opened from the page, which Back should undo.
    pub history_steps: u32,
    /// A link that could not be read stays in the address bar until the first edit.
    pub owns_address: bool,
    pub job: Result<SimulationJob, Vec<FieldError>>,
}

pub enum Edit {
    Set {
        field: String,
        text: String,
    },
    Remove {
        field: String,
    },
    Merge(Draft),
    Code(CodeEdit),
    /// Shows a file in the editor.
    Show(String),
    Described(Rc<DescribedJob>),
    Reading {
        input: String,
        file_name: String,
    },
    /// A pending file has been read, or could not be.
    Inspected {
        input: String,
        state: PendingState,
    },
    Inferred {
        query: InferenceQuery,
        answer: Result<Result<Draft, FileRejection>, Failure>,
    },
    Open(Address),
    Begin(Opening),
    Notify(Notice),
    DismissNotices,
}

impl Reducible for Editor {
    type Action = Edit;

    fn reduce(self: Rc<Self>, edit: Edit) -> Rc<Self> {
        let mut editor = Rc::unwrap_or_clone(self);
        let before = (editor.cases_opened, editor.draft.clone());
        match edit {
            Edit::Set { field, text } => editor.set(&field, &text),
            Edit::Remove { field } => editor.remove(&field),
            Edit::Merge(fields) => editor.draft.merge(&fields),
            Edit::Code(edit) => editor.edit_code(edit),
            Edit::Show(name) if editor.file_text(&name).is_some() => editor.code.shown = name,
            Edit::Show(_) => {}
            Edit::Described(described) => editor.take_description(described),
            Edit::Reading { input, file_name } => {
                let state = PendingState::Reading;
                editor
                    .pending_files
                    .insert(input, PendingFile { file_name, state });
            }
            Edit::Inspected { input, state } => editor.take_inspected(input, state),
            Edit::Inferred { query, answer } => {
                if editor.inference_query() == Some(query) {
                    editor.take_inferred(answer);
                }
            }
            Edit::Open(address) => editor.open(&address),
            Edit::Begin(opening) => editor.begin(opening),
            Edit::Notify(notice) => editor.notices = vec![notice],
            Edit::DismissNotices => editor.notices.clear(),
        }
        if editor.cases_opened == before.0 && editor.draft != before.1 {
            editor.save();
        }
        editor.resolve();
        Rc::new(editor)
    }
}

impl Editor {
    pub fn new(catalog: Rc<Catalog>, address: &Address) -> Self {
        let mut editor = Self {
            draft: catalog.operators[0].example_draft(),
            catalog,
            attachments: BTreeMap::new(),
            pending_files: BTreeMap::new(),
            fixed: Draft::default(),
            code: Code::default(),
            slot: None,
            is_unsaved: false,
            set_aside: None,
            notices: Vec::new(),
            cases_opened: 0,
            history_steps: 0,
            owns_address: true,
            job: Err(Vec::new()),
        };
        editor.open(address);
        editor.resolve();
        editor
    }

    /// None for source. Defaults stand in for an operator or a variant that does not exist.
    pub fn built_in(&self) -> Option<(&OperatorInfo, &VariantInfo)> {
        if self.draft.has_source() {
            return None;
        }
        let chosen = self.catalog.operator(&self.choice(field::OPERATOR));
        let operator = chosen.unwrap_or(&self.catalog.operators[0]);
        let (variants, name) = (&operator.variants, self.choice(field::VARIANT));
        let chosen = variants.iter().find(|variant| variant.name == name);
        Some((operator, chosen.or(variants.last())?))
    }

    pub fn operator(&self) -> Option<&OperatorInfo> {
        Some(self.built_in()?.0)
    }

    pub fn device(&self) -> &DeviceInfo {
        let chosen = self.catalog.device(&self.choice(field::DEVICE));
        let of_source = || self.catalog.device(&self.rows()?.device);
        chosen
            .or_else(of_source)
            .unwrap_or(&self.catalog.devices[0])
    }

    pub fn draft_id(&self) -> Option<&String> {
        Some(&self.slot.as_ref()?.id)
    }

    /// The case to share: with its source's defaults spelled out, once they are known. And its companions.
    pub fn to_share(&self) -> Option<(Case, Draft)> {
        let job = self.job.as_ref().ok().filter(|_| !self.is_blank())?;
        let described = self.code.described.as_ref();
        let case = match described.filter(|described| described.job == *job) {
            Some(described) => described.info.pin(&job.case),
            None => job.case.clone(),
        };
        Some((case, self.draft.companions()))
    }

    /// A field's text as it is compared with the names of its choices.
    pub fn choice(&self, field: &str) -> String {
        parse::plain(self.draft.get(field).unwrap_or_default())
    }

    /// The text of one of the operator's parameters, or its default.
    pub fn param_text(&self, field: &str) -> &str {
        let mut params = self.operator().into_iter().flat_map(|it| &it.params);
        let default = params.find(|param| param.field() == field);
        let default = default.map_or("", |param| &param.default);
        self.draft.get(field).unwrap_or(default)
    }

    /// Those that the page finds, and then those that only the compiler can.
    pub fn errors(&self) -> impl Iterator<Item = &FieldError> {
        let own = self.job.as_ref().err().into_iter().flatten();
        own.chain(self.info().into_iter().flat_map(|info| &info.errors))
    }

    pub fn error(&self, field: &str) -> Option<&Message> {
        let error = self.errors().find(|error| error.field == field)?;
        Some(&error.message)
    }

    fn set(&mut self, name: &str, text: &str) {
        self.begin_edit();
        match (name, self.catalog.operator(text)) {
            (field::OPERATOR, Some(operator)) => {
                let pin = self.pin();
                self.draft = operator.example_draft();
                self.draft.merge(&pin);
                self.pending_files.clear();
            }
            // A core count that suited one device seldom suits another.
            (field::DEVICE, _) => self.draft.remove(field::CORES),
            _ => {}
        }
        self.draft.set(name, text);
    }

    /// It outlasts a change to any other case.
    fn pin(&self) -> Draft {
        let pinned = self.draft.get(field::PINNED).into_iter();
        pinned
            .map(|link| (field::PINNED.to_owned(), link.to_owned()))
            .collect()
    }

    fn remove(&mut self, name: &str) {
        self.begin_edit();
        self.draft.remove(name);
    }

    fn begin_edit(&mut self) {
        self.pending_files
            .retain(|_, pending| !pending.is_refused());
        self.take_address();
    }

    fn take_address(&mut self) {
        self.notices.clear();
        self.owns_address = true;
    }

    fn save(&mut self) {
        // A built-in operator's fields must never take the place of stored code.
        let is_kept = self.draft.has_source() && (self.slot.is_some() || self.has_code());
        if is_kept && !browser::is_embedded() {
            let slot = draft_store::save(&self.draft, self.slot.as_ref());
            self.is_unsaved = slot.is_none();
            self.slot = slot.or(self.slot.take());
        }
    }

    fn resolve(&mut self) {
        let missing = self.release_files();
        self.job = match self.catalog.resolve(&self.draft) {
            Ok(case) if missing.is_empty() => Ok(self.job_of(case)),
            Ok(_) => Err(missing),
            Err(errors) => Err([errors, missing].concat()),
        };
    }

    fn job_of(&self, case: Case) -> SimulationJob {
        let files = self.attachments.iter();
        let files = files.map(|(key, file)| (key.clone(), file.upload.clone()));
        SimulationJob {
            case,
            files: files.collect(),
        }
    }
}
