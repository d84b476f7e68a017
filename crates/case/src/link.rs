//! A case as the fragment of a web address: `#v=1&operator=logsumexp&shape=8,200,333&...`.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::judge::Sheet;
use crate::source::packing;
use crate::{Case, Draft, Message, field, parse};

pub const VERSION: u32 = 1;
const VERSION_FIELD: &str = "v";

/// Lists stay readable. Brackets and the like are escaped, as Markdown and chat programs cut there.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b',').remove(b'.').remove(b'-');
const ESCAPED_IN_NAMES: &AsciiSet = &ESCAPED.remove(b'_');

/// The part of a link after `#`. An input that came from a file is only marked as such.
pub fn fragment(case: &Case) -> String {
    fragment_with(case, &Sheet::default())
}

/// The same, with the judge's list and time limit where they were given.
pub fn fragment_with(case: &Case, sheet: &Sheet) -> String {
    let mut fragment = format!("{VERSION_FIELD}={VERSION}");
    if let Some(source) = &case.source {
        fragment += &format!("&{}={}", field::SOURCE, packing::pack(&source.files));
    }
    let mut fields = case.fields();
    let mode = fields.pop();
    let fields = fields.into_iter().chain(sheet.fields()).chain(mode);
    for (name, value) in fields.filter(|(name, _)| !name.starts_with(field::FILE_PREFIX)) {
        let name = utf8_percent_encode(&name, ESCAPED_IN_NAMES);
        fragment += &format!("&{name}={}", utf8_percent_encode(&value, ESCAPED));
    }
    fragment
}

/// A link that reproduces the case on the page at `base`.
pub fn share(base: &str, case: &Case) -> Result<String, Message> {
    share_with(base, case, &Sheet::default())
}

pub fn share_with(base: &str, case: &Case, sheet: &Sheet) -> Result<String, Message> {
    if case.uses_files() {
        return Err(Message::new("link.holds-no-file"));
    }
    let page = base.split('#').next().unwrap_or(base);
    Ok(format!("{page}#{}", fragment_with(case, sheet)))
}

/// Whether `text` is meant as a link, rather than as an operator's name or a path.
pub fn is_link(text: &str) -> bool {
    text.contains("://") || text.contains("#v=") || text.starts_with("v=")
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opened {
    pub draft: Draft,
    /// Set when the link stops short, and defaults stand in for the rest.
    pub notice: Option<Message>,
}

/// Reads a whole link or its fragment alone.
pub fn open(link: &str) -> Result<Opened, Message> {
    let fragment = link.split_once('#').map_or(link, |(_, fragment)| fragment);
    let fields = form_urlencoded::parse(fragment.trim().as_bytes());
    let mut draft: Draft = fields.into_owned().collect();
    let version = draft
        .get(VERSION_FIELD)
        .and_then(|text| parse::number(text, 1, u32::MAX).ok());
    match version {
        Some(VERSION) => draft.remove(VERSION_FIELD),
        Some(newer) => return Err(Message::new("link.newer").with("version", newer)),
        None => return Err(Message::new("link.no-case")),
    }
    if let Some(packed) = draft.get(field::SOURCE) {
        draft.add_source_files(packing::unpack(packed)?);
        draft.remove(field::SOURCE);
    }
    // The mode is written last, so a link without it has lost its end.
    let cut_off = draft.get(field::MODE).is_none();
    let notice = cut_off.then(|| Message::new("link.cut-off"));
    Ok(Opened { draft, notice })
}
