//! A case as the fragment of a web address: `#v=1&operator=logsumexp&shape=8,200,333&...`.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::source::packing;
use crate::{Case, Draft, Message, SourceFile, field, messages, parse};

messages! {
    pub enum LinkError {
        HoldsNoFile = "link.holds-no-file";
        NoCase = "link.no-case";
        Newer { version: u32 } = "link.newer";
    }
}

messages! {
    /// The link opens, but not whole.
    enum LinkNotice {
        CutOff = "link.cut-off";
        SourcePartial = "link.source-partial";
    }
}

pub const VERSION: u32 = 1;
const VERSION_FIELD: &str = "v";

/// Lists stay readable. Brackets and the like are escaped, as Markdown and chat programs cut there.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b',').remove(b'.').remove(b'-');
const ESCAPED_IN_NAMES: &AsciiSet = &ESCAPED.remove(b'_');

/// The part of a link after `#`. An input that came from a file is only marked as such.
pub fn fragment(case: &Case) -> String {
    fragment_with(case, &Draft::default())
}

/// The same, with the [`field::COMPANIONS`] that `beside` has.
pub fn fragment_with(case: &Case, beside: &Draft) -> String {
    let mut fields = case.fields();
    let mode = fields.pop();
    let companions = beside.companions();
    let companions = (companions.with_prefix("")).map(|(name, text)| (name.into(), text.into()));
    let fields = fields.into_iter().chain(companions).chain(mode);
    start(case.files()) + &pairs(fields)
}

/// A draft as it was typed, valid or not.
pub fn fragment_as_typed(draft: &Draft) -> String {
    let mode = draft.get(field::MODE).unwrap_or(field::FULL);
    let is_own = |name: &str| ![VERSION_FIELD, field::SOURCE, field::MODE].contains(&name);
    let fields = draft.with_prefix("").filter(|(name, _)| is_own(name));
    let fields = fields.chain([(field::MODE, mode)]);
    let pairs = pairs(fields.map(|(name, text)| field::entry(name, &text)));
    start(&draft.source_files()) + &pairs
}

/// The version, and the source if there is any.
fn start(files: &[SourceFile]) -> String {
    let mut start = format!("{VERSION_FIELD}={VERSION}");
    if !files.is_empty() {
        // Markdown would make a dash of `--`, and emphasis of `-_a_-`.
        let packed = packing::pack(files);
        let packed = utf8_percent_encode(&packed, NON_ALPHANUMERIC);
        start += &format!("&{}={packed}", field::SOURCE);
    }
    start
}

/// `&name=value` for each field but those of source files.
fn pairs(fields: impl Iterator<Item = (String, String)>) -> String {
    let mut pairs = String::new();
    for (name, value) in fields.filter(|(name, _)| !name.starts_with(field::FILE_PREFIX)) {
        let name = utf8_percent_encode(&name, ESCAPED_IN_NAMES);
        let value = utf8_percent_encode(&value, ESCAPED).to_string();
        let value = value.replace("--", "-%2D").replace("...", ".%2E.");
        pairs += &format!("&{name}={value}");
    }
    pairs
}

/// A link that reproduces the case on the page at `base`.
pub fn share(base: &str, case: &Case) -> Result<String, Message> {
    share_with(base, case, &Draft::default())
}

pub fn share_with(base: &str, case: &Case, beside: &Draft) -> Result<String, Message> {
    if case.uses_files() || beside.get(field::PINNED).is_some_and(names_a_file) {
        return Err(LinkError::HoldsNoFile.into());
    }
    let page = base.split('#').next().unwrap_or(base);
    Ok(format!("{page}#{}", fragment_with(case, beside)))
}

fn names_a_file(fragment: &str) -> bool {
    let is_tensor = |name: &str| {
        name.starts_with(field::INPUT_PREFIX) || name.starts_with(field::EXPECT_PREFIX)
    };
    form_urlencoded::parse(fragment.as_bytes())
        .any(|(name, value)| is_tensor(&name) && value == field::FILE)
}

/// Whether `text` is meant as a link, rather than as an operator's name or a path.
pub fn is_link(text: &str) -> bool {
    text.contains("://") || text.contains("#v=") || text.starts_with("v=")
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenedLink {
    pub draft: Draft,
    /// Set when the link stops short, and defaults stand in for the rest.
    pub notice: Option<Message>,
}

/// Reads a whole link or its fragment alone.
pub fn open(link: &str) -> Result<OpenedLink, Message> {
    let mut draft = fields_of(link);
    let version = draft
        .get(VERSION_FIELD)
        .and_then(|text| parse::number(text, 1, u32::MAX).ok());
    match version {
        Some(VERSION) => draft.remove(VERSION_FIELD),
        Some(version) => return Err(LinkError::Newer { version }.into()),
        None => return Err(LinkError::NoCase.into()),
    }
    // The mode is written last, so a link without it has lost its end.
    let mut notice = (draft.get(field::MODE).is_none()).then(|| LinkNotice::CutOff.into());
    if let Some(packed) = draft.get(field::SOURCE) {
        let unpacked = packing::unpack(packed)?;
        if !unpacked.is_whole {
            notice = Some(LinkNotice::SourcePartial.into());
        }
        draft.add_source_files(unpacked.files);
        draft.remove(field::SOURCE);
    }
    Ok(OpenedLink { draft, notice })
}

/// Undoes what mail, chat and HTML do to a link: line breaks, `&amp;`, and the sentence after it.
fn fields_of(link: &str) -> Draft {
    let fragment = link.split_once('#').map_or(link, |(_, fragment)| fragment);
    let fragment = fragment.trim().replace(['\r', '\n'], "");
    let fragment = fragment.replace("&amp;", "&");
    // A name with no value is where the link was cut.
    let pairs = fragment.split('&').filter(|pair| pair.contains('='));
    let fields = pairs.flat_map(|pair| form_urlencoded::parse(pair.as_bytes()).into_owned());
    let mut draft = Draft::default();
    for (name, text) in fields {
        match name.strip_prefix(field::EXPECT_PREFIX) {
            Some(target) => draft.expect(target, &text),
            None => draft.set(&name, text),
        }
    }
    let mode = draft.get(field::MODE).unwrap_or_default().to_owned();
    for known in [field::FULL, field::TIMING_ONLY] {
        let is_followed = |rest: &str| !rest.starts_with(|next: char| next.is_ascii_alphanumeric());
        if mode.strip_prefix(known).is_some_and(is_followed) {
            draft.set(field::MODE, known);
        } else if known.starts_with(&mode) {
            draft.remove(field::MODE);
        }
    }
    draft
}
