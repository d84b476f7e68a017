//! What operators have in common in describing themselves and reading a case.

use ascope_case::{
    BuiltIn, DType, Data, OperatorInfo, ParamInfo, ParamKind, Pattern, Shape, TensorSpec, Text,
    Value, VariantInfo, field,
};

use crate::words;

/// Every operator's default variant.
pub const TUNED: &str = "tuned";

pub const TILE: &str = "tile";
pub const BUFFERS: &str = "buffers";

/// A file by its path below `src`, as a [`Source`](crate::Source).
macro_rules! source {
    ($path:literal) => {
        (
            $path,
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/", $path)),
        )
    };
}
pub(crate) use source;

/// An operator from `x` to `y`, with no variant or parameter yet.
pub fn operator(name: &str, title: &str) -> OperatorInfo {
    OperatorInfo {
        name: name.to_owned(),
        title: title.to_owned(),
        summary: words(&format!("{name}.summary")),
        variants: Vec::new(),
        params: Vec::new(),
        inputs: names(&["x"]),
        outputs: names(&["y"]),
        data: Data::Pattern(Pattern::Uniform),
        output_dtype: None,
        has_advisor: false,
        example: Vec::new(),
    }
}

/// Its words are under `FAMILY.variant.NAME`.
pub fn variant(family: &str, name: &str, parallel: bool) -> VariantInfo {
    VariantInfo {
        name: name.to_owned(),
        summary: words(&format!("{family}.variant.{name}")),
        parallel,
    }
}

/// A parameter whose words are common to all operators.
pub fn param(name: &str, kind: ParamKind, default: &str) -> ParamInfo {
    own_param("param", name, kind, default)
}

/// Its words are under `FAMILY.NAME.label` and `FAMILY.NAME.help`.
pub fn own_param(family: &str, name: &str, kind: ParamKind, default: &str) -> ParamInfo {
    ParamInfo {
        name: name.to_owned(),
        label: words(&format!("{family}.{name}.label")),
        help: words(&format!("{family}.{name}.help")),
        kind,
        default: default.to_owned(),
        knob_of: Vec::new(),
    }
}

pub fn knob_of(variants: &[&str], param: ParamInfo) -> ParamInfo {
    ParamInfo {
        knob_of: names(variants),
        ..param
    }
}

pub fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

pub fn fields(fields: &[(&str, &str)]) -> Vec<(String, String)> {
    let owned = |&(name, text): &(&str, &str)| (name.to_owned(), text.to_owned());
    fields.iter().map(owned).collect()
}

/// A figure of a tiling step. Its words are under `tiling.NAME`.
pub fn figure(name: &str, value: impl ToString) -> (Text, String) {
    (words(&format!("tiling.{name}")), value.to_string())
}

macro_rules! readers {
    ($($reader:ident -> $type:ty: $pattern:pat => $value:expr,)*) => {
        /// The parameters of a case that follows its operator's description.
        #[derive(Clone, Copy)]
        pub struct Params<'a>(pub &'a BuiltIn);

        impl<'a> Params<'a> {$(
            pub fn $reader(self, name: &str) -> $type {
                match self.0.param(name) {
                    Some($pattern) => $value,
                    _ => unreachable!("the case follows the description"),
                }
            }
        )*}
    };
}

readers! {
    shape -> &'a Shape: Value::Shape(shape) => shape,
    dtype -> DType: Value::DType(dtype) => *dtype,
    axes -> &'a [i64]: Value::Axes(axes) => axes,
    flag -> bool: Value::Flag(flag) => *flag,
    number -> u32: Value::Number(number) => *number,
    choice -> &'a str: Value::Choice(name) => name,
}

impl Params<'_> {
    /// The tensor that `shape` and `dtype` describe.
    pub fn tensor(self) -> TensorSpec {
        TensorSpec {
            dtype: self.dtype(field::DTYPE),
            shape: self.shape(field::SHAPE).clone(),
        }
    }
}
