//! Something to say, which stays typed until it is shown in a language.

use std::any::Any;
use std::borrow::Cow;
use std::sync::Arc;
use std::{fmt, iter};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::template::{BROWSER, fill};
use crate::{Fact, Lang, Text};

/// An enum of [`messages!`](crate::messages) or [`findings!`](crate::findings).
pub trait Phrase: Any + Send + Sync {
    #[doc(hidden)]
    fn wording(&self) -> Wording<'_>;

    #[doc(hidden)]
    fn is_variant_of(&self, other: &dyn Any) -> bool;
}

type Catalogue = fn(&'static str, Lang) -> Cow<'static, str>;

/// Where a variant's words are, and what fills their slots.
pub struct Wording<'a> {
    catalogue: Catalogue,
    key: &'static str,
    slots: &'static [&'static str],
    facts: Vec<&'a dyn Fact>,
}

/// A [`Phrase`], and those that follow it, such as advice.
///
/// It is serialised as [`Text`], so the page needs no catalogue of the crates behind its worker.
#[derive(Clone)]
pub struct Message {
    lead: Lead,
    sequel: Vec<Self>,
}

#[derive(Clone)]
enum Lead {
    Phrase(Arc<dyn Phrase>),
    Text(Arc<Text>),
}

impl Message {
    pub(crate) fn of(phrase: Arc<dyn Phrase>) -> Self {
        let (lead, sequel) = (Lead::Phrase(phrase), Vec::new());
        Self { lead, sequel }
    }

    #[must_use]
    pub fn then(mut self, next: impl Into<Self>) -> Self {
        self.push(next);
        self
    }

    #[must_use]
    pub fn then_some(mut self, next: Option<impl Into<Self>>) -> Self {
        self.sequel.extend(next.map(Into::into));
        self
    }

    pub fn push(&mut self, next: impl Into<Self>) {
        self.sequel.push(next.into());
    }

    /// Its first phrase, if that is of this enum. One that was serialised has only words.
    pub fn phrase<T: Phrase>(&self) -> Option<&T> {
        match &self.lead {
            Lead::Phrase(phrase) => (&**phrase as &dyn Any).downcast_ref(),
            Lead::Text(_) => None,
        }
    }

    /// Whether both start with the same variant, whatever its facts.
    pub fn is_like(&self, other: &Self) -> bool {
        match (&self.lead, &other.lead) {
            (Lead::Phrase(own), Lead::Phrase(other)) => own.is_variant_of(&**other),
            _ => false,
        }
    }

    pub fn text(&self, lang: Lang) -> String {
        let own = match &self.lead {
            Lead::Phrase(phrase) => phrase.wording().text(lang),
            Lead::Text(text) => text.get(lang).to_owned(),
        };
        let sentences = iter::once(own).chain(self.sequel.iter().map(|next| next.text(lang)));
        sentences.collect::<Vec<_>>().join(match lang {
            Lang::En => " ",
            Lang::Zh => "",
        })
    }
}

#[cfg(feature = "inspect")]
impl Message {
    /// The key of its first phrase.
    pub fn key(&self) -> &'static str {
        self.wording().key
    }

    /// A fact of its first phrase, in English. It is leaked, so that it compares with a literal.
    pub fn fact(&self, name: &str) -> Option<&str> {
        let Wording { slots, facts, .. } = self.wording();
        let index = slots.iter().position(|slot| *slot == name)?;
        Some(facts[index].text(Lang::En).leak())
    }

    pub fn sequel(&self) -> &[Self] {
        &self.sequel
    }

    fn wording(&self) -> Wording<'_> {
        match &self.lead {
            Lead::Phrase(phrase) => phrase.wording(),
            Lead::Text(_) => panic!("only its words are left: {self:?}"),
        }
    }
}

impl<'a> Wording<'a> {
    // Hundreds of variants call it, and every visit downloads them.
    #[inline(never)]
    pub fn new(
        catalogue: Catalogue,
        key: &'static str,
        slots: &'static [&'static str],
        facts: &[&'a dyn Fact],
    ) -> Self {
        let facts = facts.to_vec();
        Self {
            catalogue,
            key,
            slots,
            facts,
        }
    }

    fn text(&self, lang: Lang) -> String {
        let values: Vec<_> = self.facts.iter().map(|fact| fact.text(lang)).collect();
        fill(&(self.catalogue)(self.key, lang), self.slots, &values)
    }
}

impl<T: Phrase> From<T> for Message {
    fn from(phrase: T) -> Self {
        Self::of(Arc::new(phrase))
    }
}

impl From<Text> for Message {
    fn from(text: Text) -> Self {
        let (lead, sequel) = (Lead::Text(Arc::new(text)), Vec::new());
        Self { lead, sequel }
    }
}

impl Text {
    pub fn of(message: impl Into<Message>) -> Self {
        message.into().words()
    }
}

impl Message {
    fn words(&self) -> Text {
        let [en, zh] = Lang::ALL.map(|lang| self.text(lang));
        Text { en, zh }
    }
}

/// One message can be a fact of another.
impl Fact for Message {
    fn text(&self, lang: Lang) -> String {
        self.text(lang)
    }
}

impl PartialEq for Message {
    fn eq(&self, other: &Self) -> bool {
        self.text(Lang::En) == other.text(Lang::En)
    }
}

impl Eq for Message {}

impl fmt::Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text(Lang::En).fmt(f)
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.words().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Message {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Text::deserialize(deserializer).map(Self::from)
    }
}

/// The test of one enum. Each row is a key and the names of its variant's facts.
pub fn assert_worded(catalogue: Catalogue, rows: &[(&'static str, &[&str])]) {
    for &(key, facts) in rows {
        for lang in Lang::ALL {
            let text = catalogue(key, lang);
            assert!(!text.ends_with(key), "{key} has no words in {lang:?}");
            let slots = text.split("%{").skip(1);
            let slots = slots.flat_map(|it| it.split(['}', '|', '?']).next());
            for slot in slots.filter(|slot| *slot != BROWSER) {
                assert!(facts.contains(&slot), "{key} needs the fact `{slot}`");
            }
        }
    }
}
