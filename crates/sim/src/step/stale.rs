//! Accesses that get another value than they would if the scalar caches were coherent.

use std::mem;
use std::ops::Range;

use ascope_base::{Count, Finding, findings};

use super::Step;
use crate::check::BlockId;

use crate::scalar_cache::{LINE_BYTES, Line, line_of};
use crate::{Access, Hazard, Site, work};

findings! {
    enum Stale {
        GetValue { tensor: String, first: Count, last: Count } = "stale.get-value",
            Error(StaleCache);
        Copy { tensor: String, first: Count, last: Count } = "stale.copy", Error(StaleCache);
        OtherCore { other: BlockId, tensor: String, first: Count, last: Count }
            = "stale.other-core", Error(StaleCache);
        WriteBack { tensor: String, first: Count, last: Count } = "stale.write-back",
            Error(StaleCache);
    }
}

impl Step<'_> {
    /// Before GetValue reads `bytes`, which lie in one line of the cache.
    pub(super) fn check_cached(&mut self, bytes: Range<u64>) {
        let (start, first) = line_of(bytes.start);
        let places = first..first + (bytes.end - bytes.start) as usize;
        if let Some(garbage) = self.check_gm_written(Access::Read, bytes.clone())
            && let Some(line) = self.core.program.cache.line(start)
        {
            for at in self.shared.gm.unwritten(bytes.clone()).flatten() {
                let at = (at - start) as usize;
                (line.bytes[at], line.behind[at]) = (garbage, garbage);
            }
        }
        if !self.is_watched(start) {
            return;
        }
        self.check_flushed(&bytes, false);
        let (line, held) = (
            self.core.program.cache.line(start),
            self.shared.gm.held(start),
        );
        let Some((line, held)) = line.zip(held) else {
            return;
        };
        if places.into_iter().any(|at| line.is_outdated(held, at))
            && self.suspect(Hazard::Stale, |gm| {
                let (tensor, first, last) = gm.locate(bytes);
                Stale::GetValue {
                    tensor,
                    first,
                    last,
                }
                .into()
            })
            && let Some(line) = self.core.program.cache.line(start)
        {
            line.refresh(self.shared.gm.held(start).unwrap_or_default());
        }
    }

    /// Before a read of `bytes` from GM itself. A copy passes by its own core's cache too.
    pub(super) fn check_flushed(&mut self, bytes: &Range<u64>, is_copy: bool) {
        let own_matters = is_copy && !self.core.program.cache.is_empty();
        if !own_matters && self.shared.unflushed.is_empty() {
            return;
        }
        self.charge((bytes.end - bytes.start) / LINE_BYTES as u64 * work::COMPARISON);
        let block_id = self.core.program.block_id;
        for start in (line_of(bytes.start).0..bytes.end).step_by(LINE_BYTES) {
            let own = self.core.program.cache.line(start);
            if let Some(line) = own.filter(|it| is_copy && it.written_at.is_some()).cloned()
                && self.misses(start, &line, bytes, None)
                && let Some(line) = self.core.program.cache.line(start)
            {
                (line.behind, line.written_at) = (line.bytes, None);
            }
            let other = self.shared.unflushed.get(&start);
            if let Some((owner, line)) = other.filter(|(owner, _)| *owner != block_id).cloned() {
                self.misses(start, &line, bytes, Some(owner));
            }
        }
    }

    /// Notes a read that misses what SetValue put in `line`. Says whether a probe has mended that.
    /// `owner` is the block whose cache has the line, unless that is this one.
    fn misses(
        &mut self,
        start: u64,
        line: &Line,
        bytes: &Range<u64>,
        owner: Option<BlockId>,
    ) -> bool {
        self.charge(work::CACHE_LINE * 2);
        let addresses = line.unflushed().map(|at| start + at as u64);
        let missed: Vec<_> = addresses.filter(|at| bytes.contains(at)).collect();
        let Some((&first, &last)) = missed.first().zip(missed.last()) else {
            return false;
        };
        let is_probed = self.suspect_against(Hazard::Stale, line.written_at, |gm| {
            let (tensor, first, last) = gm.locate(first..last + 1);
            Finding::from(match owner {
                Some(other) => Stale::OtherCore {
                    other,
                    tensor,
                    first,
                    last,
                },
                None => Stale::Copy {
                    tensor,
                    first,
                    last,
                },
            })
        });
        if let Some(held) = self.shared.gm.held(start).filter(|_| is_probed) {
            line.unflushed().for_each(|at| held[at] = line.bytes[at]);
        }
        is_probed
    }

    /// Before a line that was last written at `site` goes back to GM.
    pub(super) fn check_write_back(&mut self, start: u64, line: &mut Line, site: Site) {
        let held = self.shared.gm.held(start).unwrap_or_default();
        if held.starts_with(&line.behind) {
            return;
        }
        let lost = (0..LINE_BYTES).filter(|&at| line.is_outdated(held, at));
        let lost: Vec<_> = lost.map(|at| start + at as u64).collect();
        let Some((&first, &last)) = lost.first().zip(lost.last()) else {
            return;
        };
        let own_site = mem::replace(&mut self.site, site);
        if self.suspect(Hazard::Stale, |gm| {
            let (tensor, first, last) = gm.locate(first..last + 1);
            Stale::WriteBack {
                tensor,
                first,
                last,
            }
            .into()
        }) {
            line.refresh(self.shared.gm.held(start).unwrap_or_default());
        }
        self.site = own_site;
    }

    /// Other cores are about to rely on what this one has written.
    pub(super) fn publish_unflushed(&mut self) {
        self.charge(self.core.program.cache.line_count() * work::CACHE_LINE / 2);
        let program = &self.core.program;
        let lines = program.cache.written_lines();
        (self.shared.unflushed)
            .extend(lines.map(|(&start, line)| (start, (program.block_id, line.clone()))));
    }
}
