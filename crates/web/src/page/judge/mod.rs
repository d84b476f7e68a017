//! The Judge tab: a list of cases with a verdict for each, and the search for a failing shape.

mod base_case;
mod list;
mod round;
mod search;
mod table;

use std::rc::Rc;

use ascope_case::judge::JudgeSettings;
use yew::prelude::*;

use self::base_case::use_base_case;
use self::round::{JudgeInput, use_judging};
use self::search::Search;
use crate::editor::EditorProxy;
use crate::engine::Run;
use crate::preferences::use_lang;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Rc<Run>,
    pub proxy: EditorProxy,
    pub is_shown: bool,
}

#[component]
pub fn Judge(props: &Props) -> Html {
    let lang = use_lang();
    let proxy = &props.proxy;
    let base_case = use_base_case(proxy, &props.run);
    let input = JudgeInput {
        base: base_case.job.clone(),
        settings: JudgeSettings::of(&proxy.judge_fields),
    };
    let judging = use_judging(input, proxy.catalog.clone(), props.is_shown);
    html! {
        <div class="judge">
            { table::panel(&judging, &base_case, lang) }
            { list::panel(&judging, proxy, lang) }
            <Search {base_case} />
        </div>
    }
}
