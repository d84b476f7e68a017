//! Reads the source among the files that were dropped or chosen, and no more of them than that.

use std::collections::BTreeMap;

use ascope_case::saved::{self, SavedCase};
use ascope_case::source::folder::{self, FolderError, Listing, Selection};
use ascope_case::source::text;
use ascope_case::{Message, SourceFile, limits, messages};
use ascope_web::{Attachment, Upload, UploadError};
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use crate::editor::{Arrival, Document, Notice, Opening, file_names};
use crate::engine::{self, Failure};

messages! {
    pub enum ImportError {
        OtherTensorFormat { file: String } = "import.tensor-format";
        OtherArchiveFormat { file: String } = "import.archive-format";
        NoTensorLeft { file: String } = "import.no-tensor-left";
    }
}

const TENSOR_FORMATS: [&str; 7] = ["npz", "pt", "pth", "pkl", "safetensors", "onnx", "csv"];
const ARCHIVE_FORMATS: [&str; 7] = ["zip", "tar", "gz", "tgz", "xz", "7z", "rar"];

#[derive(Clone, PartialEq)]
pub struct PickedFiles {
    /// By their paths.
    files: BTreeMap<String, File>,
    /// False for files that were picked one by one, all of which are meant.
    is_folder: bool,
    /// The name of the folder that holds them all, unless it says what they are.
    top: Option<String>,
}

impl PickedFiles {
    pub fn new(files: Vec<(String, File)>, is_folder: bool) -> Self {
        let top = folder::common_top(files.iter().map(|(path, _)| path)).map(str::to_owned);
        let cut = top.as_ref().map_or(0, |top| top.len() + 1);
        let files = files.into_iter();
        Self {
            files: files
                .map(|(path, file)| (path[cut..].to_owned(), file))
                .collect(),
            is_folder,
            top,
        }
    }

    /// Those to choose from. A saved case has made its choice.
    pub fn projects(&self) -> Vec<String> {
        let listing = self.listing();
        match saved::case_file(&listing) {
            Some(_) => Vec::new(),
            None => folder::projects(&listing),
        }
    }

    pub async fn read(&self, project: Option<&str>) -> Result<Opening, Failure> {
        let listing = self.listing();
        if let Some(path) = saved::case_file(&listing) {
            let text = self.decode(path, path).await?.text;
            return self
                .read_saved(SavedCase::open(&listing, path, &text)?)
                .await;
        }
        let Selection {
            needed, mut spare, ..
        } = match self.is_folder {
            true => folder::select(&listing, project)?,
            false => self.all_code()?,
        };
        let (mut files, mut notices) = (Vec::new(), Vec::new());
        for path in &needed {
            files.push(self.decode(path, path).await?);
        }
        while let Some(place) = spare.iter().position(|header| is_named_in(header, &files)) {
            let path = spare.swap_remove(place);
            // It may be a namesake of the one that is meant, so the compiler has the last word.
            match self.decode(&path, &path).await {
                Ok(header) => files.push(header),
                Err(why) => notices.push(Notice::Problem(why)),
            }
        }
        let read: Vec<_> = files.iter().map(|file| file.name.clone()).collect();
        let skipped = self.files.keys().filter(|path| !read.contains(path));
        let skipped: Vec<_> = skipped.cloned().collect();
        notices.extend(folder::skipped_notice(&skipped, &read).map(Notice::Skipped));
        let own = project
            .filter(|it| !it.is_empty())
            .map(file_names::last_part);
        let folder = own.map(str::to_owned).or(self.top.clone());
        Ok(Opening::Files(Arrival { files, folder }, notices))
    }

    async fn read_saved(&self, mut saved: SavedCase) -> Result<Opening, Failure> {
        for (name, path) in &saved.sources {
            saved
                .draft
                .add_source_files([self.decode(name, path).await?]);
        }
        let mut document = Document::from(saved.draft);
        document.name.clone_from(&self.top);
        for (key, path) in saved.tensors {
            let upload = Upload(self.files[&path].clone());
            let contents = engine::inspect(upload.clone()).await?;
            document
                .attachments
                .insert(key, Attachment { upload, contents });
        }
        let read: Vec<_> = saved.sources.into_values().collect();
        let skipped = folder::skipped_notice(&saved.skipped, &read).map(Notice::Skipped);
        Ok(Opening::Saved(
            document.into(),
            skipped.into_iter().collect(),
        ))
    }

    fn listing(&self) -> Listing {
        let sizes = self.files.iter();
        sizes
            .map(|(path, file)| (path.clone(), file.size() as u64))
            .collect()
    }

    fn all_code(&self) -> Result<Selection, Message> {
        let mut listing = self.listing();
        listing.retain(|path, _| folder::is_code(path));
        let sizes = listing
            .iter()
            .map(|(path, size)| folder::counted_bytes(path, *size));
        match sizes.sum::<u64>() {
            0 => Err(self.why_no_code()),
            1..=limits::SOURCE_BYTES => Ok(Selection {
                needed: listing.into_keys().collect(),
                ..Selection::default()
            }),
            _ => Err(text::too_large()),
        }
    }

    fn why_no_code(&self) -> Message {
        let named = |formats: &[&str]| {
            let mut names = self.files.keys();
            names.find(|it| folder::has_extension(it, formats)).cloned()
        };
        match (named(&TENSOR_FORMATS), named(&ARCHIVE_FORMATS)) {
            (Some(file), _) => ImportError::OtherTensorFormat { file }.into(),
            (_, Some(file)) => ImportError::OtherArchiveFormat { file }.into(),
            _ => FolderError::NoFiles.into(),
        }
    }

    async fn decode(&self, name: &str, path: &str) -> Result<SourceFile, Message> {
        let buffer = JsFuture::from(self.files[path].array_buffer()).await;
        let buffer = buffer.map_err(|thrown| {
            let cause = thrown.unchecked_into::<js_sys::Error>().name();
            let (file, cause) = (path.to_owned(), cause.into());
            UploadError::Unreadable { file, cause }
        })?;
        text::decode(name, &Uint8Array::new(&buffer).to_vec())
    }
}

/// Whether an `#include` in one of the files may mean this header.
fn is_named_in(header: &str, files: &[SourceFile]) -> bool {
    let name = file_names::last_part(header);
    let lines = files.iter().flat_map(|file| file.text.lines());
    let mut includes = lines.filter(|line| line.contains("include"));
    includes.any(|line| {
        line.split(['"', '<', '>', '/', '\\'])
            .any(|part| part == name)
    })
}
