//! The files that a program sees while it runs in earnest.

use std::collections::BTreeMap;

use ascope_ascendc::host::{self, FileAccess};
use ascope_case::source::{Fill, Role, ShapeOrigin};
use ascope_case::{Code, Diagnostic, Message, Severity, Tensor};

use super::rows::{Listing, check_length, whole};
use crate::Files;
use crate::source::form::Form;

pub struct Disk<'a, 'b> {
    form: &'a mut Form<'b>,
    listing: Listing,
    written: BTreeMap<String, Vec<u8>>,
}

impl<'a, 'b> Disk<'a, 'b> {
    pub fn new(form: &'a mut Form<'b>, listing: Listing) -> Self {
        Self {
            form,
            listing,
            written: BTreeMap::new(),
        }
    }

    /// Each tensor as its file stands at the end.
    pub fn into_tensors(mut self) -> Files {
        // How much is written may depend on the values, which the survey did not have.
        for (name, bytes) in &self.written {
            let length = bytes.len() as u64;
            let row = self
                .form
                .info
                .tensors
                .iter_mut()
                .find(|row| row.name == *name);
            let open = row
                .filter(|row| row.role == Role::Output && row.shape_origin == ShapeOrigin::Program);
            match open.and_then(|row| row.spec.as_mut()) {
                Some(spec) => spec.shape = whole(length, spec.dtype).0,
                None => check_length(self.form, name, length),
            }
        }
        let tensors = self.form.specs().filter_map(|(name, spec)| {
            let read = || self.form.values.bytes(name).map(<[u8]>::to_vec);
            let mut bytes = self.written.remove(name).or_else(read)?;
            bytes.truncate(spec.bytes() as usize);
            let spec = spec.clone();
            (bytes.len() as u64 == spec.bytes()).then(|| (name.clone(), Tensor { spec, bytes }))
        });
        tensors.collect()
    }

    /// Gives the file's name, unless its row has an error.
    fn reach(&mut self, access: &FileAccess) -> Option<String> {
        if let Some(file) = self.listing.note(access) {
            self.listing.add_row(self.form, &file);
        }
        self.form.stop_on_errors().ok()?;
        self.name(&access.path)
    }

    pub fn name(&self, path: &str) -> Option<String> {
        Some(self.listing.file(path)?.name.clone())
    }

    fn golden(&mut self, name: &str) -> Result<Option<Vec<u8>>, Message> {
        let form = &mut *self.form;
        let key = self
            .listing
            .output_of(name)
            .unwrap_or_else(|| name.to_owned());
        match form.references.get(&key) {
            _ if form.case.timing_only => Ok(None),
            Some(reference) => reference.bytes(&form.values).map(Some),
            None if form.file(name).is_some() => Ok(form.file(name).map(|file| file.bytes.clone())),
            None => {
                let message = Message::new("form.no-golden").with("name", name);
                form.remark(Severity::Note, message.with("output", key));
                Ok(None)
            }
        }
    }
}

impl host::Files for Disk<'_, '_> {
    fn read(&mut self, access: &FileAccess) -> Option<Option<Vec<u8>>> {
        let name = self.reach(access)?;
        let row = self.form.info.tensor(&name)?;
        let mut bytes = match (self.written.get(&name), row.role) {
            (Some(bytes), _) => Some(bytes.clone()),
            _ if self.form.fill(&name) == Some(&Fill::Absent) => None,
            (None, Role::Output) => None,
            (None, Role::Golden) => {
                check_length(self.form, &name, access.bytes);
                self.form.stop_on_errors().ok()?;
                let over_limit = |message| Diagnostic::new(Code::Limit, Severity::Error, message);
                let golden = self.golden(&name).map_err(over_limit);
                golden
                    .map_err(|limit| self.form.info.diagnostics.push(limit))
                    .ok()?
            }
            // A timing-only run does without large inputs.
            (None, _) => Some(
                self.form
                    .values
                    .bytes(&name)
                    .map_or_else(|| vec![0; access.bytes as usize], <[u8]>::to_vec),
            ),
        };
        if let Some(bytes) = &mut bytes {
            bytes.truncate(access.bytes as usize);
        }
        Some(bytes)
    }

    fn write(&mut self, access: &FileAccess, bytes: &[u8]) -> bool {
        let name = self.reach(access);
        name.map(|name| self.written.insert(name, bytes.to_vec()))
            .is_some()
    }
}
