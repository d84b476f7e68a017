//! The judge's settings as they are typed, and the cases that they come to.

use serde::{Deserialize, Serialize};

use crate::{Case, Draft, Message, Quoted, field, messages, parse};

messages! {
    enum TimeLimitError {
        Unreadable { text: Quoted } = "judge.bad-time-limit";
    }
}

/// What is absent or blank takes its default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct JudgeSettings {
    pub cases: Option<String>,
    pub time_limit: Option<String>,
}

impl JudgeSettings {
    pub fn of(draft: &Draft) -> Self {
        let given = |name| draft.get(name).filter(|text| !text.trim().is_empty());
        Self {
            cases: given(field::CASES).map(str::to_owned),
            time_limit: given(field::TIME_LIMIT).map(str::to_owned),
        }
    }

    pub fn fields(&self) -> impl Iterator<Item = (String, String)> + use<> {
        let texts = [self.cases.clone(), self.time_limit.clone()];
        let fields = field::OF_THE_JUDGE.into_iter().zip(texts);
        fields.filter_map(|(name, text)| Some((name.to_owned(), text?)))
    }
}

/// The settings of a case that has none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JudgeDefaults {
    pub cases: String,
    pub time_limit_us: Option<f64>,
}

/// Reads microseconds, as `10000`, `10,000`, `1e4` or `10 ms`. None is no limit.
pub fn time_limit(text: &str) -> Result<Option<f64>, Message> {
    const UNITS: [(&str, f64); 5] = [
        ("us", 1.0),
        ("µs", 1.0),
        ("μs", 1.0),
        ("ms", 1e3),
        ("s", 1e6),
    ];
    let plain = parse::plain(text).replace(['_', ' '], "");
    if matches!(&*plain, "none" | "off" | "inf" | "无") {
        return Ok(None);
    }
    let in_unit = |&(unit, scale)| Some((plain.strip_suffix(unit)?, scale));
    let (number, scale) = UNITS.iter().find_map(in_unit).unwrap_or((&plain, 1.0));
    // Any other comma is a decimal one, and dropping it would give another number.
    let whole = number.split('.').next().unwrap_or_default();
    let has_thousands = whole.split(',').skip(1).all(|group| group.len() == 3);
    let limit = number.replace(',', "").parse().map(|it: f64| it * scale);
    match limit {
        Ok(limit) if has_thousands && limit > 0.0 && limit.is_finite() => Ok(Some(limit)),
        _ => Err(TimeLimitError::Unreadable { text: text.into() }.into()),
    }
}

/// One case of a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestCase {
    /// As a line of a list, with its random axis drawn.
    pub text: String,
    /// All but the source, which every row shares.
    pub fields: Draft,
    /// The paths that its line names, each with the key of its tensor among a run's files.
    pub paths: Vec<(String, String)>,
}

impl TestCase {
    /// `base` is the case that the list was applied to.
    pub fn draft(&self, base: &Case) -> Draft {
        let mut draft = self.fields.clone();
        draft.add_source_files(base.files().to_vec());
        draft
    }
}
