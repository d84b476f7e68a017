//! A file's way into the case. It is read, tried beside the other files, and only then taken, so
//! that a wrong one changes nothing.

use ascope_case::description::Role;
use ascope_case::{Draft, FieldError, TensorFileError, field};
use ascope_web::{FileContents, FileRejection, InferenceQuery, Upload};

use super::Editor;
use crate::engine::Failure;

#[derive(Clone, PartialEq)]
pub struct Attachment {
    pub upload: Upload,
    pub contents: FileContents,
}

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
    fn fixes_fields(&self, key: &str) -> bool {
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
                    self.draft.remove(&field::dtype_of(&key));
                    self.draft.remove(&field::shape_of(&key));
                }
                self.attach(key, file, Draft::default());
            }
            state => self.update_pending(&key, state),
        }
    }

    /// Lets go of the files that no field asks for. Gives an error for each field that lacks its file.
    pub(super) fn release_files(&mut self) -> Vec<FieldError> {
        let inputs = self
            .draft
            .with_prefix(field::INPUT_PREFIX)
            .map(|(name, _)| name.to_owned());
        let expected = self
            .draft
            .with_prefix(field::EXPECT_PREFIX)
            .map(|(name, _)| field::expect(name));
        let keys = inputs.chain(expected);
        let mut wanted: Vec<_> = keys
            .filter(|key| self.choice(&field_of(key)) == field::FILE)
            .collect();
        self.attachments.retain(|key, _| wanted.contains(key));
        wanted.retain(|key| !self.attachments.contains_key(key));
        let missing = wanted.iter().map(|key| {
            let name = key.trim_start_matches(field::EXPECT_PREFIX).to_owned();
            FieldError {
                field: field_of(key),
                message: TensorFileError::Missing { name }.into(),
            }
        });
        missing.collect()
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
        self.draft.set(&field_of(&input), field::FILE);
        self.take_address();
        self.pending_files.remove(&input);
        self.attachments.insert(input, file);
    }

    fn fix(&mut self, fixed: Draft) {
        self.draft.merge(&fixed);
        self.fixed = fixed;
    }
}
