//! Keeps the CodeMirror editor in step with the case, its diagnostics and its last run.

use ascope_case::{Lang, Location, SourceFile};
use ascope_web::{SimulationJob, encode};
use wasm_bindgen::closure::Closure;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::annotations::{self, Place};
use super::module::{CodeEditor, Module};
use super::{Findings, Props};
use crate::editor::{CodeEdit, Edit};
use crate::mark::Mark;
use crate::preferences::use_lang;

#[derive(PartialEq, Properties)]
pub struct ViewProps {
    pub module: Module,
    pub pane: Props,
}

#[component]
pub fn View(ViewProps { module, pane }: &ViewProps) -> Html {
    let lang = use_lang();
    let parent = use_node_ref();
    let view = use_view(module, &parent, pane);
    use_effect_with((view.clone(), lang), |(view, lang)| {
        if let Some(view) = view {
            view.speak(&encode(&annotations::words(*lang)));
        }
    });
    use_files(view.clone(), pane);
    use_annotations(view.clone(), pane, lang);
    use_mark(view, pane);
    html! { <div ref={parent} class="code-view" /> }
}

#[hook]
fn use_view(module: &Module, parent: &NodeRef, props: &Props) -> Option<CodeEditor> {
    let view = use_state(|| None);
    let (module, setter) = (module.clone(), view.setter());
    let editor = props.editor.dispatcher();
    let latest = use_mut_ref(|| props.clone());
    latest.replace(props.clone());
    use_effect_with(parent.clone(), move |parent| {
        let on_edit = Closure::<dyn Fn(String, String)>::new(move |name, text| {
            editor.dispatch(Edit::Code(CodeEdit::Type { name, text }));
        });
        let on_pick_line = Closure::<dyn Fn(String, u32)>::new(move |file, line| {
            let Props { mark, on_mark, .. } = latest.borrow().clone();
            let location = Location { file, line };
            let is_marked = mark.is_some_and(|mark| *mark.location == location);
            on_mark.emit((!is_marked).then(|| Mark::new(location)));
        });
        let parent: HtmlElement = parent.cast().expect("the element is always rendered");
        let view = module.new_editor(&parent, on_edit.as_ref(), on_pick_line.as_ref());
        setter.set(Some(view.clone()));
        move || {
            view.destroy();
            drop((on_edit, on_pick_line));
        }
    });
    (*view).clone()
}

/// What is typed starts in the editor, so it is never sent back.
#[hook]
fn use_files(view: Option<CodeEditor>, props: &Props) {
    let editor = props.editor.clone();
    let (revision, shown) = (editor.code.revision, editor.code.shown.clone());
    use_effect_with((view, revision, shown), move |(view, _, shown)| {
        if let Some(view) = view {
            view.open(&editor.id, &encode(&editor.draft.source_files()), shown);
            // An empty file is there to be pasted into.
            if editor.file_text(shown) == Some("") {
                view.focus();
            }
        }
    });
}

#[hook]
fn use_annotations(view: Option<CodeEditor>, props: &Props, lang: Lang) {
    let shown = (view, props.editor.code.shown.clone(), lang);
    use_effect_with(
        (shown.clone(), Findings::of(props)),
        |((view, name, lang), findings)| {
            if let Some((view, findings)) = view.as_ref().zip(findings.as_ref())
                && let Some(file) = file_of(findings.job(), name)
            {
                let problems = annotations::problems(findings.diagnostics(), name, *lang);
                view.show_problems(&encode(file), &encode(&problems));
            }
        },
    );
    use_effect_with((shown, props.run.clone()), |((view, name, lang), run)| {
        if let Some((view, run)) = view.as_ref().zip(run.as_ref())
            && let Some(file) = file_of(&run.job, name)
        {
            let costs = annotations::costs(&run.report, name, *lang);
            view.show_costs(&encode(file), &encode(&costs));
        }
    });
}

fn file_of<'a>(job: &'a SimulationJob, name: &str) -> Option<&'a SourceFile> {
    job.case.files().iter().find(|file| file.name == name)
}

/// A new mark opens its file, and once that is shown, moves the cursor to its line.
#[hook]
fn use_mark(view: Option<CodeEditor>, props: &Props) {
    let editor = props.editor.dispatcher();
    use_effect_with(props.mark.clone(), move |mark| {
        if let Some(mark) = mark {
            editor.dispatch(Edit::Show(mark.location.file.clone()));
        }
    });

    let followed = use_mut_ref(|| None);
    let shown = props.editor.code.shown.clone();
    use_effect_with(
        (view, props.mark.clone(), shown),
        move |(view, mark, shown)| {
            let Some(view) = view else { return };
            let mark = mark.as_ref().filter(|mark| mark.location.file == *shown);
            let place = encode(&mark.map(|mark| Place {
                line: mark.location.line,
                column: mark.column,
            }));
            view.mark(&place);
            if let Some(mark) = mark
                && followed.replace(Some(mark.clone())).as_ref() != Some(mark)
            {
                view.go_to(&place);
                if mark.from_afar {
                    view.focus();
                }
            }
        },
    );
}
