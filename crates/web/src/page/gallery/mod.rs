//! The gallery of pitfalls, the manual of diagnostics and the timing model's errors, in one dialog
//! that any view can open.

mod banner;
mod cards;
mod entry;
mod guide;
mod twin;

use ascope_case::{Code, Draft, Lang};
use ascope_web::Example;
use web_sys::HtmlElement;
use yew::prelude::*;

pub use self::banner::PitfallBanner;
use self::guide::Guide;
use crate::dialog::Dialog;
use crate::editor::{Edit, Editor, Opening};
use crate::hooks::use_answer;
use crate::preferences::use_lang;
use crate::words::say;

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Gallery,
    Entry(Code),
    Fidelity,
}

/// Shows a subject in the dialog, or closes it.
type Shower = UseStateSetter<Option<Subject>>;

#[derive(PartialEq, Properties)]
pub struct ProviderProps {
    pub editor: UseReducerDispatcher<Editor>,
    pub children: Html,
}

#[component]
pub fn GuideProvider(props: &ProviderProps) -> Html {
    let lang = use_lang();
    let shown = use_state_eq(|| None);
    let shower = shown.setter();
    let on_close = Callback::from(move |()| shower.set(None));
    let editor = props.editor.clone();
    let on_open = on_close.reform(move |draft| open(&editor, draft));
    html! {
        <ContextProvider<Shower> context={shown.setter()}>
            { props.children.clone() }
            if let Some(subject) = *shown {
                <Dialog title={subject.title(lang)} {on_close}>
                    <Contents {subject} {on_open} shower={shown.setter()} />
                </Dialog>
            }
        </ContextProvider<Shower>>
    }
}

/// As an example, it becomes a draft only once it is edited, and never changes another.
fn open(editor: &UseReducerDispatcher<Editor>, draft: Draft) {
    let changed = Vec::new();
    editor.dispatch(Edit::Begin(Opening::Example(Example { draft, changed })));
}

impl Subject {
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
    subject: Subject,
    on_open: Callback<Draft>,
    shower: Shower,
}

#[component]
fn Contents(props: &ContentsProps) -> Html {
    let lang = use_lang();
    let attempt = use_state(|| 0);
    let guide = use_answer(*attempt, async |_| Guide::load().await);
    let pane = use_node_ref();
    // The button that led here is gone, and the keyboard has to go on from the top.
    use_effect_with((pane.clone(), props.subject, *attempt), |(pane, ..)| {
        if let Some(pane) = pane.cast::<HtmlElement>() {
            pane.set_scroll_top(0);
            _ = pane.focus();
        }
    });
    let body = match (guide, props.subject) {
        (Some(Some(guide)), Subject::Gallery) => cards::gallery(&guide, &props.on_open, lang),
        (Some(Some(guide)), Subject::Entry(code)) => entry::entry(&guide, code, props, lang),
        // The build makes this from the project's own figures. No user's text is in it.
        (Some(Some(guide)), Subject::Fidelity) => {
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
    let class = match props.subject {
        Subject::Gallery => "gallery",
        Subject::Entry(_) => "entry",
        Subject::Fidelity => "fidelity",
    };
    html! { <div ref={pane} class={classes!("guide", class)} tabindex="0">{ body }</div> }
}

#[hook]
fn use_opener(subject: Subject) -> Option<Callback<MouseEvent>> {
    let shower = use_context::<Shower>();
    shower.map(|shower| Callback::from(move |_| shower.set(Some(subject))))
}

#[derive(PartialEq, Properties)]
pub struct ButtonProps {
    #[prop_or_default]
    pub class: Classes,
    pub children: Html,
}

#[component]
pub fn GalleryButton(props: &ButtonProps) -> Html {
    let title = Subject::Gallery.title(use_lang());
    let onclick = use_opener(Subject::Gallery);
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
    let onclick = use_opener(Subject::Entry(code));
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
    let onclick = use_opener(Subject::Fidelity);
    html! {
        <p class="hint">
            { say!(lang, "cycles.estimates") }{ " " }
            <button class="code-link" aria-haspopup="dialog" {onclick}>
                { say!(lang, "fidelity.open") }
            </button>
        </p>
    }
}
