//! The form. Its fields follow from the catalogue or the source, so a new operator needs nothing here.

mod axes;
pub mod brief;
mod built_in;
mod controls;
mod data;
mod expected;
mod files;
mod params;
mod settings;
mod sizes;
mod source;

use ascope_case::{FieldError, Lang};
use yew::prelude::*;

use self::brief::BriefField;
use self::built_in::BuiltInForm;
use self::controls::Controls;
use self::source::SourceForm;
use crate::editor::{Edit, Editor, EditorHandle};
use crate::import::OnImport;
use crate::preferences::use_lang;
use crate::uploads::OnFile;
use crate::widgets::{Icon, icon};
use crate::words::say;

/// All that differs between the form of a built-in operator and that of source.
trait Layout<'a> {
    fn groups(&self, form: Controls, props: &Props) -> Html;

    /// The case in a few words, without its device.
    fn outline(&self) -> Vec<String>;

    /// Whether the error is about a field that has no control to stand beside.
    fn is_stray(&self, error: &FieldError) -> bool;

    /// The fields of an embed, apart from those that every case has.
    fn brief_fields(&self, lang: Lang) -> Vec<BriefField<'a>>;

    /// The fields that an embed gets by a change of another. None if they are not known in advance.
    fn hidden_fields(&self) -> Option<Vec<String>>;
}

fn layout(editor: &Editor) -> Box<dyn Layout<'_> + '_> {
    match editor.built_in() {
        Some((operator, variant)) => Box::new(BuiltInForm {
            editor,
            operator,
            variant,
        }),
        None => Box::new(SourceForm { editor }),
    }
}

/// The case in a few words.
pub fn outline(editor: &Editor) -> String {
    let mut parts = layout(editor).outline();
    parts.push(editor.device().name.clone());
    parts.join(" · ")
}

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

    let groups = layout(editor).groups(form, props);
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
    let needs_attention = editor.errors().next().is_some() || !editor.pending_files.is_empty();
    // Code that was just opened should be in sight.
    let opened_code = editor.draft.has_source().then(|| editor.id.clone());
    use_effect_with(
        (opened_code.clone(), unfolded.setter()),
        |(opened, unfolded)| {
            if opened.is_some() {
                unfolded.set(false);
            }
        },
    );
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

/// Errors about fields that have no place in the form, as some that a link brings along.
fn stray_fields(editor: &EditorHandle, lang: Lang) -> Html {
    let layout = layout(editor);
    let strays = editor.errors().filter(|error| layout.is_stray(error));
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
