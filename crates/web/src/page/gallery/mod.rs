//! The gallery of pitfalls, the manual of diagnostics and the timing model's errors, in one dialog
//! that any view can open.

mod banner;
mod cards;
mod entry;
mod guide;
mod twin;

use ascope_case::{Code, Draft, Lang, link};
use ascope_web::Example;
use gloo_utils::window;
use web_sys::HtmlElement;
use yew::prelude::*;

pub use self::banner::PitfallBanner;
use self::guide::Guide;
use crate::browser;
use crate::dialog::Dialog;
use crate::editor::{Edit, Editor, Opening};
use crate::hooks::use_answer;
use crate::preferences::use_lang;
use crate::words::say;

#[derive(Clone, Copy, PartialEq)]
enum GuidePage {
    Gallery,
    Entry(Code),
    Fidelity,
}

/// Shows a page in the dialog, or closes it.
type PageSetter = UseStateSetter<Option<GuidePage>>;

#[derive(PartialEq, Properties)]
pub struct ProviderProps {
    pub editor: UseReducerDispatcher<Editor>,
    pub children: Html,
}

#[component]
pub fn GuideProvider(props: &ProviderProps) -> Html {
    let lang = use_lang();
    let shown = use_state_eq(|| None);
    let set_page = shown.setter();
    let on_close = Callback::from(move |()| set_page.set(None));
    let editor = props.editor.clone();
    let on_open = on_close.reform(move |draft| open(&editor, draft));
    html! {
        <ContextProvider<PageSetter> context={shown.setter()}>
            { props.children.clone() }
            if let Some(page) = *shown {
                <Dialog title={page.title(lang)} {on_close}>
                    <Contents {page} {on_open} set_page={shown.setter()} />
                </Dialog>
            }
        </ContextProvider<PageSetter>>
    }
}

/// As an example, it becomes a draft only once it is edited, and never changes another. An embed
/// has no drafts and no Back, so there it opens in a playground of its own.
fn open(editor: &UseReducerDispatcher<Editor>, draft: Draft) {
    if browser::is_embedded() {
        let address = format!("{}#{}", browser::site(), link::fragment_as_typed(&draft));
        _ = window().open_with_url_and_target_and_features(&address, "_blank", "noopener");
        return;
    }
    let changed = Vec::new();
    editor.dispatch(Edit::Begin(Opening::Example(Example { draft, changed })));
}

impl GuidePage {
    fn title(self, lang: Lang) -> String {
        match self {
            Self::Gallery => say!(lang, "gallery.title"),
            Self::Entry(code) => code.name().to_owned(),
            Self::Fidelity => say!(lang, "fidelity.title"),
        }
    }
}

#[derive(PartialEq, Properties)]
struct ContentsProps {
    page: GuidePage,
    on_open: Callback<Draft>,
    set_page: PageSetter,
}

#[component]
fn Contents(props: &ContentsProps) -> Html {
    let lang = use_lang();
    let attempt = use_state(|| 0);
    let guide = use_answer(*attempt, async |_| Guide::load().await);
    let pane = use_node_ref();
    // The button that led here is gone, and the keyboard has to go on from the top.
    use_effect_with((pane.clone(), props.page, *attempt), |(pane, ..)| {
        if let Some(pane) = pane.cast::<HtmlElement>() {
            pane.set_scroll_top(0);
            _ = pane.focus();
        }
    });
    let body = match (guide, props.page) {
        (Some(Some(guide)), GuidePage::Gallery) => cards::gallery(&guide, &props.on_open, lang),
        (Some(Some(guide)), GuidePage::Entry(code)) => entry::entry(&guide, code, props, lang),
        // The build makes this from the project's own figures. No user's text is in it.
        (Some(Some(guide)), GuidePage::Fidelity) => {
            Html::from_html_unchecked(guide.fidelity.get(lang).to_owned().into())
        }
        (Some(None), _) => html! {
            <div class="splash">
                <p role="alert">{ say!(lang, "gallery.failed") }</p>
                <button class="button" onclick={move |_| attempt.set(*attempt + 1)}>
                    { say!(lang, "page.retry") }
                </button>
            </div>
        },
        (None, _) => {
            html! { <p class="splash" role="status">{ say!(lang, "gallery.loading") }</p> }
        }
    };
    let class = match props.page {
        GuidePage::Gallery => "gallery",
        GuidePage::Entry(_) => "entry",
        GuidePage::Fidelity => "fidelity",
    };
    html! { <div ref={pane} class={classes!("guide", class)} tabindex="0">{ body }</div> }
}

#[hook]
fn use_opener(page: GuidePage) -> Option<Callback<MouseEvent>> {
    let set_page = use_context::<PageSetter>();
    set_page.map(|set_page| Callback::from(move |_| set_page.set(Some(page))))
}

#[derive(PartialEq, Properties)]
pub struct ButtonProps {
    #[prop_or_default]
    pub class: Classes,
    pub children: Html,
}

#[component]
pub fn GalleryButton(props: &ButtonProps) -> Html {
    let title = GuidePage::Gallery.title(use_lang());
    let onclick = use_opener(GuidePage::Gallery);
    html! {
        <button class={classes!("button", props.class.clone())} {title} aria-haspopup="dialog" {onclick}>
            { props.children.clone() }
        </button>
    }
}

#[derive(PartialEq, Properties)]
pub struct CodeProps {
    pub code: Code,
}

/// A diagnostic's code, which opens its entry.
#[component]
pub fn CodeLink(&CodeProps { code }: &CodeProps) -> Html {
    let lang = use_lang();
    let onclick = use_opener(GuidePage::Entry(code));
    html! {
        <button class="code-link" title={say!(lang, "manual.open")} aria-haspopup="dialog" {onclick}>
            <code>{ code.name() }</code>
        </button>
    }
}

/// Says that cycles are estimates, and opens their measured error.
#[component]
pub fn Estimates() -> Html {
    let lang = use_lang();
    let onclick = use_opener(GuidePage::Fidelity);
    html! {
        <p class="hint">
            { say!(lang, "cycles.estimates") }{ " " }
            <button class="code-link" aria-haspopup="dialog" {onclick}>
                { say!(lang, "fidelity.open") }
            </button>
        </p>
    }
}
