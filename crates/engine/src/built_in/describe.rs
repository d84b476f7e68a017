//! A built-in operator's tensors and parameters, in the rows that source has too.

use ascope_case::description::{ArgumentInfo, ArgumentKind, Role, ShapeOrigin, TensorInfo};
use ascope_case::{BuiltIn, Description, OperatorInfo, ParamKind, TensorSpec, Value};
use ascope_kernels::Operator;

use crate::description::row;

/// There is a row for all that the operator names. A tensor that this case lacks has no spec, and
/// the knob of another variant has no value.
pub fn describe(
    operator: &dyn Operator,
    info: &OperatorInfo,
    built_in: &BuiltIn,
    device: &str,
) -> Description {
    let rows = |names: &[String], specs: &[TensorSpec], role| -> Vec<_> {
        let tensor = |(place, name): (usize, &String)| TensorInfo {
            spec: specs.get(place).cloned(),
            shape_origin: ShapeOrigin::Parameters,
            data: built_in.inputs.get(name).cloned(),
            ..row(name, role)
        };
        names.iter().enumerate().map(tensor).collect()
    };
    let signature = operator.signature(built_in);
    let mut tensors = rows(&info.inputs, &signature.inputs, Role::Input);
    tensors.extend(rows(&info.outputs, &signature.outputs, Role::Output));
    let arguments = info.params.iter().map(|param| ArgumentInfo {
        name: param.name.clone(),
        kind: match param.kind {
            ParamKind::Shape | ParamKind::Sizes(_) | ParamKind::Axes => ArgumentKind::Ints,
            ParamKind::DType(_) | ParamKind::Choice(_) => ArgumentKind::Text,
            ParamKind::Flag => ArgumentKind::Bool,
            ParamKind::Number { .. } => ArgumentKind::Int,
        },
        value: built_in.param(&param.name).map(Value::to_string),
    });
    Description {
        entry: Some(info.name.clone()),
        device: device.to_owned(),
        tensors,
        arguments: arguments.collect(),
        ..Description::default()
    }
}
