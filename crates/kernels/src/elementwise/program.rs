//! The host side of an element-wise operator: the tile, the cores and the launch.

use ascope_api::{Chip, GlobalTensor, Host, LeastTraffic};
use ascope_case::{BuiltIn, TilingStep, byte_size, grouped};

use super::Formula;
use super::stream::{self, Tiling};
use crate::describe::{BUFFERS, Params, TILE, figure, source};
use crate::{Program, Source, Workload, words};

/// Tiles and shares are multiples of this, which is how GM is best read, and whole repeats.
const GRAIN_BYTES: u32 = 512;
/// For a variant that has no knob for it.
const PLAIN_TILE_KIB: u32 = 8;

pub struct StreamProgram {
    formula: Formula,
    tiling: Tiling,
    element_bytes: u32,
}

impl StreamProgram {
    pub fn new(case: &BuiltIn, chip: &Chip, cores: u32, formula: Formula) -> Self {
        let params = Params(case);
        let knob = |name, absent| case.param(name).map_or(absent, |_| params.number(name));
        let x = params.tensor();
        let (elements, size) = (x.shape.elements(), x.dtype.size());
        let mut program = Self {
            formula,
            tiling: Tiling {
                elements,
                share: elements,
                tile: 1,
                buffers: knob(BUFFERS, 1),
            },
            element_bytes: size,
        };
        let grain = GRAIN_BYTES / size;
        let cores = (1..=cores).min_by_key(|&cores| program.estimate(chip, cores) as u64);
        let share = elements
            .div_ceil(cores.unwrap_or(1).into())
            .next_multiple_of(grain.into());
        let fitting = chip.arch.ub_usable_bytes / program.ub_bytes() / grain * grain;
        let tile = fitting.min((knob(TILE, PLAIN_TILE_KIB) << 10) / size);
        program.tiling.share = share;
        program.tiling.tile = share.min(tile.into()) as u32;
        program
    }

    /// Starting a core takes time, so a small input may be quicker on fewer.
    fn estimate(&self, chip: &Chip, cores: u32) -> f64 {
        let elements = self.tiling.elements as f64;
        let loading =
            f64::from(self.formula.inputs * self.element_bytes) / chip.arch.load.bytes_per_cycle;
        let on_a_core = elements / f64::from(cores) * loading.max(self.formula.cycles_per_element);
        let on_the_bus = self.needed().cycles(chip);
        // The two never overlap perfectly, so the lesser still counts for something.
        let work = on_a_core.max(on_the_bus) + on_a_core.min(on_the_bus) / 4.0;
        f64::from(chip.launch_cycles(cores)) + work
    }

    fn needed(&self) -> LeastTraffic {
        let written = self
            .tiling
            .elements
            .saturating_mul(self.element_bytes.into());
        let read = written.saturating_mul(self.formula.inputs.into());
        LeastTraffic { read, written }
    }

    /// For one element of every tensor.
    fn queued_bytes(&self) -> u32 {
        (self.formula.inputs + 1) * self.element_bytes
    }

    fn ub_bytes(&self) -> u32 {
        self.tiling.tile * (self.tiling.buffers * self.queued_bytes() + self.formula.scratch_bytes)
    }

    fn describe(&self) -> TilingStep {
        let Tiling {
            elements,
            share,
            tile,
            buffers,
        } = self.tiling;
        let share = share.min(elements);
        TilingStep {
            strategy: words("elementwise.strategy"),
            figures: vec![
                figure("cores", self.blocks()),
                figure("share", grouped(share)),
                figure("tiles", grouped(share.div_ceil(tile.into()))),
                figure("tile-bytes", byte_size((tile * self.element_bytes).into())),
                figure("buffers", buffers),
                figure("ub", byte_size(self.ub_bytes().into())),
            ],
        }
    }

    fn blocks(&self) -> u32 {
        self.tiling.elements.div_ceil(self.tiling.share) as u32
    }
}

impl Program for StreamProgram {
    fn workspace_bytes(&self) -> u64 {
        0
    }

    fn workload(&self) -> Workload {
        let Tiling { elements, tile, .. } = self.tiling;
        let inputs = u64::from(self.formula.inputs);
        Workload {
            read_bytes: elements * inputs * u64::from(self.element_bytes),
            least_records: match self.formula.vector_calls {
                0 => elements * (inputs + 2),
                // Each queue takes a copy and at least three flags.
                calls => elements / u64::from(tile) * (4 * (inputs + 1) + u64::from(calls)),
            },
        }
    }

    fn sources(&self) -> Vec<Source> {
        let (stream, formula) = (source!("elementwise/stream.rs"), self.formula.source);
        let host = source!("elementwise/program.rs");
        // The reader starts with whichever has more to show.
        match self.formula.vector_calls {
            1 => vec![stream, formula, host],
            _ => vec![formula, stream, host],
        }
    }

    fn launch(&self, host: &mut Host, inputs: &[GlobalTensor], outputs: &[GlobalTensor]) {
        // Each input is read once. Where L2 is short of room, that is better spent on the results.
        let overflows_l2 = self.needed().bytes() > host.chip().l2.bytes.into();
        let hinted = |&input: &GlobalTensor| {
            if overflows_l2 {
                input.bypassing_l2()
            } else {
                input
            }
        };
        let inputs: Vec<_> = inputs.iter().map(hinted).collect();
        host.launch(self.blocks(), vec![self.describe()], async |core| {
            stream::kernel(core, self.tiling, self.formula, &inputs, outputs[0]);
        });
    }
}
