//! The names of cores, and which cube core works with which vector cores.

use ascope_case::{CoreKind, CoreLoad, Lang};

use crate::words::say;

/// In the order that data flows through them.
pub const KINDS: [CoreKind; 2] = [CoreKind::Cube, CoreKind::Vector];

pub fn name(core: &CoreLoad) -> String {
    core.id().to_string()
}

pub fn kind_name(kind: CoreKind, lang: Lang) -> String {
    match kind {
        CoreKind::Vector => say!(lang, "timeline.vector-core"),
        CoreKind::Cube => say!(lang, "timeline.cube-core"),
    }
}

/// The indices of the cores of one kind.
pub fn of_kind(cores: &[CoreLoad], kind: CoreKind) -> Vec<usize> {
    let indices = 0..cores.len();
    indices.filter(|&core| cores[core].kind == kind).collect()
}

pub fn has_cube(cores: &[CoreLoad]) -> bool {
    cores.iter().any(|core| core.kind == CoreKind::Cube)
}

/// The first of the busiest cores that pass `test`, as the others end up waiting for those.
pub fn busiest(cores: &[CoreLoad], test: impl Fn(&CoreLoad) -> bool) -> Option<usize> {
    let indices = (0..cores.len()).rev().filter(|&core| test(&cores[core]));
    indices.max_by_key(|&core| cores[core].busy.iter().sum::<u64>())
}

/// A core and the busiest of the other kind that works with it, the cube core first.
pub fn with_partner(cores: &[CoreLoad], index: usize) -> Vec<usize> {
    let Some(own) = cores.get(index) else {
        return Vec::new();
    };
    // A launch gives each cube core one vector core or two, and numbers them in the same order.
    let [cubes, vectors] = KINDS.map(|kind| of_kind(cores, kind).len() as u32);
    let vectors_per_cube = vectors.div_ceil(cubes.max(1)).max(1);
    let group = |core: &CoreLoad| match core.kind {
        CoreKind::Vector => core.number / vectors_per_cube,
        CoreKind::Cube => core.number,
    };
    let member = |kind| match kind == own.kind {
        true => Some(index),
        false => busiest(cores, |core| core.kind == kind && group(core) == group(own)),
    };
    KINDS.into_iter().filter_map(member).collect()
}
