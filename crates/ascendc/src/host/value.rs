//! The values of attributes and scalar arguments.

use ascope_base::{Message, Quoted, messages};
use ascope_case::description::ArgumentKind;
use ascope_case::parse;
use ascope_lang::Scalar;

messages! {
    enum ValueError {
        NotInteger { text: Quoted } = "value.int";
        NotNumber { text: Quoted } = "value.float";
        OutOfRange { value: i128, scalar: &'static str } = "value.range";
    }
}

/// One number is a list of one, and a bool is 0 or 1.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Ints(Vec<i128>),
    Floats(Vec<f64>),
    Text(String),
}

impl Value {
    pub fn parse(kind: ArgumentKind, text: &str) -> Result<Self, Message> {
        let int = |item: &String| {
            let parsed = match item.strip_prefix("0x") {
                Some(digits) => i128::from_str_radix(digits, 16),
                None => item.parse(),
            };
            parsed.map_err(|_| ValueError::NotInteger { text: item.into() })
        };
        let float =
            |item: &String| (item.parse()).map_err(|_| ValueError::NotNumber { text: item.into() });
        let flag = |item: &String| parse::flag(item).map(i128::from);
        let items = match kind {
            ArgumentKind::Text => return Ok(Self::Text(unquoted(text).to_owned())),
            _ if kind.is_list() => parse::list(text)?,
            _ => vec![parse::plain(text)],
        };
        let items = items.iter();
        Ok(match kind {
            ArgumentKind::Float | ArgumentKind::Floats => {
                Self::Floats(items.map(float).collect::<Result<_, _>>()?)
            }
            ArgumentKind::Bool | ArgumentKind::Bools => {
                Self::Ints(items.map(flag).collect::<Result<_, _>>()?)
            }
            _ => Self::Ints(items.map(int).collect::<Result<_, _>>()?),
        })
    }

    /// None for text.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        match self {
            Self::Ints(values) => Some(values.iter().map(|&value| value as f64).collect()),
            Self::Floats(values) => Some(values.clone()),
            Self::Text(_) => None,
        }
    }

    /// The elements as C++ holds them in this type. It fails on an integer that does not fit.
    pub fn bytes(&self, scalar: Scalar) -> Result<Vec<u8>, Message> {
        let fit = |&value: &i128| match integer(scalar, scalar.wrap(value as u64)) == value {
            true => Ok(value as u64),
            false => Err(ValueError::OutOfRange {
                value,
                scalar: scalar.name(),
            }),
        };
        let elements: Vec<u64> = match self {
            Self::Ints(values) => values.iter().map(fit).collect::<Result<_, _>>()?,
            Self::Floats(values) => values.iter().map(|&value| scalar.from_f64(value)).collect(),
            Self::Text(text) => text.bytes().chain([0]).map(u64::from).collect(),
        };
        let bytes = |bits: u64| bits.to_le_bytes().into_iter().take(scalar.size() as usize);
        Ok(elements.into_iter().flat_map(bytes).collect())
    }
}

fn unquoted(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}

fn integer(scalar: Scalar, bits: u64) -> i128 {
    match scalar.is_signed_integer() {
        true => (bits as i64).into(),
        false => bits.into(),
    }
}

/// An element in memory, as [`Value::parse`] reads it back.
pub fn show(scalar: Scalar, bytes: &[u8]) -> String {
    let bits = scalar.wrap(ascope_sim::numeric::read_bits(bytes));
    match scalar {
        Scalar::Bool => (bits != 0).to_string(),
        Scalar::F64 => format!("{:?}", scalar.to_f64(bits)),
        _ if scalar.is_float() => format!("{:?}", scalar.to_f64(bits) as f32),
        _ => integer(scalar, bits).to_string(),
    }
}

pub fn show_list(scalar: Scalar, bytes: &[u8]) -> String {
    let elements = bytes.chunks_exact(scalar.size() as usize);
    let shown: Vec<_> = elements.map(|element| show(scalar, element)).collect();
    format!("[{}]", shown.join(", "))
}
