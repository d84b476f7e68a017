//! The operator's parameters and variants.

use ascope_api::{BatchMode, LayoutMode};
use ascope_case::{DType, Data, OperatorInfo, ParamInfo, ParamKind, field};

use crate::describe::{self, TUNED, knob_of, names};

const NAME: &str = "batch-matmul";

pub const BATCHES: &str = "batches";
pub const LAYOUT: &str = "layout";
pub const TRANSPOSE: &str = "transpose";
pub const BROADCAST: &str = "broadcast";
pub const BIAS: &str = "bias";
pub const GROUP: &str = "group";
pub const BATCH_MODE: &str = "batch-mode";
pub const OUTPUT: &str = "output";

/// The Matmul call that a kernel is built on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatmulCall {
    Iterate,
    All,
    Batch,
    NBatch,
}

impl MatmulCall {
    pub fn takes_batches(self) -> bool {
        matches!(self, Self::Batch | Self::NBatch)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bias {
    Shared,
    PerMatrix,
    None,
}

/// The names that a choice offers, and what each stands for.
pub type Options<T> = [(&'static str, T)];

/// All but `tuned`, each with its call and whether that is asynchronous.
pub const VARIANTS: &Options<(MatmulCall, bool)> = &[
    ("iterate-sync", (MatmulCall::Iterate, false)),
    ("iterate-async", (MatmulCall::Iterate, true)),
    ("all-sync", (MatmulCall::All, false)),
    ("all-async", (MatmulCall::All, true)),
    ("batch-sync", (MatmulCall::Batch, false)),
    ("batch-async", (MatmulCall::Batch, true)),
    ("n-batch-sync", (MatmulCall::NBatch, false)),
    ("n-batch-async", (MatmulCall::NBatch, true)),
];
pub const LAYOUTS: &Options<LayoutMode> = &[
    ("BSNGD", LayoutMode::Bsngd),
    ("SBNGD", LayoutMode::Sbngd),
    ("BNGS1S2", LayoutMode::Bngs1s2),
    ("NORMAL", LayoutMode::Normal),
];
/// Whether A is meant, and whether B is. Only one of them can be broadcast.
pub const OPERANDS: &Options<[bool; 2]> = &[
    ("none", [false, false]),
    ("a", [true, false]),
    ("b", [false, true]),
    ("both", [true, true]),
];
pub const BIASES: &Options<Bias> = &[
    ("shared", Bias::Shared),
    ("batch", Bias::PerMatrix),
    ("none", Bias::None),
];
pub const BATCH_MODES: &Options<BatchMode> = &[
    ("less", BatchMode::BatchLessThanL1),
    ("large", BatchMode::BatchLargeThanL1),
    ("single-large", BatchMode::SingleLargeThanL1),
];
/// Whether C passes through UB.
pub const OUTPUTS: &Options<bool> = &[("ub", true), ("gm", false)];

pub fn meaning<T: Copy>(options: &Options<T>, name: &str) -> Option<T> {
    let (_, meaning) = options.iter().find(|(known, _)| *known == name)?;
    Some(*meaning)
}

pub fn info() -> OperatorInfo {
    let variants = VARIANTS.iter().map(|&(name, _)| name).chain([TUNED]);
    OperatorInfo {
        variants: variants
            .map(|name| describe::variant(NAME, name, true))
            .collect(),
        params: params(),
        inputs: names(&["a", "b", "bias"]),
        outputs: names(&["c"]),
        data: Data::Range {
            low: -1.0,
            high: 1.0,
        },
        output_dtype: Some(DType::F32),
        ..describe::operator(NAME, "NBatchMatmul")
    }
}

pub fn params() -> Vec<ParamInfo> {
    let param = |name, kind, default| describe::own_param(NAME, name, kind, default);
    let variants_with = |is_wanted: fn(MatmulCall) -> bool| -> Vec<_> {
        let wanted = VARIANTS.iter().filter(|(_, (call, _))| is_wanted(*call));
        wanted.map(|&(name, _)| name).collect()
    };
    let (plain, batched) = (
        variants_with(|_| true),
        variants_with(MatmulCall::takes_batches),
    );
    let group = ParamKind::Number { min: 0, max: 65535 };
    vec![
        param(
            field::SHAPE,
            ParamKind::Sizes(names(&["M", "N", "K"])),
            "32,256,64",
        ),
        param(
            BATCHES,
            ParamKind::Sizes(names(&["B", "Heads", "G"])),
            "1,1,3",
        ),
        param(
            field::DTYPE,
            ParamKind::DType(vec![DType::F16, DType::Bf16]),
            "f16",
        ),
        param(LAYOUT, choice(LAYOUTS), "BSNGD"),
        param(TRANSPOSE, choice(OPERANDS), "b"),
        param(BROADCAST, choice(&OPERANDS[..3]), "none"),
        param(BIAS, choice(BIASES), "shared"),
        knob_of(&[&batched[..], &[TUNED]].concat(), param(GROUP, group, "0")),
        knob_of(&batched, param(BATCH_MODE, choice(BATCH_MODES), "less")),
        knob_of(&plain, param(OUTPUT, choice(OUTPUTS), "ub")),
    ]
}

fn choice<T>(options: &Options<T>) -> ParamKind {
    ParamKind::Choice(options.iter().map(|&(name, _)| name.to_owned()).collect())
}
