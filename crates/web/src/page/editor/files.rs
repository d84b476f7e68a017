//! A file's way into the case. It is read, tried beside the other files, and only then taken, so
//! that a wrong one changes nothing.

use ascope_case::{Draft, field};
use ascope_web::{FileContents, FitQuery, Misfit, Upload};

use super::Editor;
use crate::engine::Failure;

#[derive(Clone, PartialEq)]
pub struct Attachment {
    pub upload: Upload,
    pub contents: FileContents,
}

#[derive(Clone, PartialEq)]
pub struct Offer {
    pub file_name: String,
    pub state: OfferState,
}

#[derive(Clone, PartialEq)]
pub enum OfferState {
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

impl Offer {
    pub const fn is_refused(&self) -> bool {
        matches!(
            self.state,
            OfferState::Refused(_) | OfferState::Clashes { .. }
        )
    }
}

impl Editor {
    /// Whether a file decides this field.
    pub fn is_fixed(&self, field: &str) -> bool {
        !self.attachments.is_empty() && self.fixed.get(field).is_some()
    }

    /// What to ask the engine about the files, if there are any. A newcomer is the last.
    ///
    /// It is asked again after each edit, as a layout or a transpose changes what a file means.
    pub fn fit_query(&self) -> Option<FitQuery> {
        let newcomer = self.newcomer();
        let is_replaced = |input: &String| newcomer.is_some_and(|(new, _)| new == input);
        let kept = self.attachments.iter();
        let kept = kept.filter(|(input, _)| !is_replaced(input));
        let files: Vec<_> = (kept.chain(newcomer))
            .map(|(input, file)| (input.clone(), file.contents.spec.clone()))
            .collect();
        (!files.is_empty()).then(|| FitQuery {
            draft: self.draft.clone(),
            files,
        })
    }

    fn newcomer(&self) -> Option<(&String, &Attachment)> {
        let mut offers = self.offers.iter();
        offers.find_map(|(input, offer)| match &offer.state {
            OfferState::Read(file) => Some((input, file)),
            _ => None,
        })
    }

    /// An offer that was withdrawn meanwhile, as by a change of operator, stays withdrawn.
    pub(super) fn update_offer(&mut self, input: &str, state: OfferState) {
        if let Some(offer) = self.offers.get_mut(input) {
            offer.state = state;
        }
    }

    /// Takes the answer to [`Editor::fit_query`].
    pub(super) fn fit(&mut self, answer: Result<Result<Draft, Misfit>, Failure>) {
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
            Ok(Err(Misfit::Clash { other })) => OfferState::Clashes { file, other },
            Ok(Err(Misfit::Unusable(why))) => OfferState::Refused(Failure::Refused(why)),
            Err(failure) => OfferState::Refused(failure),
        };
        self.update_offer(&input, refusal);
    }

    fn attach(&mut self, input: String, file: Attachment, fixed: Draft) {
        self.fix(fixed);
        self.draft.set(&field::input(&input), field::FILE);
        self.take_address();
        self.offers.remove(&input);
        self.attachments.insert(input, file);
    }

    fn fix(&mut self, fixed: Draft) {
        self.draft.merge(&fixed);
        self.fixed = fixed;
    }
}
