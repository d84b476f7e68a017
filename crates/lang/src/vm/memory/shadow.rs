//! Shadow memory: which bytes hold a value that the program should not rely on.

use std::iter;
use std::ops::Range;

/// A byte's mark is this, [`LOSSY`], or the number of an indeterminate value's origin.
pub const CLEAN: u16 = 0;
/// On the first byte of a value that lost bits.
pub const LOSSY: u16 = u16::MAX;

/// The bytes that one page of marks is for.
pub const PAGE: usize = 64 << 10;

/// The marks of one segment, in pages, so that a few marks in a large segment take little room.
/// A page ends after its last byte that was ever marked.
#[derive(Default)]
pub struct Shadow {
    /// Most segments have no other, and most accesses pass with a look at two lengths.
    first: Vec<u16>,
    rest: Vec<Vec<u16>>,
}

impl Shadow {
    #[inline(always)]
    pub fn is_marked(&self, offset: usize) -> bool {
        match self.first.get(offset) {
            Some(&mark) => mark != CLEAN,
            None => !self.rest.is_empty() && self.get(offset) != CLEAN,
        }
    }

    #[inline(never)]
    pub fn get(&self, offset: usize) -> u16 {
        let mark = self.page(offset / PAGE).get(offset % PAGE);
        mark.copied().unwrap_or(CLEAN)
    }

    #[inline(always)]
    pub fn has_marks(&self, bytes: Range<usize>) -> bool {
        match self.rest.is_empty() {
            true => !is_clean(&self.first[within(bytes, &self.first)]),
            false => self.stretches(bytes).next().is_some(),
        }
    }

    /// The marks of these bytes, a page at a time and by offset. What it leaves out is clean.
    pub fn stretches(&self, bytes: Range<usize>) -> impl Iterator<Item = (usize, &[u16])> {
        by_page(bytes).filter_map(|(number, part)| {
            let (offset, page) = (number * PAGE + part.start, self.page(number));
            let marks = &page[within(part, page)];
            (!is_clean(marks)).then_some((offset, marks))
        })
    }

    /// The marks of the first of these bytes. The rest are clean.
    pub fn read(&self, bytes: Range<usize>) -> Vec<u16> {
        let (first, mut all) = (bytes.start, Vec::new());
        for (offset, marks) in self.stretches(bytes) {
            all.resize(offset - first, CLEAN);
            all.extend_from_slice(marks);
        }
        all
    }

    /// The bytes have to be [covered](Self::cover).
    pub fn write(&mut self, offset: usize, mut marks: &[u16]) {
        for (number, part) in by_page(offset..offset + marks.len()) {
            let own = marks.split_off(..part.len());
            if let Some((page, own)) = self.page_mut(number).zip(own) {
                page[part].copy_from_slice(own);
            }
        }
    }

    #[inline(always)]
    pub fn clear(&mut self, bytes: Range<usize>) {
        if bytes.start < self.first.len() || !self.rest.is_empty() {
            self.fill(bytes, CLEAN);
        }
    }

    /// Only bytes that are [covered](Self::cover) can be marked.
    #[inline(always)]
    pub fn fill(&mut self, bytes: Range<usize>, mark: u16) {
        let (number, start) = (bytes.start / PAGE, bytes.start % PAGE);
        match start + bytes.len() {
            end @ ..=PAGE => self.fill_page(number, start..end, mark),
            _ => self.fill_pages(bytes, mark),
        }
    }

    #[inline(never)]
    fn fill_pages(&mut self, bytes: Range<usize>, mark: u16) {
        by_page(bytes).for_each(|(number, part)| self.fill_page(number, part, mark));
    }

    #[inline(always)]
    fn fill_page(&mut self, number: usize, part: Range<usize>, mark: u16) {
        if let Some(page) = self.page_mut(number) {
            let part = within(part, page);
            page[part].fill(mark);
        }
    }

    /// The memory that [`Self::cover`] would take.
    #[inline]
    pub fn growth(&self, bytes: Range<usize>) -> u64 {
        let lacking = |(number, part): (_, Range<usize>)| {
            size_of::<u16>() * part.end.saturating_sub(self.page(number).len())
        };
        by_page(bytes).map(lacking).sum::<usize>() as u64
    }

    /// Makes room to mark these bytes.
    pub fn cover(&mut self, bytes: Range<usize>) {
        for (number, part) in by_page(bytes) {
            self.rest.resize(self.rest.len().max(number), Vec::new());
            if let Some(page) = self.page_mut(number).filter(|it| it.len() < part.end) {
                page.resize(part.end, CLEAN);
            }
        }
    }

    /// The memory that it takes.
    pub fn size(&self) -> u64 {
        let pages = iter::once(&self.first).chain(&self.rest);
        pages.map(|page| size_of_val(&page[..]) as u64).sum()
    }

    /// Gives up the room of bytes that have been set since, and says how much that was.
    pub fn trim(&mut self) -> u64 {
        let before = self.size();
        for page in iter::once(&mut self.first).chain(&mut self.rest) {
            let last = page.iter().rposition(|&mark| mark != CLEAN);
            page.truncate(last.map_or(0, |last| last + 1));
            page.shrink_to_fit();
        }
        before - self.size()
    }

    fn page(&self, number: usize) -> &[u16] {
        match number.checked_sub(1) {
            None => &self.first,
            Some(later) => self.rest.get(later).map_or(&[], Vec::as_slice),
        }
    }

    #[inline(always)]
    fn page_mut(&mut self, number: usize) -> Option<&mut Vec<u16>> {
        match number.checked_sub(1) {
            None => Some(&mut self.first),
            Some(later) => self.rest.get_mut(later),
        }
    }
}

/// The number of each page that the bytes are in, and their offsets in it.
#[inline]
fn by_page(bytes: Range<usize>) -> impl Iterator<Item = (usize, Range<usize>)> {
    let pages = match bytes.is_empty() {
        true => 0..0,
        false => bytes.start / PAGE..bytes.end.div_ceil(PAGE),
    };
    pages.map(move |number| {
        let start = number * PAGE;
        let part = bytes.start.saturating_sub(start)..(bytes.end - start).min(PAGE);
        (number, part)
    })
}

#[inline(always)]
fn within(bytes: Range<usize>, page: &[u16]) -> Range<usize> {
    bytes.start.min(page.len())..bytes.end.min(page.len())
}

/// It does not stop early, which lets it be vectorised.
#[inline(always)]
fn is_clean(marks: &[u16]) -> bool {
    marks.iter().fold(CLEAN, |all, mark| all | mark) == CLEAN
}
