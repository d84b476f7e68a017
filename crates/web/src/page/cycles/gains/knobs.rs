//! The cases to try: the one that ran, with one knob at a time turned through its range.

use ascope_case::sweep::knob_values;
use ascope_case::{Case, Catalog, Draft, Lang, OperatorInfo, ParamKind, Text, Value, field};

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

pub fn knobs(catalog: &Catalog, operator: &OperatorInfo, case: &Case) -> Vec<Knob> {
    let base = Draft::from(case);
    let knob = |field: String, label, [min, max, current]: [u32; 3]| {
        let setting = |value| {
            let mut draft = base.clone();
            draft.set(&field, value);
            let case = catalog.resolve(&draft).ok()?;
            Some(Setting { value, case })
        };
        Knob {
            settings: knob_values(min, max, current).filter_map(setting).collect(),
            field,
            label,
            current,
        }
    };
    let own = operator.params.iter().filter_map(|param| {
        let (&ParamKind::Number { min, max }, &Value::Number(current)) =
            (&param.kind, case.param(&param.name)?)
        else {
            return None;
        };
        Some(knob(
            param.field(),
            param.label.clone(),
            [min, max, current],
        ))
    });
    let cores = most_cores(catalog, operator, case).map(|most| {
        let [en, zh] = Lang::ALL.map(|lang| say!(lang, "form.cores"));
        knob(
            field::CORES.to_owned(),
            Text { en, zh },
            [1, most, case.cores],
        )
    });
    let knobs = own.chain(cores);
    knobs.filter(|knob| knob.settings.len() > 1).collect()
}

/// None for a variant that can use only one.
fn most_cores(catalog: &Catalog, operator: &OperatorInfo, case: &Case) -> Option<u32> {
    let mut variants = operator.variants.iter();
    variants.find(|variant| Some(&*variant.name) == case.variant() && variant.parallel)?;
    Some(catalog.device(&case.device)?.vector_cores)
}
