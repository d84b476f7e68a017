//! The preprocessor, which is phase 4 of translation [lex.phases]: directives line by line, and
//! macro replacement in the text lines between them. `#line` and unknown pragmas are ignored.

mod condition;
mod error;
mod include;
mod macros;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::error::CodePoint;
pub use self::error::PreprocessError;
use self::macros::Macro;
use crate::error::{Error, Result, Span, attempt};
use crate::lex::{Interner, Name, Token, TokenKind, scan};
use crate::limits::CompileLimit;
use crate::{Unit, limits};

pub struct Preprocessed {
    /// The last is of kind `Eof`.
    pub tokens: Vec<Token>,
    pub files_read: Vec<String>,
}

pub fn preprocess(unit: &Unit) -> Result<Preprocessed> {
    let mut preprocessor = Preprocessor::new(unit);
    preprocessor.read_unit()?;
    Ok(Preprocessed {
        tokens: preprocessor.output,
        files_read: preprocessor.files_read,
    })
}

/// The user's files that a unit reads and the other headers that it asks for, errors or not.
pub fn includes(unit: &Unit) -> Vec<String> {
    let mut preprocessor = Preprocessor {
        only_lists_includes: true,
        ..Preprocessor::new(unit)
    };
    _ = preprocessor.read_unit();
    [preprocessor.files_read, preprocessor.headers_requested].concat()
}

struct Preprocessor<'a> {
    unit: &'a Unit<'a>,
    names: Interner,
    macros: FxHashMap<Name, Rc<Macro>>,
    /// The user's files that said `#pragma once`.
    pragma_once: FxHashSet<String>,
    headers_read: FxHashSet<(*const u8, usize)>,
    headers_requested: Vec<String>,
    files_read: Vec<String>,
    /// Whether only the directives matter, and their errors are passed over.
    only_lists_includes: bool,
    /// From `#pragma pack`, the one in force last. 0 is no limit.
    packing: Vec<u8>,
    bytes_read: usize,
    output: Vec<Token>,
    tokens_made: usize,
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
    fn new(unit: &'a Unit<'a>) -> Self {
        Self {
            unit,
            names: Interner::default(),
            macros: FxHashMap::default(),
            pragma_once: FxHashSet::default(),
            headers_read: FxHashSet::default(),
            headers_requested: Vec::new(),
            files_read: Vec::new(),
            only_lists_includes: false,
            packing: Vec::new(),
            bytes_read: 0,
            output: Vec::new(),
            tokens_made: 0,
            depth: 0,
            counter: 0,
        }
    }

    fn read_unit(&mut self) -> Result<()> {
        let unit = self.unit;
        for text in [crate::standard::PRELUDE, &unit.prelude] {
            self.read("", None, text)?;
        }
        for root in &unit.roots {
            self.include(root, "", true, Span::default())?;
        }
        let last = self
            .output
            .last()
            .map_or_else(Span::default, |token| token.span);
        self.read("", None, &unit.epilogue)?;
        let end = self.token(TokenKind::Eof, "", last);
        self.output.push(end);
        Ok(())
    }

    fn read(&mut self, path: &str, file: Option<u16>, text: &str) -> Result<()> {
        let tokens = scan(text, file, &mut self.names);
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
            ("undef", [target, ..]) => _ = self.macros.remove(&target.text),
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
        let expanded = self.expand(text_lines);
        // A full-width comma or bracket is the cause of a macro call that does not fit.
        let tokens = expanded.as_deref().unwrap_or(text_lines);
        if let Some(stray) = tokens.iter().find(|token| token.kind == TokenKind::Stray) {
            return Err(stray_error(stray));
        }
        let expanded = expanded?;
        let packing = self.packing.last().copied().unwrap_or(0);
        self.output
            .extend(expanded.into_iter().map(|token| Token { packing, ..token }));
        Ok(())
    }

    /// Counts tokens towards the limit.
    fn charge_tokens(&mut self, tokens: usize, span: Span) -> Result<()> {
        self.tokens_made += tokens + 1;
        match self.tokens_made > limits::TOKENS {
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
