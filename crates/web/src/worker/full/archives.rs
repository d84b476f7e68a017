//! Writes a draft to a .zip, and unpacks one that was dropped.

use std::collections::BTreeMap;
use std::io::{self, BufReader};

use ascope_case::{Draft, Message, field};
use ascope_engine::archive::{self, Archive, TensorFile};
use ascope_engine::catalog;
use js_sys::{Array, Uint8Array};
use web_sys::File;

use super::blob_reader::BlobReader;
use super::example;
use super::tensor_files::{READ_CHUNK_BYTES, read_whole};
use crate::{Upload, UploadError};

pub fn write(folder: &str, draft: &Draft, files: &BTreeMap<String, Upload>) -> io::Result<Vec<u8>> {
    let tensors = files.iter().map(|(key, upload)| TensorFile {
        key,
        is_raw: upload.is_raw(),
        contents: BufReader::with_capacity(READ_CHUNK_BYTES, BlobReader::new(&upload.0)),
    });
    archive::write(folder, draft, tensors)
}

/// A built-in operator gives way to its Ascend C version. A field that is not valid stays as it
/// was typed, if source has such a field.
pub fn as_source(draft: Draft) -> Result<Draft, Message> {
    if draft.has_source() {
        return Ok(draft);
    }
    let mut valid = draft.clone();
    let mut kept: Vec<_> = draft.names().map(str::to_owned).collect();
    kept.retain(|name| name.starts_with(field::EXPECT_PREFIX));
    while let Err(errors) = catalog().resolve(&valid) {
        let Some(bad) = errors.into_iter().find(|it| valid.get(&it.field).is_some()) else {
            break;
        };
        valid.remove(&bad.field);
        kept.push(bad.field);
    }
    let mut source = example::like(&valid)?.draft;
    let of_operators = [field::OPERATOR, field::VARIANT, field::AXES, field::KEEPDIM];
    for name in kept
        .iter()
        .filter(|it| !of_operators.contains(&it.as_str()))
    {
        source.set(name, draft.get(name).unwrap_or_default());
    }
    Ok(source)
}

pub fn unpack(upload: &Upload) -> Result<Vec<(String, Upload)>, Message> {
    let name = upload.0.name();
    Archive::check_size(&name, upload.0.size() as u64)?;
    let mut archive = Archive::open(&name, read_whole(upload)?)?;
    let paths = archive.listing().into_keys();
    let unpack = |path: String| {
        let parts = Array::of1(&Uint8Array::from(&archive.read(&path)?[..]));
        let own_name = path.rsplit('/').next().unwrap_or_default();
        let file = File::new_with_u8_array_sequence(&parts, own_name).map_err(|_| {
            let (file, cause) = (path.clone(), io::ErrorKind::OutOfMemory.to_string());
            UploadError::Unreadable { file, cause }
        })?;
        Ok((path, Upload(file)))
    };
    paths.map(unpack).collect()
}

#[cfg(test)]
mod tests {
    use ascope_case::link;

    use super::*;

    fn exported(fields: &str) -> Draft {
        as_source(link::open(&format!("v=1&{fields}")).unwrap().draft).unwrap()
    }

    #[test]
    fn an_operator_is_exported_as_source_that_reads_the_same_files() {
        let draft = exported("operator=add&shape=3,5&in.x=file&expect.z=file");
        assert!(draft.has_source());
        let kept = ["shape", "in.x", "expect.z"].map(|name| draft.get(name));
        assert_eq!(kept, [Some("3,5"), Some("file"), Some("file")]);
    }

    #[test]
    fn an_operator_with_a_bad_field_is_exported_with_it() {
        let draft = exported("operator=logsumexp&shape=3,?&seed=-&axes=9");
        assert!(draft.has_source());
        assert_eq!(
            [draft.get("shape"), draft.get("seed")],
            [Some("3,?"), Some("-")]
        );
    }
}
