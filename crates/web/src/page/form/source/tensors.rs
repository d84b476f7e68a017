//! A card for each tensor: its type and shape, where its data comes from, and what it should become.

use ascope_case::description::{Role, ShapeOrigin, SourceKind, TensorInfo};
use ascope_case::source::default_data;
use ascope_case::{DType, Data, Lang, Source, Value, field, parse};
use yew::prelude::*;

use crate::choices::Choice;
use crate::editor::{DescribedJob, Editor};
use crate::form::controls::{Controls, Field};
use crate::form::files::FilePicker;
use crate::form::{data, expected, files};

use crate::words::say;

pub fn inputs(form: Controls, picker: FilePicker) -> Option<Html> {
    let tensors = form.editor.tensors().iter();
    let inputs: Vec<_> = tensors
        .filter(|it| matches!(it.role, Role::Input | Role::InPlace))
        .collect();
    let shared = shared_fields(form, &inputs);
    (shared.is_some() || !inputs.is_empty()).then(|| {
        html! {
            <div class="form-group">
                <h2>{ say!(form.lang, "form.inputs") }</h2>
                { shared }
                { cards(form, &inputs, picker) }
            </div>
        }
    })
}

pub fn outputs(form: Controls, picker: FilePicker) -> Option<Html> {
    let tensors = form.editor.tensors().iter();
    let outputs: Vec<_> = tensors
        .filter(|it| matches!(it.role, Role::Output | Role::Golden))
        .collect();
    (!outputs.is_empty()).then(|| {
        html! {
            <div class="form-group">
                <h2>{ say!(form.lang, "form.outputs") }</h2>
                { cards(form, &outputs, picker) }
            </div>
        }
    })
}

pub fn has_control(tensor: &TensorInfo, name: &str) -> bool {
    let fields = [
        field::dtype_of,
        field::shape_of,
        field::input,
        field::expect,
    ];
    tensor.role != Role::Golden && fields.iter().any(|field| field(&tensor.name) == name)
}

/// The type and the shape of each input that has none of its own. A program's files have their own.
fn shared_fields(form: Controls, inputs: &[&TensorInfo]) -> Option<Html> {
    let Controls { editor, lang } = form;
    let is_program = editor
        .rows()
        .is_some_and(|rows| rows.kind == Some(SourceKind::Program));
    let is_given = [field::DTYPE, field::SHAPE]
        .iter()
        .any(|it| editor.draft.get(it).is_some());
    let common = |name, label| {
        let field = form.field(name, label).half();
        match is_ignored(editor, name) {
            true => field.hint(say!(lang, "form.all-ignored")),
            false => field,
        }
    };
    let dtype = common(field::DTYPE, say!(lang, "form.all-dtypes"));
    let menu = dtype_menu(form, &dtype, field::DTYPE, follower(editor, field::DTYPE));
    let shape = common(field::SHAPE, say!(lang, "form.all-shapes"));
    let follower = follower(editor, field::SHAPE);
    let is_useful = !is_program && inputs.len() > 1 && follower.is_some();
    (is_given || is_useful)
        .then(|| html! { <>{ dtype.group(menu) }{ shape.optional_text(shape_text(follower)) }</> })
}

/// The first input that takes the `common` field, which is the shape or the type of all inputs.
pub fn follower<'a>(editor: &'a Editor, common: &str) -> Option<&'a TensorInfo> {
    let is_generated = |data: &Data| !matches!(data, Data::File | Data::Literal(_));
    let mut inputs = editor.tensors().iter();
    inputs.find(|it| {
        it.data.as_ref().is_some_and(is_generated)
            && editor.is_follower(&format!("{common}.{}", it.name))
    })
}

/// Whether the `common` field has a value that no tensor has taken.
pub fn is_ignored(editor: &Editor, common: &str) -> bool {
    let Some(DescribedJob { job, info }) = editor.code.described.as_deref() else {
        return false;
    };
    let specs: Vec<_> = info
        .tensors
        .iter()
        .filter_map(|it| it.spec.as_ref())
        .collect();
    let is_ignored = |source: &Source| match common {
        field::SHAPE => (source.shape.iter()).any(|own| specs.iter().all(|it| it.shape != *own)),
        _ => (source.dtype.iter()).any(|own| specs.iter().all(|it| it.dtype != *own)),
    };
    !specs.is_empty() && job.case.source().is_some_and(is_ignored)
}

fn cards(form: Controls, tensors: &[&TensorInfo], picker: FilePicker) -> Html {
    tensors
        .iter()
        .map(|tensor| card(form, tensor, picker))
        .collect()
}

fn card(form: Controls, tensor: &TensorInfo, picker: FilePicker) -> Html {
    let Controls { editor, lang } = form;
    let name = &tensor.name;
    let expect = field::expect(name);
    let is_checked = tensor.role != Role::Input || editor.draft.get(&expect).is_some();
    let body = html! {
        <>
            { type_and_shape(form, tensor) }
            { fill(form, tensor, picker).unwrap_or_default() }
            if is_checked && tensor.spec.is_some() {
                { expected::control(form, name, picker) }
            }
        </>
    };
    html! {
        <div key={name.clone()} class="tensor" role="group" aria-label={name.clone()}>
            <header title={tensor.path.clone()}>
                <code>{ name }</code>
                <span class="hint">{ remark(tensor, lang) }</span>
                if !is_checked && tensor.spec.is_some() {
                    <button class="link" title={say!(lang, "form.in-place-help")} onclick={form.setter(&expect).reform(|_| String::new())}>
                        { say!(lang, "form.in-place") }
                    </button>
                }
            </header>
            if tensor.role != Role::Golden {
                { body }
            }
        </div>
    }
}

fn remark(tensor: &TensorInfo, lang: Lang) -> String {
    match (tensor.role, tensor.shape_origin) {
        (Role::Golden, _) => say!(lang, "tensor.golden"),
        (Role::InPlace, _) => say!(lang, "tensor.in-place"),
        (_, ShapeOrigin::Reference) => say!(lang, "tensor.of-reference"),
        (_, ShapeOrigin::InferShape) => say!(lang, "tensor.inferred"),
        (_, ShapeOrigin::Program) => say!(lang, "tensor.of-program"),
        _ => String::new(),
    }
}

fn type_and_shape(form: Controls, tensor: &TensorInfo) -> Option<Html> {
    let (name, lang) = (&tensor.name, form.lang);
    let (dtype_name, shape_name) = (field::dtype_of(name), field::shape_of(name));
    let dtype = form
        .field(&dtype_name, say!(lang, "tensor.dtype", name = name))
        .bare();
    let shape = form
        .field(&shape_name, say!(lang, "tensor.shape", name = name))
        .bare();
    let is_needed = tensor.spec.is_some() || dtype.is_bad() || shape.is_bad();
    let menu = dtype_menu(form, &dtype, &dtype_name, Some(tensor));
    is_needed.then(|| html! { <>{ dtype.half().group(menu) }{ shape.half().optional_text(shape_text(Some(tensor))) }</> })
}

/// Its first choice leaves the type to the source, and shows what that comes to.
fn dtype_menu(form: Controls, field: &Field, name: &str, tensor: Option<&TensorInfo>) -> Html {
    let chosen = parse::dtype(&form.editor.choice(name));
    let automatic = match tensor
        .and_then(|it| it.spec.as_ref())
        .filter(|_| chosen.is_none())
    {
        Some(spec) => say!(form.lang, "form.automatic-as", value = spec.dtype),
        None => say!(form.lang, "form.automatic"),
    };
    let allowed = tensor.map_or(&[][..], |tensor| &tensor.dtypes);
    let is_offered =
        |dtype: &DType| allowed.is_empty() || allowed.contains(dtype) || chosen == Some(*dtype);
    let dtypes = DType::SIMULATED.into_iter().rev().filter(is_offered);
    let choices = std::iter::once(Choice::new("", automatic))
        .chain(dtypes.map(|it| Choice::named(it.name())));
    let shown = chosen.map_or_else(|| form.editor.choice(name), |dtype| dtype.to_string());
    field.menu(choices.collect(), &shown)
}

pub fn shape_text(tensor: Option<&TensorInfo>) -> String {
    let spec = tensor.and_then(|tensor| tensor.spec.as_ref());
    spec.map_or_else(String::new, |spec| {
        Value::Shape(spec.shape.clone()).to_string()
    })
}

/// What the tensor holds before the run. An output has a choice only if it need not be one.
fn fill(form: Controls, tensor: &TensorInfo, picker: FilePicker) -> Option<Html> {
    let Controls { editor, lang } = form;
    let name = &tensor.name;
    let is_alone = editor
        .rows()
        .is_some_and(|rows| rows.kind == Some(SourceKind::Kernel));
    let is_output = tensor.role == Role::Output;
    if is_output && !tensor.optional && editor.error(&field::input(name)).is_none() {
        return None;
    }
    let blank =
        (is_alone || is_output).then(|| Choice::new(field::BLANK, say!(lang, "data.blank")));
    let absent = (tensor.optional).then(|| Choice::new(field::ABSENT, say!(lang, "data.absent")));
    let dtype = tensor.spec.as_ref().map_or(DType::F32, |spec| spec.dtype);
    // The engine's default may differ from the type's, as that of a divisor does.
    let default = (tensor.data.clone()).filter(|_| editor.choice(&field::input(name)).is_empty());
    let choices = data::DataChoices {
        input: name,
        default: default.unwrap_or_else(|| default_data(dtype)),
        unset: match is_output {
            true => Some(field::BLANK),
            // It has no default, so the text box for its values is open.
            false => editor.error(&field::input(name)).map(|_| ""),
        },
        others: blank.into_iter().chain(absent).collect(),
        is_crowded: true,
        is_in_card: true,
    };
    Some(files::target(
        form,
        name,
        data::control(form, choices, picker),
    ))
}
