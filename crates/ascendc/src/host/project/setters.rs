//! Watches a TilingFunc for fields that do not reach the kernel.

use std::collections::BTreeSet;

use ascope_base::{Diagnostic, List, Location, Review, findings};
use ascope_lang::TypeInfo;

findings! {
    enum SetterFinding {
        SetLate { field: String } = "host.set-late",
            Warning(TilingMismatch).review(Review::RootCause);
        NeverSet { fields: List } = "host.never-set",
            Note(TilingMismatch).review(Review::OnlyIfFailing);
    }
}

#[derive(Default)]
pub(super) struct SetterLog {
    called: BTreeSet<String>,
    /// The last SaveToBuffer.
    saved_at: Option<Location>,
    /// The fields that changed after that.
    late: Vec<(String, Location)>,
}

impl SetterLog {
    pub fn set(&mut self, field: String, is_change: bool, location: &Location) {
        let is_known = self.late.iter().any(|(known, _)| *known == field);
        if is_change && self.saved_at.is_some() && !is_known {
            self.late.push((field.clone(), location.clone()));
        }
        self.called.insert(field);
    }

    pub fn save(&mut self, location: &Location) {
        self.saved_at = Some(location.clone());
        self.late.clear();
    }

    /// `data` is what the kernel gets, and `layout` its class.
    pub fn findings(&self, layout: &TypeInfo, data: &[u8]) -> Vec<Diagnostic> {
        let (TypeInfo::Class { fields, .. }, Some(saved_at)) = (layout, &self.saved_at) else {
            return Vec::new();
        };
        let late = (self.late.iter()).filter(|(name, _)| fields.iter().any(|it| it.name == *name));
        let late = late.map(|(name, location)| Diagnostic {
            related: Some(saved_at.clone()),
            ..Diagnostic::at(
                SetterFinding::SetLate {
                    field: name.clone(),
                },
                Some(location.clone()),
            )
        });
        let unset = fields.iter().filter_map(|field| {
            let TypeInfo::Scalar(scalar) = field.ty else {
                return None;
            };
            let bytes = data
                .get(field.offset as usize..)?
                .get(..scalar.size() as usize)?;
            let is_unset = !self.called.contains(&field.name) && bytes.iter().all(|&it| it == 0);
            is_unset.then(|| field.name.clone())
        });
        let fields: List = unset.collect();
        let unset = (!fields.0.is_empty())
            .then(|| Diagnostic::at(SetterFinding::NeverSet { fields }, Some(saved_at.clone())));
        late.chain(unset).collect()
    }
}
