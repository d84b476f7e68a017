//! Reads a file piece by piece, so that a large one is never in memory twice.

use std::io;

use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, FileReaderSync};

pub struct BlobReader<'a> {
    blob: &'a Blob,
    offset: f64,
}

impl<'a> BlobReader<'a> {
    pub fn new(blob: &'a Blob) -> Self {
        Self { blob, offset: 0.0 }
    }

    fn next_bytes(&self, most: usize) -> Result<Uint8Array, JsValue> {
        let end = self.offset + most as f64;
        let piece = self.blob.slice_with_f64_and_f64(self.offset, end)?;
        let buffer = FileReaderSync::new()?.read_as_array_buffer(&piece)?;
        Ok(Uint8Array::new(&buffer))
    }
}

impl io::Read for BlobReader<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let bytes = self.next_bytes(into.len()).map_err(|thrown| {
            let cause = thrown.unchecked_into::<js_sys::Error>().message();
            io::Error::other(String::from(cause))
        })?;
        let count = bytes.length() as usize;
        bytes.copy_to(&mut into[..count]);
        self.offset += count as f64;
        Ok(count)
    }
}
