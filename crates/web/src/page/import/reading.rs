//! Reads the source among the files that were dropped or chosen, and no more of them than that.

use std::collections::BTreeMap;

use ascope_case::source::folder::{
    self, FolderError, HOST_FOLDER, KERNEL_FOLDER, Listing, Selection,
};
use ascope_case::source::text;
use ascope_case::{Message, SourceFile, limits};
use ascope_web::UploadError;
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use crate::editor::{Notice, Opening, file_names};

/// Files by their paths.
#[derive(Clone, PartialEq)]
pub struct PickedFiles(BTreeMap<String, File>);

impl PickedFiles {
    /// The name of a folder that holds them all is dropped, unless it says what they are.
    pub fn new(files: Vec<(String, File)>) -> Self {
        let top = files.first().and_then(|(path, _)| path.split_once('/'));
        let top = top.filter(|(top, _)| ![KERNEL_FOLDER, HOST_FOLDER].contains(top));
        let top = top.map(|(top, _)| format!("{top}/"));
        let top = top.filter(|top| files.iter().all(|(path, _)| path.starts_with(top)));
        let cut = top.map_or(0, |top| top.len());
        Self(
            (files
                .into_iter()
                .map(|(path, file)| (path[cut..].to_owned(), file)))
            .collect(),
        )
    }

    pub fn projects(&self) -> Vec<String> {
        folder::projects(&self.listing())
    }

    /// `is_folder` is false for files that were picked one by one, all of which are meant.
    pub async fn read(&self, is_folder: bool, project: Option<&str>) -> Result<Opening, Message> {
        let Selection {
            needed, mut spare, ..
        } = match is_folder {
            true => folder::select(&self.listing(), project)?,
            false => self.all_code()?,
        };
        let (mut files, mut notices) = (Vec::new(), Vec::new());
        for path in &needed {
            files.push(self.decode(path).await?);
        }
        while let Some(place) = spare.iter().position(|header| is_named_in(header, &files)) {
            // It may be a namesake of the one that is meant, so the compiler has the last word.
            match self.decode(&spare.swap_remove(place)).await {
                Ok(header) => files.push(header),
                Err(why) => notices.push(Notice::Problem(why)),
            }
        }
        let read: Vec<_> = files.iter().map(|file| file.name.clone()).collect();
        let skipped = self.0.keys().filter(|path| !read.contains(path));
        let skipped: Vec<_> = skipped.cloned().collect();
        notices.extend(folder::skipped_notice(&skipped, &read).map(Notice::Skipped));
        Ok(Opening::Files { files, notices })
    }

    fn listing(&self) -> Listing {
        let sizes = self.0.iter();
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
            0 => Err(FolderError::NoFiles.into()),
            1..=limits::SOURCE_BYTES => Ok(Selection {
                needed: listing.into_keys().collect(),
                ..Selection::default()
            }),
            _ => Err(text::too_large()),
        }
    }

    async fn decode(&self, path: &str) -> Result<SourceFile, Message> {
        let buffer = JsFuture::from(self.0[path].array_buffer()).await;
        let buffer = buffer.map_err(|thrown| {
            let cause = thrown.unchecked_into::<js_sys::Error>().name();
            let (file, cause) = (path.to_owned(), cause.into());
            UploadError::Unreadable { file, cause }
        })?;
        text::decode(path, &Uint8Array::new(&buffer).to_vec())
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
