//! A case inside someone else's page, and the dialog that makes one.

mod dialog;
mod options;
mod preview;
mod snippet;

use std::rc::Rc;

use ascope_case::{Catalog, Lang, link, parse};
use serde::Serialize;
use yew::prelude::*;

pub use self::dialog::EmbedButton;
use self::options::{CODE, Options};
use crate::browser::{self, Address};
use crate::editor::{Edit, Editor, EditorHandle};
use crate::form::{self, brief};
use crate::gallery::GuideProvider;
use crate::notices::undo_offer;
use crate::preferences::use_lang;
use crate::results::Pane;
use crate::run_bar::run_bar;
use crate::words::say;
use crate::workspace::use_workspace;

/// As in www/embed/element.js.
const EDITS_PREFIX: &str = "ascope-edits:";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub catalog: Rc<Catalog>,
}

#[component]
pub fn Embedded(props: &Props) -> Html {
    let lang = use_lang();
    let options = use_memo((), |()| Options::of_address());
    let workspace = use_workspace(&props.catalog, first_address);
    let editor = &workspace.editor;
    let catalog = props.catalog.clone();
    let authors = use_memo((), |()| Editor::new(catalog, Address::current()).document);
    let (has_case, is_edited) = (editor.owns_address, editor.draft != authors.draft);
    let link = use_link(editor, is_edited);
    let panes: Rc<[Pane]> = options.shown_panes().collect();

    let dispatcher = editor.dispatcher();
    let reset = move |_| dispatcher.dispatch(Edit::Reset(Address::current()));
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
                { undo_offer(editor, lang).unwrap_or_default() }
                if has_case {
                    { brief::controls(editor, &|field| options.allows(field), lang) }
                    { workspace.code().filter(|_| panes.contains(&Pane::Code)) }
                }
                { workspace.stage(panes, (*mistake).clone(), lang) }
                if has_case {
                    { run_bar(&workspace, lang) }
                }
            </main>
        </GuideProvider>
    }
}

/// The host page names the frame for the reader's edits, where it has kept them.
fn first_address() -> Address {
    let name = gloo_utils::window().name().unwrap_or_default();
    match name.strip_prefix(EDITS_PREFIX) {
        Some(link) => Address::of_link(link),
        None => Address::current(),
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
#[serde(rename_all = "camelCase")]
struct EditEvent<'a> {
    ascope: &'static str,
    link: &'a str,
    is_valid: bool,
    is_edited: bool,
}

/// The playground's address for the case as it is typed, which the host page is told of too.
#[hook]
fn use_link(editor: &EditorHandle, is_edited: bool) -> String {
    let state = (editor.draft.clone(), editor.to_share(), editor.owns_address);
    let link = use_memo(state, |(_, shared, has_case)| {
        let fragment = match shared {
            _ if !has_case => Address::current().fragment,
            Some((case, beside)) => {
                // A file that is not compiled now may still hold the reader's work.
                let mut case = case.clone();
                if let Some(source) = case.source_mut() {
                    source.files = editor.draft.source_files();
                }
                link::fragment_with(&case, beside)
            }
            None => editor.fragment(),
        };
        let link = format!("{}#{fragment}", browser::site());
        let message = ascope_web::encode(&EditEvent {
            ascope: "edit",
            link: &link,
            is_valid: shared.is_some(),
            is_edited,
        });
        if let Some(host) = gloo_utils::window()
            .parent()
            .ok()
            .flatten()
            .filter(|_| *has_case)
        {
            _ = host.post_message(&message, "*");
        }
        link
    });
    String::clone(&link)
}
