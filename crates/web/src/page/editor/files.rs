//! A file's way into the case. It is read, tried beside the other files, and only then taken, so
//! that a wrong one changes nothing.

use std::rc::Rc;

use ascope_case::description::Role;
use ascope_case::{Case, Draft, FieldError, Lang, TensorFileError, field, saved};
use ascope_web::{Attachment, FileRejection, InferenceQuery, SimulationJob};

use super::Editor;
use crate::engine::Failure;
use crate::words::say;

#[derive(Clone, PartialEq)]
pub struct PendingFile {
    pub file_name: String,
    pub state: PendingState,
}

#[derive(Clone, PartialEq)]
pub enum PendingState {
    Reading,
    /// It waits to be tried.
    Read(Attachment),
    Refused(Failure),
    /// It does not go with the file of the input `other`.
    Clashes {
        file: Attachment,
        other: String,
    },
}

impl PendingFile {
    pub const fn is_refused(&self) -> bool {
        matches!(
            self.state,
            PendingState::Refused(_) | PendingState::Clashes { .. }
        )
    }
}

/// The field that says that a key's values come from a file.
pub fn field_of(key: &str) -> String {
    match key.starts_with(field::EXPECT_PREFIX) {
        true => key.to_owned(),
        false => field::input(key),
    }
}

impl Editor {
    /// The keys that can take a file, those without one first.
    pub fn file_keys(&self) -> Vec<String> {
        let of_tensors = self
            .tensors()
            .iter()
            .filter_map(|tensor| match tensor.role {
                Role::Input | Role::InPlace => Some(tensor.name.clone()),
                Role::Output => Some(field::expect(&tensor.name)),
                Role::Golden => None,
            });
        let mut keys: Vec<_> = self.operator_inputs().cloned().chain(of_tensors).collect();
        keys.sort_by_key(|key| self.attachments.contains_key(key));
        keys
    }

    fn operator_inputs(&self) -> impl Iterator<Item = &String> {
        self.operator().into_iter().flat_map(|info| &info.inputs)
    }

    /// Only a built-in operator's inputs fix fields. The compiler judges any other file.
    pub(super) fn fixes_fields(&self, key: &str) -> bool {
        self.operator_inputs().any(|input| input == key)
    }

    /// Whether a file decides this field.
    pub fn is_fixed(&self, field: &str) -> bool {
        let is_own = |key| field == field::dtype_of(key) || field == field::shape_of(key);
        (self.attachments.iter()).any(|(key, file)| match self.fixes_fields(key) {
            true => self.fixed.get(field).is_some(),
            false => !file.upload.is_raw() && is_own(key),
        })
    }

    /// What to ask the engine about the files, if there are any. A newcomer is the last.
    ///
    /// It is asked again after each edit, as a layout or a transpose changes what a file means.
    pub fn inference_query(&self) -> Option<InferenceQuery> {
        let newcomer = self.newcomer();
        let is_replaced = |input: &String| newcomer.is_some_and(|(new, _)| new == input);
        let kept = self.attachments.iter();
        let kept = kept.filter(|(input, _)| !is_replaced(input) && self.fixes_fields(input));
        let files: Vec<_> = (kept.chain(newcomer))
            .map(|(input, file)| (input.clone(), file.contents.spec.clone()))
            .collect();
        (!files.is_empty()).then(|| InferenceQuery {
            draft: self.draft.clone(),
            files,
        })
    }

    fn newcomer(&self) -> Option<(&String, &Attachment)> {
        let mut pending_files = self.pending_files.iter();
        pending_files.find_map(|(input, pending)| match &pending.state {
            PendingState::Read(file) => Some((input, file)),
            _ => None,
        })
    }

    pub(super) fn take_inspected(&mut self, key: String, state: PendingState) {
        match state {
            PendingState::Read(file)
                if !self.fixes_fields(&key) && self.pending_files.contains_key(&key) =>
            {
                if !file.upload.is_raw() {
                    self.document.edit_form(|form| {
                        form.remove(&field::dtype_of(&key));
                        form.remove(&field::shape_of(&key));
                    });
                }
                self.attach(key, file, Draft::default());
            }
            state => self.update_pending(&key, state),
        }
    }

    /// Lets go of the files that no field asks for.
    pub(super) fn release_files(&mut self) {
        let document = &mut self.document;
        let base = document.row.as_ref().map(|row| &row.base);
        let forms = || base.into_iter().chain([&document.draft]);
        (document.attachments).retain(|key, _| forms().any(|form| saved::reads(form, key)));
    }

    /// An error for each field that lacks its file.
    pub(super) fn missing_files(&self, draft: &Draft) -> Vec<FieldError> {
        let inputs = draft.with_prefix(field::INPUT_PREFIX);
        let inputs = inputs.map(|(name, _)| (name.to_owned(), name));
        let expected = draft.with_prefix(field::EXPECT_PREFIX);
        let keys = inputs.chain(expected.map(|(name, _)| (field::expect(name), name)));
        let missing =
            keys.filter(|(key, _)| saved::reads(draft, key) && !self.attachments.contains_key(key));
        let error = |(key, name): (String, &str)| FieldError {
            field: field_of(&key),
            message: TensorFileError::Missing { name: name.into() }.into(),
        };
        missing.map(error).collect()
    }

    pub(super) fn job_with_files(&self, case: Case, draft: &Draft) -> Rc<SimulationJob> {
        let mut files = self.attachments.clone();
        files.retain(|key, _| saved::reads(draft, key));
        Rc::new(SimulationJob { case, files })
    }

    /// Why the last file for `key` was not taken.
    pub fn file_refusal(&self, key: &str, lang: Lang) -> Option<String> {
        let PendingFile { file_name, state } = self.pending_files.get(key)?;
        Some(match state {
            PendingState::Reading | PendingState::Read(_) => return None,
            PendingState::Refused(failure) => match failure.text(lang) {
                why if why.contains(file_name) => why,
                why => say!(lang, "file.refused", file = file_name, why = why),
            },
            PendingState::Clashes { file, other } => {
                let other = self.attachments.get(other)?;
                say!(
                    lang,
                    "file.clash",
                    file = file_name,
                    spec = file.contents.spec,
                    other = other.upload.0.name(),
                    other_spec = other.contents.spec,
                )
            }
        })
    }

    /// A file that was withdrawn meanwhile, as by a change of operator, stays withdrawn.
    fn update_pending(&mut self, input: &str, state: PendingState) {
        if let Some(pending) = self.pending_files.get_mut(input) {
            pending.state = state;
        }
    }

    /// Takes the answer to [`Editor::inference_query`].
    pub(super) fn take_inferred(&mut self, answer: Result<Result<Draft, FileRejection>, Failure>) {
        let Some((input, file)) = self.newcomer() else {
            // Files that no longer suit the form stay, and the run says what is wrong with them.
            if let Ok(Ok(fixed)) = answer {
                self.fix(fixed);
            }
            return;
        };
        let (input, file) = (input.clone(), file.clone());
        let refusal = match answer {
            Ok(Ok(fixed)) => return self.attach(input, file, fixed),
            Ok(Err(FileRejection::Clash { other })) => PendingState::Clashes { file, other },
            Ok(Err(FileRejection::Unusable(why))) => PendingState::Refused(Failure::Refused(why)),
            Err(failure) => PendingState::Refused(failure),
        };
        self.update_pending(&input, refusal);
    }

    fn attach(&mut self, input: String, file: Attachment, fixed: Draft) {
        self.fix(fixed);
        self.document.set(&field_of(&input), field::FILE);
        self.pending_files.remove(&input);
        self.document.attachments.insert(input, file);
    }

    fn fix(&mut self, fixed: Draft) {
        self.document.edit_form(|form| form.merge(&fixed));
        self.fixed = fixed;
    }
}
