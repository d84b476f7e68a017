//! The lane diagram: which lanes of the source feed which output of one reduce instruction.

mod code;
mod diagram;
mod mask;
mod memory;
mod picture;
mod settings;
mod wiring;

use std::rc::Rc;

use ascope_case::Lang;
use ascope_case::advice::{AdviceQuery, LaneMap};
use yew::prelude::*;

use self::diagram::Diagram;
use self::settings::Settings;
use self::wiring::Wiring;
use crate::diagnostics::{headline, tone};
use crate::engine;
use crate::hooks::{use_latest_answer, use_store};
use crate::preferences::use_lang;
use crate::widgets::panel;
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// It has the device and the dtype.
    pub query: AdviceQuery,
}

#[component]
pub fn Lanes(props: &Props) -> Html {
    let lang = use_lang();
    let store = use_store((), || Settings::first(props.query.op));
    let settings = store.get();
    let query = settings.query(&props.query);
    let answer = use_latest_answer(query.clone(), engine::lanes);
    let is_current = answer.as_ref().is_some_and(|(asked, _)| *asked == query);
    let on_toggle = store.editor(|settings, lanes| settings.mask.toggle(lanes));

    let outcome = answer.map(|(asked, map)| match map {
        Ok(map) => {
            let findings = findings(&map, lang);
            let wiring = Rc::new(Wiring::new(asked, map.outputs));
            html! {
                <>
                    { findings }
                    <Diagram wiring={wiring.clone()} {on_toggle} />
                    { memory::maps(&wiring, lang) }
                </>
            }
        }
        Err(failure) => html! { <p class="notice error" role="alert">{ failure.text(lang) }</p> },
    });
    let body = html! {
        <div class="panel-body" aria-busy={(!is_current).to_string()}>
            <div class="controls">{ settings.instruction_controls(&store, lang) }</div>
            <div class="controls">{ settings.address_controls(&query, &store, lang) }</div>
            <pre class="call-code" tabindex="0" aria-label={say!(lang, "lanes.code")}>
                <code>{ code::call(&query, settings.mask) }</code>
            </pre>
            { outcome }
        </div>
    };
    let aside = html! { <p class="hint">{ format!("{} · {} · ", props.query.device, props.query.dtype) }{ say!(lang, "lanes.about") }</p> };
    panel("lanes", say!(lang, "lanes.title"), aside, body)
}

fn findings(map: &LaneMap, lang: Lang) -> Html {
    html! {
        <div class="findings" role="status">
            for diagnostic in &map.diagnostics {
                <div class={classes!("diagnostic", tone(diagnostic))}>{ headline(diagnostic, lang) }</div>
            }
        </div>
    }
}
