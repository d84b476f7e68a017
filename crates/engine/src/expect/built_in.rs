//! The expectations of a case that runs a built-in operator.

use std::rc::Rc;

use ascope_case::{Message, Value, field};

use super::{Argument, Reference, Subject, Values};
use crate::Files;
use crate::setup::Setup;

/// Finds a mistake in them before the run. `files` has the inputs that come from files.
pub fn check_expected(setup: &Setup, files: &Files) -> Result<(), Message> {
    let values = values(setup, files);
    let mut names = setup.case.expected.keys();
    names.try_for_each(|name| reference(setup, name, files, &values).map(drop))
}

/// `tensors` is as the run left it.
pub fn stream_expected(
    setup: &Setup,
    name: &str,
    tensors: &Files,
    files: &Files,
    sink: &mut dyn FnMut(&[f64]),
) -> Result<(), Message> {
    let values = values(setup, tensors);
    reference(setup, name, files, &values)?.stream(&values, sink)
}

fn reference<'a>(
    setup: &Setup,
    name: &str,
    files: &'a Files,
    values: &Values,
) -> Result<Reference<'a>, Message> {
    let place = setup.outputs.iter().position(|(own, _)| own == name);
    let place = place.ok_or_else(|| Message::new("expect.no-output").with("name", name))?;
    let (_, spec) = &setup.outputs[place];
    let subject = Subject {
        name,
        dtype: spec.dtype,
        shape: Some(&spec.shape),
        place,
    };
    let file = files.get(&field::expect(name));
    Reference::new(&setup.case.expected[name], file, &subject, values)
}

fn values<'a>(setup: &Setup, held: &'a Files) -> Values<'a> {
    let mut values = Values::new(&setup.case, Rc::new(|_| {}));
    for (name, spec) in &setup.inputs {
        let data = setup.built_in.inputs[name].clone();
        let file = held.get(name).filter(|file| file.spec == *spec);
        values.add(name, spec.clone(), data, file.map(|file| &file.bytes[..]));
    }
    let rank = setup
        .inputs
        .first()
        .map_or(0, |(_, spec)| spec.shape.rank());
    let argument = |value: &Value| match value {
        Value::Axes(axes) if axes.is_empty() => {
            Argument::List((0..rank).map(|it| it as f64).collect())
        }
        Value::Axes(axes) => Argument::List(axes.iter().map(|&axis| axis as f64).collect()),
        Value::Flag(flag) => Argument::Number(f64::from(*flag)),
        Value::Number(number) => Argument::Number(f64::from(*number)),
        other => Argument::Text(other.to_string()),
    };
    let params = setup.built_in.params.iter();
    values.arguments = params
        .map(|(name, value)| (name.clone(), argument(value)))
        .collect();
    values
}
