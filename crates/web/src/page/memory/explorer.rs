//! Moves among the steps of one run, and shows the one in view.

use std::rc::Rc;

use ascope_case::memory::{CoreId, StepPosition, WindowQuery};
use ascope_case::{DType, Lang, Status};
use web_sys::Element;
use yew::prelude::*;

use super::contents::ContentsPanel;
use super::focus::Focus;
use super::overview::Overview;
use super::stepper::Stepper;
use super::windows::{Snapshot, use_moment};
use super::{buffers, failed, map, running};
use crate::hooks::{Store, use_state_for, use_store};
use crate::mark::Mark;
use crate::preferences::use_lang;
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub tab: super::Props,
    pub overview: Rc<Overview>,
}

type Cursor = (CoreId, StepPosition);

#[component]
pub fn Explorer(props: &Props) -> Html {
    let lang = use_lang();
    let Props { tab, overview } = props;
    let cursor = use_cursor(props);
    let (core, place) = cursor.get();
    let steps = overview.steps_of(core);
    let answer = use_moment(&tab.run, WindowQuery { core, place, steps }, tab.is_shown);
    let current = answer.clone().and_then(Result::ok).flatten();
    // A mark fades the timeline, so the step at which the tab opens has one only for a fault.
    let is_followed = use_mut_ref(|| tab.run.report.status() == Status::Fault);
    *is_followed.borrow_mut() |=
        (core, place) != (overview.start.0, StepPosition::Step(overview.start.1));
    use_marked_line(tab, current.as_ref().filter(|_| *is_followed.borrow()));

    // While the next step is on its way the last one stays, which spares the eye a flash.
    let last_shown = use_mut_ref(|| None);
    if answer.is_some() {
        last_shown.replace(current.clone());
    }
    let moment = last_shown.borrow().clone();
    let kind = moment.as_ref().map(|moment| moment.window.core.kind);
    let (pinned, on_pin) = use_state_for(kind, || None);

    let known = current.map(|moment| moment.number);
    let stepper = Stepper {
        tab,
        overview,
        core,
        number: number_of(place, known),
        moment: moment.as_ref(),
        on_go: cursor.editor(|cursor, (core, step)| *cursor = (core, StepPosition::Step(step))),
        on_move: cursor.editor(move |(_, place), distance| {
            if let Some(number) = number_of(*place, known) {
                let next = number.saturating_add_signed(distance);
                *place = StepPosition::Step(next.min(steps.saturating_sub(1)));
            }
        }),
        on_focus: on_pin.reform(Some),
        lang,
    };
    let views = match (&answer, &moment) {
        (Some(Err(failure)), _) => failed(failure, lang),
        (_, Some(moment)) => views(tab, moment, pinned, &on_pin, lang),
        (Some(_), None) => html! { <p class="empty">{ say!(lang, "memory.nothing") }</p> },
        (None, None) => running(lang),
    };
    let onkeydown = arrow_keys(stepper.on_move.clone());
    html! {
        <div class="memory" tabindex="-1" aria-busy={answer.is_none().to_string()} {onkeydown}>
            { notices(props, lang) }
            { stepper.view() }
            { views }
        </div>
    }
}

/// The step of a record is `known` once its window has come.
fn number_of(place: StepPosition, known: Option<u64>) -> Option<u64> {
    match place {
        StepPosition::Step(number) => Some(number),
        StepPosition::Record(_) => known,
    }
}

/// It goes to each instruction that is picked on the timeline.
#[hook]
fn use_cursor(props: &Props) -> Store<Cursor> {
    let mark = props.tab.mark.as_ref();
    let picked = mark.and_then(|mark| mark.instruction_in(&props.tab.run));
    let picked = picked.map(|(core, record)| (core, StepPosition::Record(record)));
    let (core, step) = props.overview.start;
    let cursor = use_store((), || picked.unwrap_or((core, StepPosition::Step(step))));
    let moved = cursor.clone();
    use_effect_with(mark.cloned(), move |_| {
        if let Some(picked) = picked {
            moved.set(picked);
        }
    });
    cursor
}

#[hook]
fn use_marked_line(tab: &super::Props, moment: Option<&Snapshot>) {
    let line = moment.filter(|_| tab.is_shown);
    let line = line.map(|moment| moment.step().location.clone());
    let on_mark = tab.on_mark.clone();
    use_effect_with(line, move |line| {
        if let Some(line) = line {
            on_mark.emit(Some(Mark::new(line.clone())));
        }
    });
}

fn arrow_keys(on_move: Callback<i64>) -> Callback<KeyboardEvent> {
    Callback::from(move |event: KeyboardEvent| {
        let distance = match event.key().as_str() {
            "ArrowLeft" => -1,
            "ArrowRight" => 1,
            _ => return,
        };
        let target = event.target_dyn_into::<Element>();
        let is_in_menu = target.is_some_and(|target| target.tag_name() == "SELECT");
        let is_plain =
            !(event.alt_key() || event.ctrl_key() || event.meta_key() || event.shift_key());
        if is_plain && !is_in_menu {
            event.prevent_default();
            on_move.emit(distance);
        }
    })
}

fn notices(props: &Props, lang: Lang) -> Html {
    html! {
        <>
            if props.tab.run.job.case.timing_only {
                <p class="notice note">{ say!(lang, "memory.timing-only") }</p>
            }
            if let Some(core) = props.overview.faulty {
                <p class="notice note">{ say!(lang, "memory.halted", core = core) }</p>
            }
        </>
    }
}

fn views(
    tab: &super::Props,
    moment: &Snapshot,
    pinned: Option<Focus>,
    on_pin: &Callback<Option<Focus>>,
    lang: Lang,
) -> Html {
    let is_pinned = pinned.is_some();
    let focus = pinned.unwrap_or_else(|| Focus::following(moment));
    let on_focus = on_pin.reform(Some);
    let output = tab.run.report.outputs.first();
    html! {
        <>
            { map::map(moment, &focus, &on_focus, lang) }
            <ContentsPanel
                moment={moment.clone()}
                focus={focus.clone()}
                is_shown={tab.is_shown}
                {is_pinned}
                {on_pin}
                has_values={!tab.run.job.case.timing_only}
                likely_dtype={output.map_or(DType::F32, |output| output.spec.dtype)}
            />
            { buffers::table(moment, &focus, &on_focus, &tab.on_show, lang) }
        </>
    }
}
