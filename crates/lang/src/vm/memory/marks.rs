//! Suspect values in memory.

use std::ops::Range;

use super::shadow::{CLEAN, LOSSY};
use super::{Memory, bits_of, offsets, segment_of};
use crate::Scalar;
use crate::lossy::Lossy;
use crate::variable::Variable;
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
        let marks = segment
            .shadow
            .marks(offsets(address, size))
            .unwrap_or_default();
        let is_unset = |&mark: &u16| mark != CLEAN && mark != LOSSY;
        let mark = match marks.first() {
            // Read as another type, it is only bits.
            Some(&LOSSY) => (self.lossy.get(&address))
                .filter(|it| {
                    it.scalar.size() == scalar.size() && it.scalar.is_float() == scalar.is_float()
                })
                .filter(|it| it.scalar.wrap(bits_of(bytes)) == it.bits)
                .map(|lossy| Mark::Lossy(lossy.clone())),
            Some(&origin) if marks.len() == bytes.len() && marks.iter().all(is_unset) => {
                Some(Mark::Indeterminate(origin))
            }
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
                self.mark(address, 1, LOSSY);
            }
            None => {}
        }
        Ok(())
    }

    fn remember(&mut self, address: u64, lossy: Lossy) {
        if self.lossy.len() >= MOST_LOSSY {
            self.lossy.clear();
        }
        self.lossy.insert(address, lossy);
    }

    pub(in crate::vm) fn mark(&mut self, address: u64, length: u64, mark: u16) {
        self.marks_mut(address, length).fill(mark);
    }

    /// Marks the parts of as many such variables as fit. Their origins are numbered from `first`.
    /// Gives the number of bytes that it went through.
    pub(in crate::vm) fn mark_parts(
        &mut self,
        address: u64,
        length: u64,
        variable: &Variable,
        first: u16,
    ) -> u64 {
        let all = self.marks_mut(address, length);
        for marks in all.chunks_exact_mut(variable.size as usize) {
            for (origin, part) in (first..).zip(&variable.parts) {
                let bytes = part.offset as usize..(part.offset + part.size) as usize;
                mark_elements(marks, bytes, &part.arrays, origin);
            }
        }
        all.len() as u64
    }

    #[cold]
    pub(super) fn copy_marks(&mut self, to: u64, from: u64, length: u64, marks: &[u16]) {
        let lossy = (0..).zip(marks).filter(|(_, mark)| **mark == LOSSY);
        let moved = |(offset, _)| Some((to + offset, self.lossy.get(&(from + offset))?.clone()));
        for (address, lossy) in lossy.filter_map(moved).collect::<Vec<_>>() {
            self.remember(address, lossy);
        }
        self.segments[segment_of(to)]
            .shadow
            .clear(offsets(to, length));
        for (new, old) in self.marks_mut(to, marks.len() as u64).iter_mut().zip(marks) {
            *new = *old;
        }
    }

    /// The runs of indeterminate bytes among these, by offset, and their origins.
    pub(in crate::vm) fn indeterminate_runs(
        &self,
        address: u64,
        length: u64,
    ) -> Vec<(Range<u64>, u16)> {
        let segment = self.segments.get(segment_of(address));
        let marks = segment.and_then(|it| it.shadow.marks(offsets(address, length)));
        let mut end = 0;
        let runs = marks.unwrap_or_default().chunk_by(u16::eq).map(|run| {
            end += run.len() as u64;
            (end - run.len() as u64..end, run[0])
        });
        runs.filter(|&(_, mark)| mark != CLEAN && mark != LOSSY)
            .collect()
    }

    #[cold]
    pub(super) fn note_marks(&self, address: u64, marks: &[u16]) {
        let mut previous = CLEAN;
        self.note((address..).zip(marks).filter_map(|(address, &mark)| {
            match (std::mem::replace(&mut previous, mark), mark) {
                (_, LOSSY) => self.lossy.get(&address).cloned().map(Mark::Lossy),
                (previous, _) if mark == CLEAN || mark == previous => None,
                _ => Some(Mark::Indeterminate(mark)),
            }
        }));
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

    fn marks_mut(&mut self, address: u64, length: u64) -> &mut [u16] {
        match self.segments.get_mut(segment_of(address)) {
            Some(segment) if self.heap.has_room_for_marks(segment) => {
                segment.shadow.marks_mut(offsets(address, length))
            }
            _ => &mut [],
        }
    }
}

/// `bytes` are those of the first element, and `arrays` the lengths and strides around it.
fn mark_elements(marks: &mut [u16], bytes: Range<usize>, arrays: &[(u64, u64)], origin: u16) {
    match *arrays {
        [] => marks.get_mut(bytes).unwrap_or_default().fill(origin),
        [(length, stride)] if stride == bytes.len() as u64 => {
            mark_elements(
                marks,
                bytes.start..bytes.start + (length * stride) as usize,
                &[],
                origin,
            );
        }
        [(length, stride), ref inner @ ..] => {
            for offset in (0..length).map(|index| (index * stride) as usize) {
                mark_elements(
                    marks,
                    bytes.start + offset..bytes.end + offset,
                    inner,
                    origin,
                );
            }
        }
    }
}
