//! Runs a block's machine, and does for it whatever it stops for.

use std::cell::Cell;

use ascope_api::{Core, Site};
use ascope_base::findings;
use ascope_lang::{Memory, NativeId, SiteId, Stop, Trap};
use ascope_sim::Work;
use ascope_sim::numeric::read_bits;

use super::binding::{Binding, Handler};
use super::buffers::is_local;
use super::context::CoreContext;
use super::launch::Launch;
use super::natives::system::is_raw;
use super::natives::{self, elementwise};
use crate::Budget;

/// Of one call to `scalar_work`, whose records hold 32 bits.
const MOST_CYCLES_AT_ONCE: u64 = 1 << 30;

/// The ticks of a call or an access, beyond those that the simulator counts for itself.
const STOP_TICKS: u64 = 50;

findings! {
    enum HostOnly {
        Launch = "device.launch", Error(RunError);
        Call { call: String } = "device.host-call", Error(RunError);
    }
}

/// One serves all the blocks of a launch.
pub struct Interpreter<'a> {
    launch: &'a Launch,
    /// By [`NativeId`]. The host's natives have none.
    bindings: Vec<Option<Binding>>,
    /// The simulator's number for each site that has been reached.
    sites: Vec<Cell<Option<Site>>>,
    budget: &'a Cell<Budget>,
}

impl<'a> Interpreter<'a> {
    pub fn new(launch: &'a Launch, budget: &'a Cell<Budget>) -> Self {
        let names = launch.program.natives().iter();
        Self {
            launch,
            bindings: names.map(|name| natives::resolve(name)).collect(),
            sites: vec![Cell::new(None); launch.program.locations().len()],
            budget,
        }
    }

    pub async fn run(&self, cx: &mut CoreContext<'_>) -> Result<(), Trap> {
        self.launch.start(&mut cx.machine)?;
        // The machine has copied the globals.
        self.charge(self.launch.program.static_bytes() / 8);
        while !cx.core.is_halted() {
            match self.advance(cx) {
                Stop::Load { address, size } => {
                    let bits = load(cx, address, size)?;
                    cx.machine.answer(bits);
                    if !self.launch.indeterminate.is_empty() {
                        self.mark_answer(cx, address, size.into(), bits);
                    }
                }
                Stop::Store {
                    address,
                    size,
                    bits,
                } => store(cx, address, size, bits)?,
                Stop::Copy { to, from, length } => {
                    let accesses = copy(cx, to, from, length)?;
                    self.charge(accesses * STOP_TICKS);
                    cx.machine.excuse_arguments();
                    for (bytes, source) in self.launch.indeterminate_in(from, length) {
                        cx.machine
                            .set_indeterminate(to + bytes.start..to + bytes.end, source)?;
                    }
                }
                Stop::Native(native) => {
                    let bits = self.call(cx, native).await?;
                    cx.machine.answer(bits);
                }
                Stop::Print(text) => {
                    let mut console = cx.launch.console.borrow_mut();
                    console.print(&text);
                    if console.is_full() {
                        cx.machine.mute();
                    }
                }
                Stop::Launch { .. } => return Err(HostOnly::Launch.into()),
                Stop::Trap(trap) => return Err(trap),
                Stop::Finished(_) => break,
            }
        }
        Ok(())
    }

    /// What the host left unset arrived as zeros, so anything else has been written since.
    #[cold]
    fn mark_answer(&self, cx: &mut CoreContext, address: u64, size: u64, bits: u64) {
        let mut unset = self.launch.indeterminate_in(address, size);
        if let Some((_, source)) = unset.find(|(bytes, _)| *bytes == (0..size) && bits == 0) {
            cx.machine.set_answer_indeterminate(source);
        }
    }

    /// Runs to the next stop, and charges the scalar work on the way to the line that it reaches.
    fn advance(&self, cx: &mut CoreContext) -> Stop {
        let (mut budget, mut work) = (self.budget.get(), cx.core.take_work());
        work.ticks += STOP_TICKS;
        budget.charge_simulator(work);
        cx.machine.set_ticks_left(budget.ticks_left());
        let stop = cx.machine.resume();
        budget.charge(budget.ticks_left() - cx.machine.ticks_left());
        self.budget.set(budget);
        // A machine that has finished is on no line, so its last work counts for the one before.
        if !matches!(stop, Stop::Finished(_)) {
            cx.core.reach(self.site(cx.core, cx.machine.site()));
        }
        let mut cycles = cx.machine.take_cycles();
        while cycles > 0 {
            let part = cycles.min(MOST_CYCLES_AT_ONCE);
            cx.core.scalar_work(part as u32);
            cycles -= part;
        }
        stop
    }

    /// For work that is done in the simulator's stead.
    fn charge(&self, ticks: u64) {
        let mut budget = self.budget.get();
        budget.charge_simulator(Work {
            ticks,
            has_advanced: false,
        });
        self.budget.set(budget);
    }

    fn site(&self, core: &Core, id: SiteId) -> Site {
        let known = &self.sites[id.index()];
        let site = (known.get()).unwrap_or_else(|| core.site(self.launch.program.location(id)));
        known.set(Some(site));
        site
    }

    async fn call(&self, cx: &mut CoreContext<'_>, native: NativeId) -> Result<u64, Trap> {
        let Some(Binding { core, handler }) = self.bindings[native.index()] else {
            return self.call_host(native);
        };
        match handler {
            _ if core.is_some_and(|kind| cx.skips_calls_of(kind)) => Ok(0),
            Handler::Sync(call) => call(cx),
            Handler::Async(call) => call(cx).await,
            Handler::Unary(op) => elementwise::unary(cx, op).map(|()| 0),
            Handler::Binary(op) => elementwise::binary(cx, op).map(|()| 0),
            Handler::WithScalar(op) => elementwise::with_scalar(cx, op).map(|()| 0),
        }
    }

    fn call_host(&self, native: NativeId) -> Result<u64, Trap> {
        // What the kernel itself cannot reach is the initialiser of one of the host's globals.
        if !self.launch.kernel().natives.contains(&native) {
            return Ok(0);
        }
        let name = &self.launch.program.natives()[native.index()];
        let call = name.trim_start_matches('_').to_owned();
        Err(HostOnly::Call { call }.into())
    }
}

fn load(cx: &mut CoreContext, address: u64, size: u32) -> Result<u64, Trap> {
    Ok(match address {
        _ if is_raw(address) => cx.core.read_raw(cx.buffers.decode(address)?, size),
        _ if is_local(address) => cx.core.read_local(cx.buffers.decode(address)?, size),
        _ if Memory::owns(address) => read_bits(cx.machine.memory.read(address, size.into())?),
        _ => {
            let bits = cx.core.read_global(address, size);
            cx.polling.note_load(address, bits);
            bits
        }
    })
}

fn store(cx: &mut CoreContext, address: u64, size: u32, bits: u64) -> Result<(), Trap> {
    cx.polling.note_store();
    if is_raw(address) {
        cx.core.write_raw(cx.buffers.decode(address)?, size, bits);
    } else if is_local(address) {
        cx.core.write_local(cx.buffers.decode(address)?, size, bits);
    } else if Memory::owns(address) {
        (cx.machine.memory).write(address, &bits.to_le_bytes()[..size as usize])?;
    } else {
        cx.core.write_global(address, size, bits);
    }
    Ok(())
}

/// From GM to a variable it is one burst. Otherwise it is scalar loads and stores, each as wide as
/// its addresses allow. Gives how many it took.
fn copy(cx: &mut CoreContext, mut to: u64, mut from: u64, mut length: u64) -> Result<u64, Trap> {
    if Memory::owns(to) && !is_local(from) && length > 0 {
        let variable = cx.machine.memory.bytes_mut(to, length)?;
        let bytes = cx.core.read_global_bytes(from, length as u32);
        variable[..bytes.len()].copy_from_slice(&bytes);
        return Ok(1);
    }
    let mut accesses = 0;
    while length > 0 && !cx.core.is_halted() {
        let widest = length.ilog2().min((to | from | 8).trailing_zeros());
        let size = 1 << widest;
        let bits = load(cx, from, size)?;
        store(cx, to, size, bits)?;
        (to, from) = (to.wrapping_add(size.into()), from.wrapping_add(size.into()));
        length -= u64::from(size);
        accesses += 2;
    }
    Ok(accesses)
}
