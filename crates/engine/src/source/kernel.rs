//! Binds a kernel alone, whose tensors and arguments follow from its signature.

use std::collections::BTreeMap;

use ascope_ascendc::host::{
    KernelParameter, PointerUsage, Session, SourceError, StandaloneKernel, Value,
};
use ascope_base::messages;
use ascope_case::description::{ArgumentKind, Role, ShapeOrigin, TensorInfo};
use ascope_case::source::Fill;
use ascope_case::{DType, Data, Shape, field, parse};

use super::binder::Binder;
use super::inputs::is_tiling;
use super::launch::{EntryPoint, KernelLaunch};
use crate::description::row;

messages! {
    enum ArrayError {
        TooManyValues { count: u64 } = "form.too-many-values";
    }
}

struct Pointer<'a> {
    name: &'a str,
    /// By the pointer's type, or by the kernel's use of it.
    usage: PointerUsage,
}

pub fn bind(
    binder: &mut Binder,
    kernel: StandaloneKernel,
    session: &Session,
) -> Result<KernelLaunch, SourceError> {
    binder.description.entry = Some(kernel.name.clone());
    let values = add_values(binder, &kernel);
    let blocks = add_blocks(binder, &kernel);
    let mut usages = kernel.dry_run(session, blocks, &values);
    let pointers = kernel
        .parameters
        .iter()
        .filter_map(|parameter| match parameter {
            KernelParameter::Pointer {
                name,
                is_workspace: true,
            } if !binder.source.tensors.contains_key(name) => None,
            KernelParameter::Pointer { name, .. } => Some(Pointer {
                name,
                usage: usages.remove(name).unwrap_or_default(),
            }),
            KernelParameter::Value { .. } => None,
        });
    let pointers: Vec<_> = pointers.collect();
    add_tensors(binder, &pointers)?;
    binder.find_unused_fields();
    binder.stop_on_errors()?;
    binder.check_limits(0)?;
    Ok(KernelLaunch {
        entry: EntryPoint::Alone {
            kernel,
            blocks,
            values,
        },
        initial: BTreeMap::new(),
    })
}

fn add_values(binder: &mut Binder, kernel: &StandaloneKernel) -> BTreeMap<String, Value> {
    let mut values = BTreeMap::new();
    for parameter in &kernel.parameters {
        let KernelParameter::Value {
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
        let mut given = binder.source.arguments.keys();
        let is_begun = owner.is_some_and(|owner| given.any(|other| other.starts_with(&owner)));
        let fits = |value: &Value| match value.bytes(*scalar)?.len() as u64
            > count * u64::from(scalar.size())
        {
            true => Err(ArrayError::TooManyValues { count: *count }.into()),
            false => Ok(()),
        };
        let value = binder.add_argument(name, *kind, is_begun.then(|| "0".to_owned()), fits);
        values.extend(value.map(|value| (name.clone(), value)));
    }
    values
}

/// The block count is an argument like the others, unless the kernel has one of that name.
fn add_blocks(binder: &mut Binder, kernel: &StandaloneKernel) -> u32 {
    let default = match (
        binder.case.leaves_open(field::CORES),
        kernel.asks_for_its_block(),
    ) {
        (false, _) => binder.case.cores,
        (true, true) => field::USUAL_BLOCKS,
        (true, false) => 1,
    };
    if binder
        .description
        .arguments
        .iter()
        .any(|known| known.name == field::BLOCKS)
    {
        return default;
    }
    let read = |value: &Value| {
        let number = value.numbers().unwrap_or_default()[0];
        parse::number(&number.to_string(), 1, u16::MAX.into())
    };
    let fits = |value: &Value| read(value).map(drop);
    let value = binder.add_argument(
        field::BLOCKS,
        ArgumentKind::Int,
        Some(default.to_string()),
        fits,
    );
    value.and_then(|value| read(&value).ok()).unwrap_or(default)
}

fn add_tensors(binder: &mut Binder, pointers: &[Pointer]) -> Result<(), SourceError> {
    let given = pointers
        .iter()
        .find_map(|it| binder.given_dtype(it.name, &[]));
    let usual = binder.source.dtype.or(given).unwrap_or(DType::F16);
    let dtype_of = |binder: &Binder, it: &Pointer| {
        binder
            .given_dtype(it.name, &[])
            .or(it.usage.dtype)
            .unwrap_or(usual)
    };
    let row_of = |it: &Pointer, role| TensorInfo {
        optional: true,
        ..row(it.name, role)
    };
    let outputs = outputs(binder, pointers);
    let (outputs, inputs): (Vec<_>, Vec<_>) =
        pointers.iter().partition(|it| outputs.contains(&it.name));
    for input in inputs {
        binder.require_tiling_values(input.name);
        binder.add_input(
            row_of(input, Role::Input),
            dtype_of(binder, input),
            binder.default_shape(),
        );
    }
    binder.check_limits(0)?;
    binder.expect_inputs();
    for output in outputs {
        let (name, dtype) = (output.name, dtype_of(binder, output));
        let shape = binder.expect(name, name, dtype, binder.given_shape(name));
        binder.add_output(
            row_of(output, Role::Output),
            dtype,
            shape.unwrap_or_else(|| output_shape(binder)),
        );
    }
    Ok(())
}

/// Lists of values give no shape to other inputs, as they may be axes or sizes. Where there are
/// only lists, the longest is the data.
fn output_shape(binder: &Binder) -> (Shape, ShapeOrigin) {
    let rows = binder.description.tensors.iter();
    let inputs: Vec<_> = rows
        .filter(|row| row.data.is_some() && !is_tiling(&row.name))
        .collect();
    let are_lists = (inputs.iter()).all(|row| matches!(row.data, Some(Data::Literal(_))));
    let shapes = inputs
        .iter()
        .filter_map(|row| Some(&row.spec.as_ref()?.shape));
    match (
        binder.default_shape(),
        shapes.max_by_key(|it| it.elements()),
    ) {
        ((_, ShapeOrigin::Default), Some(longest)) if are_lists => {
            (longest.clone(), ShapeOrigin::Default)
        }
        (usual, _) => usual,
    }
}

/// Those that are declared so, have an expectation but no data, or were seen to be written. With
/// none of these it is the last pointer, as outputs follow inputs by convention.
fn outputs<'a>(binder: &Binder, pointers: &[Pointer<'a>]) -> Vec<&'a str> {
    let is_checked = |it: &Pointer| binder.case.expected.contains_key(it.name);
    let is_output = |it: &&Pointer| match binder.fill(it.name) {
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
        outputs.extend(last.filter(|it| binder.fill(it.name).is_none()));
    }
    outputs.into_iter().map(|it| it.name).collect()
}
