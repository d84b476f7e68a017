//! A case inside someone else's page, and the dialog that makes one.

mod dialog;
mod options;
mod preview;
mod snippet;

use std::rc::Rc;

use ascope_case::{Case, Catalog, Draft, Lang, link, parse};
use serde::Serialize;
use yew::prelude::*;

pub use self::dialog::EmbedButton;
use self::options::{CODE, Options};
use crate::browser::{self, Address};
use crate::editor::{Edit, EditorHandle};
use crate::form::{self, brief};
use crate::gallery::GuideProvider;
use crate::preferences::use_lang;
use crate::results::Pane;
use crate::run_bar::run_bar;
use crate::words::say;
use crate::workspace::use_workspace;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub catalog: Rc<Catalog>,
}

#[component]
pub fn Embedded(props: &Props) -> Html {
    let lang = use_lang();
    let options = use_memo((), |()| Options::of_address());
    let workspace = use_workspace(&props.catalog);
    let editor = &workspace.editor;
    let link = use_link(editor);
    let first_draft = use_memo((), |()| editor.draft.clone());
    let panes: Rc<[Pane]> = options.shown_panes().collect();

    let dispatcher = editor.dispatcher();
    let reset = move |_| dispatcher.dispatch(Edit::Open(Address::current()));
    // The playground's own example would pass for the case of a link that cannot be read.
    let (has_case, is_edited) = (editor.owns_address, editor.draft != *first_draft);
    let results = has_case.then(|| workspace.results(panes.clone(), lang));
    let mistake = use_memo((has_case, lang), |_| mistake(&options, editor, lang));
    html! {
        <GuideProvider editor={editor.dispatcher()}>
            <main class="embedded" data-readonly={(!options.allows(CODE)).then_some("")}>
                <header class="embedded-head">
                    <img src="icon.svg" alt="" width="18" height="18" />
                    <h1>{ if has_case { form::outline(editor) } else { "ascope".to_owned() } }</h1>
                    <button class="link" hidden={!is_edited} onclick={reset}>{ say!(lang, "embed.reset") }</button>
                    <a class="link" href={link} target="_blank" rel="noopener">{ say!(lang, "embed.open") }</a>
                </header>
                if has_case {
                    { brief::controls(editor, &|field| options.allows(field), lang) }
                    { workspace.code().filter(|_| panes.contains(&Pane::Code)) }
                }
                { workspace.stage((*mistake).clone(), results.unwrap_or_default(), lang) }
                { run_bar(&workspace.runner, workspace.status, lang) }
            </main>
        </GuideProvider>
    }
}

/// Tells the author of a name that means nothing. A source's fields are not known this early.
fn mistake(options: &Options, editor: &EditorHandle, lang: Lang) -> Html {
    let known = brief::known_fields(editor);
    let unknown_field =
        (known.as_ref()).and_then(|known| Some((options.unknown_field(known)?, known)));
    let (name, choices) = match (options.unknown_pane(), unknown_field) {
        (Some(name), _) => (name, Pane::ALL.map(Pane::name).join(", ")),
        (_, Some((name, known))) if editor.owns_address => (name, known.join(", ")),
        _ => return Html::default(),
    };
    let text = say!(
        lang,
        "embed.unknown",
        name = parse::quoted(name),
        choices = choices
    );
    html! { <p class="notice warning" role="alert">{ text }</p> }
}

#[derive(Serialize)]
struct ChangeEvent<'a> {
    ascope: &'static str,
    link: &'a str,
}

/// The playground's address for the last valid case, which the host page is told of too.
#[hook]
fn use_link(editor: &EditorHandle) -> String {
    let link = use_mut_ref(|| format!("{}#{}", browser::site(), Address::current().fragment));
    let shared = editor.to_share().filter(|_| editor.owns_address);
    use_memo(shared, |shared: &Option<(Case, Draft)>| {
        let (case, beside) = shared.as_ref()?;
        link.replace(link::share_with(&browser::site(), case, beside).ok()?);
        let message = ascope_web::encode(&ChangeEvent {
            ascope: "change",
            link: &link.borrow(),
        });
        gloo_utils::window()
            .parent()
            .ok()??
            .post_message(&message, "*")
            .ok()
    });
    link.borrow().clone()
}
