//! The Embed dialog: the author's choices, a preview, and the text to paste.

use ascope_case::{Draft, Lang, field, link};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, HtmlIFrameElement};
use yew::prelude::*;

use super::options::{AUTO, CODE, Options};
use super::preview::{Preview, use_preview_height};
use super::snippet::{CARD_FILE, Embed, SnippetKind};
use crate::browser;
use crate::choices::options_row;
use crate::dialog::DialogButton;
use crate::editor::EditorHandle;
use crate::export::{Contents, DownloadButton, Pictures};
use crate::form::{self, brief};
use crate::hooks::{Store, use_state_for, use_store};
use crate::preferences::{Theme, use_lang};
use crate::results::Pane;
use crate::widgets::Icon;
use crate::words::say;

/// The pane that each companion of a case is for.
const COMPANIONS: [(&str, Pane); 5] = [
    (field::PINNED, Pane::Compare),
    (field::OVER, Pane::Sweep),
    (field::EACH, Pane::Sweep),
    (field::CASES, Pane::Judge),
    (field::TIME_LIMIT, Pane::Judge),
];

/// Beside those that are ticked at first.
const USUAL: [&str; 2] = [field::SHAPE, field::DTYPE];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub editor: EditorHandle,
}

#[component]
pub fn EmbedButton(Props { editor }: &Props) -> Html {
    let lang = use_lang();
    let contents = (!editor.is_blank()).then(|| html! { <Composer editor={editor.clone()} /> });
    html! { <DialogButton icon={Icon::Embed} label={say!(lang, "embed.button")} title={say!(lang, "embed.title")} {contents} /> }
}

#[component]
fn Composer(Props { editor }: &Props) -> Html {
    let lang = use_lang();
    let store = use_store((), || first_options(editor));
    let (kind, on_kind) = use_state_for((), || SnippetKind::Element);
    let (preview, height) = (use_node_ref(), use_preview_height());
    let site = browser::site();
    let link = match editor.to_share() {
        Some((case, beside)) => link::share_with(&site, &case, &in_use(beside, &store.get()))
            .map_err(|why| why.text(lang)),
        None => Err(say!(lang, "share.invalid")),
    };
    let link = match link {
        Ok(link) => link,
        Err(why) => return html! { <p class="notice warning">{ why }</p> },
    };
    let mut options = store.get();
    if kind == SnippetKind::Card {
        options.editable.clear();
    }
    let embed = Embed {
        site: &site,
        link: &link,
        options: &options,
    };
    html! {
        <div class="composer">
            <div class="composer-choices">
                { kinds(kind, on_kind, lang) }
                { panes(editor, &store, lang) }
                { (kind != SnippetKind::Card).then(|| fields(editor, &store, lang)) }
                { appearance(&store, lang) }
            </div>
            <Preview address={embed.address()} frame={&preview} {height} />
            <Output {kind} snippet={embed.snippet(kind, &form::outline(editor), height)} {preview} />
        </div>
    }
}

fn suits(pane: Pane, editor: &EditorHandle) -> bool {
    pane.suits(editor.draft.has_source(), editor.operator())
}

fn first_options(editor: &EditorHandle) -> Options {
    let mut options = Options::default();
    if !suits(Pane::Code, editor) {
        options.panes.retain(|name| name != CODE);
        options.editable = ["variant", "shape"].map(String::from).into();
    }
    let given = editor.draft.companions();
    for (_, pane) in COMPANIONS
        .iter()
        .filter(|(name, _)| given.get(name).is_some())
    {
        options.panes.push(pane.name().to_owned());
    }
    options.panes.dedup();
    options
}

/// A pinned case would run for nothing, were there no pane to show it in.
fn in_use(mut companions: Draft, options: &Options) -> Draft {
    for (name, pane) in COMPANIONS {
        if options.shown_panes().all(|shown| shown != pane) {
            companions.remove(name);
        }
    }
    companions
}

fn group(label: String, controls: Html) -> Html {
    html! { <fieldset><legend>{ label }</legend>{ controls }</fieldset> }
}

fn kinds(kind: SnippetKind, on_kind: Callback<SnippetKind>, lang: Lang) -> Html {
    let kinds = vec![
        (SnippetKind::Element, say!(lang, "embed.element")),
        (SnippetKind::Frame, "iframe".to_owned()),
        (SnippetKind::Card, say!(lang, "embed.card")),
    ];
    let about = match kind {
        SnippetKind::Element => say!(lang, "embed.element-about"),
        SnippetKind::Frame => say!(lang, "embed.frame-about"),
        SnippetKind::Card => say!(lang, "embed.card-about"),
    };
    let controls = html! { <>{ options_row("embed-kind", kinds, &kind, on_kind) }<p class="hint">{ about }</p></> };
    group(say!(lang, "embed.kind"), controls)
}

fn panes(editor: &EditorHandle, store: &Store<Options>, lang: Lang) -> Html {
    let panes = Pane::ALL.into_iter().filter(|pane| suits(*pane, editor));
    let panes = panes.map(|pane| (pane.name().to_owned(), pane.label(lang)));
    group(
        say!(lang, "embed.panes"),
        ticks(panes.collect(), store, |it| &mut it.panes, editor, lang),
    )
}

fn fields(editor: &EditorHandle, store: &Store<Options>, lang: Lang) -> Html {
    let code = suits(Pane::Code, editor).then(|| (CODE.to_owned(), say!(lang, "code.title")));
    let fields = code
        .into_iter()
        .chain(brief::labels(editor, lang))
        .collect();
    group(
        say!(lang, "embed.editable"),
        ticks(fields, store, |it| &mut it.editable, editor, lang),
    )
}

/// A box for each name and its label. The list keeps their order, and the rarer ones are folded away.
fn ticks(
    all: Vec<(String, String)>,
    store: &Store<Options>,
    list: fn(&mut Options) -> &mut Vec<String>,
    editor: &EditorHandle,
    lang: Lang,
) -> Html {
    let ticked = list(&mut store.get()).clone();
    let names: Vec<_> = all.iter().map(|(name, _)| name.clone()).collect();
    let toggle = store.editor(move |options, toggled: String| {
        let list = list(options);
        let kept = names
            .iter()
            .filter(|name| list.contains(name) != (**name == toggled));
        *list = kept.cloned().collect();
    });
    let first = list(&mut first_options(editor)).clone();
    let is_usual = |(name, _): &(String, _)| USUAL.contains(&name.as_str()) || first.contains(name);
    let (usual, others): (Vec<_>, Vec<_>) = all.into_iter().partition(is_usual);
    let tick = |(name, label): (String, String)| {
        html! {
            <label class="checkbox">
                <input type="checkbox" checked={ticked.contains(&name)} onchange={toggle.reform(move |_| name.clone())} />
                <span>{ label }</span>
            </label>
        }
    };
    html! {
        <>
            <div class="ticks">{ for usual.into_iter().map(tick) }</div>
            <details>
                <summary>{ say!(lang, "embed.more") }</summary>
                <div class="ticks">{ for others.into_iter().map(tick) }</div>
            </details>
        </>
    }
}

fn appearance(store: &Store<Options>, lang: Lang) -> Html {
    let Options {
        theme,
        lang: chosen_lang,
        ..
    } = store.get();
    let choices = |own: [(&str, String); 2]| {
        let all = [(AUTO, say!(lang, "embed.auto"))].into_iter().chain(own);
        all.map(|(name, label)| (name.to_owned(), label)).collect()
    };
    let themes = choices([
        (Theme::Light.name(), say!(lang, "embed.light")),
        (Theme::Dark.name(), say!(lang, "embed.dark")),
    ]);
    let langs = choices([
        (Lang::Zh.code(), "中文".to_owned()),
        (Lang::En.code(), "English".to_owned()),
    ]);
    let on_theme = store.editor(|options, theme| options.theme = theme);
    let on_lang = store.editor(|options, lang| options.lang = lang);
    html! {
        <>
            { group(say!(lang, "embed.theme"), options_row("embed-theme", themes, &theme, on_theme)) }
            { group(say!(lang, "embed.lang"), options_row("embed-lang", langs, &chosen_lang, on_lang)) }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct OutputProps {
    kind: SnippetKind,
    snippet: String,
    preview: NodeRef,
}

#[component]
fn Output(
    OutputProps {
        kind,
        snippet,
        preview,
    }: &OutputProps,
) -> Html {
    let lang = use_lang();
    let (copied, on_copied) = use_state_for(snippet.clone(), || None);
    let (text, told) = (snippet.clone(), on_copied.clone());
    let copy_text = move |_| {
        let (text, told) = (text.clone(), told.clone());
        spawn_local(async move { told.emit(Some(browser::copy(&text).await)) });
    };
    let (shown, saved) = (preview.clone(), preview.clone());
    let copy_card = move |_| {
        let (card, told) = (card_in(&shown), on_copied.clone());
        spawn_local(async move { told.emit(Some(copy_picture(card).await == Some(true))) });
    };
    let outcome = copied.map(|copied| match copied {
        true => say!(lang, "share.copied"),
        false => say!(lang, "embed.not-copied"),
    });
    html! {
        <div class="composer-output">
            <textarea readonly=true rows="3" aria-label={say!(lang, "embed.snippet")} value={snippet.clone()} />
            <div class="buttons">
                <button class="button primary" onclick={copy_text}>{ say!(lang, "embed.copy") }</button>
                if *kind == SnippetKind::Card {
                    <button class="button" onclick={copy_card}>{ say!(lang, "embed.copy-card") }</button>
                    <DownloadButton file_name={CARD_FILE} contents={Callback::from(move |()| Contents::Picture(card_in(&saved)))}>
                        { say!(lang, "embed.save-card") }
                    </DownloadButton>
                }
                <p class="share-outcome" role="status">{ outcome }</p>
            </div>
        </div>
    }
}

/// None until the preview has its results.
fn card_in(preview: &NodeRef) -> Option<Element> {
    let document = preview.cast::<HtmlIFrameElement>()?.content_document()?;
    document.query_selector(".embedded:has(.results)").ok()?
}

async fn copy_picture(card: Option<Element>) -> Option<bool> {
    Some(Pictures::load().await.ok()?.copy(&card?).await)
}
