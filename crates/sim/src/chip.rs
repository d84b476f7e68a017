//! Launches programs on the cores, and times what they did.

use std::cell::RefCell;
use std::future::poll_fn;
use std::mem;
use std::panic::Location;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use ascope_case::{Code, Diagnostic, Message, Stage, TilingStep};

use crate::check::Sharing;
use crate::machine::{Core, Machine, Meter, Shared};
use crate::timing::Launch;
use crate::{Caller, Device, GlobalMemory, Observer, Options, Region, Step, Trace};

pub struct Chip {
    machine: Rc<RefCell<Machine>>,
}

pub struct Outcome {
    /// Errors first.
    pub diagnostics: Vec<Diagnostic>,
    /// Present if every launch ran to its end.
    pub trace: Option<Trace>,
    pub gm: GlobalMemory,
}

impl Chip {
    pub fn new(options: Options) -> Self {
        let machine = Machine {
            shared: Shared::new(options, GlobalMemory::default()),
            cores: Vec::new(),
            launches: Vec::new(),
        };
        Self {
            machine: Rc::new(RefCell::new(machine)),
        }
    }

    pub fn device(&self) -> &'static Device {
        self.machine.borrow().shared.options.device
    }

    pub fn is_timing_only(&self) -> bool {
        self.machine.borrow().shared.options.timing_only
    }

    /// Returns the region's address.
    pub fn allocate(&mut self, region: Region) -> u64 {
        self.machine.borrow_mut().shared.gm.add(region)
    }

    /// Shows `observer` each instruction from here on.
    pub fn observe(&mut self, observer: Option<Observer>) {
        self.machine.borrow_mut().shared.observer = observer;
    }

    /// Progress is measured against the bytes that the launches will read from GM.
    pub fn expect_reads(&mut self, bytes: u64) {
        self.machine.borrow_mut().shared.meter = Meter::new(Stage::Execute, bytes);
    }

    /// Runs `program` once for each block. Blocks beyond the core count run in turn.
    #[track_caller]
    pub fn launch<F: Future<Output = ()>>(
        &mut self,
        blocks: u32,
        tiling: Vec<TilingStep>,
        program: impl Fn(Block) -> F,
    ) {
        let caller = Location::caller();
        let cores = blocks.min(self.device().vector_cores);
        if cores == 0 {
            let shared = &mut self.machine.borrow_mut().shared;
            shared
                .findings
                .add_general(Code::BadArgument, Message::new("launch.no-blocks"));
            shared.halted = true;
            return;
        }
        let starts = self.prepare_cores(cores);
        for first in (0..blocks).step_by(cores as usize) {
            let wave = (first..blocks.min(first + cores)).map(|index| Block {
                machine: Rc::clone(&self.machine),
                index,
                count: blocks,
                core: (index - first) as usize,
            });
            let running = wave.map(|block| {
                block.step_at(caller, |step| step.begin_block(block.index));
                (block.clone(), Box::pin(program(block)))
            });
            self.run_wave(running.collect(), caller);
        }
        let machine = &mut *self.machine.borrow_mut();
        let records = starts
            .into_iter()
            .zip(&machine.cores)
            .map(|(start, core)| start..core.tape.length());
        let records = records.collect();
        machine.launches.push(Launch {
            blocks,
            tiling,
            records,
        });
    }

    /// Returns where the tape of each core stands.
    fn prepare_cores(&mut self, count: u32) -> Vec<u32> {
        let machine = &mut *self.machine.borrow_mut();
        machine.shared.sharing = Sharing::default();
        let device = machine.shared.options.device;
        let all = machine.cores.len().max(count as usize);
        machine.cores.resize_with(all, || Core::new(device));
        let used = machine.cores.iter().take(count as usize);
        used.map(|core| core.tape.length()).collect()
    }

    /// Runs each block to its next SyncAll in turn, until all have ended.
    fn run_wave(
        &mut self,
        mut running: Vec<(Block, Pin<Box<impl Future<Output = ()>>>)>,
        caller: Caller,
    ) {
        let mut context = Context::from_waker(Waker::noop());
        loop {
            running.retain_mut(|(block, program)| {
                let waits = !block.is_halted() && program.as_mut().poll(&mut context).is_pending();
                if !waits {
                    block.step_at(caller, |step| step.end_block());
                }
                waits
            });
            match running.first() {
                Some((block, _)) if !block.is_halted() => self.release(block, running.len() as u32),
                _ => return,
            }
        }
    }

    fn release(&mut self, first: &Block, waiting: u32) {
        let machine = &mut *self.machine.borrow_mut();
        let core = &mut machine.cores[first.core];
        if let Some(site) = core.program.waiting_at.filter(|_| waiting < first.count) {
            let message = Message::new("launch.sync-all")
                .with("waiting", waiting)
                .with("blocks", first.count);
            return Step::new(&mut machine.shared, core, site).halt(Code::Deadlock, message);
        }
        machine.shared.sharing = Sharing::default();
        for core in &mut machine.cores {
            core.program.waiting_at = None;
        }
    }

    /// Times the launches. `needed_bytes` is the size of the inputs and outputs, for the roof.
    pub fn finish(self, needed_bytes: u64) -> Outcome {
        let Machine {
            shared,
            cores,
            launches,
        } = &mut *self.machine.borrow_mut();
        shared.demand.needed_bytes = needed_bytes;
        let trace = (!shared.halted && !launches.is_empty()).then(|| {
            let mut meter = Meter::new(Stage::Time, shared.records);
            Trace::new(
                shared.options.device,
                cores.drain(..).map(|core| core.tape).collect(),
                mem::take(launches),
                shared.sites.locations(),
                shared.demand,
                |records| meter.add(records.into(), &shared.options.progress),
            )
        });
        Outcome {
            diagnostics: mem::take(&mut shared.findings).into_diagnostics(),
            trace,
            gm: mem::take(&mut shared.gm),
        }
    }
}

/// One block of a launch, on its core.
#[derive(Clone)]
pub struct Block {
    machine: Rc<RefCell<Machine>>,
    pub index: u32,
    pub count: u32,
    core: usize,
}

impl Block {
    pub fn device(&self) -> &'static Device {
        self.machine.borrow().shared.options.device
    }

    pub fn is_halted(&self) -> bool {
        self.machine.borrow().shared.halted
    }

    /// Runs instructions for the calling line, unless the run has ended.
    #[track_caller]
    pub fn step<T: Default>(&self, run: impl FnOnce(&mut Step) -> T) -> T {
        self.step_at(Location::caller(), run)
    }

    pub fn step_at<T: Default>(&self, caller: Caller, run: impl FnOnce(&mut Step) -> T) -> T {
        let mut machine = self.machine.borrow_mut();
        match machine.shared.halted {
            true => T::default(),
            false => run(&mut machine.step(self.core, caller)),
        }
    }

    /// Drains this core's pipes and waits until every block has done so.
    #[track_caller]
    pub fn sync_all(&self) -> impl Future<Output = ()> {
        self.step(|step| step.arrive_at_sync_all());
        poll_fn(
            |_| match self.machine.borrow().cores[self.core].program.waiting_at {
                Some(_) => Poll::Pending,
                None => Poll::Ready(()),
            },
        )
    }
}
