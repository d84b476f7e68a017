//! Reads values as people type and paste them.

pub use ascope_base::quoted;

use crate::{DType, Data, Message, Pattern, Shape, field, limits};

/// Reads `8,200,333`, `8x200x333`, `torch.Size([8, 200, 333])` and the like.
pub fn shape(text: &str) -> Result<Shape, Message> {
    let text = plain(text);
    let list = unwrap_list(&text)?.replace(['x', '*'], ",");
    let sizes = items(&list)?.into_iter().map(dimension);
    let shape = Shape(sizes.collect::<Result<_, _>>()?);
    match shape.rank() {
        0 => Err(Message::new("input.shape-empty")),
        1..=limits::RANK => Ok(shape),
        rank => Err(Message::new("input.rank")
            .with("rank", rank)
            .with("max", limits::RANK)),
    }
}

/// Reads a shape that has one size for each of `names`.
pub fn sizes(text: &str, names: &[String]) -> Result<Shape, Message> {
    let miscounted = || {
        Message::new("input.sizes")
            .with("count", names.len())
            .with("names", names.join(","))
    };
    match shape(text) {
        Ok(shape) if shape.rank() == names.len() => Ok(shape),
        Err(error) if !matches!(error.legacy_key(), "input.shape-empty" | "input.rank") => {
            Err(error)
        }
        _ => Err(miscounted()),
    }
}

fn dimension(item: &str) -> Result<u64, Message> {
    let problem = |key| Message::new(key).with("text", quoted(item));
    match item.parse() {
        Ok(0) if item.len() == 1 => Err(problem("input.dimension-zero")),
        Ok(_) if item.starts_with('0') => Err(problem("input.dimension-thousands")),
        Ok(size) => Ok(size),
        Err(_) if item.bytes().all(|byte| byte.is_ascii_digit()) => {
            Err(problem("input.dimension-huge"))
        }
        Err(_) => Err(problem("input.dimension")),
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
        let not_a_number = |_| Message::new("input.axis").with("text", quoted(item));
        let axis: i64 = item.parse().map_err(not_a_number)?;
        if !(-rank..rank).contains(&axis) {
            return Err(Message::new("input.axis-range")
                .with("axis", axis)
                .with("min", -rank)
                .with("max", rank - 1));
        }
        if let Some(first) = axes.iter().find(|&&other| (other - axis) % rank == 0) {
            return Err(Message::new("input.axis-twice")
                .with("first", first)
                .with("second", axis));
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

/// The one of `names` that the text spells, in either case, and with `_` or `-`.
pub fn choice<'a>(text: &str, names: &'a [String]) -> Option<&'a String> {
    let spelling = |name: &str| plain(name).replace('_', "-");
    names.iter().find(|name| spelling(name) == spelling(text))
}

pub fn flag(text: &str) -> Result<bool, Message> {
    match plain(text).as_str() {
        "true" | "1" | "yes" | "on" => Ok(true),
        "false" | "0" | "no" | "off" => Ok(false),
        _ => Err(Message::new("input.flag").with("text", quoted(text))),
    }
}

pub fn number(text: &str, min: u32, max: u32) -> Result<u32, Message> {
    let number = plain(text).parse().ok();
    number.filter(|n| (min..=max).contains(n)).ok_or_else(|| {
        Message::new("input.number")
            .with("text", quoted(text))
            .with("min", min)
            .with("max", max)
    })
}

pub fn tolerance(text: &str) -> Result<f64, Message> {
    let number = plain(text).parse::<f64>().ok();
    number
        .filter(|value| value.is_finite() && *value >= 0.0)
        .ok_or_else(|| Message::new("input.tolerance").with("text", quoted(text)))
}

/// Reads a pattern's name, a range such as `0..10`, or a list of values.
pub fn data(text: &str) -> Result<Data, Message> {
    let text = plain(text);
    let unreadable = || Message::new("input.data").with("text", quoted(&text));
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
            false => Err(Message::new("input.range").with("text", quoted(&text))),
        };
    }
    let values = items(unwrap_list(&text)?)?.into_iter().map(float);
    match values.collect::<Result<Vec<_>, _>>()? {
        values if values.is_empty() => Err(unreadable()),
        values => Ok(Data::Literal(values)),
    }
}

/// The items of a list such as `[1, 2]`, which may be empty.
pub fn list(text: &str) -> Result<Vec<String>, Message> {
    let text = plain(text);
    let items = items(unwrap_list(&text)?)?;
    Ok(items.into_iter().map(str::to_owned).collect())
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
fn unwrap_list(text: &str) -> Result<&str, Message> {
    const PAIRS: [(char, char); 5] = [('(', ')'), ('[', ']'), ('{', '}'), ('"', '"'), ('\'', '\'')];
    let mut list = text.strip_prefix("torch.size").unwrap_or(text).trim();
    while let Some(inner) = PAIRS
        .iter()
        .find_map(|&(open, close)| list.strip_prefix(open)?.strip_suffix(close))
    {
        list = inner.trim();
    }
    match list.contains(['(', ')', '[', ']', '{', '}']) {
        true => Err(Message::new("input.brackets")),
        false => Ok(list),
    }
}

/// Splits at commas and spaces. A trailing comma is Python's; any other gap is a lost number.
fn items(list: &str) -> Result<Vec<&str>, Message> {
    if list.is_empty() {
        return Ok(Vec::new());
    }
    let parts = list.strip_suffix(',').unwrap_or(list).split(',');
    if parts.clone().any(|part| part.trim().is_empty()) {
        return Err(Message::new("input.gap"));
    }
    Ok(parts.flat_map(str::split_whitespace).collect())
}
