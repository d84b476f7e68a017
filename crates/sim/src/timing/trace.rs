//! The timed records of a run, and their totals.

use std::mem;
use std::ops::Range;

use ascope_base::{CoreKind, LineCost, Location, Pipe, Roof, Timing};
use strum::VariantNames;

use super::clock::Clock;
use super::demand::Demand;
use super::replay::Launch;
use super::slow::{self, Evidence};
use super::tally::Tally;
use super::tape::Tape;
use crate::Chip;
use crate::isa::Name;

pub struct Trace {
    pub timing: Timing,
    pub clock: Clock,
    pub(super) tapes: Vec<Tape>,
    /// For each chunk of each tape, the cycles that its records lie in.
    pub(super) extents: Vec<Vec<Range<u64>>>,
}

impl Trace {
    pub(crate) fn new(
        chip: &Chip,
        cores: impl Iterator<Item = ((CoreKind, u32), Tape)>,
        launches: Vec<Launch>,
        locations: &[Location],
        mut demand: Demand,
        mut replayed: impl FnMut(u32),
    ) -> Self {
        let (names, mut tapes): (Vec<_>, Vec<_>) = cores.unzip();
        let mut cycles = 0;
        let launches = launches.into_iter().map(|launch| {
            let report = launch.replay(&mut tapes, cycles, chip, &mut demand, &mut replayed);
            cycles += report.cycles;
            report
        });
        let launches = launches.collect();
        let roof = |least: f64| Roof {
            cycles: least,
            share: least / cycles as f64,
        };
        let mut named: Vec<_> = names.into_iter().zip(tapes).collect();
        named.sort_by_key(|(name, _)| *name);
        let mut tallies: Vec<_> = (named.iter())
            .map(|(name, tape)| Tally::new(*name, tape, locations.len(), chip))
            .collect();
        let lines = line_costs(locations, &tallies);
        let mut timing = Timing {
            cycles,
            mhz: chip.mhz,
            instructions: lines.iter().map(|line| line.instructions).sum(),
            launches,
            cores: tallies.iter().map(|tally| tally.load.clone()).collect(),
            lines,
            instruction_names: Name::VARIANTS.iter().map(|&name| name.to_owned()).collect(),
            memory_roof: roof(demand.needed.cycles(chip)),
            compute_roof: roof(demand.compute_cycles(chip)),
            needed_bytes: demand.needed.bytes(),
            moved_bytes: demand.moved_bytes,
            slow: Vec::new(),
        };
        let evidence = Evidence::new(chip, &timing, &demand, &tallies);
        timing.slow = evidence.as_ref().map(slow::explain).unwrap_or_default();
        let extents = tallies.iter_mut().map(|it| mem::take(&mut it.extents));
        Self {
            timing,
            clock: Clock::read_from(&named, chip),
            tapes: named.into_iter().map(|(_, tape)| tape).collect(),
            extents: extents.collect(),
        }
    }
}

fn line_costs(locations: &[Location], tallies: &[Tally]) -> Vec<LineCost> {
    let idle = |location: &Location| LineCost {
        location: location.clone(),
        instructions: 0,
        busy: [0; Pipe::COUNT],
        waited: 0,
    };
    let mut costs: Vec<_> = locations.iter().map(idle).collect();
    for tally in tallies {
        for (cost, line) in costs.iter_mut().zip(&tally.lines) {
            cost.instructions += line.instructions;
            cost.waited += line.waited;
            for (sum, busy) in cost.busy.iter_mut().zip(line.busy) {
                *sum += busy;
            }
        }
    }
    costs
}
