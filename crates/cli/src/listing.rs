//! What `ascope list` prints.

use ascope_case::{
    Catalog, DType, DeviceInfo, OperatorInfo, ParamInfo, ParamKind, byte_size, field,
};
use rust_i18n::t;

use crate::lang;

pub fn catalog(catalog: &Catalog) -> String {
    let mut lines: Vec<_> = catalog.operators.iter().flat_map(operator).collect();
    lines.push(t!("list.devices").into());
    lines.extend(catalog.devices.iter().map(device));
    lines.join("\n")
}

fn row(name: &str, text: &str) -> String {
    format!("  {name:<26} {text}")
}

fn operator(operator: &OperatorInfo) -> Vec<String> {
    let mut lines = vec![format!(
        "{}: {}",
        operator.name,
        operator.summary.get(lang())
    )];
    for variant in &operator.variants {
        let option = format!("--variant {}", variant.name);
        lines.push(row(&option, variant.summary.get(lang())));
    }
    lines.extend(operator.params.iter().map(parameter));
    lines.push(String::new());
    lines
}

fn parameter(param: &ParamInfo) -> String {
    let is_knob = param.field().starts_with(field::KNOB_PREFIX);
    let values = match &param.kind {
        ParamKind::Shape => "N,N,...".to_owned(),
        ParamKind::Axes => "A,A,...".to_owned(),
        ParamKind::Flag if is_knob => "true|false".to_owned(),
        ParamKind::Flag => String::new(),
        ParamKind::DType(choices) => {
            let names: Vec<_> = choices.iter().copied().map(DType::name).collect();
            names.join("|")
        }
        ParamKind::Number { min, max } => format!("{min}..{max}"),
        ParamKind::Sizes(names) => names.join(","),
        ParamKind::Choice(names) => names.join("|"),
    };
    let option = match is_knob {
        true => format!("--set {}={values}", param.name),
        false => format!("--{} {values}", param.name),
    };
    let help = param.help.get(lang());
    row(
        &option,
        &t!("list.parameter", help = help, default = param.default),
    )
}

fn device(device: &DeviceInfo) -> String {
    let text = t!(
        "list.device",
        title = device.title,
        cores = device.vector_cores,
        mhz = device.mhz,
        ub = byte_size(device.ub_bytes.into()),
        bandwidth = device.gm_bytes_per_second / 1e9,
    );
    row(&format!("--device {}", device.name), &text)
}
