//! A code's entry in the manual, with the pitfalls that show it.

use ascope_case::{Code, Lang};
use web_sys::Element;
use yew::prelude::*;

use super::cards::cards;
use super::guide::Guide;
use super::{ContentsProps, GalleryButton, GuidePage};
use crate::words::say;

pub fn entry(guide: &Guide, code: Code, props: &ContentsProps, lang: Lang) -> Html {
    let entry = guide.entries.iter().find(|entry| entry.code == code);
    let text = entry.map_or("", |entry| entry.html.get(lang));
    let pitfalls = guide.pitfalls().filter(|pitfall| pitfall.code == code);
    let pitfalls: Vec<_> = pitfalls.cloned().collect();
    let set_page = props.set_page.clone();
    let follow_link = move |event: MouseEvent| {
        if let Some(code) = linked_code(&event) {
            set_page.set(Some(GuidePage::Entry(code)));
        }
    };
    html! {
        <>
            // The build makes this from the project's own manual. No user's text is in it.
            <div class="prose" onclick={follow_link}>{ Html::from_html_unchecked(text.to_owned().into()) }</div>
            if !pitfalls.is_empty() {
                <h3>{ say!(lang, "manual.pitfalls") }</h3>
                { cards(&pitfalls, &props.on_open, lang) }
            }
            <p><GalleryButton>{ say!(lang, "manual.to-gallery") }</GalleryButton></p>
        </>
    }
}

fn linked_code(event: &MouseEvent) -> Option<Code> {
    let target: Element = event.target_dyn_into()?;
    let name = target
        .closest("[data-code]")
        .ok()??
        .get_attribute("data-code")?;
    Code::ALL.iter().copied().find(|code| code.name() == name)
}
