//! Text that stays data until it is shown in a language.

use std::fmt::Display;
use std::iter;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lang {
    #[default]
    En,
    Zh,
}

impl Lang {
    pub const fn code(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::Zh => "zh",
        }
    }

    /// The language for a tag such as `zh-CN` or `zh_CN.UTF-8`.
    pub fn from_tag(tag: &str) -> Self {
        match tag.to_ascii_lowercase().starts_with("zh") {
            true => Self::Zh,
            false => Self::En,
        }
    }
}

/// A key in the catalogues, with the facts that fill its `%{name}` slots.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub key: String,
    pub facts: Vec<(String, String)>,
    /// Sentences that follow it.
    #[serde(default)]
    pub sequel: Vec<Message>,
}

impl Message {
    pub fn new(key: impl Into<String>) -> Self {
        Self {
            key: key.into(),
            facts: Vec::new(),
            sequel: Vec::new(),
        }
    }

    #[must_use]
    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.facts.push((name.to_owned(), value.to_string()));
        self
    }

    #[must_use]
    pub fn then(mut self, next: impl Into<Option<Self>>) -> Self {
        self.sequel.extend(next.into());
        self
    }

    pub fn fact(&self, name: &str) -> Option<&str> {
        let (_, value) = self.facts.iter().find(|(known, _)| known == name)?;
        Some(value)
    }

    pub fn text(&self, lang: Lang) -> String {
        let template = rust_i18n::t!(&self.key, locale = lang.code());
        let names: Vec<_> = self.facts.iter().map(|(name, _)| name.as_str()).collect();
        let values: Vec<_> = self.facts.iter().map(|(_, value)| value.clone()).collect();
        let own = rust_i18n::replace_patterns(&template, &names, &values);
        let sentences = iter::once(own).chain(self.sequel.iter().map(|next| next.text(lang)));
        sentences.collect::<Vec<_>>().join(match lang {
            Lang::En => " ",
            Lang::Zh => "",
        })
    }
}

/// Words that an operator's own catalogue supplies, in both languages.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text {
    pub en: String,
    pub zh: String,
}

impl Text {
    pub fn get(&self, lang: Lang) -> &str {
        match lang {
            Lang::En => &self.en,
            Lang::Zh => &self.zh,
        }
    }
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A byte count in the largest binary unit that it fills, such as `1.5 MiB`.
pub fn byte_size(bytes: u64) -> String {
    const UNITS: [&str; 7] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let power = bytes.max(1).ilog2() / 10;
    let amount = bytes as f64 / (1u64 << (10 * power)) as f64;
    // Rounding up keeps a size that is just over a limit from reading as the limit itself.
    format!(
        "{} {}",
        (amount * 100.0).ceil() / 100.0,
        UNITS[power as usize]
    )
}
