//! Watches a TilingFunc for fields that do not reach the kernel.

use std::collections::BTreeSet;

use ascope_case::{Code, Diagnostic, Location, Message, Severity};
use ascope_lang::TypeInfo;

#[derive(Default)]
pub(super) struct Setters {
    called: BTreeSet<String>,
    /// The last SaveToBuffer.
    saved_at: Option<Location>,
    /// The fields that changed after that.
    late: Vec<(String, Location)>,
}

impl Setters {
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
        let finding = |severity, message, location: &Location| Diagnostic {
            location: Some(location.clone()),
            ..Diagnostic::new(Code::TilingMismatch, severity, message)
        };
        let late = (self.late.iter()).filter(|(name, _)| fields.iter().any(|it| it.name == *name));
        let late = late.map(|(name, location)| Diagnostic {
            related: Some(saved_at.clone()),
            ..finding(
                Severity::Warning,
                Message::new("host.set-late").with("field", name),
                location,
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
            is_unset.then_some(field.name.as_str())
        });
        let unset = unset.collect::<Vec<_>>().join(", ");
        let unset = (!unset.is_empty()).then(|| {
            finding(
                Severity::Note,
                Message::new("host.never-set").with("fields", unset),
                saved_at,
            )
        });
        late.chain(unset).collect()
    }
}
