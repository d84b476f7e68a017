//! What a tensor is checked against after a run.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Catalog, Draft, field, parse};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Expected {
    /// A built-in operator's reference, written as `reduce op=max axes=-1`.
    Operator {
        name: String,
        params: Vec<(String, String)>,
    },
    /// A tensor that is handed to the engine beside the case, under the name of this field.
    File,
    /// In the manner of NumPy, as `x - max(x, axis=-1, keepdims=True)`.
    Expression(String),
    /// Only some elements, written as `z[0]=sum(x); z[8:]=0`. Of parts that overlap, the last counts.
    Parts(Vec<ExpectedPart>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExpectedPart {
    /// The tensor with NumPy's indices and slices, as `z[0, :8]`.
    pub target: String,
    pub expected: Expected,
}

impl Expected {
    /// Whatever is not a file, an operator or parts of `tensor` is an expression, which the engine
    /// judges.
    pub fn read(tensor: &str, text: &str, catalog: &Catalog) -> Self {
        let part = |(index, text)| ExpectedPart {
            target: field::target(tensor, Some(index)),
            expected: Self::read_whole(text, catalog),
        };
        match split_parts(tensor, text) {
            Some(parts) => Self::Parts(parts.into_iter().map(part).collect()),
            None => Self::read_whole(text, catalog),
        }
    }

    pub fn reads_a_file(&self) -> bool {
        self.wholes().any(|it| *it == Self::File)
    }

    /// Itself, or what each of its parts is checked against.
    pub fn wholes(&self) -> impl Iterator<Item = &Self> {
        let (whole, parts) = match self {
            Self::Parts(parts) => (None, &parts[..]),
            whole => (Some(whole), &[][..]),
        };
        whole.into_iter().chain(parts.iter().map(|it| &it.expected))
    }

    fn read_whole(text: &str, catalog: &Catalog) -> Self {
        let plain = parse::plain(text);
        let mut words = plain.split_whitespace();
        let operator = words.next().and_then(|name| catalog.operator(name));
        let param = |word: &str| {
            let (name, value) = word.split_once('=')?;
            parse::is_identifier(name).then(|| (name.to_owned(), value.to_owned()))
        };
        match (operator, words.map(param).collect()) {
            (Some(operator), Some(params)) => Self::Operator {
                name: operator.name.clone(),
                params,
            },
            _ if plain == field::FILE => Self::File,
            _ => Self::Expression(text.trim().to_owned()),
        }
    }
}

/// Each index with its text. None unless all of `text` assigns to parts of `tensor`.
pub(crate) fn split_parts<'a>(tensor: &str, text: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
    let part = |assignment: &'a str| {
        let (target, value) = assignment.split_once(['=', '＝'])?;
        let (name, index) = field::split_target(target.trim());
        // `z[0] == 1` and `z[0] + x[1] == 1` are comparisons.
        let is_assigned = name == tensor && !value.starts_with(['=', '＝']);
        Some((index?, value.trim())).filter(|_| is_assigned)
    };
    let assignments = text.split([';', '；']).filter(|it| !it.trim().is_empty());
    let parts: Vec<_> = assignments.map(part).collect::<Option<_>>()?;
    (!parts.is_empty()).then_some(parts)
}

impl Draft {
    /// Says what `target` is checked against. A whole tensor's replaces all that was said of it,
    /// and a part's, as that of `z[0]`, is added to that.
    pub fn expect(&mut self, target: &str, text: &str) {
        let (tensor, index) = field::split_target(target);
        let name = field::expect(tensor);
        let Some(index) = index else {
            return self.set(&name, text);
        };
        let before = match self.get(&name).map(str::trim) {
            None | Some("") => String::new(),
            Some(parts) if split_parts(tensor, parts).is_some() => format!("{parts}; "),
            Some(whole) => format!("{tensor}[...]={whole}; "),
        };
        self.set(&name, format!("{before}{tensor}[{index}]={text}"));
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Operator { name, params } => {
                f.write_str(name)?;
                (params.iter()).try_for_each(|(name, value)| write!(f, " {name}={value}"))
            }
            Self::File => f.write_str(field::FILE),
            Self::Expression(text) => f.write_str(text),
            Self::Parts(parts) => {
                let part = |it: &ExpectedPart| format!("{}={}", it.target, it.expected);
                f.write_str(&parts.iter().map(part).collect::<Vec<_>>().join("; "))
            }
        }
    }
}
