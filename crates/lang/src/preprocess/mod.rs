//! The preprocessor, which is phase 4 of translation [lex.phases]: directives line by line, and
//! macro replacement in the text lines between them. `#line` and unknown pragmas are ignored.

mod condition;
mod error;
mod include;
mod index;
mod macros;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::error::CodePoint;
pub use self::error::PreprocessError;
pub use self::index::FileIndex;
use self::macros::Macro;
use crate::error::{Error, Result, Span, attempt};
use crate::lex::{Interner, Name, Token, TokenKind, scan};
use crate::limits::CompileLimit;
use crate::{Side, Unit, limits};

/// One translation unit.
pub struct Preprocessed {
    /// The last is of kind `Eof`.
    pub tokens: Vec<Token>,
    /// Whether the user's text names a macro that only the device pass has.
    pub asks_for_side: bool,
    /// Whether it includes a header that nobody has, which may declare any name.
    pub lacks_header: bool,
    /// Whether the user includes a built-in header that is not a standard one.
    pub uses_library: bool,
}

/// What the translation units have used together.
#[derive(Default)]
pub struct Usage {
    pub files_read: Vec<String>,
    /// The same files, by their places.
    places_read: FxHashSet<usize>,
    bytes_read: usize,
    tokens_made: usize,
}

/// The last root gets the epilogue.
pub fn preprocess(unit: &Unit, root: usize, side: Side, usage: &mut Usage) -> Result<Preprocessed> {
    let mut preprocessor = Preprocessor::new(unit, usage);
    preprocessor.read_unit(root, side)?;
    Ok(Preprocessed {
        tokens: preprocessor.output,
        asks_for_side: preprocessor.asks_for_side,
        lacks_header: preprocessor.lacks_header,
        uses_library: preprocessor.uses_library,
    })
}

/// The user's files that the roots read and the other headers that they ask for, errors or not.
pub fn includes(unit: &Unit) -> Vec<String> {
    let (mut usage, mut headers) = (Usage::default(), Vec::new());
    for root in 0..unit.roots.len() {
        let mut preprocessor = Preprocessor {
            only_lists_includes: true,
            ..Preprocessor::new(unit, &mut usage)
        };
        _ = preprocessor.read_unit(root, unit.first_side());
        headers.extend(preprocessor.headers_requested);
    }
    [usage.files_read, headers].concat()
}

/// Whose text is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Text {
    User,
    Standard,
    Library,
}

struct Preprocessor<'a> {
    unit: &'a Unit<'a>,
    /// The path of the file that is being compiled.
    root: Option<&'a str>,
    names: Interner,
    macros: FxHashMap<Name, Rc<Macro>>,
    /// The text lines of built-in headers see only these. Their private names are not those of the
    /// real headers, so a macro of the user's must not break them.
    builtin_macros: FxHashMap<Name, Rc<Macro>>,
    is_hygienic: bool,
    text: Text,
    asks_for_side: bool,
    lacks_header: bool,
    uses_library: bool,
    /// The user's latest `#include` of a built-in header.
    included_at: Span,
    usage: &'a mut Usage,
    /// The user's files that said `#pragma once`.
    pragma_once: FxHashSet<String>,
    headers_read: FxHashSet<(*const u8, usize)>,
    headers_requested: Vec<String>,
    /// Whether only the directives matter, and their errors are passed over.
    only_lists_includes: bool,
    /// From `#pragma pack`, the one in force last. 0 is no limit.
    packing: Vec<u8>,
    output: Vec<Token>,
    depth: u32,
    counter: u32,
}

/// An if-section whose `#endif` has not come yet [cpp.cond].
struct Conditional {
    span: Span,
    is_active: bool,
    /// Whether its later groups are skipped, because one was taken or the whole section is skipped.
    is_decided: bool,
}

impl<'a> Preprocessor<'a> {
    fn new(unit: &'a Unit<'a>, usage: &'a mut Usage) -> Self {
        Self {
            unit,
            root: None,
            names: Interner::default(),
            macros: FxHashMap::default(),
            pragma_once: FxHashSet::default(),
            headers_read: FxHashSet::default(),
            headers_requested: Vec::new(),
            builtin_macros: FxHashMap::default(),
            is_hygienic: false,
            text: Text::Library,
            asks_for_side: false,
            lacks_header: false,
            uses_library: false,
            included_at: Span::default(),
            usage,
            only_lists_includes: false,
            packing: Vec::new(),
            output: Vec::new(),
            depth: 0,
            counter: 0,
        }
    }

    fn read_unit(&mut self, root: usize, side: Side) -> Result<()> {
        let unit = self.unit;
        for text in [crate::standard::PRELUDE, &unit.prelude] {
            self.read("", None, Text::Library, text)?;
        }
        if side == Side::Host {
            for name in unit.library.device_macros {
                self.macros.remove(*name);
            }
        }
        self.read("", None, Text::User, &unit.defines)?;
        if let Some(root) = unit.roots.get(root) {
            self.root = Some(root);
            self.include(root, "", true, Span::default())?;
        }
        let last = self
            .output
            .last()
            .map_or_else(Span::default, |token| token.span);
        if root + 1 >= unit.roots.len() {
            self.read("", None, Text::Library, &unit.epilogue)?;
        }
        let end = self.token(TokenKind::Eof, "", last);
        self.output.push(end);
        Ok(())
    }

    fn read(&mut self, path: &str, file: Option<u16>, whose: Text, text: &str) -> Result<()> {
        let outer = std::mem::replace(&mut self.text, whose);
        let read = self.read_lines(path, file, text);
        self.text = outer;
        read
    }

    fn read_lines(&mut self, path: &str, file: Option<u16>, text: &str) -> Result<()> {
        let tokens = scan(text, file, &mut self.names);
        let mut device_macros = self.unit.library.device_macros.iter();
        self.asks_for_side |=
            self.text == Text::User && device_macros.any(|name| text.contains(name));
        self.charge_tokens(
            tokens.len(),
            tokens
                .first()
                .map_or_else(Span::default, |token| token.span),
        )?;
        let is_directive = |token: &Token| token.starts_line && token.is("#");
        let mut conditionals: Vec<Conditional> = Vec::new();
        let mut rest = &tokens[..];
        while let Some(first) = rest.first() {
            let ends = |token: &Token| {
                if is_directive(first) {
                    token.starts_line
                } else {
                    is_directive(token)
                }
            };
            let length = rest[1..]
                .iter()
                .position(ends)
                .map_or(rest.len(), |index| index + 1);
            let is_active = conditionals
                .last()
                .is_none_or(|conditional| conditional.is_active);
            let done = match rest.split_off(..length).unwrap_or_default() {
                [hash, name, line @ ..] if is_directive(hash) => {
                    match self.conditional_directive(&mut conditionals, name, line) {
                        Ok(false) if is_active => self.directive(path, name, line),
                        other => other.map(drop),
                    }
                }
                text_lines if is_active && !is_directive(first) && !self.only_lists_includes => {
                    self.emit(text_lines)
                }
                _ => Ok(()),
            };
            if self.only_lists_includes {
                attempt(done).map(drop)
            } else {
                done
            }?;
        }
        conditionals.last().map_or(Ok(()), |open| {
            Err(Error::new(
                open.span,
                PreprocessError::UnterminatedConditional,
            ))
        })
    }

    /// Conditional inclusion [cpp.cond]. Says whether the directive was one of those.
    fn conditional_directive(
        &mut self,
        conditionals: &mut Vec<Conditional>,
        name: &Token,
        line: &[Token],
    ) -> Result<bool> {
        let unopened = || {
            Error::new(
                name.span,
                PreprocessError::UnmatchedConditional {
                    name: name.text.to_string(),
                },
            )
        };
        let is_decided = match &*name.text {
            "if" | "ifdef" | "ifndef" => conditionals.last().is_some_and(|outer| !outer.is_active),
            "elif" | "else" => conditionals.pop().ok_or_else(unopened)?.is_decided,
            "endif" => return conditionals.pop().map(|_| true).ok_or_else(unopened),
            _ => return Ok(false),
        };
        let is_defined = line
            .first()
            .is_some_and(|token| self.macros.contains_key(&token.text));
        let is_active = !is_decided
            && match &*name.text {
                "ifdef" => is_defined,
                "ifndef" => !is_defined,
                "else" => true,
                _ => self.condition(line, name.span)?,
            };
        conditionals.push(Conditional {
            span: name.span,
            is_active,
            is_decided: is_decided || is_active,
        });
        Ok(true)
    }

    fn directive(&mut self, path: &str, name: &Token, line: &[Token]) -> Result<()> {
        match (&*name.text, line) {
            ("include", _) => return self.include_directive(path, line, name.span),
            ("define", _) => return self.define(line, name.span),
            ("undef", [target, ..]) => {
                self.macros.remove(&target.text);
                if self.text != Text::User {
                    self.builtin_macros.remove(&target.text);
                }
            }
            ("pragma", [first, ..]) if first.is("once") && !first.span.is_builtin() => {
                _ = self.pragma_once.insert(path.to_owned())
            }
            ("pragma", [first, options @ ..]) if first.is("pack") => self.pack(options),
            ("pragma" | "warning" | "line", _) => {}
            ("error", _) => {
                return Err(Error::new(
                    name.span,
                    PreprocessError::ErrorDirective { text: spell(line) },
                ));
            }
            _ => {
                return Err(Error::new(
                    name.span,
                    PreprocessError::UnknownDirective {
                        name: name.text.to_string(),
                    },
                ));
            }
        }
        Ok(())
    }

    /// GCC's `#pragma pack`: `(n)`, `()`, `(push)`, `(push, n)` or `(pop)`.
    fn pack(&mut self, options: &[Token]) {
        let has = |word| options.iter().any(|option| option.is(word));
        let bytes = options.iter().find_map(|option| option.text.parse().ok());
        let old = if has("push") {
            self.packing.last().copied()
        } else {
            self.packing.pop()
        };
        if !has("pop") {
            self.packing
                .push(bytes.or(old.filter(|_| has("push"))).unwrap_or(0));
        }
    }

    fn emit(&mut self, text_lines: &[Token]) -> Result<()> {
        self.is_hygienic = self.text != Text::User;
        let expanded = self.expand(text_lines);
        self.is_hygienic = false;
        // A full-width comma or bracket is the cause of a macro call that does not fit.
        let tokens = expanded.as_deref().unwrap_or(text_lines);
        if let Some(stray) = tokens.iter().find(|token| token.kind == TokenKind::Stray) {
            return Err(stray_error(stray));
        }
        let expanded = expanded?;
        let packing = self.packing.last().copied().unwrap_or(0);
        let is_standard = self.text == Text::Standard;
        self.output.extend(expanded.into_iter().map(|token| Token {
            packing,
            is_standard,
            ..token
        }));
        Ok(())
    }

    /// Counts tokens towards the limit.
    fn charge_tokens(&mut self, tokens: usize, span: Span) -> Result<()> {
        self.usage.tokens_made += tokens + 1;
        match self.usage.tokens_made > limits::TOKENS {
            true => Err(Error::new(span, CompileLimit::TOKENS)),
            false => Ok(()),
        }
    }

    fn token(&mut self, kind: TokenKind, text: &str, span: Span) -> Token {
        Token {
            kind,
            text: self.names.intern(text),
            span,
            has_leading_space: true,
            starts_line: false,
            is_expansion_disabled: false,
            packing: 0,
            is_standard: false,
        }
    }
}

/// The tokens as they were written, with single spaces.
fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.has_leading_space && !text.is_empty() {
            text.push(' ');
        }
        text += &token.text;
    }
    text
}

fn stray_error(token: &Token) -> Error {
    let character = token.text.chars().next().unwrap_or_default();
    let meant = match character {
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        '。' => Some('.'),
        '、' => Some(','),
        '【' => Some('['),
        '】' => Some(']'),
        '《' => Some('<'),
        '》' => Some('>'),
        '−' | '–' | '—' => Some('-'),
        '！'..='～' => char::from_u32(character as u32 - '！' as u32 + '!' as u32),
        _ => None,
    };
    let (found, code) = (character.escape_debug(), CodePoint(character));
    let error = match (meant, character) {
        (Some(meant), _) => PreprocessError::FullWidthCharacter { found, meant },
        (_, '"' | '\'') => PreprocessError::UnterminatedQuote,
        (_, 'R' | 'L') => return Error::unsupported(token.span, format!("{character}\"…\"")),
        (_, '/') => PreprocessError::UnterminatedComment,
        _ => PreprocessError::StrayCharacter { found, code },
    };
    Error::new(token.span, error)
}
