//! Writes a file in pieces, so that it is never whole in the worker's own memory.

use std::io::{self, BufWriter, Write};

use js_sys::{Array, Uint8Array};
use web_sys::Blob;

const PIECE_BYTES: usize = 4 << 20;

struct Pieces(Array);

impl Write for Pieces {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.push(&Uint8Array::from(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn blob(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<Blob> {
    let mut writer = BufWriter::with_capacity(PIECE_BYTES, Pieces(Array::new()));
    write(&mut writer)?;
    writer.flush()?;
    let blob = Blob::new_with_u8_array_sequence(&writer.get_ref().0);
    blob.map_err(|_| io::ErrorKind::OutOfMemory.into())
}
