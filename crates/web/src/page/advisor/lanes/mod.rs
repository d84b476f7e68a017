//! The lane diagram: which lanes of the source feed which output of one reduce instruction.

mod code;
mod diagram;
mod memory;
mod picture;
mod settings;
mod wiring;

use std::rc::Rc;

use ascope_case::advice::{AdviceQuery, LaneMap};
use ascope_case::{Catalog, Lang};
use yew::prelude::*;

use self::diagram::Diagram;
use self::settings::{Mask, Settings};
use self::wiring::Wiring;
use super::controls::editor;
use super::query::hardware;
use crate::diagnostics::{headline, tone};
use crate::engine;
use crate::hooks::{use_latest_answer, use_state_for};
use crate::preferences::use_lang;
use crate::widgets::panel;
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// It has the device and the dtype.
    pub query: AdviceQuery,
    pub on_query: Callback<AdviceQuery>,
    pub catalog: Rc<Catalog>,
}

#[component]
pub fn Lanes(props: &Props) -> Html {
    let lang = use_lang();
    let (settings, on_settings) = use_state_for((), || Settings::first(props.query.op));
    let query = settings.query(&props.query);
    let answer = use_latest_answer(query.clone(), engine::lanes);
    let is_current = answer.as_ref().is_some_and(|(asked, _)| *asked == query);
    let on_mask = editor(&settings, &on_settings, |settings, bits| {
        settings.mask = Mask::Bits(bits);
    });

    let outcome = answer.map(|(asked, map)| match map {
        Ok(map) => {
            let findings = findings(&map, lang);
            let wiring = Rc::new(Wiring::new(asked, map.outputs));
            html! {
                <>
                    { findings }
                    <Diagram wiring={wiring.clone()} mask={wiring::bits(&query)} {on_mask} />
                    { memory::maps(&wiring, lang) }
                </>
            }
        }
        Err(failure) => html! { <p class="notice error" role="alert">{ failure.text(lang) }</p> },
    });
    let hardware = hardware("lanes", &props.query, &props.catalog, &props.on_query, lang);
    let body = html! {
        <div class="panel-body" aria-busy={(!is_current).to_string()}>
            <div class="controls">{ hardware }{ settings.instruction_controls(&on_settings, lang) }</div>
            <div class="controls">{ settings.address_controls(&query, &on_settings, lang) }</div>
            <pre class="call-code" tabindex="0" aria-label={say!(lang, "lanes.code")}>
                <code>{ code::call(&query, settings.mask) }</code>
            </pre>
            { outcome }
        </div>
    };
    let aside = html! { <p class="hint">{ say!(lang, "lanes.about") }</p> };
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
