//! The controls that choose a core and a step, and what that step's instruction did.

use ascope_case::memory::{CoreId, Operand};
use ascope_case::{Lang, grouped};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::focus::Focus;
use super::overview::Overview;
use super::values::address;
use super::windows::Snapshot;
use crate::widgets::{Icon, Select, icon_button, panel, quoted_line};
use crate::words::say;

pub struct Stepper<'a> {
    pub tab: &'a super::Props,
    pub overview: &'a Overview,
    pub core: CoreId,
    /// The step that is wanted, which is ahead of `moment` until its window comes.
    pub number: Option<u64>,
    pub moment: Option<&'a Snapshot>,
    pub on_go: Callback<(CoreId, u64)>,
    /// By so many steps.
    pub on_move: Callback<i64>,
    pub on_focus: Callback<Focus>,
    pub lang: Lang,
}

impl Stepper<'_> {
    pub fn view(&self) -> Html {
        let body = html! {
            <div class="panel-body" role="status">{ self.moment.map(|moment| self.describe(moment)) }</div>
        };
        panel(
            "stepper",
            say!(self.lang, "memory.instruction"),
            self.controls(),
            body,
        )
    }

    fn controls(&self) -> Html {
        let (lang, core) = (self.lang, self.core);
        let steps = self.overview.steps_of(core);
        let count = self.number.map(|number| {
            say!(
                lang,
                "memory.count",
                number = grouped(number + 1),
                count = grouped(steps)
            )
        });
        let oninput = self.on_go.reform(move |event: InputEvent| {
            let slider: HtmlInputElement = event.target_unchecked_into();
            (core, slider.value_as_number() as u64)
        });
        html! {
            <div class="stepping">
                { self.core_picker() }
                <span class="back">{ icon_button(Icon::Chevron, say!(lang, "memory.back"), self.on_move.reform(|_| -1)) }</span>
                <span class="forward">{ icon_button(Icon::Chevron, say!(lang, "memory.forward"), self.on_move.reform(|_| 1)) }</span>
                <input
                    type="range"
                    aria-label={say!(lang, "memory.step")}
                    aria-valuetext={count.clone()}
                    max={steps.saturating_sub(1).to_string()}
                    value={self.number.unwrap_or(0).to_string()}
                    {oninput}
                />
                <p class="hint">{ count }</p>
            </div>
        }
    }

    /// Another core opens at the same step, or at its last.
    fn core_picker(&self) -> Html {
        let mut cores = self.overview.cores.clone();
        if self.overview.steps_of(self.core) == 0 {
            cores.push((self.core, 0));
        }
        let options = cores
            .iter()
            .map(|(core, _)| (core.to_string(), core.to_string()));
        let options: Vec<_> = options.collect();
        let (on_go, number) = (self.on_go.clone(), self.number.unwrap_or(0));
        let on_change = move |name: String| {
            if let Some(&(core, steps)) = cores.iter().find(|(core, _)| core.to_string() == name) {
                on_go.emit((core, number.min(steps.saturating_sub(1))));
            }
        };
        html! {
            <Select label={say!(self.lang, "memory.core")} {options} value={self.core.to_string()} {on_change} />
        }
    }

    fn describe(&self, moment: &Snapshot) -> Html {
        let (step, lang) = (moment.step(), self.lang);
        html! {
            <>
                <div class="operands">
                    if let Some(name) = &step.instruction {
                        <strong>{ name }</strong>
                    } else {
                        <strong class="fault">{ say!(lang, "memory.fault") }</strong>
                    }
                    <span class="hint">{ say!(lang, "memory.block", block = step.block) }</span>
                    for operand in &step.operands {
                        { self.operand(moment, operand) }
                    }
                    if step.operands.is_empty() && step.instruction.is_some() {
                        <span class="hint">{ say!(lang, "memory.gm-only") }</span>
                    }
                </div>
                { quoted_line(&self.tab.run, &step.location, None, &self.tab.on_show) }
            </>
        }
    }

    fn operand(&self, moment: &Snapshot, operand: &Operand) -> Html {
        let lang = self.lang;
        let memory = &moment.window.memories[operand.memory].name;
        let place = format!("{memory} {}", address(operand.span.start));
        let bytes = grouped(operand.bytes().into());
        let (class, text) = match operand.is_written {
            true => (
                "wrote",
                say!(lang, "memory.writes", bytes = bytes, place = place),
            ),
            false => (
                "read",
                say!(lang, "memory.reads", bytes = bytes, place = place),
            ),
        };
        let focus = Focus::on_operand(operand);
        html! {
            <button class={classes!("operand", class)} onclick={self.on_focus.reform(move |_| focus.clone())}>
                { text }
                if operand.overrun() > 0 {
                    <strong class="fault">
                        { say!(lang, "memory.overrun", bytes = grouped(operand.overrun().into())) }
                    </strong>
                }
            </button>
        }
    }
}
