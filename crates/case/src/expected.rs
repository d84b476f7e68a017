//! What a tensor is checked against after a run.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Catalog, field, parse};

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
}

impl Expected {
    /// Whatever is not a file or an operator is an expression, which the engine judges.
    pub fn read(text: &str, catalog: &Catalog) -> Self {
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

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Operator { name, params } => {
                f.write_str(name)?;
                (params.iter()).try_for_each(|(name, value)| write!(f, " {name}={value}"))
            }
            Self::File => f.write_str(field::FILE),
            Self::Expression(text) => f.write_str(text),
        }
    }
}
