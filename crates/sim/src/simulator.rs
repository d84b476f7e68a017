//! Launches programs on the cores, and times what they did.

mod transfer;

use std::cell::RefCell;
use std::mem;
use std::ops::Range;
use std::panic::Location;
use std::rc::Rc;

use ascope_base::{CoreKind, Diagnostic, Finding, Stage, Stop, TilingStep, findings};

use crate::check::BlockId;
use crate::cross::CounterMistake;
use crate::machine::{Machine, ProgressMeter, Shared};
use crate::timing::Launch;
use crate::{
    Block, Chip, Cores, CrossFlag, GlobalMemory, Grid, LeastTraffic, Observer, Options, Probe,
    Region, Suspect, Trace, wave,
};

findings! {
    enum LaunchMistake {
        NoBlocks = "launch.no-blocks", Error(BadArgument);
        CrossFlagLeftSet { id: u8 } = "cross.left-set", Warning(FlagMisuse);
        CrossFlagUnbounded { id: u8 } = "cross.unbounded", Warning(FlagMisuse);
    }
}

pub struct Simulator {
    machine: Rc<RefCell<Machine>>,
}

pub struct Outcome {
    /// Errors first.
    pub diagnostics: Vec<Diagnostic>,
    pub suspects: Vec<Suspect>,
    /// Whether a fault or a limit ended the run.
    pub is_halted: bool,
    /// Where that happened, if it was in a launch.
    pub stop: Option<Stop>,
    /// Present if every launch ran to its end, with no probe.
    pub trace: Option<Trace>,
    pub gm: GlobalMemory,
}

impl Simulator {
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

    pub fn chip(&self) -> &'static Chip {
        self.machine.borrow().shared.options.chip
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

    pub fn probe(&mut self, probe: Option<Probe>) {
        self.machine.borrow_mut().shared.probe = probe;
    }

    /// Progress is measured against the bytes that the launches will read from GM.
    pub fn expect_reads(&mut self, bytes: u64) {
        self.machine.borrow_mut().shared.meter = ProgressMeter::new(Stage::Execute, bytes);
    }

    /// The next launch is of interpreted source, and its programs start at this line.
    pub fn enter_at(&mut self, location: &ascope_base::Location) {
        let shared = &mut self.machine.borrow_mut().shared;
        shared.entry = Some(shared.sites.at(location));
    }

    /// Runs `program` on a vector core for each block. Blocks beyond the core count run in turn.
    #[track_caller]
    pub fn launch<F: Future<Output = ()>>(
        &mut self,
        blocks: u32,
        tiling: Vec<TilingStep>,
        program: impl Fn(Block) -> F,
    ) {
        let cores = Cores::Vector;
        self.launch_on(Grid { cores, blocks }, tiling, program);
    }

    /// Runs `program` on every core of every block.
    #[track_caller]
    pub fn launch_on<F: Future<Output = ()>>(
        &mut self,
        mut grid: Grid,
        tiling: Vec<TilingStep>,
        program: impl Fn(Block) -> F,
    ) {
        let (caller, chip) = (Location::caller(), self.chip());
        if grid.blocks == 0 {
            let shared = &mut self.machine.borrow_mut().shared;
            shared.findings.add_general(LaunchMistake::NoBlocks);
            shared.halted = true;
            return;
        }
        if !chip.has_cube_cores() {
            // Its one core runs everything, and each cube call says why it cannot.
            grid.cores = Cores::Vector;
        }
        let wave = grid.wave(chip);
        let starts = self.begin_launch(grid);
        for first in (0..grid.blocks).step_by(wave.blocks as usize) {
            let blocks = first..grid.blocks.min(first.saturating_add(wave.blocks));
            let running = self.blocks(grid, blocks).into_iter().map(|block| {
                let block_id = BlockId {
                    kind: block.kind,
                    block: block.index,
                };
                block.step_at(caller, |step| step.begin_block(block_id, first > 0));
                (block.clone(), Box::pin(program(block)))
            });
            wave::run(&self.machine, running.collect(), caller);
            if self.is_halted() {
                break;
            }
        }
        self.end_launch(&starts, wave.launch_cycles(chip), tiling);
    }

    /// Returns where the tape of each core stands.
    fn begin_launch(&mut self, grid: Grid) -> Vec<u32> {
        let machine = &mut *self.machine.borrow_mut();
        machine.shared.grid = grid;
        machine.shared.sharing.forget();
        let regions = machine.shared.gm.region_count();
        (machine.shared.coverage).begin_launch(machine.shared.entry, regions);
        let cores = machine.cores.iter();
        cores.map(|core| core.tape.length()).collect()
    }

    /// The programs of one wave of blocks, each on its core.
    fn blocks(&self, grid: Grid, wave: Range<u32>) -> Vec<Block> {
        let mut blocks = Vec::new();
        for kind in [CoreKind::Vector, CoreKind::Cube] {
            let [first, end] =
                [wave.start, wave.end].map(|blocks| Grid { blocks, ..grid }.count(kind));
            blocks.extend((first..end).map(|index| Block {
                machine: Rc::clone(&self.machine),
                grid,
                kind,
                index,
                count: grid.count(kind),
                core: self.machine.borrow_mut().core(kind, index - first),
                charged_to: None,
            }));
        }
        blocks
    }

    fn end_launch(&mut self, starts: &[u32], overhead: u32, tiling: Vec<TilingStep>) {
        let machine = &mut *self.machine.borrow_mut();
        let shared = &mut machine.shared;
        shared.entry = None;
        shared.note_stop(machine.launches.len(), &tiling);
        let cross = mem::take(&mut shared.cross);
        for (id, sets, site) in cross.left_set().filter(|_| !shared.halted) {
            let finding = match sets > CrossFlag::MOST_SETS {
                true => Finding::from(CounterMistake::Overflow { id }),
                false => LaunchMistake::CrossFlagLeftSet { id }.into(),
            };
            shared.findings.add(finding, site, &shared.sites);
        }
        for (&id, &site) in cross.unbounded.iter().filter(|_| !shared.halted) {
            if cross.left_set().all(|(left, ..)| left != id) {
                let finding = LaunchMistake::CrossFlagUnbounded { id };
                shared.findings.add(finding, site, &shared.sites);
            }
        }
        let start = |place: usize| starts.get(place).copied().unwrap_or(0);
        let cores = machine.cores.iter().enumerate();
        let records = cores.map(|(place, core)| start(place)..core.tape.length());
        machine.launches.push(Launch {
            blocks: shared.grid.blocks,
            overhead,
            tiling,
            records: records.collect(),
            setter_counts: cross.setter_counts,
        });
    }

    /// Times the launches. `needed` is for the memory roof.
    pub fn finish(self, needed: impl Into<LeastTraffic>) -> Outcome {
        let Machine {
            shared,
            cores,
            launches,
        } = &mut *self.machine.borrow_mut();
        shared.demand.needed = needed.into();
        let is_timed = !shared.halted && !launches.is_empty() && shared.probe.is_none();
        let trace = is_timed.then(|| {
            let mut meter = ProgressMeter::new(Stage::Time, shared.records);
            Trace::new(
                shared.options.chip,
                mem::take(cores)
                    .into_iter()
                    .map(|core| ((core.kind, core.number), core.tape)),
                mem::take(launches),
                shared.sites.locations(),
                mem::take(&mut shared.demand),
                |records| meter.add(records.into(), &shared.options.progress),
            )
        });
        Outcome {
            diagnostics: mem::take(&mut shared.findings).into_diagnostics(),
            suspects: mem::take(&mut shared.suspects).list,
            is_halted: shared.halted,
            stop: shared.stop.take(),
            trace,
            gm: mem::take(&mut shared.gm),
        }
    }
}
