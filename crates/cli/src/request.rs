//! Turns arguments into a case and its files.

use ascope_case::{
    Case, Catalog, Draft, FieldError, Message, Tensor, TensorSpec, field, link, parse,
};
use ascope_engine::{Files, Tensors};
use rust_i18n::t;

use crate::arguments::CaseArguments;
use crate::{Failure, lang, note, tensor_files};

pub struct Request {
    pub case: Case,
    pub files: Files,
}

impl Request {
    pub fn read(arguments: &CaseArguments) -> Result<Self, Failure> {
        let catalog = ascope_engine::catalog();
        let mut draft = starting_draft(&arguments.subject, &catalog)?;
        let options = options(arguments);
        draft.merge(&options);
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
            check_agreement(&catalog, &draft, &options, name, &spec)?;
            declared.push((name, spec));
        }
        let case = catalog.resolve(&draft).map_err(field_errors)?;
        let tensors = Tensors::of(&case).expect("the case was resolved");
        for (name, spec) in declared {
            check_declared(&tensors, name, &spec)?;
        }
        check_tensor_options(arguments, &case, &tensors)?;
        for (name, path) in &arguments.expect {
            files.insert(name.clone(), tensor_files::read_npy(path)?);
        }
        Ok(Self { case, files })
    }
}

fn starting_draft(subject: &str, catalog: &Catalog) -> Result<Draft, Failure> {
    if !link::is_link(subject) {
        let mut draft = Draft::default();
        draft.set(field::OPERATOR, subject);
        return Ok(draft);
    }
    let link::Opened { mut draft, notice } = link::open(subject)?;
    notice.iter().for_each(note);
    draft.release_defaults(catalog);
    Ok(draft)
}

/// The fields that the options set.
fn options(arguments: &CaseArguments) -> Draft {
    let mut draft = Draft::default();
    let axes = (!arguments.axes.is_empty()).then(|| arguments.axes.join(","));
    let options = [
        (field::VARIANT, arguments.variant.as_deref()),
        (field::SHAPE, arguments.shape.as_deref()),
        (field::DTYPE, arguments.dtype.as_deref()),
        (field::AXES, axes.as_deref()),
        (field::KEEPDIM, arguments.keepdim.then_some("true")),
        (field::DEVICE, arguments.device.as_deref()),
        (field::CORES, arguments.cores.as_deref()),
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
        draft.set(&field::param(name), text);
    }
    draft
}

enum InputSource<'a> {
    File(Tensor),
    /// As the page's data field takes it.
    Generated(&'a str),
}

fn read_input<'a>(name: &str, text: &'a str) -> Result<(TensorSpec, InputSource<'a>), Failure> {
    let from_file = |tensor: Tensor| (tensor.spec.clone(), InputSource::File(tensor));
    let (head, data) = text.split_once([':', '：']).unwrap_or((text, ""));
    let declared = head.split_once(['[', '［', '【']);
    let Some((dtype, _)) = declared.filter(|_| !has_extension(text, ".npy")) else {
        return tensor_files::read_npy(text).map(from_file);
    };
    let shape = parse::shape(&head[dtype.len()..])?;
    let unknown = || Failure(t!("input.dtype", name = name, text = parse::quoted(dtype)).into());
    let dtype = parse::dtype(dtype).ok_or_else(unknown)?;
    let spec = TensorSpec { dtype, shape };
    match has_extension(data, ".bin") {
        true => tensor_files::read_raw(data, spec).map(from_file),
        false => Ok((spec, InputSource::Generated(data))),
    }
}

fn has_extension(path: &str, extension: &str) -> bool {
    path.to_ascii_lowercase().ends_with(extension)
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
    for (option, assignments, choices) in options {
        if case.timing_only && !assignments.is_empty() {
            return Err(Failure(t!("input.no-values", option = option).into()));
        }
        if let Some((name, _)) = assignments.iter().find(|(name, _)| !choices.contains(name)) {
            let message = Message::new("input.choice")
                .with("text", parse::quoted(name))
                .with("choices", choices.join(", "));
            return Err(Failure(format!("{option}: {}", message.text(lang()))));
        }
    }
    Ok(())
}

fn field_errors(errors: Vec<FieldError>) -> Failure {
    let line = |error: &FieldError| {
        format!(
            "{}: {}",
            parse::quoted(&error.field),
            error.message.text(lang())
        )
    };
    Failure(errors.iter().map(line).collect::<Vec<_>>().join("\n"))
}
