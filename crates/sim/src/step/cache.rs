//! The scalar pipe's accesses to GM, which go through its cache.

use std::ops::Range;

use ascope_base::{Pipe, findings};

use super::Step;
use super::sharing::Stored;
use crate::check::GmAccess;
use crate::isa::Name;
use crate::numeric::{read_bits, write_bits};
use crate::scalar_cache::{LINE_BYTES, Line, line_of};
use crate::timing::cost;
use crate::{Access, Footprint, work};

findings! {
    enum ScalarAccess {
        Misaligned { call: Name, size: u32 } = "gm.misaligned", Error(Misaligned);
    }
}

impl Step<'_> {
    pub fn read_gm(&mut self, address: u64, size: u32) -> u64 {
        if self.reach_gm(Name::GetValue, address, size).is_none() {
            return 0;
        }
        self.check_cached(address..address + u64::from(size));
        let (start, at) = line_of(address);
        let line = self.core.program.cache.line(start);
        let bits = line.map_or(0, |line| read_bits(&line.bytes[at..][..size as usize]));
        self.spend(Name::GetValue, cost::SCALAR_READ);
        match self.note_gm_read(address..address + u64::from(size)) {
            true => bits,
            false => 0,
        }
    }

    /// Reads many bytes through the cache, as a copy of a struct does. Its misses overlap.
    pub fn read_gm_span(&mut self, span: Range<u64>) -> Vec<u8> {
        if let Err(fault) = self.check_gm_bounds(&span) {
            self.halt(fault);
            return Vec::new();
        }
        let (length, skipped) = (span.end - span.start, span.start % LINE_BYTES as u64);
        let (mut bytes, mut latency) = (Vec::new(), 0);
        for start in (span.start - skipped..span.end).step_by(LINE_BYTES) {
            if self.core.program.cache.line(start).is_none() {
                self.fetch_line(start);
                latency = self.chip().arch.load.latency;
            }
            self.check_cached(span.start.max(start)..span.end.min(start + LINE_BYTES as u64));
            bytes.extend(
                self.core
                    .program
                    .cache
                    .line(start)
                    .iter()
                    .flat_map(|line| line.bytes),
            );
        }
        let words = length.div_ceil(cost::SCALAR_WORD_BYTES) as u32;
        self.charge(length);
        self.spend(Name::GetValue, latency + cost::SCALAR_READ + words);
        if !self.note_gm_read(span) {
            bytes.fill(0);
        }
        bytes[skipped as usize..][..length as usize].to_vec()
    }

    /// Checks a read against other accesses, and says whether the run holds its values.
    fn note_gm_read(&mut self, span: Range<u64>) -> bool {
        let address = span.start;
        self.shared.count_read(span.end - address);
        if self.is_watched(address) {
            let gm_access = self.gm_access(Pipe::Scalar);
            self.visit_gm(gm_access, Access::Read, span, Stored::Nothing);
        }
        let is_held = self.shared.gm.held(address).is_some();
        if !is_held {
            self.unknown_value();
        }
        is_held
    }

    pub fn write_gm(&mut self, address: u64, size: u32, bits: u64) {
        if self.reach_gm(Name::SetValue, address, size).is_none() {
            return;
        }
        let ((start, at), length) = (line_of(address), size as usize);
        if let Some(line) = self.core.program.cache.line(start) {
            write_bits(&mut line.bytes[at..][..length], bits);
            if let Some(held) = self.shared.gm.held(address) {
                line.behind[at..][..length].copy_from_slice(&held[..length]);
            }
            line.written_at = Some(self.site);
        }
        self.shared
            .gm
            .note_write(address..address + u64::from(size));
        self.spend(Name::SetValue, cost::SCALAR_WRITE);
        self.observe(Name::SetValue, Some(Footprint::new(address, size.into())));
    }

    /// Writes back and forgets everything in the scalar cache.
    pub fn clean_cache(&mut self) {
        self.write_cache_back();
        self.spend(
            Name::DataCacheCleanAndInvalid,
            self.chip().arch.store.latency,
        );
    }

    /// The same for the line that holds `address`.
    pub fn clean_cache_line(&mut self, address: u64) {
        let start = address - address % LINE_BYTES as u64;
        if let Some(line) = self.core.program.cache.remove(start) {
            self.charge(self.core.program.cache.line_count());
            self.write_back(start, line);
        }
        self.spend(
            Name::DataCacheCleanAndInvalid,
            self.chip().arch.store.latency,
        );
    }

    pub(super) fn write_cache_back(&mut self) {
        while let Some((address, line)) = self.core.program.cache.evict() {
            self.write_back(address, line);
        }
    }

    /// Checks an element of GM, and brings its line into the cache.
    fn reach_gm(&mut self, name: Name, address: u64, size: u32) -> Option<()> {
        let checked = match address.is_multiple_of(size.into()) {
            true => self.check_gm_bounds(&(address..address + u64::from(size))),
            false => Err(ScalarAccess::Misaligned { call: name, size }.into()),
        };
        checked.map_err(|fault| self.halt(fault)).ok()?;
        let start = address - address % LINE_BYTES as u64;
        if self.core.program.cache.line(start).is_none() {
            self.fetch_line(start);
            self.spend(name, self.chip().arch.load.latency);
        }
        Some(())
    }

    fn fetch_line(&mut self, start: u64) {
        self.charge(work::CACHE_LINE);
        self.cover(start);
        self.catch_up_fully();
        if self.core.program.cache.is_full()
            && let Some((address, line)) = self.core.program.cache.evict()
        {
            self.write_back(address, line);
        }
        let mut bytes = [0; LINE_BYTES];
        if let Some(held) = self.shared.gm.held(start) {
            let length = held.len().min(LINE_BYTES);
            bytes[..length].copy_from_slice(&held[..length]);
        }
        self.core.program.cache.insert(
            start,
            Line {
                bytes,
                behind: bytes,
                written_at: None,
            },
        );
        self.shared.demand.moved_bytes += LINE_BYTES as u64;
    }

    fn write_back(&mut self, start: u64, mut line: Line) {
        let Some(site) = line.written_at else {
            return;
        };
        self.shared.demand.moved_bytes += LINE_BYTES as u64;
        let published = self.shared.unflushed.remove(&start);
        let is_late = published.is_some_and(|(_, published)| published.bytes == line.bytes);
        self.check_write_back(start, &mut line, site);
        let Some(held) = self.shared.gm.held(start) else {
            return;
        };
        let length = held.len().min(LINE_BYTES);
        held[..length].copy_from_slice(&line.bytes[..length]);
        if self.is_watched(start) {
            let gm_access = GmAccess {
                site,
                is_late,
                ..self.gm_access(Pipe::Scalar)
            };
            self.visit_gm(
                gm_access,
                Access::Write,
                start..start + length as u64,
                Stored::Nothing,
            );
        }
    }
}
