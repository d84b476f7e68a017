//! Turns arguments into a case and its files.

use ascope_case::source::text;
use ascope_case::{Case, Catalog, Draft, FieldError, Message, TensorSpec, field, parse};
use ascope_engine::{Files, Tensors};
use rust_i18n::t;

use crate::arguments::CaseArguments;
use crate::subject::Subject;
use crate::tensor_options::{InputSource, is_npy, read_expected, read_input};
use crate::{Failure, lang, source_tensors, tensor_files};

pub struct Request {
    pub case: Case,
    pub files: Files,
    /// The files of a folder that are no part of the case.
    pub skipped: Vec<String>,
    /// What a link holds beside its case.
    pub companions: Draft,
}

impl Request {
    pub fn read(arguments: &CaseArguments) -> Result<Self, Failure> {
        let catalog = ascope_engine::catalog();
        let Subject { mut draft, skipped } = Subject::read(arguments, &catalog)?;
        let options = options(arguments, &draft)?;
        draft.merge(&options);
        let mut files = Files::new();
        if !draft.has_source() {
            return Self::of_operator(arguments, &catalog, draft, &options);
        }
        source_tensors::read(arguments, &mut draft, &mut files)?;
        let case = catalog.resolve(&draft).map_err(field_errors)?;
        check_values_exist(arguments, &case)?;
        Ok(Self {
            case,
            files,
            skipped,
            companions: draft.companions(),
        })
    }

    fn of_operator(
        arguments: &CaseArguments,
        catalog: &Catalog,
        mut draft: Draft,
        options: &Draft,
    ) -> Result<Self, Failure> {
        if !arguments.output.is_empty() {
            return Err(Failure(t!("input.fixed-outputs").into()));
        }
        let mut files = Files::new();
        let mut declared = Vec::new();
        for (name, text) in &arguments.input {
            let (spec, source) = read_input(name, text)?;
            draft.merge(&ascope_engine::fields_for(&draft, name, &spec)?);
            let data = match source {
                InputSource::File(tensor) => {
                    files.insert(name.clone(), tensor);
                    field::FILE
                }
                InputSource::Generated(data) => data,
            };
            draft.set(&field::input(name), data);
            check_agreement(catalog, &draft, options, name, &spec)?;
            declared.push((name, spec));
        }
        let case = catalog.resolve(&draft).map_err(field_errors)?;
        let tensors = Tensors::of(&case).expect("the case was resolved");
        for (name, spec) in declared {
            check_declared(&tensors, name, &spec)?;
        }
        check_tensor_options(arguments, &case, &tensors)?;
        for (name, text) in &arguments.expect {
            draft.remove(&field::expect(name));
            match is_npy(text) {
                true => drop(files.insert(name.clone(), tensor_files::read_npy(text)?)),
                false => read_expected(name, text, &mut draft, &mut files)?,
            }
        }
        Ok(Self {
            case: catalog.resolve(&draft).map_err(field_errors)?,
            files,
            skipped: Vec::new(),
            companions: draft.companions(),
        })
    }
}

/// The fields that the options set. Macros add to those of `start`.
fn options(arguments: &CaseArguments, start: &Draft) -> Result<Draft, Failure> {
    let mut draft = Draft::default();
    if !arguments.defines.is_empty() {
        let mut defines = text::defines(start.get(field::DEFINES).unwrap_or_default())?;
        for define in &arguments.defines {
            defines.push(text::define(define)?);
        }
        draft.set(field::DEFINES, text::write_defines(&defines));
    }
    let axes = (!arguments.axes.is_empty()).then(|| arguments.axes.join(","));
    let options = [
        (field::VARIANT, arguments.variant.as_deref()),
        (field::SHAPE, arguments.shape.as_deref()),
        (field::DTYPE, arguments.dtype.as_deref()),
        (field::AXES, axes.as_deref()),
        (field::KEEPDIM, arguments.keepdim.then_some("true")),
        (field::DEVICE, arguments.device.as_deref()),
        (field::CORES, arguments.cores.as_deref()),
        (field::STEPS, arguments.steps.as_deref()),
        (field::SEED, arguments.seed.as_deref()),
        (field::RTOL, arguments.rtol.as_deref()),
        (field::ATOL, arguments.atol.as_deref()),
        (
            field::MODE,
            arguments.timing_only.then_some(field::TIMING_ONLY),
        ),
    ];
    for (name, text) in options {
        if let Some(text) = text {
            draft.set(name, text);
        }
    }
    for (name, text) in &arguments.set {
        match start.has_source() {
            true => draft.set(&field::argument(name), text),
            false => draft.set(&field::param(name), text),
        }
    }
    Ok(draft)
}

/// An input fixes some fields, so options may only repeat them.
fn check_agreement(
    catalog: &Catalog,
    draft: &Draft,
    options: &Draft,
    name: &str,
    spec: &TensorSpec,
) -> Result<(), Failure> {
    let meaning = |draft: &Draft| catalog.resolve(draft).map(|case| case.fields());
    for field in options.names() {
        let text = options.get(field).unwrap_or_default();
        let mut as_typed = draft.clone();
        as_typed.set(field, text);
        if meaning(&as_typed) != meaning(draft) {
            let option = match field.strip_prefix(field::KNOB_PREFIX) {
                Some(knob) => format!("--set {knob}={}", parse::quoted(text)),
                None => format!("--{field} {}", parse::quoted(text)),
            };
            let text = t!("input.disagrees", name = name, spec = spec, option = option);
            return Err(Failure(text.into()));
        }
    }
    Ok(())
}

/// A later input may have changed what an earlier one fixed.
fn check_declared(tensors: &Tensors, name: &str, found: &TensorSpec) -> Result<(), Failure> {
    let text = match tensors.inputs.iter().find(|(known, _)| known == name) {
        Some((_, spec)) if spec == found => return Ok(()),
        Some((_, spec)) => t!("input.clashes", name = name, found = found, spec = spec),
        None => t!("input.unused", name = name),
    };
    Err(Failure(text.into()))
}

/// Before the run, so that none is wasted.
fn check_tensor_options(
    arguments: &CaseArguments,
    case: &Case,
    tensors: &Tensors,
) -> Result<(), Failure> {
    let names = |list: &[(String, _)]| list.iter().map(|(name, _)| name.clone()).collect();
    let outputs: Vec<_> = names(&tensors.outputs);
    let all = [names(&tensors.inputs), outputs.clone()].concat();
    let options = [
        ("--save", &arguments.save, &all),
        ("--expect", &arguments.expect, &outputs),
    ];
    check_values_exist(arguments, case)?;
    for (option, assignments, choices) in options {
        if let Some((name, _)) = assignments.iter().find(|(name, _)| !choices.contains(name)) {
            return Err(not_a_choice(option, name, choices));
        }
    }
    Ok(())
}

fn check_values_exist(arguments: &CaseArguments, case: &Case) -> Result<(), Failure> {
    // A source's expectations still decide the shapes of its outputs.
    let is_pointless = !arguments.expect.is_empty() && case.source().is_none();
    let option = match (arguments.save.is_empty(), is_pointless) {
        (false, _) if case.timing_only => "--save",
        (_, true) if case.timing_only => "--expect",
        _ => return Ok(()),
    };
    Err(Failure(t!("input.no-values", option = option).into()))
}

pub fn not_a_choice(option: &str, name: &str, choices: &[String]) -> Failure {
    let message = Message::new("input.choice")
        .with("text", parse::quoted(name))
        .with("choices", choices.join(", "));
    Failure(format!("{option}: {}", message.text(lang())))
}

pub fn field_errors(errors: Vec<FieldError>) -> Failure {
    let line = |error: &FieldError| {
        format!(
            "{}: {}",
            parse::quoted(&error.field),
            error.message.text(lang())
        )
    };
    Failure(errors.iter().map(line).collect::<Vec<_>>().join("\n"))
}
