//! Suspect values in memory.

use std::iter;
use std::ops::Range;

use super::shadow::{CLEAN, LOSSY, PAGE, Shadow};
use super::{Memory, bits_of, offsets, segment_of};
use crate::Scalar;
use crate::lossy::Lossy;
use crate::variable::Variable;
use crate::vm::meter;
use crate::vm::suspects::Mark;
use crate::vm::trap::Trap;

/// Of the marks that are noted for one call.
const MOST_NOTED: usize = 16;
/// Of the places that are known to hold a value that lost bits.
const MOST_LOSSY: usize = 1 << 14;

impl Memory {
    pub(in crate::vm) fn load_marked(
        &self,
        address: u64,
        scalar: Scalar,
    ) -> Result<(u64, Option<Mark>), Trap> {
        let size = u64::from(scalar.size());
        let found = self.find(address, size);
        let (segment, bytes) = found.ok_or_else(|| self.invalid_access(address, size))?;
        let mut marks = offsets(address, size).map(|offset| segment.shadow.get(offset));
        let mark = match marks.next().unwrap_or(CLEAN) {
            // Read as another type, it is only bits.
            LOSSY => (self.lossy.get(&address))
                .filter(|it| {
                    it.scalar.size() == scalar.size() && it.scalar.is_float() == scalar.is_float()
                })
                .filter(|it| it.scalar.wrap(bits_of(bytes)) == it.bits)
                .map(|lossy| Mark::Lossy(lossy.clone())),
            origin if is_unset(origin) && marks.all(is_unset) => Some(Mark::Indeterminate(origin)),
            _ => None,
        };
        Ok((scalar.wrap(bits_of(bytes)), mark))
    }

    pub(in crate::vm) fn store_marked(
        &mut self,
        address: u64,
        scalar: Scalar,
        bits: u64,
        mark: Option<Mark>,
    ) -> Result<(), Trap> {
        let size = scalar.size();
        let stored = self.store(address, size, bits);
        stored.ok_or_else(|| self.invalid_access(address, size.into()))?;
        match mark {
            Some(Mark::Indeterminate(origin)) => self.mark(address, size.into(), origin),
            Some(Mark::Lossy(mut lossy)) => {
                // A conversion that only widens takes no instruction, so this is the first news of it.
                lossy.scalar = scalar;
                self.remember(address, lossy);
                self.mark(address, 1, LOSSY)
            }
            None => Ok(()),
        }
    }

    fn remember(&mut self, address: u64, lossy: Lossy) {
        if self.lossy.len() >= MOST_LOSSY {
            self.lossy.clear();
        }
        self.lossy.insert(address, lossy);
    }

    pub(in crate::vm) fn mark(&mut self, address: u64, length: u64, mark: u16) -> Result<(), Trap> {
        let shadow = self.cover(address, length)?;
        shadow.fill(offsets(address, length), mark);
        Ok(())
    }

    /// Marks the parts of one or more such variables. Their origins are numbered from `first`.
    pub(in crate::vm) fn mark_parts(
        &mut self,
        address: u64,
        length: u64,
        variable: &Variable,
        first: u16,
    ) -> Result<(), Trap> {
        let shadow = self.cover(address, length)?;
        for (origin, part) in (first..).zip(&variable.parts) {
            let bytes = offsets(address + part.offset, part.size);
            mark_elements(shadow, bytes, &part.arrays, origin);
        }
        let mut done = variable.size;
        while done < length {
            self.copy_marks(address + done, address, done.min(length - done))?;
            done *= 2;
        }
        Ok(())
    }

    /// Gives the ticks that it took. It goes a page at a time, in the order that an overlap needs.
    #[cold]
    pub(super) fn copy_marks(&mut self, to: u64, from: u64, length: u64) -> Result<u64, Trap> {
        let (pages, mut ticks) = (length.div_ceil(PAGE as u64), meter::MARKED_COPY);
        for turn in 0..pages {
            let start = PAGE as u64 * if to < from { turn } else { pages - 1 - turn };
            let (to, from, length) = (to + start, from + start, (length - start).min(PAGE as u64));
            let source = &self.segments[segment_of(from)];
            let marks = source.shadow.read(offsets(from, length));
            if marks.contains(&LOSSY) {
                self.copy_lossy(to, from, &marks);
            }
            let shadow = self.cover(to, marks.len() as u64)?;
            let bytes = offsets(to, length);
            shadow.write(bytes.start, &marks);
            shadow.clear(bytes.start + marks.len()..bytes.end);
            ticks += marks.len() as u64;
        }
        Ok(ticks)
    }

    fn copy_lossy(&mut self, to: u64, from: u64, marks: &[u16]) {
        let lossy = (0..).zip(marks).filter(|(_, mark)| **mark == LOSSY);
        let moved = |(offset, _)| Some((to + offset, self.lossy.get(&(from + offset))?.clone()));
        for (address, lossy) in lossy.filter_map(moved).collect::<Vec<_>>() {
            self.remember(address, lossy);
        }
    }

    /// The runs of bytes among these that have one mark, by offset. The end of a page ends a run.
    fn runs(&self, address: u64, length: u64) -> impl Iterator<Item = (Range<u64>, u16)> {
        let bytes = offsets(address, length);
        let first = bytes.start;
        let segment = self.segments.get(segment_of(address));
        let stretches = segment.map(|it| it.shadow.stretches(bytes));
        let runs = (stretches.into_iter().flatten()).flat_map(move |(offset, marks)| {
            let mut end = (offset - first) as u64;
            marks.chunk_by(u16::eq).map(move |run| {
                end += run.len() as u64;
                (end - run.len() as u64..end, run[0])
            })
        });
        runs.filter(|&(_, mark)| mark != CLEAN)
    }

    /// The runs of indeterminate bytes among these, by offset, and their origins.
    pub(in crate::vm) fn indeterminate_runs(
        &self,
        address: u64,
        length: u64,
    ) -> impl Iterator<Item = (Range<u64>, u16)> {
        let runs = self.runs(address, length);
        let mut runs = runs.filter(|&(_, mark)| mark != LOSSY).peekable();
        iter::from_fn(move || {
            let (mut bytes, origin) = runs.next()?;
            while let Some((more, _)) = runs.next_if(|it| it.0.start == bytes.end && it.1 == origin)
            {
                bytes.end = more.end;
            }
            Some((bytes, origin))
        })
    }

    #[cold]
    pub(super) fn note_marks(&self, address: u64, length: u64) {
        for (bytes, mark) in self.runs(address, length) {
            if self.noted.borrow().len() >= MOST_NOTED {
                return;
            }
            match mark {
                LOSSY => {
                    let lossy = bytes.filter_map(|offset| self.lossy.get(&(address + offset)));
                    self.note(lossy.cloned().map(Mark::Lossy));
                }
                origin => self.note(iter::once(Mark::Indeterminate(origin))),
            }
        }
    }

    pub(in crate::vm) fn note(&self, marks: impl Iterator<Item = Mark>) {
        let mut noted = self.noted.borrow_mut();
        let room = MOST_NOTED.saturating_sub(noted.len());
        noted.extend(marks.take(room));
    }

    #[inline(always)]
    pub(in crate::vm) fn has_noted(&mut self) -> bool {
        !self.noted.get_mut().is_empty()
    }

    pub(in crate::vm) fn take_noted(&mut self) -> Vec<Mark> {
        self.noted.take()
    }

    /// The shadow of these bytes, with room to mark them.
    fn cover(&mut self, address: u64, length: u64) -> Result<&mut Shadow, Trap> {
        (self.find(address, length)).ok_or_else(|| self.invalid_access(address, length))?;
        let (segment, bytes) = (segment_of(address), offsets(address, length));
        // A claim may trim this shadow too, which then lacks more.
        let mut claimed = 0;
        while let growth @ 1.. = self.segments[segment].shadow.growth(bytes.clone()) - claimed {
            self.claim(growth)?;
            claimed += growth;
        }
        let shadow = &mut self.segments[segment].shadow;
        if claimed > 0 {
            shadow.cover(bytes);
        }
        Ok(shadow)
    }
}

fn is_unset(mark: u16) -> bool {
    mark != CLEAN && mark != LOSSY
}

/// `bytes` are those of the first element, and `arrays` the lengths and strides around it.
fn mark_elements(shadow: &mut Shadow, bytes: Range<usize>, arrays: &[(u64, u64)], origin: u16) {
    match *arrays {
        [] => shadow.fill(bytes, origin),
        [(length, stride)] if stride == bytes.len() as u64 => {
            shadow.fill(
                bytes.start..bytes.start + (length * stride) as usize,
                origin,
            );
        }
        [(length, stride), ref inner @ ..] => {
            for offset in (0..length).map(|index| (index * stride) as usize) {
                mark_elements(
                    shadow,
                    bytes.start + offset..bytes.end + offset,
                    inner,
                    origin,
                );
            }
        }
    }
}
