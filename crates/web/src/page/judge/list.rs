//! The text of the list, and the time limit.

use ascope_case::{Draft, Lang, field};
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::round::Judging;
use crate::editor::{EditorProxy, Opening};
use crate::widgets;
use crate::words::say;

const ERRORS_SHOWN: usize = 5;
const LINES_SHOWN: (usize, usize) = (7, 20);

pub fn panel(judging: &Judging, proxy: &EditorProxy, lang: Lang) -> Html {
    let resetter = proxy.clone();
    let onclick = move |_| resetter.open(Opening::DefaultList);
    let aside = html! {
        <button class="button quiet" disabled={proxy.judge_fields == Draft::default()} {onclick}>
            { say!(lang, "judge.reset") }
        </button>
    };
    let body = html! {
        <div class="panel-body">
            { cases(judging, proxy, lang) }
            { time_limit(judging, proxy, lang) }
        </div>
    };
    widgets::panel("case-list", say!(lang, "judge.list"), aside, body)
}

fn cases(judging: &Judging, proxy: &EditorProxy, lang: Lang) -> Html {
    let test_list = judging.test_list();
    let default = test_list.map_or("", |test_list| &test_list.defaults.cases);
    let text = proxy.judge_fields.get(field::CASES).unwrap_or(default);
    let errors = test_list.and_then(|test_list| test_list.rows.as_ref().err());
    let shown = errors.into_iter().flatten().take(ERRORS_SHOWN);
    let oninput = proxy
        .setter(field::CASES)
        .reform(|event: InputEvent| event.target_unchecked_into::<HtmlTextAreaElement>().value());
    let rows = (text.lines().count() + 1).clamp(LINES_SHOWN.0, LINES_SHOWN.1);
    html! {
        <>
            <textarea
                aria-label={say!(lang, "judge.list")}
                aria-describedby="note-cases"
                aria-invalid={errors.is_some().to_string()}
                rows={rows.to_string()}
                wrap="off"
                spellcheck="false"
                autocapitalize="off"
                placeholder={default.to_owned()}
                value={text.to_owned()}
                {oninput}
            />
            <div id="note-cases" aria-live="polite">
                { for shown.map(|error| html! { <p class="field-error">{ error.text(lang) }</p> }) }
                <p class="hint">{ say!(lang, "judge.list-help") }</p>
            </div>
        </>
    }
}

fn time_limit(judging: &Judging, proxy: &EditorProxy, lang: Lang) -> Html {
    let default = judging
        .test_list()
        .and_then(|test_list| test_list.defaults.time_limit_us);
    let text = proxy
        .judge_fields
        .get(field::TIME_LIMIT)
        .unwrap_or_default();
    let error = judging.limit_us().err();
    let oninput = proxy
        .setter(field::TIME_LIMIT)
        .reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
    html! {
        <>
            <label class="time-limit">
                <span>{ say!(lang, "judge.time-limit") }</span>
                <input
                    type="text"
                    aria-describedby="note-time-limit"
                    aria-invalid={error.is_some().to_string()}
                    autocomplete="off"
                    placeholder={default.map_or_else(|| say!(lang, "judge.no-limit"), |it| it.to_string())}
                    value={text.to_owned()}
                    {oninput}
                />
            </label>
            <p id="note-time-limit" class="field-error" aria-live="polite">{ error.map(|it| it.text(lang)) }</p>
        </>
    }
}
