//! The Memory tab: a core's buffers and their contents, after any of its instructions.

mod buffers;
mod contents;
mod explorer;
mod focus;
mod map;
mod overview;
mod stepper;
mod values;
mod windows;

use std::cell::Cell;
use std::rc::Rc;

use ascope_case::Lang;
use yew::prelude::*;

use self::explorer::Explorer;
use self::overview::Overview;
use crate::engine::{Failure, Run};
use crate::hooks::use_answer;
use crate::mark::Mark;
use crate::preferences::use_lang;
use crate::words::say;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub run: Rc<Run>,
    pub is_shown: bool,
    pub mark: Option<Mark>,
    pub on_mark: Callback<Option<Mark>>,
    pub on_show: Callback<Mark>,
}

#[component]
pub fn Memory(props: &Props) -> Html {
    let lang = use_lang();
    // A look at memory runs the case again, so each run waits until it is asked for.
    let is_wanted = use_memo(props.run.clone(), |_| Cell::new(false));
    is_wanted.set(is_wanted.get() || props.is_shown);
    let wanted = is_wanted.get().then(|| props.run.clone());
    let overview = use_answer(wanted, async |run| Some(Overview::of(&*run?).await));
    match overview.flatten() {
        None if !props.is_shown => Html::default(),
        None => running(lang),
        Some(Err(failure)) => failed(&failure, lang),
        Some(Ok(None)) => html! { <p class="empty">{ say!(lang, "memory.nothing") }</p> },
        Some(Ok(Some(overview))) => html! { <Explorer tab={props.clone()} {overview} /> },
    }
}

fn running(lang: Lang) -> Html {
    html! { <p class="empty" aria-busy="true">{ say!(lang, "memory.running") }</p> }
}

fn failed(failure: &Failure, lang: Lang) -> Html {
    html! { <p class="notice error" role="alert">{ failure.text(lang) }</p> }
}
