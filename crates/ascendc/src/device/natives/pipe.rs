//! TPipe, TQue, TBuf, and tensors that the kernel places itself.

use std::collections::VecDeque;

use ascope_api::{BLOCK, LocalPointer, LocalTensor, Memory, Position, TQue};
use ascope_case::{Code, DType, Message, Severity, grouped};
use ascope_lang::Trap;

use super::system::{event, flag};
use super::{Answer, Binding, Done, effect, value};
use crate::device::buffers::NOWHERE;
use crate::device::kernel::Kernel;
use crate::device::kernel::past_ub;
use crate::device::unsupported;

/// By the value of a TPosition. The one after the last stands for a TQueBind from VECIN to VECOUT.
const POSITIONS: [Option<Position>; 16] = [
    None,
    Some(Position::A1),
    Some(Position::A2),
    Some(Position::B1),
    Some(Position::B2),
    Some(Position::C1),
    Some(Position::C2),
    Some(Position::Co1),
    None,
    Some(Position::VecIn),
    Some(Position::VecOut),
    Some(Position::VecCalc),
    None,
    None,
    None,
    Some(Position::VecInToOut),
];
/// No memory is as large, and each has this many addresses to itself.
const FARTHEST: u64 = (1 << 24) - 1;

/// Beyond it the oldest are forgotten. Only InitBuffer in a loop makes so many.
const MOST_QUEUES: usize = 1 << 16;

pub const BINDINGS: &[Binding] = &[
    value("init_queue", init_queue),
    value("init_buffer", init_buffer),
    value("init_pooled_queue", init_pooled_queue),
    value("init_pooled_buffer", init_pooled_buffer),
    effect("reset_pipe", reset_pipe),
    value("alloc_tensor", |k| take(k, TQue::alloc_tensor)),
    value("deque", |k| take(k, TQue::deque)),
    effect("enque", enque),
    effect("free_tensor", free_tensor),
    effect("free_all_events", |k| {
        queue(k)?.free_all_events();
        Ok(())
    }),
    value("enqueued", |k| Ok(queue(k)?.enqueued() as u64)),
    value("has_idle_buffer", |k| {
        Ok(queue(k)?.has_idle_buffer().into())
    }),
    value("alloc_event_id", |k| event_id(k, true)),
    value("fetch_event_id", |k| event_id(k, false)),
    effect("release_event_id", |k| {
        k.pipe.release_event_id(flag(k)?);
        Ok(())
    }),
    value("place", place),
    value("spare_ub", spare_ub),
    value("unowned_ub", unowned_ub),
];

/// The queues of the TPipe that is in use.
#[derive(Default)]
pub struct Pool<'a> {
    /// The address of that TPipe.
    owner: Option<u64>,
    queues: VecDeque<TQue<'a>>,
    /// The queues of earlier pipes. A queue's handle counts on from them, and is never 0.
    forgotten: u64,
    /// The end of the highest tensor that the kernel has placed in UB itself.
    placed_bytes: u32,
    /// Whether a TBuf did not fit in UB, so that whatever follows it lies past the end too.
    is_overfull: bool,
}

impl<'a> Pool<'a> {
    /// Gives the queue its handle.
    fn add(&mut self, queue: TQue<'a>, depth: u32, buffers: u32) -> u64 {
        if self.queues.len() == MOST_QUEUES {
            self.queues.pop_front();
            self.forgotten += 1;
        }
        // A depth of 0 selects the in-place calls, which can enqueue every buffer.
        let depth = if depth == 0 { buffers } else { depth };
        self.queues.push_back(queue.with_depth(depth as usize));
        self.forgotten + self.queues.len() as u64
    }
}

fn position(k: &mut Kernel) -> Result<Position, Trap> {
    (k.choice("TPosition", &POSITIONS)?)
        .ok_or_else(|| unsupported("TPosition (GM, CO2, TSCM, C2PIPE2GM)"))
}

fn forget(k: &mut Kernel) {
    let pool = &mut k.state.pool;
    pool.forgotten += pool.queues.len() as u64;
    pool.queues.clear();
    pool.owner = None;
    pool.is_overfull = false;
    k.pipe.reset();
}

/// Each TPipe hands out memory from address 0, whatever another has handed out.
fn use_pipe(k: &mut Kernel) {
    let pipe = k.bits();
    if k.state.pool.owner.is_some_and(|owner| owner != pipe) {
        let message = Message::new("device.second-pipe");
        k.core.report(ascope_base::Finding::new(
            Code::QueueMisuse,
            Severity::Warning,
            message,
        ));
        forget(k);
    }
    k.state.pool.owner = Some(pipe);
}

fn reset_pipe(k: &mut Kernel) -> Done {
    if Some(k.bits()) == k.state.pool.owner {
        forget(k);
    }
    Ok(())
}

fn init_queue(k: &mut Kernel) -> Answer {
    use_pipe(k);
    let (position, depth, buffers) = (position(k)?, k.number(), k.number());
    let queue = k.pipe.init_queue(position, buffers, k.number());
    if k.state.pool.is_overfull && position.memory() == Memory::Ub {
        return Err(past_ub());
    }
    Ok(k.state.pool.add(queue, depth, buffers))
}

fn init_pooled_queue(k: &mut Kernel) -> Answer {
    let (room, position, depth, buffers) = (k.local()?, position(k)?, k.number(), k.bits() as u8);
    let queue = k.pipe.init_queue_in(room, position, buffers, k.number());
    Ok(k.state.pool.add(queue, depth, buffers.into()))
}

fn init_pooled_buffer(k: &mut Kernel) -> Answer {
    let buffer = k.pipe.init_buf_in(k.local()?, k.number());
    Ok(k.buffers.encode(buffer.get(DType::U8).pointer()))
}

fn init_buffer(k: &mut Kernel) -> Answer {
    use_pipe(k);
    let (position, bytes) = (position(k)?, k.number());
    let reachable = k.core.chip().arch.ub_reachable_bytes;
    let left = match k.state.pool.is_overfull {
        true => 0,
        false => reachable.saturating_sub(k.pipe.used_bytes(Memory::Ub)),
    };
    // The device does not check this, and many kernels set up buffers that only other types use.
    if position.memory() == Memory::Ub && bytes > left {
        k.pipe.decline_buf(position, bytes);
        k.state.pool.is_overfull = true;
        return Ok(NOWHERE);
    }
    let buffer = k.pipe.init_buf_at(position, bytes);
    Ok(k.buffers.encode(buffer.get(DType::U8).pointer()))
}

fn queue<'k, 'a>(k: &'k mut Kernel<'a>) -> Result<&'k TQue<'a>, Trap> {
    let index = k.bits().checked_sub(k.state.pool.forgotten + 1);
    let index = index.and_then(|index| usize::try_from(index).ok());
    (index.and_then(|index| k.state.pool.queues.get(index)))
        .ok_or_else(|| Trap::error(Code::QueueMisuse, Message::new("device.no-queue")))
}

fn take<'a>(k: &mut Kernel<'a>, take: fn(&TQue<'a>, DType) -> LocalTensor) -> Answer {
    let tensor = take(queue(k)?, DType::U8);
    Ok(k.buffers.encode(tensor.pointer()))
}

fn enque(k: &mut Kernel) -> Done {
    let (tensor, position) = (k.local()?, position(k)?);
    queue(k)?.enque_as(position, tensor);
    Ok(())
}

fn free_tensor(k: &mut Kernel) -> Done {
    let tensor = k.local()?;
    queue(k)?.free_tensor(tensor);
    Ok(())
}

fn event_id(k: &mut Kernel, is_kept: bool) -> Answer {
    let (from, to) = event(k)?;
    let flag = match is_kept {
        true => k.pipe.alloc_event_id(from, to),
        false => k.pipe.fetch_event_id(from, to),
    };
    Ok(flag.map_or(0, |flag| flag.id.into()))
}

fn pointer(memory: Memory, start: u32, end: u32) -> LocalPointer {
    LocalPointer {
        address: memory.base() + start,
        buffer_start: memory.base() + start,
        buffer_end: memory.base() + end,
    }
}

fn place(k: &mut Kernel) -> Answer {
    let (memory, start) = (position(k)?.memory(), k.bits().min(FARTHEST));
    let end = (start + k.bits().min(FARTHEST)).next_multiple_of(BLOCK.into());
    let end = end.min(FARTHEST) as u32;
    if memory == Memory::Ub {
        k.state.pool.placed_bytes = end.max(k.state.pool.placed_bytes);
    }
    Ok(k.buffers.encode(pointer(memory, start as u32, end)))
}

/// From an address to the end of UB.
fn unowned_ub(k: &mut Kernel) -> Answer {
    let end = k.core.chip().arch.ub_reachable_bytes;
    let start = k.bits().min(end.into()) as u32;
    Ok(k.buffers.encode(pointer(Memory::Ub, start, end)))
}

/// The UB that no buffer has, and by its last argument its size. A library call that finds less
/// than it wants also takes the library's reserve.
fn spare_ub(k: &mut Kernel) -> Answer {
    let (wanted, needed) = (k.number(), k.number());
    let (size_address, device) = (k.bits(), k.core.chip());
    let used = k.pipe.used_bytes(Memory::Ub).max(k.state.pool.placed_bytes);
    let start = match k.state.pool.is_overfull {
        true => device.arch.ub_reachable_bytes,
        false => used.min(device.arch.ub_reachable_bytes),
    };
    let end = match device.arch.ub_usable_bytes.saturating_sub(start) >= wanted {
        true => device.arch.ub_usable_bytes.max(start),
        false => device.arch.ub_reachable_bytes,
    };
    if end - start < needed {
        let message = Message::new("device.no-scratch").with("needed", grouped(needed.into()));
        return Err(Trap::error(
            Code::BufferOverflow,
            message.with("left", grouped((end - start).into())),
        ));
    }
    (k.machine.memory).write(size_address, &(end - start).to_le_bytes())?;
    Ok(k.buffers.encode(pointer(Memory::Ub, start, end)))
}
