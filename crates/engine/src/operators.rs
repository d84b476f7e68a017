//! The built-in operators and the devices, and questions to them that need no case.

use ascope_case::{Catalog, DeviceInfo, Draft, Message, OperatorInfo, TensorSpec, field, parse};
use ascope_kernels::{OPERATORS, Operator};
use ascope_sim::{CHIPS, Chip};

pub fn catalog() -> Catalog {
    Catalog {
        operators: OPERATORS.iter().map(|operator| operator.info()).collect(),
        devices: CHIPS.iter().map(device_info).collect(),
    }
}

/// The default is the first.
pub fn device_names() -> impl Iterator<Item = &'static str> {
    CHIPS.iter().map(|chip| chip.name)
}

fn device_info(chip: &Chip) -> DeviceInfo {
    DeviceInfo {
        name: chip.name.to_owned(),
        title: chip.title.to_owned(),
        vector_cores: chip.vector_cores,
        mhz: chip.mhz,
        ub_bytes: chip.arch.ub_bytes,
        gm_bytes_per_second: chip.gm_bytes_per_second,
    }
}

pub(crate) fn find_operator(name: &str) -> Option<(&'static dyn Operator, OperatorInfo)> {
    let mut described = OPERATORS
        .iter()
        .map(|&operator| (operator, operator.info()));
    described.find(|(_, info)| info.name == name)
}

/// The fields of `draft` that an input of this shape and type fixes, with their new text.
///
/// An unknown operator or input fixes none: resolving the draft names that mistake.
pub fn fields_for(draft: &Draft, input: &str, spec: &TensorSpec) -> Result<Draft, Message> {
    let name = draft.get(field::OPERATOR).map(parse::plain);
    match find_operator(&name.unwrap_or_else(|| OPERATORS[0].info().name)) {
        Some((operator, info)) if info.inputs.iter().any(|known| known == input) => {
            operator.fields_for(input, spec, draft)
        }
        _ => Ok(Draft::default()),
    }
}
