//! The Share button, which copies the case's link and shows it.

use ascope_case::{Case, Draft, Lang, link};
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::browser;
use crate::dialog::Dialog;
use crate::preferences::use_lang;
use crate::widgets::{Icon, icon};
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Absent while some field is bad.
    pub case: Option<(Case, Draft)>,
}

#[component]
pub fn Share(props: &Props) -> Html {
    let lang = use_lang();
    // It is made only on demand, as packing the source takes time.
    let link = use_state(|| None);
    let copied = use_state(|| None);
    let open = {
        let (case, link, copied) = (props.case.clone(), link.setter(), copied.setter());
        move |_| {
            let made = match &case {
                Some((case, beside)) => {
                    link::share_with(&browser::site(), case, beside).map_err(|why| why.text(lang))
                }
                None => Err(say!(lang, "share.invalid")),
            };
            if let Ok(made) = made.clone() {
                let copied = copied.clone();
                spawn_local(async move { copied.set(Some(browser::copy(&made).await)) });
            }
            link.set(Some(made));
        }
    };
    let setter = link.setter();
    html! {
        <>
            <button class="button action" title={say!(lang, "share.title")} onclick={open}>{ icon(Icon::Link) }<span>{ say!(lang, "share.button") }</span></button>
            if let Some(link) = (*link).clone() {
                <Dialog title={say!(lang, "share.title")} on_close={move |()| setter.set(None)}>
                    { match link {
                        Ok(link) => link_box(link, *copied, lang),
                        Err(why) => html! { <p class="notice warning">{ why }</p> },
                    } }
                </Dialog>
            }
        </>
    }
}

fn link_box(link: String, copied: Option<bool>, lang: Lang) -> Html {
    let select_all = |event: FocusEvent| {
        let text: HtmlTextAreaElement = event.target_unchecked_into();
        text.select();
    };
    let outcome = copied.map(|copied| match copied {
        true => say!(lang, "share.copied"),
        false => say!(lang, "share.copy-by-hand"),
    });
    html! {
        <>
            <p class="hint">{ say!(lang, "share.explained") }</p>
            <textarea readonly=true rows="4" aria-label={say!(lang, "share.link")} value={link} onfocus={select_all} />
            <p class="share-outcome" role="status">{ outcome.unwrap_or_default() }</p>
        </>
    }
}
