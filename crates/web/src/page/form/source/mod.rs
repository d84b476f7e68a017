//! The form of a source. Its rows are those that the compiler found.

mod arguments;
mod guess;
mod tensors;
mod toolbar;

use ascope_case::description::{Role, SourceKind};
use ascope_case::{FieldError, Lang, field};
use yew::prelude::*;

use self::arguments::arguments;
use self::toolbar::Toolbar;
use super::brief::BriefField;
use super::controls::Controls;
use super::files::FilePicker;
use super::{Layout, Props, data, settings};
use crate::choices::Choice;
use crate::editor::{Editor, file_names};
use crate::words::say;

pub struct SourceForm<'a> {
    pub editor: &'a Editor,
}

impl<'a> Layout<'a> for SourceForm<'a> {
    /// Yew pairs children from the last one, so a group that came or went would take the focus from
    /// those before it. An absent one stays as an empty child.
    fn groups(&self, form: Controls, props: &Props) -> Html {
        let picker = FilePicker {
            on_file: &props.on_file,
            takes_raw: true,
        };
        let checking = settings::checking(form, &say!(form.lang, "form.by-dtype"));
        html! {
            <>
                <div class="form-group">
                    <Toolbar editor={props.editor.clone()} on_import={&props.on_import} />
                    { program(form) }
                </div>
                { arguments(form).unwrap_or_default() }
                { tensors::inputs(form, picker).unwrap_or_default() }
                { tensors::outputs(form, picker).unwrap_or_default() }
                <div class="form-group">{ settings::device(form, true) }</div>
                <div class="form-group">{ data::seed(form) }{ steps(form) }{ checking }</div>
            </>
        }
    }

    fn outline(&self) -> Vec<String> {
        let editor = self.editor;
        let entry = editor.rows().and_then(|rows| rows.entry.clone());
        let entry = entry.unwrap_or_else(|| file_names::last_part(&editor.code.shown).to_owned());
        let spec = editor.tensors().iter().find_map(|it| it.spec.as_ref());
        [entry]
            .into_iter()
            .chain(spec.map(ToString::to_string))
            .collect()
    }

    fn is_stray(&self, error: &FieldError) -> bool {
        !has_control(self.editor, &error.field)
    }

    fn brief_fields(&self, lang: Lang) -> Vec<BriefField<'a>> {
        let editor = self.editor;
        let mut fields = vec![BriefField::text(
            field::DEFINES,
            say!(lang, "form.defines"),
            "",
        )];
        for argument in editor.rows().iter().flat_map(|rows| &rows.arguments) {
            let (name, default) = (&argument.name, argument.value.clone().unwrap_or_default());
            fields.push(BriefField::text(
                &field::argument(name),
                name.clone(),
                default,
            ));
        }
        let (shape, dtype) = (say!(lang, "embed.shape"), say!(lang, "embed.dtype"));
        for (name, label) in [(field::SHAPE, shape), (field::DTYPE, dtype)] {
            let follower = tensors::follower(editor, name);
            let default = match follower.and_then(|it| it.spec.as_ref()) {
                Some(spec) if name == field::DTYPE => spec.dtype.to_string(),
                _ => tensors::shape_text(follower),
            };
            let hint = tensors::is_ignored(editor, name).then(|| say!(lang, "form.all-ignored"));
            if follower.is_some() || editor.draft.get(name).is_some() {
                fields.push(BriefField::text(name, label, default).hint(hint));
            }
        }
        for tensor in editor.tensors().iter().filter(|it| it.role != Role::Golden) {
            let (name, Some(spec)) = (&tensor.name, &tensor.spec) else {
                continue;
            };
            fields.extend([
                BriefField::text(
                    &field::shape_of(name),
                    say!(lang, "embed.shape-of", name = name),
                    &spec.shape,
                ),
                BriefField::text(
                    &field::dtype_of(name),
                    say!(lang, "embed.dtype-of", name = name),
                    spec.dtype,
                ),
            ]);
            let label = say!(lang, "embed.data-of", name = name);
            fields.extend(
                (tensor.data.as_ref())
                    .map(|data| BriefField::text(&field::input(name), label, data)),
            );
        }
        fields
    }

    fn hidden_fields(&self) -> Option<Vec<String>> {
        None
    }
}

/// What runs, and how it is compiled.
fn program(form: Controls) -> Html {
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
    let field = form.field(field::ENTRY, kind_name(rows.kind, lang));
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

fn kind_name(kind: Option<SourceKind>, lang: Lang) -> String {
    match kind {
        Some(SourceKind::Project) => say!(lang, "kind.project"),
        Some(SourceKind::Program) => say!(lang, "kind.program"),
        Some(SourceKind::Kernel) => say!(lang, "kind.kernel"),
        None => say!(lang, "form.entry"),
    }
}

fn steps(form: Controls) -> Html {
    let field = form
        .field(field::STEPS, say!(form.lang, "form.steps"))
        .half();
    let default = format!("{:e}", ascope_case::limits::STEPS);
    field
        .help(say!(form.lang, "form.steps-help"))
        .optional_text(default)
}

/// Whether the form has a control for the field, beside which its error can stand.
fn has_control(editor: &Editor, name: &str) -> bool {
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
