//! The state of the chip while kernels run.

use std::collections::VecDeque;

use ascope_base::{Code, CoreKind, DType, Message, Progress, Stage, grouped, limits};
use rustc_hash::FxHashMap;

use crate::check::bounds::Touch;
use crate::check::budget::Budget;
use crate::check::units::Units;
use crate::check::{Horizon, Order, Party, Sharing};
use crate::cross::CrossFlags;
use crate::exec::cube::CubeMemories;
use crate::exec::{mmad, vector};
use crate::findings::{Findings, Suspects};
use crate::isa::{Fold, Memory};
use crate::observer::Observer;
use crate::scalar_cache::{Line, ScalarCache};
use crate::site::{Site, Sites};
use crate::step::{Flags, KnownMaps, LateCopy, Step};
use crate::timing::{Clock, Demand, Launch, Tape};
use crate::{BLOCK, Buffers, Chip, GARBAGE, GlobalMemory, Grid, Origin, Probe, Written};

pub struct Options {
    pub chip: &'static Chip,
    /// Vector and cube instructions are checked and timed, but compute nothing.
    pub timing_only: bool,
    /// The most timing records that the run may leave.
    pub record_limit: u64,
    pub progress: Box<dyn Fn(Progress)>,
    /// What GetSystemCycle is to read.
    pub clock: Clock,
}

impl Options {
    pub fn new(chip: &'static Chip) -> Self {
        Self {
            chip,
            timing_only: false,
            record_limit: limits::RECORDS,
            progress: Box::new(|_| {}),
            clock: Clock::default(),
        }
    }
}

pub struct Machine {
    pub shared: Shared,
    pub cores: Vec<Core>,
    pub launches: Vec<Launch>,
}

impl Machine {
    pub fn step(&mut self, core: usize, origin: Origin) -> Step<'_> {
        let site = self.shared.sites.of(origin);
        Step::new(&mut self.shared, &mut self.cores[core], site)
    }

    /// The place of a core in `cores`. It is added when it is first asked for.
    pub fn core(&mut self, kind: CoreKind, number: u32) -> usize {
        let is_it = |core: &Core| core.kind == kind && core.number == number;
        self.cores.iter().position(is_it).unwrap_or_else(|| {
            self.cores
                .push(Core::new(kind, number, &self.shared.options));
            self.cores.len() - 1
        })
    }
}

/// What all cores have in common.
pub struct Shared {
    pub options: Options,
    pub observer: Option<Observer>,
    /// While there is an observer: the local accesses of the instruction in hand.
    pub observed: Vec<Touch>,
    pub gm: GlobalMemory,
    /// The launch in hand, and what its cores have done to each other.
    pub grid: Grid,
    pub sharing: Sharing,
    pub cross: CrossFlags,
    pub sites: Sites,
    /// The line of interpreted source at which the programs of the next launch start.
    pub entry: Option<Site>,
    pub findings: Findings,
    pub suspects: Suspects,
    pub probe: Option<Probe>,
    /// Lines that a core still had in its cache when it signalled to others, by address.
    pub unflushed: FxHashMap<u64, (Party, Line)>,
    /// Set by a fault that stops the device, or by a limit. Nothing runs after it.
    pub halted: bool,
    pub demand: Demand,
    pub records: u64,
    pub meter: Meter,
    pub known_maps: KnownMaps,
    /// Room for the instruction in hand, kept to spare allocations.
    pub touches: Vec<Touch>,
    pub operands: mmad::Operands,
    pub ub_before: Vec<u8>,
}

impl Shared {
    pub fn new(options: Options, gm: GlobalMemory) -> Self {
        Self {
            options,
            observer: None,
            observed: Vec::new(),
            gm,
            grid: Grid::default(),
            sharing: Sharing::default(),
            cross: CrossFlags::default(),
            sites: Sites::default(),
            entry: None,
            findings: Findings::default(),
            suspects: Suspects::default(),
            probe: None,
            unflushed: FxHashMap::default(),
            halted: false,
            demand: Demand::default(),
            records: 0,
            meter: Meter::new(Stage::Execute, 0),
            known_maps: KnownMaps::default(),
            touches: Vec::new(),
            ub_before: Vec::new(),
            operands: mmad::Operands::default(),
        }
    }

    pub fn stop_at_record_limit(&mut self) {
        let message =
            Message::new("limit.records").with("limit", grouped(self.options.record_limit));
        self.findings.add_general(Code::Limit, message);
        self.halted = true;
    }

    pub fn count_read(&mut self, bytes: u64) {
        self.meter.add(bytes, &self.options.progress);
    }
}

/// Reports a stage's progress in steps of half a percent.
pub struct Meter {
    stage: Stage,
    total: u64,
    done: u64,
    next_report: u64,
}

impl Meter {
    pub fn new(stage: Stage, total: u64) -> Self {
        Self {
            stage,
            total,
            done: 0,
            next_report: 0,
        }
    }

    pub fn add(&mut self, amount: u64, report: &dyn Fn(Progress)) {
        self.done += amount;
        if (self.next_report..=self.total).contains(&self.done) && self.total > 0 {
            self.next_report = self.done + self.total.div_ceil(200);
            let fraction = self.done as f64 / self.total as f64;
            report(Progress {
                stage: self.stage,
                fraction,
            });
        }
    }
}

pub struct Core {
    pub kind: CoreKind,
    /// Among the cores of its kind.
    pub number: u32,
    /// No instruction of a cube core reaches it.
    pub ub: Vec<u8>,
    /// A cube core has them, unless the run is timing-only.
    pub cube: Option<CubeMemories>,
    pub tape: Tape,
    /// In a timing-only run, the blocks of UB whose values were not computed.
    pub unknown: Vec<bool>,
    pub program: Program,
}

impl Core {
    fn new(kind: CoreKind, number: u32, options: &Options) -> Self {
        let chip = options.chip;
        let multiplies = kind == CoreKind::Cube && !options.timing_only;
        Self {
            kind,
            number,
            cube: multiplies.then(|| CubeMemories::new(chip)),
            ub: vec![GARBAGE; chip.arch.ub_reachable_bytes as usize],
            tape: Tape::default(),
            unknown: vec![false; (chip.arch.ub_reachable_bytes / BLOCK) as usize],
            program: Program::default(),
        }
    }

    pub fn written_and_bytes(&mut self, memory: Memory) -> (&Written, Option<&mut [u8]>) {
        let bytes = match memory {
            Memory::Ub => Some(&mut self.ub[..]),
            _ => self.cube.as_mut().map(|memories| &mut memories[memory]),
        };
        (&self.program.written[memory.index()], bytes)
    }
}

/// The state that each block starts afresh.
#[derive(Default)]
pub struct Program {
    pub party: Party,
    pub order: Order,
    pub horizon: Horizon,
    pub units: Units,
    pub buffers: Buffers,
    pub budget: Budget,
    /// By [`Memory::index`]. What an earlier block left does not count.
    pub written: [Written; Memory::COUNT],
    pub flags: Flags,
    pub atomic: Option<(Fold, DType)>,
    pub atomic_set_at: Option<Site>,
    pub mask_set_at: Option<Site>,
    /// For [`Hazard::HalfSum`](crate::Hazard): the bits of a sum in UB, and its exact value.
    pub exact_sums: FxHashMap<usize, (u64, f64)>,
    pub late: VecDeque<LateCopy>,
    pub cache: ScalarCache,
    pub vector: vector::State,
    /// The line of interpreted source that it has reached.
    pub line: Option<Site>,
    /// The SyncAll at which it waits.
    pub waiting_at: Option<Site>,
    /// The cross-core flag for which it waits, and where.
    pub awaited_flag: Option<(u8, Site)>,
}
