//! Turns a draft that has source files into a case. Whether its names are the source's own is
//! for the engine to say.

use std::collections::BTreeMap;

use super::Resolver;
use crate::source::text::{self, SourceError};
use crate::source::{Source, TensorChoice, folder};
use crate::{
    Case, Catalog, DType, DeviceInfo, Message, Quoted, SourceFile, Subject, field, limits,
    messages, parse,
};

messages! {
    enum ForeignField {
        OfBuiltIn { name: Quoted } = "source.foreign-field";
    }
}

const SETTINGS: [&str; 11] = [
    field::ENTRY,
    field::DEFINES,
    field::STEPS,
    field::DTYPE,
    field::SHAPE,
    field::DEVICE,
    field::CORES,
    field::SEED,
    field::RTOL,
    field::ATOL,
    field::MODE,
];
const PREFIXES: [&str; 6] = [
    field::FILE_PREFIX,
    field::DTYPE_PREFIX,
    field::SHAPE_PREFIX,
    field::INPUT_PREFIX,
    field::EXPECT_PREFIX,
    field::KNOB_PREFIX,
];

impl Resolver<'_> {
    pub(super) fn source_case(&mut self, catalog: &Catalog, device: &DeviceInfo) -> Option<Case> {
        self.reject_foreign_fields();
        let open = [field::DEVICE, field::CORES, field::RTOL, field::ATOL].into_iter();
        let open = open.filter(|name| self.given(name).is_none());
        let arguments = self.draft.with_prefix(field::KNOB_PREFIX);
        let arguments = arguments.filter(|(_, text)| !text.trim().is_empty());
        let source = Source {
            open_fields: open.map(str::to_owned).collect(),
            arguments: arguments
                .map(|(name, text)| (name.to_owned(), text.trim().to_owned()))
                .collect(),
            files: self.files(),
            entry: self.given(field::ENTRY).map(|name| name.trim().to_owned()),
            defines: self.read(field::DEFINES, Vec::new(), text::defines),
            dtype: self.optional(field::DTYPE, any_dtype),
            shape: self.optional(field::SHAPE, parse::shape),
            tensors: self.tensors(),
            steps: self.read(field::STEPS, limits::STEPS, text::steps),
        };
        self.settings(
            Subject::Source(Box::new(source)),
            catalog,
            device,
            DType::F32,
        )
    }

    fn reject_foreign_fields(&mut self) {
        for name in self.names() {
            if !SETTINGS.contains(&name) && !PREFIXES.iter().any(|start| name.starts_with(start)) {
                self.fail(name, ForeignField::OfBuiltIn { name: name.into() });
            }
        }
    }

    fn files(&mut self) -> Vec<SourceFile> {
        let files = self.draft.source_files();
        let size = |file: &SourceFile| folder::counted_bytes(&file.name, file.text.len() as u64);
        if files.iter().map(size).sum::<u64>() > limits::SOURCE_BYTES {
            self.fail(field::SOURCE, text::too_large());
        }
        for SourceFile { name, text } in &files {
            if name.is_empty() || name.contains(char::is_control) {
                self.fail(field::SOURCE, SourceError::FileName { file: name.into() });
            } else if text.contains('\0') {
                let file = parse::quoted(name);
                self.fail(field::SOURCE, SourceError::Binary { file });
            }
        }
        files
    }

    fn tensors(&mut self) -> BTreeMap<String, TensorChoice> {
        let prefixes = [
            field::DTYPE_PREFIX,
            field::SHAPE_PREFIX,
            field::INPUT_PREFIX,
        ];
        let draft = self.draft;
        let mut tensors = BTreeMap::new();
        for (name, _) in prefixes.iter().flat_map(|start| draft.with_prefix(start)) {
            tensors
                .entry(name.to_owned())
                .or_insert_with(|| TensorChoice {
                    dtype: self.optional(&field::dtype_of(name), any_dtype),
                    shape: self.optional(&field::shape_of(name), parse::shape),
                    fill: self.optional(&field::input(name), text::fill),
                });
        }
        tensors.retain(|_, choice| *choice != TensorChoice::default());
        tensors
    }

    fn optional<T>(&mut self, name: &str, parse: fn(&str) -> Result<T, Message>) -> Option<T> {
        self.read(name, None, |text| parse(text).map(Some))
    }
}

fn any_dtype(text: &str) -> Result<DType, Message> {
    parse::dtype_among(text, &DType::SIMULATED)
}
