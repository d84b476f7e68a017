//! Steps of the scalar pipe.

use std::ops::Range;

use ascope_case::{Code, Message, Pipe, Severity};

use super::Step;
use super::sharing::Stored;
use crate::check::Visitor;
use crate::check::bounds::Touch;
use crate::findings::Finding;
use crate::isa::{Memory, Name, UbPointer};
use crate::numeric::{read_bits, write_bits};
use crate::scalar_cache::{LINE_BYTES, Line};
use crate::timing::{Kind, Record, cost};
use crate::{Access, Footprint};

impl Step<'_> {
    /// Arithmetic, conversions and branches, at a cycle each.
    pub fn scalar_work(&mut self, cycles: u32) {
        self.spend(Name::Scalar, cycles);
    }

    pub fn loop_turn(&mut self) {
        self.scalar_work(cost::LOOP_TURN);
    }

    /// The bits of the element of `size` bytes at `pointer`.
    pub fn read_ub(&mut self, pointer: UbPointer, size: u32) -> u64 {
        let Some(bytes) = self.reach_ub(Name::GetValue, Access::Read, pointer, size) else {
            return 0;
        };
        self.spend(Name::GetValue, cost::SCALAR_READ);
        self.observe(Name::GetValue, None);
        match self.unknown(bytes.start as u64..bytes.end as u64)[0] {
            true => self.unknown_value(),
            false => read_bits(&self.core.ub[bytes]),
        }
    }

    pub fn write_ub(&mut self, pointer: UbPointer, size: u32, bits: u64) {
        if let Some(bytes) = self.reach_ub(Name::SetValue, Access::Write, pointer, size) {
            write_bits(&mut self.core.ub[bytes], bits);
            self.spend(Name::SetValue, cost::SCALAR_WRITE);
            self.observe(Name::SetValue, None);
        }
    }

    pub fn read_gm(&mut self, address: u64, size: u32) -> u64 {
        let Some(line) = self.reach_gm(Name::GetValue, address, size) else {
            return 0;
        };
        let bits = read_bits(&line.bytes[address as usize % LINE_BYTES..][..size as usize]);
        self.spend(Name::GetValue, cost::SCALAR_READ);
        match self.note_gm_read(address..address + u64::from(size)) {
            true => bits,
            false => 0,
        }
    }

    /// Reads many bytes through the cache, as a copy of a struct does. Its misses overlap.
    pub fn read_gm_span(&mut self, span: Range<u64>) -> Vec<u8> {
        if let Err(fault) = self.check_gm_bounds(&span) {
            self.fail(fault);
            return Vec::new();
        }
        let (length, skipped) = (span.end - span.start, span.start % LINE_BYTES as u64);
        let (mut bytes, mut latency) = (Vec::new(), 0);
        for start in (span.start - skipped..span.end).step_by(LINE_BYTES) {
            if self.core.program.cache.line(start).is_none() {
                self.fetch_line(start);
                latency = self.device().load.latency;
            }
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
            let visitor = self.visitor(Pipe::Scalar);
            self.visit_gm(visitor, Access::Read, span, Stored::Nothing);
        }
        let is_held = self.shared.gm.held(address).is_some();
        if !is_held {
            self.unknown_value();
        }
        is_held
    }

    pub fn write_gm(&mut self, address: u64, size: u32, bits: u64) {
        let site = self.site;
        if let Some(line) = self.reach_gm(Name::SetValue, address, size) {
            write_bits(
                &mut line.bytes[address as usize % LINE_BYTES..][..size as usize],
                bits,
            );
            line.written_at = Some(site);
            self.spend(Name::SetValue, cost::SCALAR_WRITE);
            self.observe(Name::SetValue, Some(Footprint::new(address, size.into())));
        }
    }

    /// Writes back and forgets everything in the scalar cache.
    pub fn clean_cache(&mut self) {
        self.write_cache_back();
        self.spend(Name::DataCacheCleanAndInvalid, self.device().store.latency);
    }

    /// The same for the line that holds `address`.
    pub fn clean_cache_line(&mut self, address: u64) {
        let start = address - address % LINE_BYTES as u64;
        if let Some(line) = self.core.program.cache.remove(start) {
            self.write_back(start, &line);
        }
        self.spend(Name::DataCacheCleanAndInvalid, self.device().store.latency);
    }

    pub(super) fn write_cache_back(&mut self) {
        while let Some((address, line)) = self.core.program.cache.evict() {
            self.write_back(address, &line);
        }
    }

    /// Runs of scalar work on one line share a record. Interpreted source, which has a limit on
    /// steps to end its loops, is folded further.
    fn spend(&mut self, name: Name, cycles: u32) {
        let work = Record::new(Kind::Scalar(name), self.site, cycles);
        if self.core.program.line.is_some() && self.core.tape.fold(&work) {
            return;
        }
        let is_alike = |last: &&mut Record| (last.kind, last.site) == (work.kind, work.site);
        match self.core.tape.last_mut().filter(is_alike) {
            Some(last) if last.amount < 1 << 30 => last.amount += cycles,
            _ => self.push(work),
        }
    }

    pub(super) fn auto_sync(&mut self, pipe: Pipe) {
        let order = &mut self.core.program.order;
        order.acquire(Pipe::Scalar, &order.release(pipe));
        self.record(Kind::AutoSync(pipe), 0);
    }

    fn unknown_value(&mut self) -> u64 {
        self.report(
            Code::TimingOnly,
            Severity::Note,
            Message::new("timing-only.read"),
        );
        0
    }

    /// Checks an element of UB, and waits for the pipes that use it, as the compiler would.
    fn reach_ub(
        &mut self,
        name: Name,
        access: Access,
        pointer: UbPointer,
        size: u32,
    ) -> Option<Range<usize>> {
        let footprint = Footprint::new(pointer.address.into(), size.into());
        let touch = Touch {
            pointer,
            alignment: size,
            access,
            footprint,
        };
        self.check_bounds(name, &[touch])
            .map_err(|fault| self.fail(fault))
            .ok()?;
        for &pipe in Memory::Ub.pipes() {
            let order = &self.core.program.order;
            if order
                .conflict(Pipe::Scalar, access, &footprint, pipe)
                .is_some()
            {
                self.auto_sync(pipe);
            }
        }
        self.note_touch(&touch);
        Some(pointer.address as usize..(pointer.address + size) as usize)
    }

    /// Checks an element of GM, and brings its line into the cache.
    fn reach_gm(&mut self, name: Name, address: u64, size: u32) -> Option<&mut Line> {
        let checked = match address.is_multiple_of(size.into()) {
            true => self.check_gm_bounds(&(address..address + u64::from(size))),
            false => {
                let message = Message::new("gm.misaligned")
                    .with("call", name)
                    .with("size", size);
                Err(Finding::error(Code::Misaligned, message))
            }
        };
        checked.map_err(|fault| self.fail(fault)).ok()?;
        let start = address - address % LINE_BYTES as u64;
        if self.core.program.cache.line(start).is_none() {
            self.fetch_line(start);
            self.spend(name, self.device().load.latency);
        }
        self.core.program.cache.line(start)
    }

    fn fetch_line(&mut self, start: u64) {
        if self.core.program.cache.is_full()
            && let Some((address, line)) = self.core.program.cache.evict()
        {
            self.write_back(address, &line);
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
                written_at: None,
            },
        );
        self.shared.demand.moved_bytes += LINE_BYTES as u64;
    }

    fn write_back(&mut self, start: u64, line: &Line) {
        let Some(site) = line.written_at else {
            return;
        };
        self.shared.demand.moved_bytes += LINE_BYTES as u64;
        let Some(held) = self.shared.gm.held(start) else {
            return;
        };
        let length = held.len().min(LINE_BYTES);
        held[..length].copy_from_slice(&line.bytes[..length]);
        if self.is_watched(start) {
            let visitor = Visitor {
                site,
                ..self.visitor(Pipe::Scalar)
            };
            self.visit_gm(
                visitor,
                Access::Write,
                start..start + length as u64,
                Stored::Nothing,
            );
        }
    }
}
