//! What an author pastes into a page.

use js_sys::encode_uri_component;

use super::options::{AUTO, Options};

pub const CARD_FILE: &str = "ascope-case.png";

#[derive(Clone, Copy, PartialEq)]
pub enum SnippetKind {
    Element,
    Frame,
    Card,
}

pub struct Embed<'a> {
    pub site: &'a str,
    /// The playground's link for the case.
    pub link: &'a str,
    pub options: &'a Options,
}

impl Embed<'_> {
    pub fn address(&self) -> String {
        let pairs = self.options.pairs().map(|(name, value)| {
            let value = String::from(encode_uri_component(&value));
            format!("&{name}={}", value.replace("%2C", ","))
        });
        format!("{}?embed{}#{}", self.site, pairs.concat(), self.fragment())
    }

    pub fn snippet(&self, kind: SnippetKind, title: &str, height: u32) -> String {
        match kind {
            SnippetKind::Element => {
                let options = self
                    .options
                    .pairs()
                    .map(|(name, value)| match (name, &*value) {
                        // In HTML this attribute has to name a language.
                        ("lang", AUTO) => String::new(),
                        _ => attribute(name, &value),
                    });
                let folder = &self.site[..=self.site.rfind('/').unwrap_or(0)];
                let script = attribute("src", &format!("{folder}embed.js"));
                let case = attribute("case", self.fragment());
                format!(
                    "<script defer{script}></script>\n<ascope-case{}{case}></ascope-case>",
                    options.concat()
                )
            }
            SnippetKind::Frame => {
                let (title, address) =
                    (attribute("title", title), attribute("src", &self.address()));
                let size =
                    format!(r#"width="100%" height="{height}" style="border:0" loading="lazy""#);
                format!("<iframe{title} {size}{address}></iframe>")
            }
            SnippetKind::Card => {
                let is_plain =
                    |letter: char| !letter.is_ascii_punctuation() || ",.-".contains(letter);
                let escaped = |it: char| {
                    if is_plain(it) {
                        it.to_string()
                    } else {
                        format!("\\{it}")
                    }
                };
                let title: String = title.chars().map(escaped).collect();
                let link = self.link.replace('(', "%28").replace(')', "%29");
                format!("[![{title}]({CARD_FILE})]({link})")
            }
        }
    }

    fn fragment(&self) -> &str {
        self.link.split_once('#').unwrap_or_default().1
    }
}

fn attribute(name: &str, value: &str) -> String {
    let value = value
        .replace('&', "&amp;")
        .replace('"', "&quot;")
        .replace('<', "&lt;");
    format!(r#" {name}="{value}""#)
}
