//! What reductions over any axes share: passes, tilings, the copies around a tile, and the walk
//! that their references take. Each operator brings its [`Arithmetic`].

pub mod estimate;
mod groups;
mod layout;
mod load;
mod pass;
mod planner;
mod schedule;
mod stages;
mod store;
mod tiling;

use ascope_api::Chip;
use ascope_case::{BuiltIn, DType, ParamInfo, ParamKind, TensorSpec, field};

pub use self::groups::for_each_group;
pub use self::load::{Loader, load_offsets};
pub use self::pass::{Pass, Reduction};
pub use self::planner::plan;
pub use self::schedule::{for_each_stage, for_each_tile};
pub use self::stages::{Stage, chain, view, workspace_bytes};
pub use self::store::OutputWriter;
pub use self::tiling::{Layout, Plan, Tile, Tiling};
use crate::describe::{BUFFERS, Params, TILE, knob_of, param};

/// What the planner needs to know of a kernel's work on its tiles.
pub trait Arithmetic {
    /// The outline as the kernel would take it, or None if it cannot work that way. A tile
    /// will have at most `budget` elements.
    fn adopt(&self, outline: Tiling, budget: u64) -> Option<Tiling>;

    /// All the UB that the kernel takes.
    fn ub_bytes(&self, tiling: &Tiling) -> u32;

    /// A guess at the cycles for each tile's matrix, and at further ones for each job.
    fn cycles(&self, tiling: &Tiling, chip: &Chip) -> (f64, f64);
}

pub fn params(shape: &str, dtypes: &[DType]) -> Vec<ParamInfo> {
    vec![
        param(field::SHAPE, ParamKind::Shape, shape),
        param(field::AXES, ParamKind::Axes, "all"),
        param(field::KEEPDIM, ParamKind::Flag, "false"),
        param(field::DTYPE, ParamKind::DType(dtypes.to_vec()), "f32"),
    ]
}

/// The knobs that [`plan`] reads.
pub fn knobs(variants: &[&str]) -> Vec<ParamInfo> {
    let knob = |name, max, default| {
        knob_of(
            variants,
            param(name, ParamKind::Number { min: 1, max }, default),
        )
    };
    vec![knob(TILE, 128, "32"), knob(BUFFERS, 4, "2")]
}

/// The tensor that is left.
pub fn output(case: &BuiltIn) -> TensorSpec {
    let params = Params(case);
    let TensorSpec { dtype, shape } = params.tensor();
    let shape = shape.reduce(params.axes(field::AXES), params.flag(field::KEEPDIM));
    TensorSpec { dtype, shape }
}
