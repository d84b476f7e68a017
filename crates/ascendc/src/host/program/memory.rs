//! aclrtMalloc, aclrtMemcpy and their kin.

use std::collections::BTreeMap;

use ascope_api::{Host, Needed};
use ascope_case::{Code, DType, Message, Severity, byte_size, grouped, limits};
use ascope_lang::{Machine, Memory};

use super::Runtime;
use crate::host::Session;
use crate::host::session::{Abort, arguments, location};

/// Each has addresses of its own, which are never used again.
const MOST_ALLOCATIONS: usize = 100_000;
/// The copies from the device whose source is remembered.
const MOST_DOWNLOADS: usize = 4096;

#[derive(Default)]
pub(super) struct DeviceMemory {
    /// By address.
    allocations: BTreeMap<u64, Allocation>,
    held_bytes: u64,
    /// The copies from the device, by their address on the host: the length and the source.
    downloads: BTreeMap<u64, (u64, u64)>,
}

struct Allocation {
    length: u64,
    is_freed: bool,
    /// Whether the host copied to it, and from it. It does neither with a workspace.
    is_input: bool,
    is_output: bool,
    dtype: Option<DType>,
}

impl DeviceMemory {
    pub fn allocate(
        &mut self,
        host: &mut Host,
        length: u64,
        machine: &Machine,
    ) -> Result<u64, Abort> {
        self.held_bytes = self.held_bytes.saturating_add(length);
        if self.held_bytes > limits::TENSOR_BYTES {
            let message = Message::new("host.device-full")
                .with("size", byte_size(self.held_bytes))
                .with("limit", byte_size(limits::TENSOR_BYTES));
            return Err(Abort::new(Code::Limit, message));
        }
        if self.allocations.len() == MOST_ALLOCATIONS {
            let message = Message::new("host.too-many-allocations");
            return Err(Abort::new(
                Code::Limit,
                message.with("limit", grouped(MOST_ALLOCATIONS as u64)),
            ));
        }
        let line = location(machine).map(|location| format!(" ({location})"));
        let address = host.scratch(&format!("aclrtMalloc{}", line.unwrap_or_default()), length);
        let allocation = Allocation {
            length,
            is_freed: false,
            is_input: false,
            is_output: false,
            dtype: None,
        };
        self.allocations.insert(address, allocation);
        Ok(address)
    }

    pub fn free(&mut self, host: &mut Host, address: u64) -> Result<(), Abort> {
        match self.allocations.get_mut(&address) {
            Some(allocation) if !allocation.is_freed => {
                allocation.is_freed = true;
                self.held_bytes -= allocation.length;
                host.release(address);
                Ok(())
            }
            None if address == 0 => Ok(()),
            _ => Err(Abort::new(Code::RunError, Message::new("host.bad-free"))),
        }
    }

    /// The allocation that holds all of these bytes.
    fn holder(&mut self, address: u64, length: u64) -> Result<&mut Allocation, Abort> {
        let fault = |message| Abort::new(Code::OutOfBounds, message);
        let found = self.allocations.range_mut(..=address).next_back();
        let Some((start, allocation)) = found.filter(|(_, allocation)| !allocation.is_freed) else {
            return Err(fault(Message::new("host.not-allocated")));
        };
        let end = (address - start).saturating_add(length);
        if end > allocation.length {
            return Err(fault(
                Message::new("host.past-allocation")
                    .with("excess", grouped(end - allocation.length))
                    .with("size", grouped(allocation.length)),
            ));
        }
        Ok(allocation)
    }

    /// Keeps the first type that is noted.
    pub fn note_type(&mut self, address: u64, dtype: Option<DType>) {
        if let Ok(allocation) = self.holder(address, 0) {
            allocation.dtype = allocation.dtype.or(dtype);
        }
    }

    pub fn element_type(&self, address: u64) -> Option<DType> {
        self.allocations.range(..=address).next_back()?.1.dtype
    }

    fn note_download(&mut self, to: u64, length: u64, from: u64) {
        if self.downloads.len() == MOST_DOWNLOADS {
            self.downloads.pop_last();
        }
        self.downloads.insert(to, (length, from));
    }

    /// The device address from which the host's byte was last copied.
    pub fn origin(&self, address: u64) -> Option<u64> {
        let (start, (length, source)) = self.downloads.range(..=address).next_back()?;
        (address - start < *length).then(|| source + (address - start))
    }

    /// What the host both fills and reads back may only have been cleared, and counts as an output.
    pub fn needed(&self) -> Needed {
        let bytes = |counts: fn(&&Allocation) -> bool| {
            let counted = self.allocations.values().filter(counts);
            counted.map(|allocation| allocation.length).sum()
        };
        Needed {
            read: bytes(|it| it.is_input && !it.is_output),
            written: bytes(|it| it.is_output),
        }
    }
}

impl Runtime<'_> {
    /// The addresses decide the direction. False is the error that the runtime returns.
    pub(super) fn copy(
        &mut self,
        machine: &mut Machine,
        session: &mut Session,
    ) -> Result<bool, Abort> {
        let [to, room, from, length] = arguments(machine);
        if length == 0 || !fits(length, room, machine, session) {
            return Ok(length == 0);
        }
        let bytes = match Memory::owns(from) {
            true => machine.memory.read(from, length)?.to_vec(),
            false => {
                self.memory.holder(from, length)?.is_output = true;
                self.host.download(from, length)
            }
        };
        self.store(to, &bytes, machine)?;
        match (Memory::owns(from), Memory::owns(to)) {
            (false, true) => self.memory.note_download(to, length, from),
            (true, false) => {
                self.note_upload(from, to);
                self.pad_short_file(from, to, length);
            }
            _ => {}
        }
        Ok(true)
    }

    pub(super) fn fill(
        &mut self,
        machine: &mut Machine,
        session: &mut Session,
    ) -> Result<bool, Abort> {
        let [to, room, value, length] = arguments(machine);
        if length == 0 || !fits(length, room, machine, session) {
            return Ok(length == 0);
        }
        match Memory::owns(to) {
            true => machine.memory.bytes_mut(to, length)?.fill(value as u8),
            false => {
                self.memory.holder(to, length)?;
                self.host.upload(to, &vec![value as u8; length as usize]);
            }
        }
        Ok(true)
    }

    fn store(&mut self, to: u64, bytes: &[u8], machine: &mut Machine) -> Result<(), Abort> {
        if Memory::owns(to) {
            return Ok(machine.memory.write(to, bytes)?);
        }
        self.memory.holder(to, bytes.len() as u64)?.is_input = true;
        self.host.upload(to, bytes);
        Ok(())
    }

    /// ReadFile shortens the size that it is given, so the copy leaves the tensor's end unwritten.
    /// That is warned of, and reads as the zeros that a fresh device has.
    fn pad_short_file(&mut self, buffer: u64, address: u64, copied: u64) {
        if let Some((length, room)) = self.short_reads.remove(&buffer)
            && length == copied
            && self.memory.holder(address, room).is_ok()
        {
            self.host
                .upload(address + length, &vec![0; (room - length) as usize]);
        }
    }

    /// Links the file that was last read into this buffer with its place on the device.
    fn note_upload(&mut self, buffer: u64, address: u64) {
        let mut reads = self.accesses.iter_mut().rev();
        if let Some((_, access)) = reads.find(|(at, access)| *at == buffer && !access.is_write) {
            access.address.get_or_insert(address);
        }
    }
}

fn fits(length: u64, room: u64, machine: &Machine, session: &mut Session) -> bool {
    if length > room {
        let message = Message::new("host.copy-too-long")
            .with("length", grouped(length))
            .with("room", grouped(room));
        session.report(
            Code::BadArgument,
            Severity::Warning,
            message,
            location(machine),
        );
    }
    length <= room
}
