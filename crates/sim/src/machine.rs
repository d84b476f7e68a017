//! The state of the chip while kernels run.

use ascope_base::{CoreKind, Count, Progress, Stage, Stop, TilingStep, findings, limits};
use rustc_hash::FxHashMap;

use crate::check::bounds::LocalAccess;
use crate::check::{BlockId, ShadowMemory};
use crate::core::Core;
use crate::cross::CrossFlags;
use crate::decode_cache::DecodeCache;
use crate::exec::mmad;
use crate::findings::{Findings, Suspects};
use crate::observer::Observer;
use crate::scalar_cache::Line;
use crate::site::{Site, Sites};
use crate::timing::{Clock, Demand, Launch};
use crate::work::{Coverage, Work};
use crate::{Chip, GlobalMemory, Grid, Probe};

findings! {
    pub enum RecordLimit {
        Exceeded { limit: Count } = "limit.records", Error(Limit);
        InSource { limit: Count } = "limit.records-in-source", Error(Limit);
    }
}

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
    /// The place of a core in `cores`. It is added when it is first asked for.
    pub fn core(&mut self, kind: CoreKind, number: u32) -> usize {
        let is_it = |core: &Core| core.kind == kind && core.number == number;
        self.cores.iter().position(is_it).unwrap_or_else(|| {
            let Options {
                chip, timing_only, ..
            } = self.shared.options;
            self.cores.push(Core::new(kind, number, chip, timing_only));
            self.cores.len() - 1
        })
    }
}

/// What all cores have in common.
pub struct Shared {
    pub options: Options,
    pub observer: Option<Observer>,
    /// While there is an observer: the local accesses of the instruction in hand.
    pub observed: Vec<LocalAccess>,
    pub gm: GlobalMemory,
    /// The launch in hand, and what its cores have done to each other.
    pub grid: Grid,
    pub sharing: ShadowMemory,
    pub cross: CrossFlags,
    pub sites: Sites,
    /// The line of interpreted source at which the programs of the next launch start.
    pub entry: Option<Site>,
    pub findings: Findings,
    pub suspects: Suspects,
    pub probe: Option<Probe>,
    /// Lines that a core still had in its cache when it signalled to others, by address.
    pub unflushed: FxHashMap<u64, (BlockId, Line)>,
    /// Set by a fault that stops the device, or by a limit. Nothing runs after it.
    pub halted: bool,
    pub halted_in: Option<BlockId>,
    pub stop: Option<Stop>,
    pub demand: Demand,
    pub records: u64,
    pub work: Work,
    pub coverage: Coverage,
    pub meter: ProgressMeter,
    pub decode_cache: DecodeCache,
    /// Room for the instruction in hand, kept to spare allocations.
    pub accesses: Vec<LocalAccess>,
    pub operands: mmad::Operands,
    pub ub_before: Vec<u8>,
    /// Whether its destination overlaps a source in a way that is only warned of.
    pub is_overlapping: bool,
}

impl Shared {
    pub fn new(options: Options, gm: GlobalMemory) -> Self {
        Self {
            options,
            observer: None,
            observed: Vec::new(),
            gm,
            grid: Grid::default(),
            sharing: ShadowMemory::default(),
            cross: CrossFlags::default(),
            sites: Sites::default(),
            entry: None,
            findings: Findings::default(),
            suspects: Suspects::default(),
            probe: None,
            unflushed: FxHashMap::default(),
            halted: false,
            halted_in: None,
            stop: None,
            demand: Demand::default(),
            records: 0,
            work: Work::default(),
            coverage: Coverage::default(),
            meter: ProgressMeter::new(Stage::Execute, 0),
            decode_cache: DecodeCache::default(),
            accesses: Vec::new(),
            ub_before: Vec::new(),
            is_overlapping: false,
            operands: mmad::Operands::default(),
        }
    }

    /// `line` is the one that interpreted source has reached.
    #[cold]
    pub fn stop_at_record_limit(&mut self, line: Option<Site>) {
        let limit = Count(self.options.record_limit);
        match line {
            Some(line) => (self.findings).add(RecordLimit::InSource { limit }, line, &self.sites),
            None => self.findings.add_general(RecordLimit::Exceeded { limit }),
        }
        self.halted = true;
    }

    /// At the end of a launch, which comes after `earlier` others.
    pub fn note_stop(&mut self, earlier: usize, tiling: &[TilingStep]) {
        if let (Some(BlockId { kind, block }), None) = (self.halted_in, &self.stop) {
            self.stop = Some(Stop {
                launch: earlier as u32 + 1,
                blocks: self.grid.blocks,
                tiling: tiling.to_vec(),
                block,
                core_kind: kind,
            });
        }
    }

    pub fn count_read(&mut self, bytes: u64) {
        self.meter.add(bytes, &self.options.progress);
    }
}

/// Reports a stage's progress in steps of half a percent.
pub struct ProgressMeter {
    stage: Stage,
    total: u64,
    done: u64,
    next_report: u64,
}

impl ProgressMeter {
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
