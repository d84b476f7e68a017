//! The timed records of a run, and their totals.

use std::ops::Range;

use ascope_case::{CoreKind, CoreLoad, LineCost, Location, Pipe, Roof, Timing};
use strum::VariantNames;

use super::cost::VectorCost;
use super::lane::stretches;
use super::record::Record;
use super::replay::Launch;
use super::tape::Tape;
use crate::isa::{GmRows, Name};
use crate::machine::Core;
use crate::{Device, Site};

/// What a run asked of the device.
#[derive(Default)]
pub struct Demand {
    pub needed_bytes: u64,
    pub moved_bytes: u64,
    pub ideal_vector_cycles: f64,
    pub ideal_cube_cycles: f64,
}

impl Demand {
    pub fn add_vector(&mut self, _site: Site, cost: &VectorCost) {
        self.ideal_vector_cycles += cost.ideal;
    }

    pub fn add_transfer(&mut self, _site: Site, rows: GmRows) {
        self.moved_bytes += rows.bytes();
    }

    /// The two kinds of core work side by side, so the one with more to do sets the roof.
    fn compute_cycles(&self, device: &Device) -> f64 {
        let vector = self.ideal_vector_cycles / f64::from(device.vector_cores);
        let cube = self.ideal_cube_cycles / f64::from(device.cube_core_count().max(1));
        vector.max(cube)
    }
}

pub struct Trace {
    pub timing: Timing,
    pub(super) tapes: Vec<Tape>,
    /// For each chunk of each tape, the cycles that its records lie in.
    pub(super) extents: Vec<Vec<Range<u64>>>,
}

impl Trace {
    pub(crate) fn new(
        device: &Device,
        cores: Vec<Core>,
        launches: Vec<Launch>,
        locations: &[Location],
        demand: Demand,
        mut replayed: impl FnMut(u32),
    ) -> Self {
        let (names, mut tapes): (Vec<_>, Vec<_>) = (cores.into_iter())
            .map(|core| ((core.kind, core.number), core.tape))
            .unzip();
        let mut cycles = 0;
        let launches = launches.into_iter().map(|launch| {
            let report = launch.replay(&mut tapes, cycles, device, &mut replayed);
            cycles += report.cycles;
            report
        });
        let launches = launches.collect();
        let roof = |least: f64| Roof {
            cycles: least,
            share: least / cycles as f64,
        };
        let mut lines: Vec<_> = locations.iter().map(idle_line).collect();
        let mut named: Vec<_> = names.into_iter().zip(tapes).collect();
        named.sort_by_key(|(name, _)| *name);
        let (cores, extents) = (named.iter())
            .map(|(name, tape)| add_up(*name, tape, &mut lines))
            .unzip();
        let tapes: Vec<_> = named.into_iter().map(|(_, tape)| tape).collect();
        let timing = Timing {
            cycles,
            mhz: device.mhz,
            instructions: lines.iter().map(|line| line.instructions).sum(),
            launches,
            cores,
            lines,
            instruction_names: Name::VARIANTS.iter().map(|&name| name.to_owned()).collect(),
            memory_roof: roof(demand.needed_bytes as f64 / device.gm_bytes_per_cycle()),
            compute_roof: roof(demand.compute_cycles(device)),
            needed_bytes: demand.needed_bytes,
            moved_bytes: demand.moved_bytes,
            slow: Vec::new(),
        };
        Self {
            timing,
            tapes,
            extents,
        }
    }
}

fn idle_line(location: &Location) -> LineCost {
    LineCost {
        location: location.clone(),
        instructions: 0,
        busy: [0; Pipe::COUNT],
        waited: 0,
    }
}

/// Adds a core's cycles to `lines`, and returns its load and the extents of its chunks.
fn add_up(
    (kind, number): (CoreKind, u32),
    tape: &Tape,
    lines: &mut [LineCost],
) -> (CoreLoad, Vec<Range<u64>>) {
    let mut busy = [0; Pipe::COUNT];
    let add_chunk = |chunk: &Vec<Record>| {
        let start = chunk[0].issued - u64::from(chunk[0].stalled);
        let mut end = start;
        for record in chunk {
            let line = &mut lines[usize::from(record.site.index())];
            line.instructions += record.instructions();
            stretches(record, tape, |stretch| {
                end = end.max(stretch.cycles.end);
                if stretch.is_wait() {
                    line.waited += stretch.length();
                } else {
                    line.busy[stretch.pipe.index()] += stretch.length();
                    busy[stretch.pipe.index()] += stretch.length();
                }
            });
        }
        start..end
    };
    let extents = tape.chunks().iter().map(add_chunk).collect();
    let steps = tape.steps;
    (
        CoreLoad {
            kind,
            number,
            busy,
            steps,
        },
        extents,
    )
}
