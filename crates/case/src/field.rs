//! The names of a draft's fields. Links store them, so they never change.

pub const OPERATOR: &str = "operator";
pub const VARIANT: &str = "variant";
pub const SHAPE: &str = "shape";
pub const DTYPE: &str = "dtype";
pub const AXES: &str = "axes";
pub const KEEPDIM: &str = "keepdim";
pub const DEVICE: &str = "device";
pub const CORES: &str = "cores";
pub const SEED: &str = "seed";
pub const RTOL: &str = "rtol";
pub const ATOL: &str = "atol";
/// Either [`FULL`] or [`TIMING_ONLY`].
pub const MODE: &str = "mode";

pub const FULL: &str = "full";
pub const TIMING_ONLY: &str = "timing";
/// The value of an input's field when its data comes from a file.
pub const FILE: &str = "file";

pub const KNOB_PREFIX: &str = "set.";
pub const INPUT_PREFIX: &str = "in.";

/// The field that holds an operator's parameter.
pub fn param(name: &str) -> String {
    match name {
        SHAPE | DTYPE | AXES | KEEPDIM => name.to_owned(),
        _ => format!("{KNOB_PREFIX}{name}"),
    }
}

/// The field that says where an input tensor's data comes from.
pub fn input(name: &str) -> String {
    format!("{INPUT_PREFIX}{name}")
}
