//! What was worked out about recent element-wise instructions. A loop issues the same few again
//! and again, and their operands, their static checks and their cost do not change.

use crate::check::bounds::LocalAccess;
use crate::isa::Map;
use crate::site::Site;
use crate::timing::cost::VectorCost;

const PLACE_BITS: u32 = 10;

/// An instruction that has work, and whose types and overlaps are sound.
pub struct DecodedMap {
    map: Map,
    pub accesses: Vec<LocalAccess>,
    pub cost: VectorCost,
}

#[derive(Default)]
pub struct DecodeCache(Vec<Option<Box<DecodedMap>>>);

impl DecodeCache {
    #[inline]
    pub fn find(&self, map: &Map, site: Site) -> Option<&DecodedMap> {
        let known = self.0.get(place(map, site))?.as_deref()?;
        (known.map == *map).then_some(known)
    }

    /// It takes the place, and the allocations, of any other that falls there.
    pub fn note(&mut self, map: &Map, site: Site, accesses: &[LocalAccess], cost: VectorCost) {
        self.0.resize_with(1 << PLACE_BITS, || None);
        let known = self.0[place(map, site)].get_or_insert_with(|| {
            Box::new(DecodedMap {
                map: *map,
                accesses: Vec::new(),
                cost,
            })
        });
        (known.map, known.cost) = (*map, cost);
        accesses.clone_into(&mut known.accesses);
    }
}

/// Fibonacci hashing.
#[inline]
fn place(map: &Map, site: Site) -> usize {
    let source = map.sources().next().map_or(0, |it| it.pointer.address);
    let key = u64::from(map.dst.pointer.address) << 36
        ^ u64::from(source) << 12
        ^ u64::from(site.index());
    (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - PLACE_BITS)) as usize
}
