//! Runs the programs that are on the cores at one time, each as far as it can in turn.

use std::cell::RefCell;
use std::pin::Pin;
use std::task::{Context, Waker};

use ascope_case::{Code, Message};

use crate::machine::Machine;
use crate::{Block, Caller, Step};

pub type Running<F> = (Block, Pin<Box<F>>);

/// Returns when all have ended, or the run has.
pub fn run(
    machine: &RefCell<Machine>,
    mut running: Vec<Running<impl Future<Output = ()>>>,
    caller: Caller,
) {
    let mut context = Context::from_waker(Waker::noop());
    let signals_sent = || machine.borrow().shared.cross.sent;
    loop {
        let sent_before = signals_sent();
        running.retain_mut(|(block, program)| {
            let waits = !block.is_halted() && program.as_mut().poll(&mut context).is_pending();
            if !waits {
                block.step_at(caller, |step| step.end_block());
            }
            waits
        });
        if running.first().is_none_or(|(block, _)| block.is_halted()) {
            return;
        }
        if signals_sent() == sent_before {
            let waiting: Vec<_> = running.iter().map(|(block, _)| block).collect();
            release(&mut machine.borrow_mut(), &waiting);
        }
    }
}

/// None of the `waiting` can go on by itself. Only a SyncAll that all have reached lets them.
fn release(machine: &mut Machine, waiting: &[&Block]) {
    let program = |block: &Block| &machine.cores[block.core].program;
    let on_flags = waiting.iter().filter_map(|block| {
        let (id, site) = program(block).awaited_flag?;
        Some((id, block.core, site))
    });
    // The lowest id is the likeliest cause: the kernel's own flags come before the library's.
    if let Some((id, core, site)) = on_flags.min_by_key(|&(id, ..)| id) {
        return Step::new(&mut machine.shared, &mut machine.cores[core], site).deadlock_on(id);
    }
    let first = waiting[0];
    let is_short = (waiting.len() as u32) < first.count;
    if let Some(site) = program(first).waiting_at.filter(|_| is_short) {
        let message = Message::new("launch.sync-all")
            .with("waiting", waiting.len())
            .with("blocks", first.count);
        let core = &mut machine.cores[first.core];
        return Step::new(&mut machine.shared, core, site).halt(Code::Deadlock, message);
    }
    machine.shared.sharing = Default::default();
    for core in &mut machine.cores {
        core.program.waiting_at = None;
    }
}
