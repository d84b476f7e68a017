//! What `list --json` prints. Outside programs depend on these fields, so they are spelled out here.

use ascope_case::{Catalog, OperatorInfo, ParamInfo, ParamKind};
use ascope_engine::export::json::list;
use serde_json::{Value, json};

use crate::lang;

pub fn catalog(catalog: &Catalog) -> Value {
    json!({
        "operators": list(&catalog.operators, operator),
        "devices": list(&catalog.devices, |device| json!({
            "name": device.name,
            "title": device.title,
            "vector_cores": device.vector_cores,
            "mhz": device.mhz,
            "ub_bytes": device.ub_bytes,
            "gm_bytes_per_second": device.gm_bytes_per_second,
        })),
    })
}

fn operator(operator: &OperatorInfo) -> Value {
    json!({
        "name": operator.name,
        "title": operator.title,
        "summary": operator.summary.get(lang()),
        "inputs": operator.inputs,
        "outputs": operator.outputs,
        "data": operator.data.to_string(),
        "variants": list(&operator.variants, |variant| json!({
            "name": variant.name,
            "summary": variant.summary.get(lang()),
        })),
        "parameters": list(&operator.params, parameter),
    })
}

fn parameter(param: &ParamInfo) -> Value {
    let mut value = match &param.kind {
        ParamKind::Shape => json!({ "kind": "shape" }),
        ParamKind::Axes => json!({ "kind": "axes" }),
        ParamKind::Flag => json!({ "kind": "flag" }),
        ParamKind::DType(choices) => json!({ "kind": "dtype", "choices": choices }),
        ParamKind::Number { min, max } => json!({ "kind": "number", "min": min, "max": max }),
        ParamKind::Sizes(names) => json!({ "kind": "sizes", "names": names }),
        ParamKind::Choice(choices) => json!({ "kind": "choice", "choices": choices }),
    };
    value["name"] = json!(param.name);
    value["help"] = json!(param.help.get(lang()));
    value["default"] = json!(param.default);
    value["knob_of"] = json!(param.knob_of);
    value
}
