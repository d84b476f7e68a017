//! The names of a draft's fields. Links store them, so they never change.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::Message;

/// What is wrong with the text of one field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FieldError {
    pub field: String,
    pub message: Message,
}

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
/// A number, or [`AUTO`].
pub const ATOL: &str = "atol";
/// Either [`FULL`] or [`TIMING_ONLY`].
pub const MODE: &str = "mode";
/// The operator or kernel to run, in a source that has several.
pub const ENTRY: &str = "entry";
/// Macro definitions, as `SCENARIO_NUM=2 DEBUG`.
pub const DEFINES: &str = "defines";
pub const STEPS: &str = "steps";
/// The argument of a kernel alone that says how many blocks to launch.
pub const BLOCKS: &str = "blocks";
/// What the vendor's first samples launch, and many kernels take for granted.
pub const USUAL_BLOCKS: u32 = 8;
/// The field of a link that holds all the source files, and the one to which errors in them belong.
pub const SOURCE: &str = "source";
/// The judge's list and its time limit in microseconds.
pub const CASES: &str = "cases";
pub const TIME_LIMIT: &str = "time-limit";
pub const OF_THE_JUDGE: [&str; 2] = [CASES, TIME_LIMIT];
/// The fragment of the link of the case that this one is compared with.
pub const PINNED: &str = "pinned";
/// What a [sweep](crate::sweep) varies along its axis, and from line to line, as `tile=1,2,4`.
pub const OVER: &str = "over";
pub const EACH: &str = "each";
/// All that travel with a case, and change nothing in its run.
pub const COMPANIONS: [&str; 5] = [CASES, TIME_LIMIT, OVER, EACH, PINNED];

/// An atol that follows the type and the magnitude of the reference.
pub const AUTO: &str = "auto";
pub const FULL: &str = "full";
pub const TIMING_ONLY: &str = "timing";
/// The value of an input's field when its data comes from a file.
pub const FILE: &str = "file";
/// The value of a tensor's data field when it is an output, and when it is left out.
pub const BLANK: &str = "blank";
pub const ABSENT: &str = "none";

pub const KNOB_PREFIX: &str = "set.";
pub const INPUT_PREFIX: &str = "in.";
pub const EXPECT_PREFIX: &str = "expect.";
pub const FILE_PREFIX: &str = "file.";
pub const DTYPE_PREFIX: &str = "dtype.";
pub const SHAPE_PREFIX: &str = "shape.";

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

/// The field that says what a tensor is checked against.
pub fn expect(name: &str) -> String {
    format!("{EXPECT_PREFIX}{name}")
}

/// A tensor, or the part of it that an index takes.
pub fn target(tensor: &str, index: Option<&str>) -> String {
    index.map_or_else(|| tensor.to_owned(), |index| format!("{tensor}[{index}]"))
}

/// `z[0]` as the tensor `z` and the index `0`. A whole tensor has no index.
pub fn split_target(target: &str) -> (&str, Option<&str>) {
    let indexed = target.trim_end().strip_suffix([']', '］', '】']);
    match indexed.and_then(|rest| rest.split_once(['[', '［', '【'])) {
        Some((tensor, index)) => (tensor.trim_end(), Some(index.trim())),
        None => (target, None),
    }
}

/// The field that holds a source file's text.
pub fn source_file(path: &str) -> String {
    format!("{FILE_PREFIX}{path}")
}

/// The field that holds the type of one of a source's tensors.
pub fn dtype_of(name: &str) -> String {
    format!("{DTYPE_PREFIX}{name}")
}

pub fn shape_of(name: &str) -> String {
    format!("{SHAPE_PREFIX}{name}")
}

/// The field that a [follower](crate::Draft::followers) gives way to: `shape` for `shape.x`, `dtype` for
/// `dtype.x`, and `cores` for `set.blocks`.
pub fn leader_of(follower: &str) -> &str {
    match follower.strip_prefix(KNOB_PREFIX) {
        Some(BLOCKS) => CORES,
        _ => follower.split('.').next().unwrap_or(follower),
    }
}

/// The field that holds a source's attribute or scalar argument.
pub fn argument(name: &str) -> String {
    format!("{KNOB_PREFIX}{name}")
}

/// A field with its text.
pub(crate) fn entry(name: &str, value: &dyn Display) -> (String, String) {
    (name.to_owned(), value.to_string())
}
