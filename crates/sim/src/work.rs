//! How much work the simulator does for a kernel, so that a budget can end an endless loop.
//!
//! Work is counted in [ticks](ascope_base::limits::TICKS_PER_STEP), and has nothing to do with the
//! device's cycles. The weights follow the simulator's own times, rounded up. Whatever takes time in
//! proportion to a size or to a history has to be charged in that proportion.

use ascope_base::DType;
use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use crate::gm::{offset, region_index};
use crate::isa::cube::{FRACTAL_SIDE, Mmad};
use crate::isa::{Map, Name, Scope, Segment, Source, Vector};
use crate::{REPEAT, Site, exec};

/// It is more than a record's time, so that the default budget ends before the records fill 1 GB.
pub const RECORD: u64 = 64;
/// A finding is put together before it is known to repeat an earlier one.
pub const FINDING: u64 = 300;
/// Comparing an access with an earlier one, or with one of its pieces.
pub const COMPARISON: u64 = 4;
/// Working out a vector instruction's overlaps and bank conflicts.
pub const DECODING: u64 = 200;
pub const COPY: u64 = 150;
pub const BURST: u64 = 16;
/// For each earlier access that an access meets in the shadow of GM.
pub const SHADOW_NEIGHBOUR: u64 = 60;
/// Fetching, copying or searching a line of the scalar cache.
pub const CACHE_LINE: u64 = 80;
/// Setting a cross-core flag, which keeps a signal in memory until every core has taken it.
pub const SIGNAL: u64 = 1000;
/// For each core that a signal carries a clock of.
pub const SIGNAL_CLOCK: u64 = 40;
/// Asking whether a core can go on.
pub const POLL: u64 = 40;
pub const BLOCK_START: u64 = 1200;
/// For an element that is converted or combined by itself.
pub const ELEMENT: u64 = 10;

/// Accesses that start within so many bytes count as starting at one place.
const GRANULE: u64 = 64;

/// What the simulator has done since it was last asked.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    pub ticks: u64,
    /// Whether a kernel got further through its tensors, which an endless loop soon stops doing.
    pub has_advanced: bool,
}

/// The places in GM at which an access has started.
#[derive(Default)]
pub struct Coverage {
    /// By region.
    starts: Vec<FixedBitSet>,
    /// By kernel: the regions that there were at its first launch. Later ones are left out, as a
    /// loop of launches could allocate new ones for ever.
    first_regions: FxHashMap<Site, usize>,
    /// Those of the launch in hand.
    regions: usize,
}

impl Coverage {
    /// `kernel` is None for one that is not interpreted, and so has no budget.
    pub fn begin_launch(&mut self, kernel: Option<Site>, regions: usize) {
        self.regions = kernel.map_or(0, |it| *self.first_regions.entry(it).or_insert(regions));
        if self.starts.len() < self.regions {
            self.starts.resize(self.regions, FixedBitSet::new());
        }
    }

    /// Says whether the place is new. The address is within its region.
    pub fn add(&mut self, address: u64) -> bool {
        let Some(starts) = self.starts[..self.regions].get_mut(region_index(address)) else {
            return false;
        };
        let place = (offset(address) / GRANULE) as usize;
        if place >= starts.len() {
            starts.grow((place + 1).next_power_of_two());
        }
        !starts.put(place)
    }
}

/// Copying or filling.
pub const fn bytes(length: u64) -> u64 {
    length / 16
}

/// Entering an access in the shadow of GM, which is slower once that outgrows the processor's caches.
pub fn shadow_entry(stretches: usize) -> u64 {
    250 + (stretches as u64 / 400).min(900)
}

/// Computing its values.
pub fn vector(instruction: Vector, state: &exec::vector::State) -> u64 {
    let dtype = instruction.dtype();
    let lanes = u64::from(REPEAT / dtype.size());
    let masked = |segments: &mut dyn Iterator<Item = Segment>, repeat: u64| {
        let work = |segment: Segment| {
            let gaps = (segment.mask.0 & !(segment.mask.0 << 1)).count_ones() - 1;
            u64::from(segment.repeat_count()) * (repeat + u64::from(gaps) * ELEMENT)
        };
        segments.map(work).sum()
    };
    match instruction {
        Vector::Map(map) => {
            let saturating = if state.saturates { lanes } else { 0 };
            masked(&mut map.segments(), repeat_of(map) + saturating)
        }
        Vector::Reduce(reduce) => {
            let lane = match (dtype, reduce.scope) {
                (DType::F16, _) => 4,
                (_, Scope::All) => 1,
                _ => 2,
            };
            masked(&mut reduce.segments(), lanes * lane)
        }
        Vector::Compare(compare) => masked(&mut compare.segments(), lanes),
        Vector::Gather(gather) | Vector::Scatter(gather) => gather.count.into(),
        Vector::Broadcast(broadcast) => u64::from(broadcast.repeats) * lanes * 2,
        Vector::Compress(compress, _) => compress.passes() * lanes * 3,
        Vector::Move(copy) => u64::from(copy.bursts) * (BURST + u64::from(copy.length)),
        Vector::Sort(sort) => u64::from(sort.elements()) * ELEMENT,
        Vector::Transpose(tiles) | Vector::Tile(tiles) => u64::from(tiles.repeats) * 2 * 256,
    }
}

/// The simulator has SIMD for the common instructions, and goes lane by lane through the rest.
fn repeat_of(map: &Map) -> u64 {
    let (dtype, lanes) = (map.dst.dtype, u64::from(map.width()));
    let is_half = matches!(dtype, DType::F16 | DType::Bf16);
    let widening = if is_half { lanes * 3 / 4 } else { 0 };
    match (&map.source, Vector::Map(map).name()) {
        (Source::Cast(rounding, src), _) => {
            match exec::vector::cast_floats(src.dtype, dtype, *rounding) {
                Some(_) => lanes / 2,
                None => lanes * ELEMENT * 3 / 2,
            }
        }
        (Source::Compound(..), _) if dtype != DType::F32 => lanes * ELEMENT,
        (Source::Index(_), _) | (_, Name::Rsqrt | Name::Reciprocal) => lanes * ELEMENT / 2,
        (Source::Select(..), _) | (_, Name::Exp | Name::Ln) => lanes + widening,
        (Source::Scalar(_), _) | (_, Name::Copy) => 8,
        (Source::Compound(..), _) => lanes / 2,
        _ => lanes / 5 + widening,
    }
}

pub fn mmad(mmad: &Mmad) -> u64 {
    let [n, k] = [mmad.n, mmad.k].map(|it| u64::from(it.next_multiple_of(FRACTAL_SIDE)));
    let m = u64::from(mmad.m);
    let products_in_a_tick = if mmad.dtype.size() == 2 { 20 } else { 4 };
    m * n * k / products_in_a_tick + (m + n) * k / 2 + m * n / 2
}
