//! Reads a list of cases: one on each line, as `f16 [4, 208] axes=random` or as the options of
//! `ascope run`. What a name stands for depends on the operator, and is left to the engine.

use std::iter::Peekable;
use std::vec::IntoIter;

use super::list_error::{LineError, ListError};
use super::words;
use crate::{Bytes, DType, Message, Shape, field, link, parse};

pub const MOST_CASES: usize = 200;
pub const MOST_BYTES: usize = 256 << 10;
/// The label of a line whose settings are for every case below it.
pub const FOR_ALL: &str = "all:";

/// The options of `ascope run` that each set the field of their name.
const FIELD_OPTIONS: [&str; 8] = [
    field::VARIANT,
    field::DEVICE,
    field::CORES,
    field::SEED,
    field::RTOL,
    field::ATOL,
    field::STEPS,
    field::ENTRY,
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Counted from 1.
    pub number: u32,
    /// A later one overrides an earlier.
    pub settings: Vec<Setting>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    DType(DType),
    Shape(Shape),
    /// A field, by its name in a link.
    Field(String, String),
    /// `NAME=VALUE`, for a parameter, an attribute or a tensor.
    Named(String, String),
    /// A word alone, such as `keepdim`, `large` or `200i`.
    Word(String),
    Define(String),
    /// What a pasted command runs: an operator or a path.
    Subject(String),
    /// A whole case.
    Link(String),
}

pub fn read(text: &str) -> Result<Vec<Line>, Vec<LineError>> {
    let of_list = |error: ListError| {
        let (line, message) = (None, error.into());
        Err(vec![LineError { line, message }])
    };
    if text.len() > MOST_BYTES {
        let limit = Bytes(MOST_BYTES as u64);
        return of_list(ListError::TooLong { limit });
    }
    if is_json(text) {
        return of_list(ListError::Json);
    }
    let (mut parser, mut errors) = (ListParser::default(), Vec::new());
    let text = text.replace("\r\n", "\n");
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        if let Err(message) = parser.add(number, line) {
            let line = Some(number);
            errors.push(LineError { line, message });
        }
        if parser.lines.len() + errors.len() > MOST_CASES {
            return of_list(ListError::TooMany { limit: MOST_CASES });
        }
    }
    match (errors.is_empty(), parser.lines.is_empty()) {
        (false, _) => Err(errors),
        (true, true) => of_list(ListError::Empty),
        (true, false) => Ok(parser.lines),
    }
}

fn is_json(text: &str) -> bool {
    let is_filler = |c: char| c.is_whitespace() || matches!(c, '[' | '\u{feff}');
    text.trim_start_matches(is_filler).starts_with('{')
}

#[derive(Default)]
struct ListParser {
    lines: Vec<Line>,
    for_all: Vec<Setting>,
}

impl ListParser {
    fn add(&mut self, number: u32, line: &str) -> Result<(), Message> {
        for mut words in words::split(without_number(line))? {
            part_from_label(&mut words);
            if parse::plain(&words[0]) == FOR_ALL {
                self.for_all.extend(settings(words.split_off(1))?);
                // Each case has a copy, so their number is bounded as the cases are.
                if self.for_all.len() > MOST_CASES {
                    return Err(ListError::TooMany { limit: MOST_CASES }.into());
                }
                continue;
            }
            let own = settings(words.split_off(label_length(&words)))?;
            if own.is_empty() {
                return Err(ListError::OnlyLabel.into());
            }
            let settings = [self.for_all.clone(), own].concat();
            self.lines.push(Line { number, settings });
        }
        Ok(())
    }
}

/// Takes off the `1、` or `1)` of a numbered list. `1、2、3` is a shape.
fn without_number(line: &str) -> &str {
    let after = line.trim_start().trim_start_matches(char::is_numeric);
    let rest = after.strip_prefix(['、', ')', '）']).map(str::trim_start);
    let is_numbered =
        |rest: &&str| after != line.trim_start() && !rest.starts_with(char::is_numeric);
    rest.filter(is_numbered).unwrap_or(line)
}

/// Chinese has no space after a label, as in `Case3：f32` or `1.f32`.
fn part_from_label(words: &mut Vec<String>) {
    let place = usize::from(words.len() > 1 && after_title(&words[0]).as_deref() == Some(""));
    let Some(mark) = words[place].find([':', '.']) else {
        return;
    };
    let (label, rest) = words[place].split_at(mark + 1);
    let is_fraction =
        label.ends_with('.') && rest.starts_with(|c: char| c.is_ascii_digit() || c == '.');
    let is_label = parse::plain(label) == FOR_ALL || label_length(&[label.to_owned()]) == 1;
    if is_label && !is_fraction && !rest.is_empty() {
        let parts = [label, rest].map(str::to_owned);
        words.splice(place..=place, parts);
    }
}

/// How many of the first words are only a label, such as `Case 1:`, `1.` or a bullet.
fn label_length(words: &[String]) -> usize {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    let is_counter = |text: &str| is_number(text.trim_end_matches([':', '.']));
    let first = words[0].as_str();
    match after_title(first).as_deref() {
        Some("") if words.get(1).is_some_and(|next| is_counter(next)) => 2,
        Some(rest) => usize::from(is_counter(rest)),
        None => usize::from(matches!(first, "-" | "*") || is_counter(first) && !is_number(first)),
    }
}

fn after_title(word: &str) -> Option<String> {
    const TITLES: [&str; 6] = ["case", "testcase", "test", "用例", "测试用例", "样例"];
    let word = parse::plain(word);
    let rest = TITLES.iter().find_map(|title| word.strip_prefix(title))?;
    Some(rest.trim_start_matches(['_', '-']).to_owned())
}

type Words = Peekable<IntoIter<String>>;

fn settings(words: Vec<String>) -> Result<Vec<Setting>, Message> {
    let mut words = words.into_iter().peekable();
    let mut settings = Vec::new();
    if words.next_if(|word| word.ends_with("ascope")).is_some() {
        words.next_if(|word| ["run", "link", "judge"].contains(&word.as_str()));
        while let Some(subject) = words.next_if(|word| !word.starts_with('-')) {
            settings.push(match link::is_link(&subject) {
                true => Setting::Link(subject),
                false => Setting::Subject(subject),
            });
        }
    }
    while let Some(word) = words.next() {
        // It is more likely an axis than a size, and an axis of 0 would get a puzzling message.
        let has_shape = settings.iter().any(|it| matches!(it, Setting::Shape(_)));
        if has_shape && word.parse::<i64>().is_ok() {
            return Err(ListError::TwoShapes.into());
        }
        settings.extend(next_settings(word, &mut words)?);
    }
    let count = |is_it: fn(&&Setting) -> bool| settings.iter().filter(is_it).count();
    if count(|it| matches!(it, Setting::Shape(_))) > 1 {
        return Err(ListError::TwoShapes.into());
    }
    if count(|it| matches!(it, Setting::DType(_))) > 1 {
        return Err(ListError::TwoDTypes.into());
    }
    Ok(settings)
}

fn next_settings(word: String, rest: &mut Words) -> Result<Vec<Setting>, Message> {
    if link::is_link(&word) {
        return Ok(vec![Setting::Link(word)]);
    }
    if word.starts_with("--") || word.starts_with("-D") {
        return Ok(option(&word, rest)?.into_iter().collect());
    }
    if let Some((name, value)) = word.split_once('=') {
        return Ok(vec![named(name, value)?]);
    }
    if let Some((name, value)) = word.split_once(':').filter(|it| parse::is_identifier(it.0)) {
        let value = Some(value.to_owned()).filter(|it| !it.is_empty());
        let value = value.or_else(|| rest.next());
        return Ok(vec![named(name, &value.ok_or_else(|| no_value(name))?)?]);
    }
    if let Some(dtype) = parse::dtype(&word) {
        return Ok(vec![Setting::DType(dtype)]);
    }
    if is_part_of_shape(&word) {
        let mut shape = word;
        while let Some(more) = rest.next_if(|word| is_part_of_shape(word)) {
            shape += &format!(" {more}");
        }
        return Ok(vec![Setting::Shape(parse::shape(&shape)?)]);
    }
    let Some(bracket) = word.find(['[', '(']) else {
        return Ok(vec![Setting::Word(word)]);
    };
    let Some(dtype) = parse::dtype(&word[..bracket]) else {
        return Ok(vec![Setting::Shape(parse::shape(&word)?)]);
    };
    let (shape, data) = word[bracket..].split_once(':').unzip();
    let shape = parse::shape(shape.unwrap_or(&word[bracket..]))?;
    let mut settings = vec![Setting::DType(dtype), Setting::Shape(shape)];
    settings.extend(data.map(|data| Setting::Word(data.to_owned())));
    Ok(settings)
}

fn is_part_of_shape(word: &str) -> bool {
    word.chars()
        .all(|c| c.is_ascii_digit() || ",xX*".contains(c))
}

fn named(name: &str, value: &str) -> Result<Setting, Message> {
    if value.is_empty() {
        return Err(no_value(name));
    }
    Ok(match &*parse::plain(name) {
        field::SHAPE | "形状" => Setting::Shape(parse::shape(value)?),
        field::DTYPE | "类型" => Setting::DType(parse::dtype_among(value, &DType::SIMULATED)?),
        _ => Setting::Named(name.to_owned(), value.to_owned()),
    })
}

/// None for an option that says nothing about a case.
fn option(word: &str, rest: &mut Words) -> Result<Option<Setting>, Message> {
    let (option, attached) = match word.strip_prefix("-D") {
        Some(define) => ("-D", Some(define).filter(|it| !it.is_empty())),
        None => word
            .split_once('=')
            .map_or((word, None), |it| (it.0, Some(it.1))),
    };
    let mut value = || {
        let next = || rest.next_if(|word| !word.starts_with("--"));
        let value = attached.map(str::to_owned).or_else(next);
        value.ok_or_else(|| no_value(option))
    };
    let of_field = |name: &str, text: &str| Setting::Field(name.to_owned(), text.to_owned());
    Ok(Some(match option.trim_start_matches('-') {
        "json" => return Ok(None),
        "D" => Setting::Define(value()?),
        "timing-only" => of_field(field::MODE, field::TIMING_ONLY),
        field::KEEPDIM => named(field::KEEPDIM, attached.unwrap_or("true"))?,
        name @ (field::SHAPE | field::DTYPE | field::AXES) => named(name, &value()?)?,
        name @ ("set" | "input" | "output" | "expect") => assignment(name, &value()?)?,
        name if FIELD_OPTIONS.contains(&name) => of_field(name, &value()?),
        _ => {
            return Err(ListError::UnknownOption {
                text: option.into(),
            }
            .into());
        }
    }))
}

fn assignment(option: &str, text: &str) -> Result<Setting, Message> {
    let unassigned = || ListError::NotAnAssignment {
        option: option.to_owned(),
    };
    let (name, value) = text.split_once('=').ok_or_else(unassigned)?;
    let (name, value) = (name.trim(), value.trim());
    match option {
        "expect" => named(&field::expect(name), value),
        _ => named(name, value),
    }
}

fn no_value(name: &str) -> Message {
    ListError::NoValue { name: name.into() }.into()
}
