//! Source file inclusion [cpp.include]. The search for a file is ours to define.

use super::error::PreprocessError;
use super::{Preprocessor, Text, spell};
use crate::error::{Error, Result, Span};
use crate::lex::{Token, TokenKind};
use crate::limits::CompileLimit;
use crate::{limits, standard};

impl Preprocessor<'_> {
    pub(super) fn include_directive(
        &mut self,
        from: &str,
        line: &[Token],
        span: Span,
    ) -> Result<()> {
        let is_literal = line
            .first()
            .is_some_and(|first| first.kind != TokenKind::Identifier);
        let line = if is_literal {
            line.to_vec()
        } else {
            self.expand(line)?
        };
        let close = line.iter().position(|token| token.is(">"));
        match (line.first(), close) {
            (Some(first), _) if first.kind == TokenKind::String => {
                self.include(&first.text[1..first.text.len() - 1], from, true, first.span)
            }
            (Some(first), Some(close)) if first.is("<") => {
                self.include(&spell(&line[1..close]), from, false, first.span)
            }
            (Some(first), _) if first.kind == TokenKind::Stray => Err(super::stray_error(first)),
            _ => Err(Error::new(span, PreprocessError::MalformedInclude)),
        }
    }

    /// A header in angle brackets that nobody has is passed over: using its names is what fails.
    pub(super) fn include(
        &mut self,
        path: &str,
        from: &str,
        is_quoted: bool,
        span: Span,
    ) -> Result<()> {
        if self.depth >= limits::INCLUDE_DEPTH {
            return Err(Error::new(span, CompileLimit::INCLUDE_DEPTH));
        }
        let (library, is_root) = (
            self.unit.library,
            self.depth == 0 && self.root == Some(path),
        );
        let file_name = path.rsplit('/').next().unwrap_or(path);
        let overriding = [path, file_name]
            .into_iter()
            .find(|name| !is_root && (library.overrides)(name));
        let builtin_path = overriding.unwrap_or(path);
        let builtin = (library.header)(builtin_path).or_else(|| standard::header(path));
        let prefers_builtin = !is_root && (overriding.is_some() || span.is_builtin() || !is_quoted);
        // A file that only shares its name, as `log.h` does with `log/log.h`, is no copy of it.
        let replaces =
            |index: usize| !prefers_builtin && self.unit.files[index].name.ends_with(path);
        let user_file = (self.unit.index.find(path, from))
            .filter(|&index| builtin.is_none() || replaces(index));

        if user_file.is_none() && self.only_lists_includes {
            self.headers_requested.push(builtin_path.to_owned());
        }
        self.depth += 1;
        let read = match (user_file, builtin) {
            (Some(index), _) => self.read_user_file(index, span),
            (None, Some(text)) => self.read_builtin(builtin_path, text, span),
            (None, None) if is_quoted => {
                let name = path.to_string();
                Err(Error::new(span, PreprocessError::IncludeNotFound { name }))
            }
            (None, None) => {
                self.lacks_header = true;
                Ok(())
            }
        };
        self.depth -= 1;
        read
    }

    /// Several paths may give one text, so that is what is read only once.
    fn read_builtin(&mut self, path: &str, text: &'static str, span: Span) -> Result<()> {
        if !self.headers_read.insert((text.as_ptr(), text.len())) {
            return Ok(());
        }
        if span.file.is_some() {
            self.included_at = span;
        }
        for &name in (self.unit.library.names_used)(path) {
            let Some(breaker) = self.macros.get(name).filter(|it| it.replaces_name()) else {
                continue;
            };
            let span = Some(breaker.span).filter(|span| !span.is_builtin());
            let (name, header) = (name.to_owned(), path.to_owned());
            let error = PreprocessError::MacroBreaksHeader { name, header };
            if !self.only_lists_includes {
                return Err(Error::new(span.unwrap_or(self.included_at), error));
            }
        }
        let whose = match (self.unit.library.header)(path) {
            Some(_) => Text::Library,
            None => Text::Standard,
        };
        self.uses_library |= whose == Text::Library && !span.is_builtin();
        self.read(path, None, whose, text)
    }

    fn read_user_file(&mut self, index: usize, span: Span) -> Result<()> {
        let file = &self.unit.files[index];
        if self.pragma_once.contains(&file.name) {
            return Ok(());
        }
        if self.usage.places_read.insert(index) {
            self.usage.files_read.push(file.name.clone());
            self.usage.bytes_read += file.text.len();
        }
        self.charge_tokens(file.text.len() / 16, span)?;
        match u16::try_from(index) {
            Ok(index) if self.usage.bytes_read <= limits::SOURCE_BYTES => {
                self.read(&file.name, Some(index), Text::User, &file.text)
            }
            _ => Err(Error::new(span, CompileLimit::SOURCE_SIZE)),
        }
    }
}
