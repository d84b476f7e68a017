//! How far the search for a failing case has come.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Row;
use crate::{Diagnostic, Lang, Message, Shape};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SearchReport {
    /// The most cases that it tries before it gives up.
    pub budget: u32,
    pub tried: Tried,
    /// The case that ran last, as a line of a list.
    pub latest: String,
    /// The smallest so far.
    pub found: Option<Found>,
    pub is_done: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Found {
    pub row: Row,
    /// The case that failed first, as a line of a list.
    pub first: String,
    /// The runs that were spent on making it smaller.
    pub shrinking_runs: u32,
    /// None if there is no error, and only the values are wrong.
    pub error: Option<Diagnostic>,
    pub wrong_values: Option<Message>,
}

/// The cases up to the first that failed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tried {
    pub cases: u32,
    /// Those that ran with no error and no mismatch. The fields below describe them.
    pub sound: u32,
    pub has_compared: bool,
    /// The smallest and the largest.
    pub shapes: Option<(Shape, Shape)>,
    pub ranks: BTreeSet<usize>,
    pub dtypes: BTreeSet<String>,
    pub data: BTreeSet<String>,
    pub axes: BTreeSet<String>,
    /// Those that the host code or the reference does not take, and why not the first.
    pub refused: u32,
    pub first_refusal: Option<Message>,
    /// Those that ascope cannot run, and why not the first.
    pub not_run: u32,
    pub first_obstacle: Option<Message>,
    /// Why the shape stayed as it is, if it did.
    pub fixed: Option<Fixed>,
}

/// Why a case's shape cannot be changed without blaming the kernel unfairly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fixed {
    /// A tensor's values are in a file, or are spelled out.
    Values,
    /// An input holds indices, which only suit this shape.
    Indices,
    /// The sizes are in the source.
    Source,
}

impl SearchReport {
    /// What happened, in a few sentences.
    pub fn sentences(&self, lang: Lang) -> Vec<String> {
        let tried = &self.tried;
        let messages = match &self.found {
            Some(found) => vec![found.history(tried.cases)],
            None => [tried.coverage(), tried.gaps(lang)].concat(),
        };
        messages.iter().map(|it| it.text(lang)).collect()
    }
}

impl Found {
    fn history(&self, number: u32) -> Message {
        let key = match self.first == self.row.text {
            true => "search.found",
            false => "search.shrunk",
        };
        (Message::new(key).with("number", number))
            .with("first", &self.first)
            .with("runs", self.shrinking_runs)
    }
}

impl Tried {
    fn coverage(&self) -> Vec<Message> {
        let Some((least, most)) = &self.shapes else {
            return vec![Message::new("search.none-ran").with("cases", self.cases)];
        };
        let key = match self.has_compared {
            true => "search.none-failed",
            false => "search.none-faulted",
        };
        let mut messages = vec![
            Message::new(key).with("cases", self.sound),
            Message::new("search.covered")
                .with("least", least)
                .with("most", most)
                .with("ranks", listed(&self.ranks))
                .with("dtypes", listed(&self.dtypes)),
        ];
        if !self.data.is_empty() {
            messages.push(Message::new("search.covered-data").with("data", listed(&self.data)));
        }
        if !self.axes.is_empty() {
            messages.push(Message::new("search.covered-axes").with("count", self.axes.len()));
        }
        messages
    }

    fn gaps(&self, lang: Lang) -> Vec<Message> {
        let skipped = |key, count: u32, first: &Option<Message>| {
            let message = Message::new(key).with("count", count);
            Some(message.with("first", first.as_ref()?.text(lang)))
        };
        let fixed = self.fixed.map(|fixed| match fixed {
            Fixed::Values => "search.fixed-values",
            Fixed::Indices => "search.fixed-indices",
            Fixed::Source => "search.fixed-source",
        });
        let gaps = [
            skipped("search.refused", self.refused, &self.first_refusal),
            skipped("search.not-run", self.not_run, &self.first_obstacle),
            fixed.map(Message::new),
        ];
        gaps.into_iter().flatten().collect()
    }
}

fn listed(items: &BTreeSet<impl ToString>) -> String {
    let items: Vec<_> = items.iter().map(ToString::to_string).collect();
    items.join(", ")
}
