//! The page's own text, from the catalogues in `locales/`.

/// The text of a key in a language, with its `%{name}` slots filled: `say!(lang, key, name = 1)`.
macro_rules! say {
    ($lang:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::words::fill($lang, $key, &[$((stringify!($name), &$value)),*])
    };
}
pub(crate) use say;

pub fn fill(
    lang: ascope_case::Lang,
    key: &str,
    facts: &[(&str, &dyn std::fmt::Display)],
) -> String {
    let template = rust_i18n::t!(key, locale = lang.code());
    let (names, values): (Vec<_>, Vec<_>) = facts
        .iter()
        .map(|(name, value)| (*name, value.to_string()))
        .unzip();
    ascope_case::fill(&template, &names, &values)
}
