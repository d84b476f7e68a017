//! The case that is being edited: the form's text, the chosen files, and what they come to.

mod code;
mod document;
pub mod file_names;
mod files;
mod joining;
mod notice;
mod opening;
mod proxy;
mod replacing;

use std::collections::BTreeMap;
use std::ops::Deref;
use std::rc::Rc;

use ascope_case::{
    Case, Catalog, DeviceInfo, Draft, FieldError, Lang, Message, OperatorInfo, VariantInfo, field,
    link, parse,
};
use ascope_web::{FileRejection, InferenceQuery, SimulationJob};
use yew::prelude::*;

pub use self::code::{Code, CodeEdit, DescribedJob};
pub use self::document::Document;
pub use self::files::{PendingFile, PendingState, field_of};
pub use self::joining::Arrival;
pub use self::notice::{Notice, Undoable};
pub use self::opening::Opening;
pub use self::proxy::{EditorProxy, setter};
use crate::browser::{self, Address, TabState};
use crate::engine::Failure;

pub type EditorHandle = UseReducerHandle<Editor>;

#[derive(Clone, PartialEq)]
pub struct Editor {
    pub catalog: Rc<Catalog>,
    pub document: Document,
    /// The documents that were open earlier, each as it was left. The latest is the last.
    shelf: Vec<Rc<Document>>,
    /// Files that are not taken yet, by key. One that is refused stays until the next edit.
    pub pending_files: BTreeMap<String, PendingFile>,
    /// The fields that the attachments decide.
    fixed: Draft,
    pub code: Code,
    pub notices: Vec<Notice>,
    /// Counts the cases that were opened. Each is run, however slow the last run was.
    pub cases_opened: u32,
    /// Counts those that were opened from the page, which Back should undo.
    pub history_steps: u32,
    /// A link that could not be read stays in the address bar until the first edit.
    pub owns_address: bool,
    /// What the document comes to. A result is current only if it carries this.
    pub job: Result<Rc<SimulationJob>, Vec<FieldError>>,
    /// The same for [`Document::base`].
    base_job: Option<Rc<SimulationJob>>,
}

impl Deref for Editor {
    type Target = Document;

    fn deref(&self) -> &Document {
        &self.document
    }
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
    /// Takes the pin away, or pins a case with its files.
    Pin(Option<SimulationJob>),
    Open(Address),
    /// Goes back to an embed's own case.
    Reset(Address),
    Begin(Opening),
    /// Another tab has written to storage.
    StorageChanged,
    Refuse(Failure),
    /// Goes on with the case as it is, after a refusal.
    Resume,
    Dismiss(Notice),
}

impl Reducible for Editor {
    type Action = Edit;

    fn reduce(self: Rc<Self>, edit: Edit) -> Rc<Self> {
        let mut editor = Self::clone(&self);
        let may_leave_things = matches!(
            edit,
            Edit::Begin(
                Opening::Operator(_)
                    | Opening::Example(_)
                    | Opening::Case(..)
                    | Opening::Files(..)
                    | Opening::Pasted(_)
                    | Opening::Saved(..)
            )
        );
        editor.apply(edit);
        if editor.id == self.id && editor.base() != self.base() {
            editor.save_edit(&self);
        }
        editor.resolve();
        if may_leave_things {
            editor.note_left_behind(&self);
        }
        Rc::new(editor)
    }
}

impl Editor {
    pub fn new(catalog: Rc<Catalog>, address: Address) -> Self {
        let unsaved = address.state.iter().flat_map(|state| &state.unsaved);
        let mut editor = Self {
            document: catalog.operators[0].example_draft().into(),
            catalog,
            shelf: unsaved.cloned().map(Rc::new).collect(),
            pending_files: BTreeMap::new(),
            fixed: Draft::default(),
            code: Code::default(),
            notices: Vec::new(),
            cases_opened: 0,
            history_steps: 0,
            owns_address: true,
            job: Err(Vec::new()),
            base_job: None,
        };
        editor.open(address);
        editor.resolve();
        editor
    }

    fn apply(&mut self, edit: Edit) {
        match edit {
            Edit::Set { field, text } => {
                self.begin_edit();
                self.keep_own_values(&field);
                self.document.set(&field, &text);
            }
            Edit::Remove { field } => {
                self.begin_edit();
                self.document.edit_form(|form| form.remove(&field));
            }
            Edit::Merge(fields) => self.document.edit_form(|form| form.merge(&fields)),
            Edit::Code(edit) => self.edit_code(edit),
            Edit::Show(name) if self.file_text(&name).is_some() => self.code.shown = name,
            Edit::Show(_) => {}
            Edit::Described(described) => self.take_description(described),
            Edit::Reading { input, file_name } => {
                self.forget_refusal();
                let state = PendingState::Reading;
                (self.pending_files).insert(input, PendingFile { file_name, state });
            }
            Edit::Inspected { input, state } => self.take_inspected(input, state),
            Edit::Inferred { query, answer } => {
                if self.inference_query() == Some(query) {
                    self.take_inferred(answer);
                }
            }
            Edit::Pin(job) => self.pin(job),
            Edit::Open(address) => self.open(address),
            Edit::Reset(address) => {
                let edited = Rc::new(self.document.clone());
                self.open(address);
                self.notices.push(Notice::Undoable(Undoable::Reset, edited));
            }
            Edit::Begin(opening @ Opening::Operator(_)) => {
                let earlier = self.document.clone();
                self.begin(opening);
                self.offer_files(&earlier);
            }
            Edit::Begin(opening) => self.begin(opening),
            Edit::StorageChanged => self.document.secure(),
            Edit::Refuse(failure) => self.notices = vec![Notice::Refused(failure)],
            // An embed has no case to go on with but its author's.
            Edit::Resume if !self.owns_address && browser::is_embedded() => {}
            Edit::Resume => {
                self.pending_files.retain(|_, it| !it.is_refused());
                self.forget_refusal();
            }
            Edit::Dismiss(notice) => self.notices.retain(|own| *own != notice),
        }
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

    /// What was asked for and not done, such as a file or a link that could not be read.
    pub fn refusal(&self, lang: Lang) -> Option<String> {
        let noticed = self
            .notices
            .iter()
            .find(|it| matches!(it, Notice::Refused(_)));
        let of_file = || {
            self.pending_files
                .keys()
                .find_map(|key| self.file_refusal(key, lang))
        };
        noticed.map(|notice| notice.text(lang)).or_else(of_file)
    }

    /// What a step of the history needs to bring the tab back as it is.
    pub fn tab_state(&self) -> TabState {
        let others = self.unsaved().filter(|it| it.id != self.id);
        TabState {
            step: self.step.clone(),
            document: self.document.clone(),
            unsaved: others.cloned().collect(),
        }
    }

    /// The part of the address after `#`. A case that is not valid is there as it was typed.
    pub fn fragment(&self) -> String {
        match &self.job {
            Ok(job) => link::fragment_with(&job.case, &self.draft),
            Err(_) => link::fragment_as_typed(&self.draft),
        }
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

    /// Where some input has no shape or type of its own, those of the others were chosen on purpose.
    fn keep_own_values(&mut self, common: &str) {
        if ![field::SHAPE, field::DTYPE].contains(&common) {
            return;
        }
        let lacks_own = |name: &String| self.draft.get(&format!("{common}.{name}")).is_none();
        let mut inputs = self.tensors().iter().filter(|it| it.data.is_some());
        if self.draft.get(common).is_none() && inputs.any(|it| lacks_own(&it.name)) {
            (self.document.followers).retain(|own| field::leader_of(own) != common);
        }
    }

    fn pin(&mut self, job: Option<SimulationJob>) {
        self.begin_edit();
        let fragment = job.as_ref().map(|job| link::fragment(&job.case));
        let files = job.map(|job| job.files).unwrap_or_default();
        self.document.pin(fragment.as_deref(), files);
    }

    fn begin_edit(&mut self) {
        self.pending_files
            .retain(|_, pending| !pending.is_refused());
        self.take_address();
    }

    fn forget_refusal(&mut self) {
        self.notices.retain(|it| !matches!(it, Notice::Refused(_)));
        self.owns_address = true;
    }

    fn take_address(&mut self) {
        self.notices.clear();
        self.owns_address = true;
    }

    /// Code that was mostly replaced stays in its draft, and so does text that another case has taken
    /// the place of. The edit goes on in a new draft.
    fn save_edit(&mut self, earlier: &Self) {
        let is_other_case = self.cases_opened != earlier.cases_opened;
        let is_return = self.slot != earlier.slot;
        let has_lost =
            self.has_replaced(earlier) || is_other_case && self.has_dropped_text(earlier);
        if has_lost && !is_return {
            if earlier.is_unsaved {
                let (id, step) = (browser::new_id(), browser::new_id());
                self.shelve(Document {
                    id,
                    step,
                    ..earlier.document.clone()
                });
            }
            (self.document.slot, self.document.is_unsaved) = (None, false);
        }
        self.document.save();
    }

    fn resolve(&mut self) {
        self.release_files();
        self.job = self.job_of(&self.draft);
        self.base_job = match self.row {
            Some(_) => self.job_of(&self.base()).ok(),
            None => self.job.clone().ok(),
        };
    }

    fn job_of(&self, draft: &Draft) -> Result<Rc<SimulationJob>, Vec<FieldError>> {
        let missing = self.missing_files(draft);
        match self.catalog.resolve(draft) {
            Ok(case) if missing.is_empty() => Ok(self.job_with_files(case, draft)),
            Ok(_) => Err(missing),
            Err(errors) => Err([errors, missing].concat()),
        }
    }
}
