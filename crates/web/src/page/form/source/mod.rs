//! The form of a source. Its rows are those that the compiler found.

mod arguments;
mod guess;
mod tensors;
mod toolbar;

use ascope_case::source::SourceKind;
use ascope_case::{Lang, field};
use yew::prelude::*;

pub use self::arguments::arguments;
pub use self::tensors::{inputs, outputs};
pub use self::toolbar::Toolbar;
use super::controls::Controls;
use crate::choices::Choice;
use crate::editor::{Editor, file_names};
use crate::words::say;

/// The case in a few words, for when the form is folded.
pub fn outline(editor: &Editor) -> String {
    let entry = editor.rows().and_then(|rows| rows.entry.clone());
    let entry = entry.unwrap_or_else(|| file_names::last_part(&editor.code.shown).to_owned());
    let spec = editor
        .tensors()
        .iter()
        .find_map(|tensor| tensor.spec.as_ref());
    let parts = [
        Some(entry),
        spec.map(ToString::to_string),
        Some(editor.device().name.clone()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// What runs, and how it is compiled.
pub fn program(form: Controls) -> Html {
    let lang = form.lang;
    html! {
        <>
            { entry(form) }
            { form.field(field::DEFINES, say!(lang, "form.defines"))
                .help(say!(lang, "form.defines-help"))
                .optional_text("NAME=VALUE") }
        </>
    }
}

fn entry(form: Controls) -> Option<Html> {
    let Controls { editor, lang } = form;
    let entries = editor.info().map_or(&[][..], |info| &info.entries);
    let rows = editor.rows()?;
    let way = way_name(rows.kind, lang);
    let field = form.field(field::ENTRY, way);
    if entries.len() < 2 && !field.is_bad() {
        return Some(field.group(html! { <code>{ rows.entry.as_ref()? }</code> }));
    }
    let chosen = form.unless_bad(field::ENTRY, rows.entry.as_deref().unwrap_or_default());
    let menu = field.menu(
        entries.iter().map(|name| Choice::named(name)).collect(),
        chosen,
    );
    Some(field.group(menu))
}

fn way_name(way: Option<SourceKind>, lang: Lang) -> String {
    match way {
        Some(SourceKind::Project) => say!(lang, "way.project"),
        Some(SourceKind::Program) => say!(lang, "way.program"),
        Some(SourceKind::Kernel) => say!(lang, "way.kernel"),
        None => say!(lang, "form.entry"),
    }
}

pub fn steps(form: Controls) -> Html {
    let field = form
        .field(field::STEPS, say!(form.lang, "form.steps"))
        .half();
    let default = format!("{:e}", ascope_case::limits::STEPS);
    field
        .help(say!(form.lang, "form.steps-help"))
        .optional_text(default)
}

/// Whether the form has a control for the field, beside which its error can stand.
pub fn has_control(editor: &Editor, name: &str) -> bool {
    use field::{ATOL, CORES, DEFINES, DEVICE, DTYPE, ENTRY, MODE, RTOL, SEED, SHAPE, STEPS};
    let arguments = editor.rows().map_or(&[][..], |rows| &rows.arguments);
    [
        ATOL, CORES, DEFINES, DEVICE, DTYPE, ENTRY, MODE, RTOL, SEED, SHAPE, STEPS,
    ]
    .contains(&name)
        || arguments.iter().any(|it| field::argument(&it.name) == name)
        || editor
            .tensors()
            .iter()
            .any(|it| tensors::has_control(it, name))
}
