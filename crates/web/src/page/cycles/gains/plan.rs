//! The cases to try: the one that ran, with one knob at a time turned through its range.

use ascope_case::sweep::knob_values;
use ascope_case::{Case, Catalog, Lang, OperatorInfo, ParamKind, Text, Value, field};

use crate::words::say;

pub struct Knob {
    pub field: String,
    pub label: Text,
    pub current: u32,
    /// In order of value.
    pub settings: Vec<Setting>,
}

pub struct Setting {
    pub value: u32,
    pub case: Case,
}

/// Only an element-wise kernel is simple enough that each knob has one plain effect.
pub fn is_element_wise(operator: &OperatorInfo) -> bool {
    let mut kinds = operator.params.iter().map(|param| &param.kind);
    !kinds.any(|kind| matches!(kind, ParamKind::Axes | ParamKind::Sizes(_)))
}

pub fn knobs(catalog: &Catalog, operator: &OperatorInfo, ran: &Case) -> Vec<Knob> {
    let base = for_timing(operator, ran);
    let own = operator.params.iter().filter_map(|param| {
        let (&ParamKind::Number { min, max }, &Value::Number(current)) =
            (&param.kind, base.param(&param.name)?)
        else {
            return None;
        };
        let setting = |value| with_param(&base, &param.name, value);
        Some(Knob {
            field: param.field(),
            label: param.label.clone(),
            current,
            settings: knob_values(min, max, current).map(setting).collect(),
        })
    });
    let knobs = own.chain(cores(catalog, operator, &base));
    knobs.filter(|knob| knob.settings.len() > 1).collect()
}

/// Cycles need no values, and so no files either.
fn for_timing(operator: &OperatorInfo, ran: &Case) -> Case {
    let mut case = ran.clone();
    case.timing_only = true;
    for data in case
        .built_in_mut()
        .into_iter()
        .flat_map(|it| it.inputs.values_mut())
    {
        *data = operator.data.clone();
    }
    case
}

fn with_param(base: &Case, name: &str, value: u32) -> Setting {
    let mut case = base.clone();
    let mut params = case
        .built_in_mut()
        .into_iter()
        .flat_map(|it| &mut it.params);
    if let Some((_, own)) = params.find(|(known, _)| known == name) {
        *own = Value::Number(value);
    }
    Setting { value, case }
}

fn cores(catalog: &Catalog, operator: &OperatorInfo, base: &Case) -> Option<Knob> {
    let mut variants = operator.variants.iter();
    let own = &base.built_in()?.variant;
    variants.find(|variant| variant.name == *own && variant.parallel)?;
    let most = catalog.device(&base.device)?.vector_cores;
    let setting = |value| Setting {
        value,
        case: Case {
            cores: value,
            ..base.clone()
        },
    };
    Some(Knob {
        field: field::CORES.to_owned(),
        label: Text {
            en: say!(Lang::En, "form.cores"),
            zh: say!(Lang::Zh, "form.cores"),
        },
        current: base.cores,
        settings: knob_values(1, most, base.cores).map(setting).collect(),
    })
}
