//! The host's choice of tiling. It lists what fits, and takes the lowest estimate.

use std::iter;

use ascope_api::{BLOCK, Chip, MAX_REPEATS};
use ascope_case::BuiltIn;

use super::layout::TRANSPOSED_ROWS;
use super::pass::Pass;
use super::tiling::{Layout, Plan, Tiling};
use super::{Arithmetic, estimate};
use crate::describe::{BUFFERS, Params, TILE};
use crate::matrix::LANES;

/// Wider tiles have too few rows to pay for the work on their results.
const MAX_COLUMNS: u64 = 4096;
/// A pass that leaves partial results shrinks its input at least so many times.
const LEAST_SHRINKAGE: u64 = 4;

#[derive(Clone, Copy)]
struct Knobs {
    /// The most input in a tile.
    tile_bytes: u32,
    buffers: u32,
}

/// Starting a core takes time, so a small input may be quicker on fewer than it may use.
pub fn plan(
    case: &BuiltIn,
    chip: &'static Chip,
    cores: u32,
    passes: &[Pass],
    arithmetic: &dyn Arithmetic,
) -> Plan {
    let knobs = Knobs {
        tile_bytes: Params(case).number(TILE) << 10,
        buffers: Params(case).number(BUFFERS),
    };
    let counts = iter::successors(Some(cores), |&count| (count > 1).then_some(count / 2));
    let plans = counts.map(|cores| {
        let planner = Planner {
            chip,
            cores,
            knobs,
            arithmetic,
        };
        planner.plan(passes)
    });
    let best = plans.min_by_key(|plan| estimate::launch(plan, arithmetic, chip) as u64);
    best.expect("there is a core")
}

struct Planner<'a> {
    arithmetic: &'a dyn Arithmetic,
    chip: &'static Chip,
    cores: u32,
    knobs: Knobs,
}

impl Planner<'_> {
    fn plan(&self, passes: &[Pass]) -> Plan {
        let with_merges = |&pass: &Pass| {
            iter::successors(Some(self.best(pass)), |last| {
                last.merging_pass().map(|next| self.best(next))
            })
        };
        let tilings: Vec<_> = passes.iter().flat_map(with_merges).collect();
        let jobs = tilings.iter().map(Tiling::jobs).fold(1, u64::max);
        let blocks = jobs.min(self.cores.into()) as u32;
        Plan { tilings, blocks }
    }

    /// The most elements in a tile.
    fn budget(&self, pass: Pass) -> u64 {
        (self.knobs.tile_bytes / pass.input.size()).into()
    }

    fn best(&self, pass: Pass) -> Tiling {
        self.outlines(pass)
            .into_iter()
            .filter_map(|outline| self.arithmetic.adopt(outline, self.budget(pass)))
            .flat_map(|outline| self.split(outline))
            .filter_map(|outline| self.fit_rows(outline))
            .min_by_key(|tiling| {
                estimate::with_merge(tiling, self.arithmetic, self.chip, self.cores) as u64
            })
            .expect("one strip of one row fits the smallest tile")
    }

    /// Tilings of one row, with the layouts, slabs and columns that are worth a try.
    fn outlines(&self, pass: Pass) -> Vec<Tiling> {
        let budget = self.budget(pass);
        let mut outlines = Vec::new();
        let mut add = |layout, slabs: u64, columns: u64| {
            if slabs * columns <= budget.min(MAX_COLUMNS) {
                outlines.push(Tiling {
                    slabs: slabs as u32,
                    columns: columns as u32,
                    buffers: self.knobs.buffers,
                    ..Tiling::least(pass, layout)
                });
            }
        };
        let slab_length = pass.rows * pass.columns;
        let direct = match pass.columns {
            1 => Layout::LastAxis,
            _ => Layout::InnerAxis,
        };
        for slabs in self.slab_counts(pass, budget) {
            add(direct, slabs, pass.columns);
            if slabs > 1 && slabs * slab_length <= budget {
                add(Layout::Gathered, slabs, pass.columns);
            }
            if slabs > u64::from(TRANSPOSED_ROWS / 2) {
                let slabs = slabs.next_multiple_of(TRANSPOSED_ROWS.into());
                add(Layout::Transposed, slabs, pass.columns);
            }
        }
        for most in doublings(LANES.into()).filter(|&most| most < pass.columns) {
            let columns = evened(pass.columns, most).next_multiple_of(LANES.into());
            add(Layout::InnerAxis, 1, columns);
        }
        for fold in doublings(2).filter(|_| pass.columns > 1) {
            add(Layout::Folded(fold as u32), 1, fold * pass.columns);
        }
        outlines
    }

    /// Powers of two and three times them, as many as a tile holds whole, and a core's share.
    fn slab_counts(&self, pass: Pass, budget: u64) -> Vec<u64> {
        let slab_length = pass.rows * pass.columns;
        let share = pass.slabs.div_ceil(self.cores.into());
        let whole = [slab_length, slab_length.next_multiple_of(16)].map(|length| budget / length);
        let mut counts: Vec<_> = (doublings(1).chain(doublings(3)).chain(whole))
            .flat_map(|most| [most.min(pass.slabs), evened(share, most.max(1))])
            .filter(|&count| count > 0)
            .collect();
        counts.sort_unstable();
        counts.dedup();
        counts
    }

    /// The outline with each slab's rows shared among several counts of jobs.
    fn split(&self, outline: Tiling) -> impl Iterator<Item = Tiling> {
        let to_fill = [1, 2, 4].map(|waves| waves * u64::from(self.cores) / outline.jobs());
        let counts = [1, 2, 4, 8].into_iter().chain(to_fill);
        let shrinks = move |splits: u64| {
            let partial = splits * outline.fold();
            partial == 1 || partial > 1 && partial * LEAST_SHRINKAGE <= outline.pass.rows
        };
        counts
            .filter(move |&splits| shrinks(splits))
            .map(move |splits| Tiling {
                job_rows: outline.slab_rows().div_ceil(splits),
                ..outline
            })
    }

    /// Gives a tile as many rows as the knob and UB allow.
    fn fit_rows(&self, outline: Tiling) -> Option<Tiling> {
        let fits =
            |tiling: &Tiling| self.arithmetic.ub_bytes(tiling) <= self.chip.arch.ub_usable_bytes;
        let with_rows = |rows: u64| Tiling {
            rows: rows as u32,
            ..outline
        };
        let size = outline.pass.input.size();
        let budget = self.knobs.tile_bytes / size;
        let most = match outline.layout {
            Layout::Gathered if outline.splits() > 1 => return None,
            Layout::Gathered => return Some(with_rows(outline.job_rows)).filter(fits),
            Layout::LastAxis => budget / outline.slabs,
            Layout::Transposed => {
                (budget / outline.slabs).min(MAX_REPEATS * BLOCK / size) / outline.columns
            }
            _ => budget / outline.extent(&outline.full_tile()).pitch,
        };
        // Tiles of the last axis end at whole strips, where there are several in a job.
        let unit = match outline.layout {
            Layout::LastAxis if outline.job_rows > most.into() => LANES,
            _ => 1,
        };
        let shrinking = iter::successors(Some(most / unit), |&units| Some(units * 7 / 8));
        shrinking
            .take_while(|&units| units > 0)
            .map(|units| evened(outline.job_rows, (units * unit).into()))
            .map(|rows| with_rows(rows.next_multiple_of(unit.into())))
            .find(fits)
    }
}

fn doublings(first: u64) -> impl Iterator<Item = u64> {
    iter::successors(Some(first), |last| Some(2 * last)).take_while(|&next| next <= MAX_COLUMNS)
}

/// The size of the fewest equal pieces of `total` that are no larger than `most`.
fn evened(total: u64, most: u64) -> u64 {
    total.div_ceil(total.div_ceil(most))
}
