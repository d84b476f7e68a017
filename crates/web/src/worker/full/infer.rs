//! Works out which fields a set of files fixes, and whether the files go together.

use ascope_case::{Draft, TensorFileError, TensorSpec};
use ascope_engine::{Files, catalog, describe, fields_for};

use crate::{FileRejection, InferenceQuery};

pub fn fixed_fields(query: InferenceQuery) -> Result<Draft, FileRejection> {
    let InferenceQuery { mut draft, files } = query;
    let mut fixed = Draft::default();
    for (input, spec) in &files {
        let fields = fields_for(&draft, input, spec).map_err(FileRejection::Unusable)?;
        draft.merge(&fields);
        fixed.merge(&fields);
    }
    let mut errors = catalog().resolve(&draft).err().into_iter().flatten();
    if let Some(error) = errors.find(|error| fixed.get(&error.field).is_some()) {
        return Err(FileRejection::Unusable(error.message));
    }
    let mut latest_first = files.iter().rev();
    if let Some((input, spec)) = latest_first.next()
        && let Some(needed) = needed(&draft, input).filter(|needed| needed != spec)
    {
        let mismatch = TensorFileError::Mismatch {
            name: input.clone(),
            found: spec.clone(),
            spec: needed,
        };
        return Err(FileRejection::Unusable(mismatch.into()));
    }
    // The last file may have overruled an earlier one.
    match latest_first.find(|(input, spec)| !suits(&draft, input, spec)) {
        Some((other, _)) => Err(FileRejection::Clash {
            other: other.clone(),
        }),
        None => Ok(fixed),
    }
}

/// The tensor that the draft's case takes for an input. There is none while a field is bad.
fn needed(draft: &Draft, input: &str) -> Option<TensorSpec> {
    let description = describe(&catalog().resolve(draft).ok()?, &Files::new()).ok()?;
    let (_, spec) = description.inputs().find(|(name, _)| *name == input)?;
    Some(spec.clone())
}

fn suits(draft: &Draft, input: &str, spec: &TensorSpec) -> bool {
    let agrees = |fields: Draft| {
        fields
            .names()
            .all(|name| draft.get(name) == fields.get(name))
    };
    match needed(draft, input) {
        Some(needed) => needed == *spec,
        None => fields_for(draft, input, spec).is_ok_and(agrees),
    }
}

#[cfg(test)]
mod tests {
    use ascope_case::{DType, Shape, field};

    use super::*;

    fn infer(
        fields: &[(&str, &str)],
        files: &[(&str, DType, &[u64])],
    ) -> Result<Draft, FileRejection> {
        let fields = fields
            .iter()
            .map(|&(name, text)| (name.into(), text.into()));
        let files = files.iter().map(|&(input, dtype, sizes)| {
            let shape = Shape(sizes.to_vec());
            (input.to_owned(), TensorSpec { dtype, shape })
        });
        fixed_fields(InferenceQuery {
            draft: fields.collect(),
            files: files.collect(),
        })
    }

    #[test]
    fn files_clash_even_while_another_field_is_bad() {
        let draft = [(field::OPERATOR, "add"), (field::SEED, "?")];
        let x = ("x", DType::F16, &[4][..]);
        let other = "x".to_owned();
        assert_eq!(
            infer(&draft, &[x, ("y", DType::F32, &[4])]),
            Err(FileRejection::Clash { other })
        );
        let fixed = infer(&draft, &[x, ("y", DType::F16, &[4])]).unwrap();
        assert!(fixed.names().eq([field::DTYPE, field::SHAPE]));
    }

    #[test]
    fn a_type_that_the_input_cannot_have_is_unusable() {
        let key = |outcome| match outcome {
            Err(FileRejection::Unusable(why)) => why.key(),
            other => panic!("{other:?}"),
        };
        let integers = infer(&[(field::OPERATOR, "abs")], &[("x", DType::I32, &[4])]);
        assert_eq!(key(integers), "input.choice");
        let half_bias = infer(
            &[(field::OPERATOR, "batch-matmul")],
            &[("bias", DType::F16, &[1, 8])],
        );
        assert_eq!(key(half_bias), "input.file-mismatch");
    }
}
