//! Reads values as people type and paste them.

pub use ascope_base::quoted;

use crate::{Count, DType, Data, List, Message, Pattern, Quoted, Shape, field, limits, messages};

messages! {
    /// Why typed text is not a value of the kind that was asked for.
    pub enum ParseError {
        EmptyShape = "input.shape-empty";
        Rank { rank: usize, max: usize } = "input.rank";
        SizeCount { count: usize, names: String } = "input.sizes";
        Dimension { text: Quoted } = "input.dimension";
        ZeroDimension = "input.dimension-zero";
        ThousandsSeparator { text: Quoted } = "input.dimension-thousands";
        HugeDimension { text: Quoted } = "input.dimension-huge";
        Brackets = "input.brackets";
        MissingItem = "input.gap";
        Axis { text: Quoted } = "input.axis";
        AxisRange { axis: i64, min: i64, max: i64 } = "input.axis-range";
        AxisTwice { first: i64, second: i64 } = "input.axis-twice";
        Flag { text: Quoted } = "input.flag";
        Number { text: Quoted, min: u32, max: u32 } = "input.number";
        /// As `Number`, with a limit that is long enough to need its digits grouped.
        LargeNumber { text: Quoted, min: u32, max: Count } = "input.number";
        Tolerance { text: Quoted } = "input.tolerance";
        Choice { text: Quoted, choices: List } = "input.choice";
        Data { text: Quoted } = "input.data";
        Range { text: Quoted } = "input.range";
    }
}

/// The refusal of a text that is none of `choices`.
pub fn not_a_choice(text: &str, choices: impl IntoIterator<Item: ToString>) -> Message {
    let choices = choices.into_iter().map(|it| it.to_string()).collect();
    let text = text.into();
    ParseError::Choice { text, choices }.into()
}

/// Reads `8,200,333`, `8x200x333`, `torch.Size([8, 200, 333])` and the like.
pub fn shape(text: &str) -> Result<Shape, Message> {
    let (shape, max) = (dimensions(text)?, limits::RANK);
    match shape.rank() {
        0 => Err(ParseError::EmptyShape.into()),
        1..=limits::RANK => Ok(shape),
        rank => Err(ParseError::Rank { rank, max }.into()),
    }
}

/// Reads a shape that has one size for each of `names`.
pub fn sizes(text: &str, names: &[String]) -> Result<Shape, Message> {
    let (shape, count) = (dimensions(text)?, names.len());
    if shape.rank() != count {
        let names = names.join(",");
        return Err(ParseError::SizeCount { count, names }.into());
    }
    Ok(shape)
}

/// A shape of any rank, even 0.
fn dimensions(text: &str) -> Result<Shape, ParseError> {
    let text = plain(text);
    let list = unwrap_list(&text)?.replace(['x', '*'], ",");
    let sizes = items(&list)?.into_iter().map(dimension);
    sizes.collect::<Result<_, _>>().map(Shape)
}

fn dimension(item: &str) -> Result<u64, ParseError> {
    match item.parse() {
        Ok(0) if item.len() == 1 => Err(ParseError::ZeroDimension),
        Ok(_) if item.starts_with('0') => Err(ParseError::ThousandsSeparator { text: item.into() }),
        Ok(size) => Ok(size),
        Err(_) if item.bytes().all(|byte| byte.is_ascii_digit()) => {
            Err(ParseError::HugeDimension { text: item.into() })
        }
        Err(_) => Err(ParseError::Dimension { text: item.into() }),
    }
}

/// Reads distinct axes of a tensor of `rank` dimensions. None, or `all`, means all of them.
pub fn axes(text: &str, rank: usize) -> Result<Vec<i64>, Message> {
    let text = plain(text);
    let list = unwrap_list(&text)?;
    if matches!(list, "all" | "none") {
        return Ok(Vec::new());
    }
    let rank = rank as i64;
    let mut axes: Vec<i64> = Vec::new();
    for item in items(list)? {
        let not_a_number = |_| ParseError::Axis { text: item.into() };
        let axis: i64 = item.parse().map_err(not_a_number)?;
        if !(-rank..rank).contains(&axis) {
            let (min, max) = (-rank, rank - 1);
            return Err(ParseError::AxisRange { axis, min, max }.into());
        }
        if let Some(&first) = axes.iter().find(|&&other| (other - axis) % rank == 0) {
            let second = axis;
            return Err(ParseError::AxisTwice { first, second }.into());
        }
        axes.push(axis);
    }
    Ok(axes)
}

/// Reads our names, and those of NumPy, PyTorch and Ascend C.
pub fn dtype(text: &str) -> Option<DType> {
    let text = plain(text);
    let bare = text.rsplit('.').next()?.trim_end_matches("_t");
    let short = match bare {
        "half" => "f16".to_owned(),
        "float" => "f32".to_owned(),
        _ => [("float", "f"), ("fp", "f"), ("uint", "u"), ("int", "i")]
            .iter()
            .fold(bare.to_owned(), |name, (long, short)| {
                name.replace(long, short)
            }),
    };
    DType::SIMULATED
        .into_iter()
        .find(|dtype| dtype.name() == short)
}

/// As [`dtype`], for a field that takes only `choices`.
pub fn dtype_among(text: &str, choices: &[DType]) -> Result<DType, Message> {
    let known = dtype(text).filter(|dtype| choices.contains(dtype));
    known.ok_or_else(|| not_a_choice(text, choices))
}

/// The one of `names` that the text spells, in either case, and with `_` or `-`.
pub fn choice<'a>(text: &str, names: &'a [String]) -> Option<&'a String> {
    let spelling = |name: &str| plain(name).replace('_', "-");
    names.iter().find(|name| spelling(name) == spelling(text))
}

pub fn flag(text: &str) -> Result<bool, Message> {
    match plain(text).as_str() {
        "true" | "1" | "yes" | "on" => Ok(true),
        "false" | "0" | "no" | "off" => Ok(false),
        _ => Err(ParseError::Flag { text: text.into() }.into()),
    }
}

pub fn number(text: &str, min: u32, max: u32) -> Result<u32, Message> {
    let number = plain(text).parse().ok();
    number.filter(|n| (min..=max).contains(n)).ok_or_else(|| {
        let text = text.into();
        ParseError::Number { text, min, max }.into()
    })
}

pub fn tolerance(text: &str) -> Result<f64, Message> {
    let number = plain(text).parse::<f64>().ok();
    number
        .filter(|value| value.is_finite() && *value >= 0.0)
        .ok_or_else(|| ParseError::Tolerance { text: text.into() }.into())
}

/// Reads a pattern's name, a range such as `0..10`, or a list of values.
pub fn data(text: &str) -> Result<Data, Message> {
    let text = plain(text);
    let unreadable = || ParseError::Data {
        text: (&text).into(),
    };
    let float = |item: &str| item.trim().parse::<f64>().map_err(|_| unreadable());
    if text == field::FILE {
        return Ok(Data::File);
    }
    if let Some(pattern) = Pattern::ALL.into_iter().find(|known| known.name() == text) {
        return Ok(Data::Pattern(pattern));
    }
    if let Some((low, high)) = text.split_once("..") {
        let (low, high) = (float(low)?, float(high)?);
        return match low <= high && (high - low).is_finite() {
            true => Ok(Data::Range { low, high }),
            false => Err(ParseError::Range {
                text: (&text).into(),
            }
            .into()),
        };
    }
    let values = items(unwrap_list(&text)?)?.into_iter().map(float);
    match values.collect::<Result<Vec<_>, _>>()? {
        values if values.is_empty() => Err(unreadable().into()),
        values => Ok(Data::Literal(values)),
    }
}

/// The items of a list such as `[1, 2]`, which may be empty.
pub fn list(text: &str) -> Result<Vec<String>, Message> {
    let text = plain(text);
    let items = items(unwrap_list(&text)?)?;
    Ok(items.into_iter().map(str::to_owned).collect())
}

pub fn is_identifier(name: &str) -> bool {
    let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_word && name.starts_with(|c: char| !c.is_ascii_digit())
}

/// Lower-case ASCII for what a Chinese keyboard or a web page gives in its place.
pub fn plain(text: &str) -> String {
    half_width(text).trim().to_lowercase()
}

/// The same, with the case of letters kept.
pub fn half_width(text: &str) -> String {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    let ascii = text.chars().filter_map(|c| match c {
        '！'..='～' => char::from_u32(c as u32 - FULL_WIDTH_OFFSET),
        '、' => Some(','),
        '×' | '✕' => Some('x'),
        '−' | '–' => Some('-'),
        '【' => Some('['),
        '】' => Some(']'),
        '\u{feff}' | '\u{200b}' => None,
        _ => Some(c),
    });
    ascii.collect()
}

/// Takes off `torch.Size` and any pairs of brackets or quotes around a list.
fn unwrap_list(text: &str) -> Result<&str, ParseError> {
    const PAIRS: [(char, char); 5] = [('(', ')'), ('[', ']'), ('{', '}'), ('"', '"'), ('\'', '\'')];
    let mut list = text.strip_prefix("torch.size").unwrap_or(text).trim();
    while let Some(inner) = PAIRS
        .iter()
        .find_map(|&(open, close)| list.strip_prefix(open)?.strip_suffix(close))
    {
        list = inner.trim();
    }
    match list.contains(['(', ')', '[', ']', '{', '}']) {
        true => Err(ParseError::Brackets),
        false => Ok(list),
    }
}

/// Splits at commas and spaces. A trailing comma is Python's; any other gap is a lost number.
fn items(list: &str) -> Result<Vec<&str>, ParseError> {
    if list.is_empty() {
        return Ok(Vec::new());
    }
    let parts = list.strip_suffix(',').unwrap_or(list).split(',');
    if parts.clone().any(|part| part.trim().is_empty()) {
        return Err(ParseError::MissingItem);
    }
    Ok(parts.flat_map(str::split_whitespace).collect())
}
