//! The Matmul object, and the tiler that prepares it. docs/cube.md describes both.
//!
//! In a mixed launch the object lives on a vector core, and sends each [`Product`](product) that
//! it wants to a [`server`] on the cube core. In a cube-only launch it drives the [`engine`]
//! itself. Either way, the instructions count for the kernel's line that asked for them.

mod batch;
mod blocking;
mod cache;
mod engine;
mod feed;
mod fetch;
mod grouping;
mod iterate;
mod link;
mod misuse;
mod object;
mod product;
mod ring;
mod server;
mod spec;
mod tiler;
mod tiling;

pub use self::batch::Batch;
pub use self::fetch::Destination;
pub use self::misuse::MatmulMisuse;
pub use self::object::{Matmul, OrgShape, WriteMode};

pub use self::spec::{
    BatchMode, CubeFormat, MatmulBatchParams, MatmulConfig, MatmulSpec, MatmulType,
};
pub use self::tiler::MatmulTiler;
pub use self::tiling::{IterateOrder, LayoutInfo, LayoutMode, TCubeTiling};

use ascope_base::DType;
use ascope_sim::isa::cube::{FRACTAL_SIDE, fractal_depth};

/// What both sides of an operand in L1 are multiples of, so that it can be transposed.
fn side(dtype: DType) -> u32 {
    FRACTAL_SIDE.max(fractal_depth(dtype))
}

fn padded_for(dtype: DType, size: u32) -> u64 {
    u64::from(size).next_multiple_of(side(dtype).into())
}

/// A size, rounded up to whole fractals.
fn padded(size: u32) -> u64 {
    u64::from(size).next_multiple_of(FRACTAL_SIDE.into())
}
