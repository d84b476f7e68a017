//! Two runs' timelines on one scale of time. Zooming or panning either moves both.

use std::rc::Rc;

use yew::prelude::*;

use super::view::use_linked_views;
use super::{LinkedView, Timeline};
use crate::engine::Run;
use crate::hooks::use_state_for;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Both were timed.
    pub runs: [Rc<Run>; 2],
    pub titles: [String; 2],
}

#[component]
pub fn TimelinePair(Props { runs, titles }: &Props) -> Html {
    let views = use_linked_views(runs);
    let first_mark = use_state_for(runs[0].clone(), || None);
    let second_mark = use_state_for(runs[1].clone(), || None);
    let sides = [
        (first_mark, "first-timeline-help"),
        (second_mark, "second-timeline-help"),
    ];
    let timelines = sides
        .into_iter()
        .enumerate()
        .map(|(side, ((mark, on_mark), help_id))| {
            let linked = LinkedView {
                title: titles[side].clone(),
                help_id,
                view: views[side].clone(),
            };
            html! { <div><Timeline run={&runs[side]} {mark} {on_mark} {linked} /></div> }
        });
    html! { <div class="timeline-pair">{ for timelines }</div> }
}
