//! Works out which fields a set of files fixes, and whether the files go together.

use ascope_case::{Draft, TensorSpec};
use ascope_engine::{Tensors, catalog, fields_for};
use ascope_web::{FitQuery, Misfit};

pub fn fixed_fields(query: FitQuery) -> Result<Draft, Misfit> {
    let FitQuery { mut draft, files } = query;
    let mut fixed = Draft::default();
    for (input, spec) in &files {
        let fields = fields_for(&draft, input, spec).map_err(Misfit::Unusable)?;
        draft.merge(&fields);
        fixed.merge(&fields);
    }
    let mut errors = catalog().resolve(&draft).err().into_iter().flatten();
    if let Some(error) = errors.find(|error| fixed.get(&error.field).is_some()) {
        return Err(Misfit::Unusable(error.message));
    }
    // A later file may have overruled an earlier one.
    let mut earlier = files.iter().rev().skip(1);
    match earlier.find(|(input, spec)| !suits(&draft, input, spec)) {
        Some((other, _)) => Err(Misfit::Clash {
            other: other.clone(),
        }),
        None => Ok(fixed),
    }
}

/// The case's own tensors settle it. While some other field is bad, the file's fields have to.
fn suits(draft: &Draft, input: &str, spec: &TensorSpec) -> bool {
    let case = catalog().resolve(draft).ok();
    match case.as_ref().and_then(Tensors::of) {
        Some(tensors) => (tensors.inputs.iter()).all(|(name, own)| name != input || own == spec),
        None => fields_for(draft, input, spec)
            .is_ok_and(|fields| (fields.names()).all(|name| draft.get(name) == fields.get(name))),
    }
}
