//! The calls for streams and events, and the copies that are still under way.
//!
//! An asynchronous copy to the host's pinned memory arrives only when the host waits for it, so a
//! program that reads too early sees the old bytes, as it may on the device.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use ascope_base::{Diagnostic, Review, findings};
use ascope_sim::GmUse;

use super::streams::{Queue, Task};
use super::{AclContext, RunMode};
use crate::host::binding::{Abort, host_natives, location};
use crate::native::{Address, parameter_groups};

/// Past this many, the oldest copy is taken to have ended.
const MOST_TRANSFERS: usize = 1024;

findings! {
    enum StreamMistake {
        NotAwaited = "stream.not-awaited", Error(Race);
        /// The runtime's manual forbids it, and one of the vendor's examples gets away with it.
        FreedEarly = "stream.freed-early", Warning(Race);
        Unordered = "stream.unordered", Error(Race);
        SourceChanged = "stream.source-changed", Error(Race);
        /// The program may not have read the buffer at all.
        ArrivesLate = "stream.arrives-late", Warning(Race).review(Review::OnlyIfFailing);
        TooMany = "stream.too-many", Error(Limit);
    }
}

parameter_groups!(
    /// Whether a call is the asynchronous one, and its stream if so.
    pub(super) struct Submission {
        is_async: bool,
        stream: Address,
    }
);

impl Submission {
    pub fn queue(&self) -> Queue {
        self.is_async.then_some(self.stream.address)
    }
}

/// An asynchronous copy to or from pinned memory.
pub(super) struct Transfer {
    pub task: Task,
    /// On the host.
    pub address: u64,
    pub bytes: Vec<u8>,
    pub is_to_host: bool,
}

#[derive(Default)]
pub(super) struct PinnedMemory {
    /// The lengths of aclrtMallocHost's blocks, by address.
    blocks: BTreeMap<u64, u64>,
    /// Oldest first.
    transfers: VecDeque<Transfer>,
}

impl PinnedMemory {
    pub fn transfers(&self) -> usize {
        self.transfers.len()
    }

    pub fn holds(&self, address: u64) -> bool {
        let block = self.blocks.range(..=address).next_back();
        block.is_some_and(|(start, length)| address - start < *length)
    }
}

host_natives!(
    #[prefix("__host_")]
    pub(super) const NATIVES: AclContext;

    fn pin(cx: &mut AclContext, block: Address, size: u64) {
        cx.env.pinned.blocks.insert(block.address, size);
    }

    fn unpin(cx: &mut AclContext, block: Address) -> Result<(), Abort> {
        let size = cx.env.pinned.blocks.remove(&block.address).unwrap_or(0);
        submit(cx, None, &[(GmUse::Write, span(block.address, size))]).map(drop)
    }

    /// `is_teardown`: the call waits only because it destroys what it is given.
    fn synchronize(cx: &mut AclContext, stream: Address, is_teardown: bool) -> Result<(), Abort> {
        cx.env.streams.synchronize(stream.address);
        deliver(cx, is_teardown)
    }

    fn synchronize_device(cx: &mut AclContext, is_teardown: bool) -> Result<(), Abort> {
        cx.env.streams.synchronize_device();
        deliver(cx, is_teardown)
    }

    fn record_event(cx: &mut AclContext, event: Address, stream: Address) -> Result<(), Abort> {
        cx.env.streams.record_event(event.address, stream.address);
        check_room(cx)
    }

    fn wait_event(cx: &mut AclContext, event: Address, waiter: Submission) -> Result<(), Abort> {
        cx.env.streams.wait_for_event(waiter.queue(), event.address);
        check_room(cx)?;
        deliver(cx, false)
    }
);

pub(super) fn span(address: u64, length: u64) -> Range<u64> {
    address..address.saturating_add(length)
}

/// Checks work that makes these uses of memory, the device's or the host's, against what is under
/// way. Gives its task if it goes to a stream.
pub(super) fn submit(
    cx: &mut AclContext,
    queue: Queue,
    uses: &[(GmUse, Range<u64>)],
) -> Result<Option<Task>, Abort> {
    const SUBMISSION_TICKS: u64 = 200;
    cx.session
        .budget
        .charge((1 + uses.len() as u64) * SUBMISSION_TICKS);
    let mistake = match queue {
        Some(_) => StreamMistake::Unordered,
        None => StreamMistake::NotAwaited,
    };
    report_clash(cx, queue, uses, mistake);
    finish_transfers(cx, false, |_, transfer| {
        let own = span(transfer.address, transfer.bytes.len() as u64);
        (uses.iter()).any(|(_, bytes)| bytes.start < own.end && own.start < bytes.end)
    })?;
    let stream = queue.filter(|_| cx.env.mode == RunMode::Run);
    let task = stream.map(|stream| (cx.env.streams).enqueue(stream, uses, location(cx.machine)));
    check_room(cx).map(|()| task)
}

/// aclrtFree does not wait for the work that uses the allocation.
pub(super) fn check_free(cx: &mut AclContext, bytes: Range<u64>) {
    report_clash(
        cx,
        None,
        &[(GmUse::Write, bytes)],
        StreamMistake::FreedEarly,
    );
}

fn report_clash(
    cx: &mut AclContext,
    queue: Queue,
    uses: &[(GmUse, Range<u64>)],
    mistake: StreamMistake,
) {
    if let Some(earlier) = cx.env.streams.clash(queue, uses) {
        cx.session.add(Diagnostic {
            related: (*earlier.location).clone(),
            ..Diagnostic::at(mistake, location(cx.machine))
        });
    }
}

pub(super) fn start_transfer(cx: &mut AclContext, transfer: Transfer) -> Result<(), Abort> {
    let transfers = &mut cx.env.pinned.transfers;
    transfers.push_back(transfer);
    let oldest = (transfers.len() > MOST_TRANSFERS).then(|| transfers.pop_front());
    (oldest.flatten()).map_or(Ok(()), |oldest| finish(cx, oldest, false))
}

/// Notes the copies to the host that `main` never waited for.
pub(super) fn end_program(cx: &mut AclContext) {
    let transfers = std::mem::take(&mut cx.env.pinned.transfers);
    for transfer in transfers.into_iter().filter(|it| it.is_to_host) {
        (cx.session).report(
            StreamMistake::ArrivesLate,
            (*transfer.task.location).clone(),
        );
    }
}

/// Ends the copies that the host has now waited for.
pub(super) fn deliver(cx: &mut AclContext, is_teardown: bool) -> Result<(), Abort> {
    finish_transfers(cx, is_teardown, |cx, it| cx.env.streams.has_ended(&it.task))
}

fn finish_transfers(
    cx: &mut AclContext,
    is_late: bool,
    is_due: impl Fn(&AclContext, &Transfer) -> bool,
) -> Result<(), Abort> {
    for transfer in std::mem::take(&mut cx.env.pinned.transfers) {
        match is_due(cx, &transfer) {
            true => finish(cx, transfer, is_late)?,
            false => cx.env.pinned.transfers.push_back(transfer),
        }
    }
    Ok(())
}

fn finish(cx: &mut AclContext, transfer: Transfer, is_late: bool) -> Result<(), Abort> {
    let (machine, bytes) = (&mut *cx.machine, &transfer.bytes[..]);
    let mistake = if transfer.is_to_host {
        machine.memory.write(transfer.address, bytes)?;
        is_late.then_some(StreamMistake::ArrivesLate)
    } else {
        let is_changed = machine.copy_out(transfer.address, bytes.len() as u64)?.0 != bytes;
        is_changed.then_some(StreamMistake::SourceChanged)
    };
    if let Some(mistake) = mistake {
        (cx.session).report(mistake, (*transfer.task.location).clone());
    }
    Ok(())
}

fn check_room(cx: &AclContext) -> Result<(), Abort> {
    match cx.env.streams.is_full() {
        true => Err(StreamMistake::TooMany.into()),
        false => Ok(()),
    }
}
