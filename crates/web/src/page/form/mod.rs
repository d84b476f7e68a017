//! The form. Its fields follow from the catalogue or the source, so a new operator needs nothing here.

mod axes;
pub mod brief;
mod controls;
mod data;
mod expected;
mod files;
mod params;
mod sizes;
mod source;

use ascope_case::{DType, Lang, byte_size, field, parse};
use yew::prelude::*;

use self::controls::Controls;
use crate::choices::Choice;
use crate::editor::{Edit, Editor, EditorHandle};
use crate::example::ExampleButton;
use crate::format;
use crate::import::OnImport;
use crate::preferences::use_lang;
use crate::uploads::OnFile;
use crate::widgets::{Icon, icon};
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub editor: EditorHandle,
    pub on_file: OnFile,
    pub on_import: OnImport,
}

#[component]
pub fn Form(props: &Props) -> Html {
    let lang = use_lang();
    let editor = &props.editor;
    let form = Controls { editor, lang };

    let unfolded = use_unfolded(editor);
    let toggle = {
        let unfolded = unfolded.clone();
        move |_| unfolded.set(!*unfolded)
    };

    let groups = match editor.draft.has_source() {
        true => source_groups(form, props),
        false => built_in_groups(form, &props.on_file),
    };
    html! {
        <>
            <button class="fold" aria-expanded={unfolded.to_string()} aria-controls="form" onclick={toggle}>
                <strong>{ say!(lang, "form.title") }</strong>
                <span>{ outline(editor) }</span>
                { icon(Icon::Chevron) }
            </button>
            <div id="form" class="form" role="form" aria-label={say!(lang, "form.title")}>
                { stray_fields(editor, lang) }
                { groups }
            </div>
        </>
    }
}

/// Only a narrow screen folds the form, and never over something that is wrong.
#[hook]
fn use_unfolded(editor: &Editor) -> UseStateHandle<bool> {
    let unfolded = use_state_eq(|| false);
    let needs_attention = editor.errors().next().is_some() || !editor.offers.is_empty();
    // Code that was just opened should be in sight.
    let opened_code = editor.draft.has_source().then_some(editor.cases_opened);
    use_effect_with((opened_code, unfolded.setter()), |(opened, unfolded)| {
        if opened.is_some() {
            unfolded.set(false);
        }
    });
    use_effect_with(
        (needs_attention, opened_code, unfolded.setter()),
        |(needed, _, unfolded)| {
            if *needed {
                unfolded.set(true);
            }
        },
    );
    unfolded
}

fn built_in_groups(form: Controls, on_file: &OnFile) -> Html {
    // A link may check an output against something other than the operator's reference.
    let outputs = form.editor.operator().outputs.iter();
    let checked = outputs.filter(|name| form.editor.draft.get(&field::expect(name)).is_some());
    html! {
        <>
            <div class="form-group">{ kernel(form) }{ params::knobs(form) }{ example(form) }</div>
            <div class="form-group">{ params::of_operator(form) }</div>
            <div class="form-group">{ data::inputs(form, on_file) }{ data::seed(form) }</div>
            <div class="form-group">{ device(form) }</div>
            <div class="form-group">
                { for checked.map(|name| expected::control(form, name, on_file)) }
                { checking(form) }
            </div>
        </>
    }
}

/// Yew pairs children from the last one, so a group that came or went would take the focus from
/// those before it. An absent one stays as an empty child.
fn source_groups(form: Controls, props: &Props) -> Html {
    html! {
        <>
            <div class="form-group">
                <source::Toolbar editor={props.editor.clone()} on_import={&props.on_import} />
                { source::program(form) }
            </div>
            { source::arguments(form).unwrap_or_default() }
            { source::inputs(form, &props.on_file).unwrap_or_default() }
            { source::outputs(form, &props.on_file).unwrap_or_default() }
            <div class="form-group">{ device(form) }</div>
            <div class="form-group">{ data::seed(form) }{ source::steps(form) }{ checking(form) }</div>
        </>
    }
}

/// The case in a few words.
pub fn outline(editor: &Editor) -> String {
    if editor.draft.has_source() {
        return source::outline(editor);
    }
    let (dtype, shape) = (field::DTYPE, field::SHAPE);
    let shape = parse::shape(editor.param_text(shape)).map(|shape| shape.to_string());
    let tensor = editor.param_text(dtype).to_owned() + &shape.unwrap_or_default();
    format!(
        "{} · {} · {tensor} · {}",
        editor.operator().title,
        editor.variant().name,
        editor.device().name
    )
}

fn kernel(form: Controls) -> Html {
    let Controls { editor, lang } = form;
    let (operator, variant) = (editor.operator(), editor.variant());
    let operators = editor.catalog.operators.iter();
    let operators = operators.map(|info| Choice::new(&info.name, info.title.clone()));
    let variants = operator.variants.iter();
    let variants = variants.map(|info| Choice::named(&info.name).about(info.summary.get(lang)));
    let field = form.field(field::OPERATOR, say!(lang, "form.operator"));
    let chosen = form.unless_bad(field::OPERATOR, &operator.name);
    let menu = field.menu(operators.collect(), chosen);
    html! {
        <>
            { field.hint(operator.summary.get(lang)).group(menu) }
            { form.field(field::VARIANT, say!(lang, "form.variant"))
                .hint(variant.summary.get(lang))
                .choices(variants.collect(), &variant.name) }
        </>
    }
}

fn example(Controls { editor, lang }: Controls) -> Html {
    let like = editor.job.is_ok().then(|| editor.draft.clone());
    html! {
        <ExampleButton editor={editor.dispatcher()} {like}>
            { icon(Icon::Code) }{ say!(lang, "example.edit") }
        </ExampleButton>
    }
}

fn device(form: Controls) -> Html {
    let Controls { editor, lang } = form;
    let device = editor.device();
    let devices = editor.catalog.devices.iter();
    let devices = devices.map(|info| Choice::named(&info.name).about(&info.title));
    let outline = say!(
        lang,
        "form.device-outline",
        mhz = device.mhz,
        ub = byte_size(device.ub_bytes.into()),
        bandwidth = format::bandwidth(device.gm_bytes_per_second),
    );
    let cores = form.field(field::CORES, say!(lang, "form.cores")).numeric();
    let is_parallel = editor.draft.has_source() || editor.variant().parallel;
    let cores = match is_parallel || editor.error(field::CORES).is_some() {
        true => cores.optional_text(device.vector_cores),
        false => cores.help(say!(lang, "form.one-core")).fixed().text("1"),
    };
    html! {
        <>
            { form.field(field::DEVICE, say!(lang, "form.device")).half().choices(devices.collect(), &device.name) }
            { cores }
            <p class="hint">{ &device.title }<br />{ outline }</p>
        </>
    }
}

fn checking(form: Controls) -> Html {
    let Controls { editor, lang } = form;
    let timing_only = editor.choice(field::MODE) == field::TIMING_ONLY;
    let dtype = parse::dtype(editor.param_text(field::DTYPE));
    let dtype = (editor.operator().output_dtype.or(dtype)).unwrap_or(DType::F32);
    let default = match editor.draft.has_source() {
        true => say!(lang, "form.by-dtype"),
        false => format::significant(dtype.default_tolerance(), 3),
    };
    let tolerance = |name, label| {
        let field = form.field(name, label).half();
        field
            .help(say!(lang, "form.tolerance-help"))
            .optional_text(&default)
    };
    html! {
        <>
            { tolerance(field::RTOL, say!(lang, "form.rtol")) }
            { tolerance(field::ATOL, say!(lang, "form.atol")) }
            { form.field(field::MODE, say!(lang, "form.timing-only"))
                .help(say!(lang, "form.timing-only-help"))
                .checkbox(timing_only, [field::FULL, field::TIMING_ONLY]) }
        </>
    }
}

/// Errors about fields that have no place in the form, as some that a link brings along.
fn stray_fields(editor: &EditorHandle, lang: Lang) -> Html {
    let strays = editor
        .errors()
        .filter(|error| match editor.draft.has_source() {
            true => !source::has_control(editor, &error.field),
            false => error.message.legacy_key().starts_with("input.unknown-"),
        });
    let notices = strays.map(|error| {
        let is_removable = editor.draft.get(&error.field).is_some();
        let (editor, field) = (editor.dispatcher(), error.field.clone());
        let remove = move |_| {
            let field = field.clone();
            editor.dispatch(Edit::Remove { field });
        };
        html! {
            <div class="notice error">
                <p role="alert">{ error.message.text(lang) }</p>
                if is_removable {
                    <button class="button" onclick={remove}>{ say!(lang, "form.remove") }</button>
                }
            </div>
        }
    });
    notices.collect()
}
