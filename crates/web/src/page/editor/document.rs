//! All that the user has typed and attached for one case. Every view derives from it.

use ascope_case::{Draft, field};
use ascope_web::Attachments;
use serde::{Deserialize, Serialize};

use super::file_names::FIRST_NAME;
use super::replacing::replaces_most;
use crate::browser;
use crate::draft_store::{self, Slot, StoredDraft};

/// A step of the browser's history holds it too, without its files.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Document {
    /// It stays through every edit, and while other cases are tried on the same code.
    pub id: String,
    /// The step of the browser's history at which it has this form.
    pub step: String,
    /// The folder or the lesson that it came from.
    pub name: Option<String>,
    pub draft: Draft,
    #[serde(skip)]
    pub attachments: Attachments,
    /// Those of the pinned case.
    #[serde(skip)]
    pub pinned_files: Attachments,
    pub row: Option<OpenRow>,
    /// The fields that a link spelled out, and that give way to the cores, or to a shape or a type for all inputs.
    pub(super) followers: Vec<String>,
    /// Counts the times that the judge's list was given up for the default.
    pub(super) lists_dropped: u32,
    /// Where the source is saved. A link or an example has no slot until it is edited.
    pub(super) slot: Option<Slot>,
    /// The browser refused to store the last edit.
    pub is_unsaved: bool,
}

/// A row of the judge's list, which the form shows in place of the user's own case.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OpenRow {
    pub text: String,
    /// The user's own form, which the list starts from. It gets each edit of the form too.
    pub(super) base: Draft,
    pub(super) base_step: String,
}

impl From<Draft> for Document {
    fn from(draft: Draft) -> Self {
        Self {
            id: browser::new_id(),
            step: browser::new_id(),
            name: None,
            followers: draft.followers(),
            draft,
            attachments: Attachments::new(),
            pinned_files: Attachments::new(),
            row: None,
            lists_dropped: 0,
            slot: None,
            is_unsaved: false,
        }
    }
}

impl From<StoredDraft> for Document {
    fn from(stored: StoredDraft) -> Self {
        Self {
            name: stored.name,
            slot: Some(stored.slot),
            ..stored.draft.into()
        }
    }
}

impl Document {
    pub fn blank() -> Self {
        let mut draft = Draft::default();
        draft.set(&field::source_file(FIRST_NAME), "");
        draft.into()
    }

    pub fn draft_id(&self) -> Option<&String> {
        Some(&self.slot.as_ref()?.id)
    }

    /// Whether anything has been written in a file.
    pub fn has_code(&self) -> bool {
        let mut files = self.draft.with_prefix(field::FILE_PREFIX);
        files.any(|(_, text)| !text.trim().is_empty())
    }

    /// The user's own case, whichever row of the judge is open.
    pub fn base(&self) -> Draft {
        match &self.row {
            Some(row) => row.base.with_code_of(&self.draft),
            None => self.draft.clone(),
        }
    }

    pub(super) fn edit_form(&mut self, edit: impl Fn(&mut Draft)) {
        edit(&mut self.draft);
        if let Some(row) = &mut self.row {
            edit(&mut row.base);
        }
    }

    pub(super) fn set(&mut self, name: &str, text: &str) {
        let follows = |own: &mut String| field::leader_of(own) == name;
        let released: Vec<_> = self.followers.extract_if(.., follows).collect();
        self.followers.retain(|own| own != name);
        self.edit_form(|form| {
            released.iter().for_each(|own| form.remove(own));
            // A core count that suited one device seldom suits another.
            if name == field::DEVICE {
                form.remove(field::CORES);
            }
            form.set(name, text);
        });
    }

    pub(super) fn pin(&mut self, fragment: Option<&str>, files: Attachments) {
        self.edit_form(|form| match fragment {
            Some(fragment) => form.set(field::PINNED, fragment),
            None => form.remove(field::PINNED),
        });
        self.pinned_files = files;
    }

    /// Whether a tensor's `field` has no value that would overrule the one for all inputs.
    pub fn is_follower(&self, field: &str) -> bool {
        let own = self.draft.get(field).filter(|it| !it.trim().is_empty());
        own.is_none() || self.followers.iter().any(|it| it == field)
    }

    /// Whether most of some file of `earlier` is gone.
    pub(super) fn has_replaced(&self, earlier: &Self) -> bool {
        let now = || self.draft.with_prefix(field::FILE_PREFIX);
        let mut before = earlier.draft.with_prefix(field::FILE_PREFIX);
        before.any(|(name, old)| {
            let new = self.draft.get(&field::source_file(name));
            now().all(|(_, text)| text != old) && replaces_most(old, new.unwrap_or_default())
        })
    }

    /// Whether a list of cases or a reference that `earlier` has is gone.
    pub(super) fn has_dropped_text(&self, earlier: &Self) -> bool {
        let (now, before) = (self.base(), earlier.base());
        let letters = |of: &Draft, name: &str| of.get(name).unwrap_or_default().replace(' ', "");
        let is_text = |name: &&str| *name == field::CASES || name.starts_with(field::EXPECT_PREFIX);
        before.names().filter(is_text).any(|name| {
            let old = letters(&before, name);
            !old.is_empty() && old != letters(&now, name)
        })
    }

    pub(super) fn save(&mut self) {
        // A built-in operator's fields must never take the place of stored code.
        let is_kept = self.draft.has_source() && (self.slot.is_some() || self.has_code());
        if is_kept && !browser::is_embedded() {
            let slot = draft_store::save(self, self.slot.as_ref());
            self.is_unsaved = slot.is_none();
            self.slot = slot.or(self.slot.take());
        }
    }

    /// Saves a copy if another tab has written over its draft. One that was deleted stays deleted.
    pub(super) fn secure(&mut self) {
        if self.is_unsaved || self.slot.as_ref().is_some_and(Slot::is_overwritten) {
            self.save();
        }
    }

    /// Brings what a step of the history held up to date with storage, after a reload.
    pub(super) fn reloaded(mut self) -> Self {
        let Some(stored) = self.draft_id().and_then(|id| draft_store::load(id)) else {
            return self;
        };
        let is_ours = stored.writer.as_ref() == Some(&self.id);
        // Storage has each edit at once, and the history only after a pause.
        if is_ours && !self.is_unsaved {
            self.draft = match &mut self.row {
                Some(row) => {
                    row.base = stored.draft.form();
                    self.draft.with_code_of(&stored.draft)
                }
                None => stored.draft.clone(),
            };
        }
        let is_behind = self.is_unsaved && self.slot.as_ref().is_some_and(|it| it.was(&stored));
        if is_ours || is_behind || stored.draft == self.base() {
            self.slot = Some(stored.slot);
        }
        self
    }
}
