//! How the strategies compare at one length, and the mark by which each is known.

use std::rc::Rc;

use ascope_case::advice::{Advice, AdviceQuery, StrategyChecks, StrategyCurve, TreeNode, Trial};
use ascope_case::{Lang, Status, grouped};
use yew::prelude::*;

use crate::words::say;

/// Shapes about the origin, as path data. With the colours they tell the strategies apart.
const MARKERS: [&str; 8] = [
    "m-3.2 0a3.2 3.2 0 106.4 0a3.2 3.2 0 10-6.4 0",
    "m-3-3h6v6h-6z",
    "m0-4l4 7h-8z",
    "m0-4.2l4.2 4.2l-4.2 4.2l-4.2-4.2z",
    "m0 4l4-7h-8z",
    "m-1.3-4h2.6v2.7h2.7v2.6h-2.7v2.7h-2.6v-2.7h-2.7v-2.6h2.7z",
    "m4 0l-7 4v-8z",
    "m-4 0l7 4v-8z",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Metric {
    Vector,
    Elapsed,
}

impl Metric {
    pub const ALL: [Self; 2] = [Self::Vector, Self::Elapsed];

    pub const fn of(self, trial: &Trial) -> u64 {
        match self {
            Self::Vector => trial.vector_cycles,
            Self::Elapsed => trial.cycles,
        }
    }

    pub fn label(self, lang: Lang) -> String {
        match self {
            Self::Vector => say!(lang, "advisor.vector-cycles"),
            Self::Elapsed => say!(lang, "advisor.elapsed"),
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Ranking {
    pub advice: Rc<Advice>,
    pub query: AdviceQuery,
    /// An index into the advice's lengths.
    pub at: usize,
    pub metric: Metric,
    /// The operator's, so that a strategy keeps its mark when others drop out.
    variants: Vec<String>,
    /// None until the whole case has run with each strategy.
    pub checks: Option<StrategyChecks>,
}

impl Ranking {
    /// A `wanted` length that the advice already has need not wait for its own answer.
    pub fn new(
        advice: Rc<Advice>,
        query: AdviceQuery,
        wanted: u32,
        metric: Metric,
        variants: Vec<String>,
        checks: Option<StrategyChecks>,
    ) -> Self {
        let index_of = |length| advice.lengths.binary_search(&length).ok();
        Self {
            at: index_of(wanted).or(index_of(query.length)).unwrap_or(0),
            advice,
            query,
            metric,
            variants,
            checks,
        }
    }

    pub fn length(&self) -> u32 {
        self.advice.lengths[self.at]
    }

    pub fn cycles(&self, strategy: &StrategyCurve) -> u64 {
        self.metric.of(&strategy.trials[self.at])
    }

    /// Among the strategies with which the whole case passes. Several may tie.
    pub fn quickest(&self) -> Vec<&StrategyCurve> {
        let passes = |own: &&StrategyCurve| {
            let check = self
                .checks
                .as_ref()
                .and_then(|checks| checks.get(&own.name));
            check.is_some_and(|check| check.status == Status::Pass)
        };
        let sound = self.advice.strategies.iter().filter(passes);
        let least = sound.clone().map(|own| self.cycles(own)).min();
        sound
            .filter(|own| Some(self.cycles(own)) == least)
            .collect()
    }

    /// The operator's default, which picks among the others.
    pub fn is_default(&self, strategy: &StrategyCurve) -> bool {
        self.variants.last() == Some(&strategy.name)
    }

    fn series(&self, name: &str) -> usize {
        let index = self.variants.iter().position(|variant| variant == name);
        index.unwrap_or(0) % MARKERS.len()
    }

    /// Sets the CSS variable `--series`.
    pub fn colour(&self, name: &str) -> String {
        format!("--series:var(--series-{})", self.series(name))
    }

    /// Path data.
    pub fn marker(&self, name: &str, (x, y): (f64, f64)) -> String {
        format!("M{x:.1} {y:.1}{}", MARKERS[self.series(name)])
    }

    pub fn name_tag(&self, name: &str) -> Html {
        html! {
            <span class="strategy" style={self.colour(name)}>
                <svg viewBox="-5 -5 10 10" aria-hidden="true"><path d={self.marker(name, (0.0, 0.0))} /></svg>
                { name }
            </span>
        }
    }

    /// Names the quickest strategy, or all that tie, and the one that the tree leads to.
    pub fn conclusion(&self, lang: Lang) -> Html {
        let quickest = self.quickest();
        let (length, dtype) = (grouped(self.length().into()), self.query.dtype);
        let question = say!(lang, "advisor.quickest-for", length = length, dtype = dtype);
        html! {
            <>
                if !quickest.is_empty() {
                    { self.claim(question, quickest, lang) }
                } else if self.checks.is_some() {
                    <p>{ say!(lang, "advisor.none-passes") }</p>
                } else {
                    <p>{ say!(lang, "advisor.checking") }</p>
                }
                { self.advised().map(|own| self.claim(say!(lang, "advisor.advised"), vec![own], lang)) }
            </>
        }
    }

    /// The strategies all take the same cycles.
    fn claim(&self, lead: String, strategies: Vec<&StrategyCurve>, lang: Lang) -> Html {
        let cycles = grouped(strategies.first().map_or(0, |own| self.cycles(own)));
        let cost = match self.metric {
            Metric::Vector => say!(lang, "advisor.at-vector-cycles", cycles = cycles),
            Metric::Elapsed => say!(lang, "advisor.at-elapsed", cycles = cycles),
        };
        html! {
            <p>
                <span>{ lead }</span>
                for strategy in strategies {
                    <strong>{ self.name_tag(&strategy.name) }</strong>
                }
                <span class="hint">{ cost }</span>
            </p>
        }
    }

    fn advised(&self) -> Option<&StrategyCurve> {
        let advice = &self.advice;
        let TreeNode::Answer { strategy, .. } = &advice.tree[*advice.path.last()?] else {
            return None;
        };
        advice.strategies.iter().find(|own| own.name == *strategy)
    }
}
