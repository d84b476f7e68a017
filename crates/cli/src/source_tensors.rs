//! The options that name the tensors of Ascend C source.

use ascope_case::source::text::{self, tensor_name};
use ascope_case::source::{Role, SourceKind, default_data};
use ascope_case::{Draft, FieldError, SourceInfo, TensorSpec, Value, field, parse};
use ascope_engine::Files;
use rust_i18n::t;

use crate::arguments::CaseArguments;
use crate::request::not_a_choice;
use crate::tensor_options::{InputSource, is_npy, is_raw, read_expected, read_input};
use crate::{Failure, lang, tensor_files};

/// A tensor that is given as both an output and an input is an input.
pub fn read(
    arguments: &CaseArguments,
    draft: &mut Draft,
    files: &mut Files,
) -> Result<(), Failure> {
    for (name, text) in &arguments.output {
        add_output(&tensor_name(name), text, draft)?;
    }
    for (name, text) in &arguments.input {
        add_input(&tensor_name(name), text, draft, files)?;
    }
    for (name, text) in &arguments.expect {
        read_expected(&tensor_name(name), text, draft, files)?;
    }
    Ok(())
}

fn add_output(name: &str, text: &str, draft: &mut Draft) -> Result<(), Failure> {
    draft.set(&field::input(name), field::BLANK);
    if parse::plain(text) == field::ABSENT {
        draft.set(&field::input(name), field::ABSENT);
    } else if let Some(dtype) = parse::dtype(text) {
        draft.set(&field::dtype_of(name), dtype);
    } else if parse::plain(text).ends_with(']')
        && let (spec, InputSource::Generated("")) = read_input(name, text)?
    {
        set_spec(name, &spec, draft);
    } else {
        return Err(Failure(t!("input.output", name = name).into()));
    }
    Ok(())
}

fn add_input(name: &str, text: &str, draft: &mut Draft, files: &mut Files) -> Result<(), Failure> {
    let data = field::input(name);
    if is_raw(text) {
        files.insert(name.to_owned(), tensor_files::read_bytes(text)?);
        draft.set(&data, field::FILE);
        return Ok(());
    }
    // Data alone leaves the type and the shape to the source.
    if !is_npy(text) && text::fill(text).is_ok() {
        draft.set(&data, text);
        return Ok(());
    }
    let (spec, source) = read_input(name, text)?;
    set_spec(name, &spec, draft);
    match source {
        InputSource::File(tensor) => {
            files.insert(name.to_owned(), tensor);
            draft.set(&data, field::FILE);
        }
        InputSource::Generated("") => draft.set(&data, default_data(spec.dtype)),
        InputSource::Generated(text) => draft.set(&data, text),
    }
    Ok(())
}

/// A file of one value with no dimensions leaves the shape blank, which then follows the file.
fn set_spec(name: &str, spec: &TensorSpec, draft: &mut Draft) {
    draft.set(&field::dtype_of(name), spec.dtype);
    draft.set(&field::shape_of(name), Value::Shape(spec.shape.clone()));
}

/// Refuses names that the source does not have, and says what else it needs.
pub fn check(arguments: &CaseArguments, info: &SourceInfo) -> Result<(), Failure> {
    let tensors: Vec<_> = info.tensors.iter().map(|it| it.name.clone()).collect();
    let values: Vec<_> = info.arguments.iter().map(|it| it.name.clone()).collect();
    // A link may keep the fields of a tensor that its source has since lost.
    let options = [
        ("--input", &arguments.input, &tensors, field::INPUT_PREFIX),
        ("--output", &arguments.output, &tensors, field::INPUT_PREFIX),
        (
            "--expect",
            &arguments.expect,
            &tensors,
            field::EXPECT_PREFIX,
        ),
        ("--set", &arguments.set, &values, field::KNOB_PREFIX),
    ];
    for (option, assignments, choices, prefix) in options {
        let is_unused = |name: &&String| {
            let spellings = [(*name).clone(), tensor_name(name)];
            (spellings.iter()).any(|name| info.unused_fields.contains(&format!("{prefix}{name}")))
        };
        if let Some(name) = assignments.iter().map(|(name, _)| name).find(is_unused) {
            return Err(not_a_choice(option, name, choices));
        }
    }
    // The rows of a program are not all known until it has run.
    let is_complete = info.kind != Some(SourceKind::Program)
        && info.errors.is_empty()
        && info.diagnostics.is_empty();
    let mut saved = arguments.save.iter().map(|(name, _)| name);
    if let Some(name) = saved.find(|name| is_complete && info.tensor(name).is_none()) {
        return Err(not_a_choice("--save", name, &tensors));
    }
    let line = |error: &FieldError| {
        format!(
            "{}: {}",
            option_for(&error.field, info),
            error.message.text(lang())
        )
    };
    match info.errors.is_empty() {
        true => Ok(()),
        false => Err(Failure(
            info.errors.iter().map(line).collect::<Vec<_>>().join("\n"),
        )),
    }
}

/// The option that mends a field.
fn option_for(field: &str, info: &SourceInfo) -> String {
    let Some((_, name)) = field.split_once('.') else {
        return format!("--{field}");
    };
    let option = match info.tensor(name) {
        _ if field.starts_with(field::KNOB_PREFIX) => "set",
        _ if field.starts_with(field::EXPECT_PREFIX) => "expect",
        Some(tensor) if tensor.role == Role::Output => "output",
        _ => "input",
    };
    format!("--{option} {name}")
}
