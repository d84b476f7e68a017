//! Which lines the L2 cache holds. It is fully associative, and evicts the least recently used.
//!
//! Lines that were last used at about the same time make a generation, and leave together. So a
//! line needs only a stamp, and a use costs no search.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::L2_LINE;

/// Of a full cache. Its capacity is exact to one part in this many.
const GENERATIONS: u32 = 64;
const PAGE_LINES: u64 = 512;

#[derive(Clone, Copy, Default)]
pub struct Line {
    generation: u32,
    /// A bit for each sector that it holds.
    pub sectors: u8,
    is_dirty: bool,
}

struct Page {
    lines: [Line; PAGE_LINES as usize],
    newest: u32,
}

#[derive(Clone, Copy, Default)]
struct Generation {
    lines: u32,
    dirty: u32,
}

/// The order of the lines, and the room for more.
struct LruOrder {
    /// The last is `newest`.
    past: VecDeque<Generation>,
    current: Generation,
    oldest: u32,
    newest: u32,
    generation_lines: u32,
    /// What the last generation to leave made room for, and the part of it that was dirty.
    room: u32,
    dirty_share: f64,
    written_back: f64,
}

pub struct L2 {
    pages: FxHashMap<u64, Box<Page>>,
    /// With this many, those that hold nothing any more are dropped.
    most_pages: usize,
    ages: LruOrder,
}

impl L2 {
    pub fn new(bytes: u32) -> Self {
        let lines = bytes / L2_LINE;
        Self {
            pages: FxHashMap::default(),
            most_pages: 2 * (u64::from(lines) / PAGE_LINES) as usize,
            ages: LruOrder {
                past: VecDeque::new(),
                current: Generation::default(),
                oldest: 1,
                newest: 1,
                generation_lines: lines / GENERATIONS,
                room: lines,
                dirty_share: 0.0,
                written_back: 0.0,
            },
        }
    }

    /// Brings in lines, and shows each with what it was named by. A new one has no sectors.
    #[inline]
    pub fn touch<T>(
        &mut self,
        lines: impl Iterator<Item = (u64, T)>,
        writes: bool,
        mut visit: impl FnMut(u64, T, &mut Line),
    ) {
        let mut open: Option<(u64, &mut Page)> = None;
        for (number, tag) in lines {
            let wanted = number / PAGE_LINES;
            let page = match open {
                Some((known, page)) if known == wanted => page,
                _ => self.pages.entry(wanted).or_insert_with(Page::empty),
            };
            let line = &mut page.lines[(number % PAGE_LINES) as usize];
            self.ages.renew(line, writes);
            visit(number, tag, line);
            page.newest = self.ages.newest;
            open = Some((wanted, page));
        }
    }

    /// The dirty lines that have left since the last call.
    pub fn take_written_back(&mut self) -> f64 {
        if self.pages.len() > self.most_pages {
            self.pages.retain(|_, page| page.newest >= self.ages.oldest);
            self.most_pages = self.most_pages.max(2 * self.pages.len());
        }
        std::mem::take(&mut self.ages.written_back)
    }
}

impl Page {
    fn empty() -> Box<Self> {
        Box::new(Self {
            lines: [Line::default(); PAGE_LINES as usize],
            newest: 0,
        })
    }
}

impl LruOrder {
    #[inline(always)]
    fn renew(&mut self, line: &mut Line, writes: bool) {
        if line.generation == self.newest && line.is_dirty >= writes {
            return;
        }
        if line.generation < self.oldest {
            *line = Line::default();
            self.make_room();
        } else {
            let age = (line.generation - self.oldest) as usize;
            let generation = self.past.get_mut(age).unwrap_or(&mut self.current);
            generation.lines -= 1;
            generation.dirty -= u32::from(line.is_dirty);
        }
        if self.current.lines == self.generation_lines {
            self.past.push_back(std::mem::take(&mut self.current));
            self.newest += 1;
        }
        line.generation = self.newest;
        line.is_dirty |= writes;
        self.current.lines += 1;
        self.current.dirty += u32::from(line.is_dirty);
    }

    /// Each line that takes a generation's place pays an equal part of writing it back.
    #[inline]
    fn make_room(&mut self) {
        while self.room == 0 {
            let leaving = self.past.pop_front().expect("a full cache has a past");
            self.oldest += 1;
            self.room = leaving.lines;
            self.dirty_share = f64::from(leaving.dirty) / f64::from(leaving.lines.max(1));
        }
        self.room -= 1;
        self.written_back += self.dirty_share;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const LINES: u64 = 256;

    fn hits(l2: &mut L2, line: u64, writes: bool) -> bool {
        let mut was_held = false;
        l2.touch([(line, ())].into_iter(), writes, |_, (), line| {
            was_held = std::mem::replace(&mut line.sectors, 1) != 0;
        });
        was_held
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::with_cases(32)
        })]

        /// Against a plain list in order of use.
        #[test]
        fn a_line_stays_until_a_cacheful_of_others_was_used(
            spread in 1..2000u64,
            uses in prop::collection::vec(0..2 * LINES, 3000),
        ) {
            let mut l2 = L2::new(LINES as u32 * L2_LINE);
            let mut recent = Vec::new();
            for line in uses.into_iter().map(|line| line * spread) {
                let since = recent.iter().rev().position(|&other| other == line);
                let is_hit = hits(&mut l2, line, false);
                l2.take_written_back();
                match since.map_or(u64::MAX, |since| since as u64) {
                    LINES.. => prop_assert!(!is_hit),
                    since => prop_assert!(is_hit || since >= LINES - LINES / 64),
                }
                recent.retain(|&other| other != line);
                recent.push(line);
            }
        }
    }

    #[test]
    fn only_dirty_lines_that_leave_are_written_back() {
        let mut l2 = L2::new(LINES as u32 * L2_LINE);
        (0..100).for_each(|line| _ = hits(&mut l2, line, true));
        assert_eq!(
            (0..LINES)
                .filter(|&line| hits(&mut l2, line, false))
                .count(),
            100
        );
        assert_eq!(l2.take_written_back(), 0.0);
        assert!(!(LINES..3 * LINES).any(|line| hits(&mut l2, line, false)));
        assert_eq!(l2.take_written_back(), 100.0);
    }
}
