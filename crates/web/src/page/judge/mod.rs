//! The Judge tab: a list of cases with a verdict for each, and the search for a failing shape.

mod list;
mod round;
mod search;
mod subject;
mod table;

use std::rc::Rc;

use ascope_case::Lang;
use ascope_case::judge::Sheet;
use yew::prelude::*;

use self::round::{Question, use_judging};
use self::search::Search;
use self::subject::use_subject;
use crate::editor::Remote;
use crate::engine::Run;
use crate::preferences::use_lang;
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Rc<Run>,
    pub remote: Remote,
    pub is_shown: bool,
}

#[component]
pub fn Judge(props: &Props) -> Html {
    let lang = use_lang();
    let remote = &props.remote;
    let subject = use_subject(remote, &props.run);
    let question = Question {
        base: subject.base.clone(),
        sheet: Sheet::of(&remote.judge_fields),
    };
    let judging = use_judging(question, remote.catalog.clone(), props.is_shown);
    html! {
        <div class="judge">
            { table::panel(&judging, &subject, lang) }
            { list::panel(&judging, remote, lang) }
            <Search {subject} />
        </div>
    }
}

/// One button starts and stops, so that the keyboard's focus survives the change.
fn start_or_stop(
    label: String,
    is_running: bool,
    can_start: bool,
    toggle: &Callback<()>,
    lang: Lang,
) -> Html {
    html! {
        <button class="button start" disabled={!is_running && !can_start} onclick={toggle.reform(|_| ())}>
            { if is_running { say!(lang, "run.stop") } else { label } }
        </button>
    }
}
