//! The tensors that a request gives to source. Each has fields of its own, and whether the source
//! has such a tensor is known only once it is compiled.

use ascope_base::messages;
use ascope_case::source::text::{self, tensor_name};
use ascope_case::{Case, Catalog, Draft, Message, TensorSpec, Value, field, parse};

use super::refusal::{Part, Refusal};
use super::tensor_files::read_tensor;
use super::tensor_input::{Declared, TensorInput, add_file, names_raw_file};
use super::world::World;
use super::{RunRequest, needs_values};
use crate::Files;
#[cfg(feature = "source")]
use crate::expect::divisors::default_data;

/// This build reads no expressions.
#[cfg(not(feature = "source"))]
fn default_data(_: &Case, _: &str, dtype: ascope_case::DType) -> ascope_case::Data {
    ascope_case::source::default_data(dtype)
}

messages! {
    enum OutputError {
        Malformed { name: String } = "input.output";
    }
}

/// A tensor that is given as both an output and an input is an input.
pub fn resolve(
    request: RunRequest,
    draft: &mut Draft,
    catalog: &Catalog,
    world: &dyn World,
) -> Result<(Case, Files), Refusal> {
    let mut files = Files::new();
    for (name, text) in request.outputs {
        add_output(&tensor_name(&name), text, draft, world)?;
    }
    let mut without_data = Vec::new();
    for (name, input) in request.inputs {
        let name = tensor_name(&name);
        add_input(&name, input, draft, &mut files, world)?;
        without_data.extend((draft.get(&field::input(&name)) == Some("")).then_some(name));
    }
    for (target, _) in &request.expected {
        draft.remove(&field::expect(&tensor_name(field::split_target(target).0)));
    }
    for (target, expected) in request.expected {
        let (name, index) = field::split_target(&target);
        expected.add_expected(
            &field::target(&tensor_name(name), index),
            draft,
            &mut files,
            world,
        )?;
    }
    // Its data is spelled out, because a tensor with none may be taken for an output.
    let case = catalog.resolve(draft).map_err(Refusal::of_fields)?;
    for name in without_data {
        if let Some(dtype) = case.source().and_then(|it| it.tensor(&name).dtype)
            && draft.get(&field::input(&name)) == Some("")
        {
            draft.set(&field::input(&name), default_data(&case, &name, dtype));
        }
    }
    let case = catalog.resolve(draft).map_err(Refusal::of_fields)?;
    // Expectations are still of use, as they decide the shapes of outputs.
    match case.timing_only && !request.saved.is_empty() {
        true => Err(needs_values(Part::Saved)),
        false => Ok((case, files)),
    }
}

fn add_output(
    name: &str,
    text: String,
    draft: &mut Draft,
    world: &dyn World,
) -> Result<(), Message> {
    draft.set(&field::input(name), field::BLANK);
    if parse::plain(&text) == field::ABSENT {
        draft.set(&field::input(name), field::ABSENT);
    } else if let Some(dtype) = parse::dtype(&text) {
        draft.set(&field::dtype_of(name), dtype);
    } else if parse::plain(&text).ends_with(']')
        && let Declared::Generated(spec, data) = TensorInput::Text(text).declare(name, world)?
        && data.is_empty()
    {
        set_spec(name, &spec, draft);
    } else {
        let name = name.to_owned();
        return Err(OutputError::Malformed { name }.into());
    }
    Ok(())
}

fn add_input(
    name: &str,
    input: TensorInput,
    draft: &mut Draft,
    files: &mut Files,
    world: &dyn World,
) -> Result<(), Message> {
    // Bytes or data alone leave the type and the shape to the source.
    match &input {
        TensorInput::Text(path) if names_raw_file(path) => {
            add_file(name, read_tensor(path, world)?, draft, files);
        }
        TensorInput::Text(data) if !input.is_array(world) && text::fill(data).is_ok() => {
            draft.set(&field::input(name), data);
        }
        _ => {
            let declared = input.declare(name, world)?;
            set_spec(name, declared.spec(), draft);
            declared.add_to(name, draft, files);
        }
    }
    Ok(())
}

/// A file of one value with no dimensions leaves the shape blank, which then follows the file.
fn set_spec(name: &str, spec: &TensorSpec, draft: &mut Draft) {
    draft.set(&field::dtype_of(name), spec.dtype);
    draft.set(&field::shape_of(name), Value::Shape(spec.shape.clone()));
}
