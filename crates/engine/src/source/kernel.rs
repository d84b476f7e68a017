//! The form of a kernel alone, which follows from its signature.

use std::collections::BTreeMap;

use ascope_ascendc::host::{Kernel, Parameter, Refusal, Session, Usage, Value};
use ascope_case::source::{ArgumentKind, Fill, Role, TensorInfo};
use ascope_case::{DType, Message, field, parse};

use super::Plan;
use super::direct::{Direct, Launcher};
use super::form::{Form, row};
use super::inputs::is_tiling;

const BLOCKS: &str = "blocks";
/// What the vendor's first samples launch, and many kernels take for granted.
const USUAL_BLOCKS: u32 = 8;

struct Pointer<'a> {
    name: &'a str,
    /// By the pointer's type, or by the kernel's use of it.
    usage: Usage,
}

pub fn plan(form: &mut Form, kernel: Kernel, session: &Session) -> Result<Plan, Refusal> {
    form.info.entry = Some(kernel.name.clone());
    let values = add_values(form, &kernel);
    let blocks = add_blocks(form, &kernel);
    let mut usages = kernel.survey(session, blocks, &values);
    let pointers = kernel
        .parameters
        .iter()
        .filter_map(|parameter| match parameter {
            Parameter::Pointer {
                name,
                is_workspace: true,
            } if !form.source.tensors.contains_key(name) => None,
            Parameter::Pointer { name, .. } => Some(Pointer {
                name,
                usage: usages.remove(name).unwrap_or_default(),
            }),
            Parameter::Value { .. } => None,
        });
    let pointers: Vec<_> = pointers.collect();
    add_tensors(form, &pointers)?;
    form.find_unused_fields();
    form.stop_on_errors()?;
    form.check_limits(0)?;
    Ok(Plan::Direct(Box::new(Direct {
        launcher: Launcher::Alone {
            kernel,
            blocks,
            values,
        },
        initial: BTreeMap::new(),
    })))
}

fn add_values(form: &mut Form, kernel: &Kernel) -> BTreeMap<String, Value> {
    let mut values = BTreeMap::new();
    for parameter in &kernel.parameters {
        let Parameter::Value {
            name,
            kind,
            scalar,
            count,
        } = parameter
        else {
            continue;
        };
        // As in C++, the fields that an initialiser leaves out are zero.
        let owner = name.split_once('.').map(|(owner, _)| format!("{owner}."));
        let mut given = form.source.arguments.keys();
        let is_begun = owner.is_some_and(|owner| given.any(|other| other.starts_with(&owner)));
        let fits = |value: &Value| match value.bytes(*scalar)?.len() as u64
            > count * u64::from(scalar.size())
        {
            true => Err(Message::new("form.too-many-values").with("count", count)),
            false => Ok(()),
        };
        let value = form.add_argument(name, *kind, is_begun.then(|| "0".to_owned()), fits);
        values.extend(value.map(|value| (name.clone(), value)));
    }
    values
}

/// The block count is an argument like the others, unless the kernel has one of that name.
fn add_blocks(form: &mut Form, kernel: &Kernel) -> u32 {
    let default = match (
        form.case.leaves_open(field::CORES),
        kernel.asks_for_its_block(),
    ) {
        (false, _) => form.case.cores,
        (true, true) => USUAL_BLOCKS,
        (true, false) => 1,
    };
    if form.info.arguments.iter().any(|known| known.name == BLOCKS) {
        return default;
    }
    let read = |value: &Value| {
        let number = value.numbers().unwrap_or_default()[0];
        parse::number(&number.to_string(), 1, u16::MAX.into())
    };
    let fits = |value: &Value| read(value).map(drop);
    let value = form.add_argument(BLOCKS, ArgumentKind::Int, Some(default.to_string()), fits);
    value.and_then(|value| read(&value).ok()).unwrap_or(default)
}

fn add_tensors(form: &mut Form, pointers: &[Pointer]) -> Result<(), Refusal> {
    let given = pointers
        .iter()
        .find_map(|it| form.given_dtype(it.name, &[]));
    let usual = form.source.dtype.or(given).unwrap_or(DType::F16);
    let dtype_of = |form: &Form, it: &Pointer| {
        form.given_dtype(it.name, &[])
            .or(it.usage.dtype)
            .unwrap_or(usual)
    };
    let row_of = |it: &Pointer, role| TensorInfo {
        optional: true,
        ..row(it.name, role)
    };
    let outputs = outputs(form, pointers);
    let (outputs, inputs): (Vec<_>, Vec<_>) =
        pointers.iter().partition(|it| outputs.contains(&it.name));
    for input in inputs {
        form.require_tiling_values(input.name);
        form.add_input(
            row_of(input, Role::Input),
            dtype_of(form, input),
            form.default_shape(),
        );
    }
    form.check_limits(0)?;
    form.expect_inputs();
    for output in outputs {
        let (name, dtype) = (output.name, dtype_of(form, output));
        let shape = form.expect(name, name, dtype, form.given_shape(name));
        form.add_output(
            row_of(output, Role::Output),
            dtype,
            shape.unwrap_or_else(|| form.default_shape()),
        );
    }
    Ok(())
}

/// Those that are declared so, have an expectation but no data, or were seen to be written. With
/// none of these it is the last pointer, as outputs follow inputs by convention.
fn outputs<'a>(form: &Form, pointers: &[Pointer<'a>]) -> Vec<&'a str> {
    let is_checked = |it: &Pointer| form.case.expected.contains_key(it.name);
    let is_output = |it: &&Pointer| match form.fill(it.name) {
        Some(fill) => *fill == Fill::Blank,
        None => it.usage.is_written || is_checked(it),
    };
    let mut outputs: Vec<_> = pointers.iter().filter(is_output).collect();
    if outputs.is_empty()
        && !pointers
            .iter()
            .any(|it| it.usage.is_written || is_checked(it))
    {
        let last = pointers.iter().rfind(|it| !is_tiling(it.name));
        outputs.extend(last.filter(|it| form.fill(it.name).is_none()));
    }
    outputs.into_iter().map(|it| it.name).collect()
}
