//! What the author of an embed chooses. The names are those of its query and of its attributes.

use ascope_case::parse;

use crate::browser;
use crate::results::Pane;

/// In the list of what may be edited: the source, and every field.
pub const CODE: &str = "code";
const ALL: &str = "all";
const NONE: &str = "none";
/// A theme or a language that follows the reader's browser.
pub const AUTO: &str = "auto";

#[derive(Clone, PartialEq)]
pub struct Options {
    pub panes: Vec<String>,
    /// Names of fields.
    pub editable: Vec<String>,
    pub theme: String,
    pub lang: String,
}

impl Default for Options {
    fn default() -> Self {
        let panes = [Pane::Code, Pane::Verdict, Pane::Timeline];
        Self {
            panes: panes.map(|pane| pane.name().to_owned()).into(),
            editable: vec![CODE.to_owned()],
            theme: AUTO.to_owned(),
            lang: AUTO.to_owned(),
        }
    }
}

impl Options {
    /// The theme and the language are for [`crate::preferences`] to read.
    pub fn of_address() -> Self {
        let default = Self::default();
        Self {
            panes: browser::option("panes").map_or(default.panes, |it| names(&it.to_lowercase())),
            editable: browser::option("edit").map_or(default.editable, |it| names(&it)),
            ..default
        }
    }

    /// Each spelled out, so that a change of defaults cannot change an embed.
    pub fn pairs(&self) -> [(&'static str, String); 4] {
        let list = |names: &[String]| match names {
            [] => NONE.to_owned(),
            names => names.join(","),
        };
        [
            ("panes", list(&self.panes)),
            ("edit", list(&self.editable)),
            ("theme", self.theme.clone()),
            ("lang", self.lang.clone()),
        ]
    }

    pub fn shown_panes(&self) -> impl Iterator<Item = Pane> {
        self.panes.iter().filter_map(|name| pane(name))
    }

    pub fn unknown_pane(&self) -> Option<&String> {
        self.panes.iter().find(|name| pane(name).is_none())
    }

    pub fn allows(&self, field: &str) -> bool {
        (self.editable.iter()).any(|name| name == ALL || means(name, field))
    }

    pub fn unknown_field<'a>(&'a self, known: &[String]) -> Option<&'a String> {
        let is_known =
            |name: &str| [ALL, CODE].contains(&name) || known.iter().any(|it| means(name, it));
        self.editable.iter().find(|name| !is_known(name))
    }
}

/// A knob may be named without its prefix.
fn means(name: &str, field: &str) -> bool {
    name == field || Some(name) == field.strip_prefix(ascope_case::field::KNOB_PREFIX)
}

fn pane(name: &str) -> Option<Pane> {
    Pane::ALL.into_iter().find(|pane| pane.name() == name)
}

fn names(list: &str) -> Vec<String> {
    let mut names = Vec::new();
    for name in parse::half_width(list).split([',', ' ']).map(str::to_owned) {
        if !name.is_empty() && name != NONE && !names.contains(&name) {
            names.push(name);
        }
    }
    names
}
