//! How far the search for a failing case has come.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::TestCase;
use crate::{Diagnostic, Lang, List, Message, Shape, messages};

messages! {
    enum SearchSummary {
        Found { number: u32, runs: u32 } = "search.found";
        Shrunk { number: u32, first: String, runs: u32 } = "search.shrunk";
        NoneRan { cases: u32 } = "search.none-ran";
        NoneFailed { cases: u32 } = "search.none-failed";
        NoneFaulted { cases: u32 } = "search.none-faulted";
        Covered { least: Shape, most: Shape, ranks: List<usize>, dtypes: List } = "search.covered";
        CoveredData { data: List } = "search.covered-data";
        CoveredAxes { count: usize } = "search.covered-axes";
        Refused { count: u32, first: Message } = "search.refused";
        NotRun { count: u32, first: Message } = "search.not-run";
        FixedByValues = "search.fixed-values";
        FixedByIndices = "search.fixed-indices";
        FixedBySource = "search.fixed-source";
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SearchReport {
    /// The most cases that it tries before it gives up.
    pub budget: u32,
    pub tried: Coverage,
    /// The case that ran last, as a line of a list.
    pub latest: String,
    /// The smallest so far.
    pub found: Option<Counterexample>,
    pub is_done: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counterexample {
    pub row: TestCase,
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
pub struct Coverage {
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
    pub fixed: Option<FixedShape>,
}

/// Why a case's shape cannot be changed without blaming the kernel unfairly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FixedShape {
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
        let summaries = match &self.found {
            Some(found) => vec![found.history(tried.cases)],
            None => [tried.extent(), tried.gaps()].concat(),
        };
        let text = |summary| Message::from(summary).text(lang);
        summaries.into_iter().map(text).collect()
    }
}

impl Counterexample {
    fn history(&self, number: u32) -> SearchSummary {
        let (first, runs) = (self.first.clone(), self.shrinking_runs);
        match first == self.row.text {
            true => SearchSummary::Found { number, runs },
            false => SearchSummary::Shrunk {
                number,
                first,
                runs,
            },
        }
    }
}

impl Coverage {
    fn extent(&self) -> Vec<SearchSummary> {
        let Some((least, most)) = self.shapes.clone() else {
            return vec![SearchSummary::NoneRan { cases: self.cases }];
        };
        let mut summaries = vec![
            match self.has_compared {
                true => SearchSummary::NoneFailed { cases: self.sound },
                false => SearchSummary::NoneFaulted { cases: self.sound },
            },
            SearchSummary::Covered {
                least,
                most,
                ranks: self.ranks.iter().copied().collect(),
                dtypes: self.dtypes.iter().cloned().collect(),
            },
        ];
        if !self.data.is_empty() {
            let data = self.data.iter().cloned().collect();
            summaries.push(SearchSummary::CoveredData { data });
        }
        if !self.axes.is_empty() {
            let count = self.axes.len();
            summaries.push(SearchSummary::CoveredAxes { count });
        }
        summaries
    }

    fn gaps(&self) -> Vec<SearchSummary> {
        let refused = self.first_refusal.clone().map(|first| {
            let count = self.refused;
            SearchSummary::Refused { count, first }
        });
        let not_run = self.first_obstacle.clone().map(|first| {
            let count = self.not_run;
            SearchSummary::NotRun { count, first }
        });
        let fixed = self.fixed.map(|fixed| match fixed {
            FixedShape::Values => SearchSummary::FixedByValues,
            FixedShape::Indices => SearchSummary::FixedByIndices,
            FixedShape::Source => SearchSummary::FixedBySource,
        });
        [refused, not_run, fixed].into_iter().flatten().collect()
    }
}
