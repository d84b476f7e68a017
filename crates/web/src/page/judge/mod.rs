//! The Judge tab: a list of cases with a verdict for each, and the search for a failing shape.

mod list;
mod round;
mod search;
mod table;

use std::rc::Rc;

use ascope_case::judge::Sheet;
use yew::prelude::*;

use self::round::{Question, use_judging};
use self::search::Search;
use crate::editor::Remote;
use crate::engine::Run;
use crate::preferences::use_lang;
use crate::subject::use_subject;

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
