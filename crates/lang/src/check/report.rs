//! Turns errors into diagnostics at a place in the user's text, and explains an undeclared name.

use ascope_base::{Diagnostic, SourceFile, findings};

use super::scope::ScopeKind;
use super::{Checker, GLOBAL_SCOPE, ScopeId};
use crate::error::{Error, Result, Span};
use crate::lex::Name;
use crate::{limits, standard};

findings! {
    /// Name lookup found nothing. The name has its qualifiers.
    pub enum LookupError {
        Undeclared { name: String } = "compile.unknown", Error(CompileError);
        Misspelt { name: String, near: String } = "compile.unknown-near", Error(CompileError);
    }
}

impl LookupError {
    pub fn name(&self) -> &str {
        let (Self::Undeclared { name } | Self::Misspelt { name, .. }) = self;
        name
    }
}

/// An error in built-in text is placed at `origin`.
pub fn diagnostic(error: Error, origin: Span, files: &[SourceFile]) -> Option<Diagnostic> {
    let span = if error.0.span.is_builtin() {
        origin
    } else {
        error.0.span
    };
    let mut diagnostic = Diagnostic::general(error.0.finding?);
    if let Some(file) = span.file {
        let file = files[usize::from(file)].name.clone();
        diagnostic.location = Some(ascope_base::Location {
            file,
            line: span.line,
        });
        diagnostic.column = Some(span.column);
    }
    Some(diagnostic)
}

impl Checker<'_> {
    /// Reports an error and goes on, unless it is a limit.
    pub(super) fn recover<T>(&mut self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Ok(checked) => Ok(Some(checked)),
            Err(error) if error.is_fatal() => Err(self.at_user_span(error)),
            Err(error) => {
                self.body.has_errors = true;
                self.report(error);
                Ok(None)
            }
        }
    }

    fn at_user_span(&self, mut error: Error) -> Error {
        if error.0.span.is_builtin() {
            error.0.span = self.origin;
        }
        error
    }

    pub(super) fn report(&mut self, error: Error) {
        let is_fatal = error.is_fatal();
        let Some(mut found) = diagnostic(error, self.origin, self.unit.files) else {
            return;
        };
        found.related = self
            .location(self.body.instantiated_at)
            .filter(|related| Some(related) != found.location.as_ref());
        let is_known =
            |known: &Diagnostic| (&known.location, known.column) == (&found.location, found.column);
        if is_fatal
            || self.diagnostics.len() < limits::ERRORS && !self.diagnostics.iter().any(is_known)
        {
            self.diagnostics.push(found);
        }
    }

    pub(super) fn report_syntax_errors(&mut self) {
        for error in std::mem::take(&mut self.parser.errors) {
            self.report(error);
        }
    }

    /// For a name that qualified lookup in `scope`, or with None unqualified lookup, did not find.
    /// One that the real library has is `unsupported`.
    pub(super) fn undeclared_name(&self, name: &Name, scope: Option<ScopeId>, span: Span) -> Error {
        let qualified = scope.map_or_else(|| name.to_string(), |scope| self.qualify(scope, name));
        let is_own = scope.is_some_and(|scope| !self.is_builtin_scope(scope));
        let elsewhere = scope.is_none().then(|| self.namespace_with(name)).flatten();
        if let Some(namespace) = elsewhere {
            return Error::new(
                span,
                LookupError::Misspelt {
                    name: name.to_string(),
                    near: self.qualify(namespace, name),
                },
            );
        }
        let namespace = scope.map(|scope| self.qualify(self.enclosing_namespace(scope), ""));
        let is_standard = namespace.is_some_and(|path| path.starts_with("std::"))
            || name.starts_with("__builtin_")
            || scope.is_none() && standard::is_unimplemented(name);
        if !is_own && (is_standard || (self.unit.library.is_vendor_name)(name)) {
            return Error::unsupported(span, qualified);
        }
        match self.typo_correction(name, scope) {
            Some(near) => Error::new(
                span,
                LookupError::Misspelt {
                    name: qualified,
                    near: near.to_string(),
                },
            ),
            None => Error::new(span, LookupError::Undeclared { name: qualified }),
        }
    }

    fn is_builtin_scope(&self, scope: ScopeId) -> bool {
        match self.scopes[scope.index()].kind {
            ScopeKind::Class(class) => self.classes[class.index()].span.is_builtin(),
            _ => true,
        }
    }

    fn namespace_with(&self, name: &Name) -> Option<ScopeId> {
        let has_it = |scope: &super::Scope| {
            matches!(scope.kind, ScopeKind::Namespace(_)) && scope.names.contains_key(name)
        };
        self.scopes
            .iter()
            .position(has_it)
            .map(|index| ScopeId(index as u32))
    }

    pub(super) fn qualify(&self, scope: ScopeId, name: &str) -> String {
        let scope_entry = &self.scopes[scope.index()];
        match &scope_entry.kind {
            _ if scope == GLOBAL_SCOPE => name.to_owned(),
            ScopeKind::Class(class) => {
                format!("{}::{name}", self.describe(self.classes[class.index()].ty))
            }
            ScopeKind::Namespace(own) => self.qualify(
                scope_entry.parent.unwrap_or_default(),
                &format!("{own}::{name}"),
            ),
            ScopeKind::Block => name.to_owned(),
        }
    }

    /// The visible name with the least edit distance, if that is small.
    fn typo_correction(&self, name: &str, scope: Option<ScopeId>) -> Option<Name> {
        if self.diagnostics.len() >= limits::ERRORS || name.len() > 64 || self.body.is_unevaluated {
            return None;
        }
        let enclosing = std::iter::successors(Some(scope.unwrap_or(self.scope)), |inner| {
            self.scopes[inner.index()]
                .parent
                .filter(|_| scope.is_none())
        });
        let in_sight = enclosing.flat_map(|scope| {
            self.scopes[scope.index()]
                .using_directives
                .iter()
                .copied()
                .chain([scope])
        });
        let names = in_sight.flat_map(|scope| self.scopes[scope.index()].names.keys());
        let alike = names.filter(|known| {
            known.len().abs_diff(name.len()) <= 2 && !known.starts_with(['_', '('])
        });
        let distance =
            |known: &Name| strsim::osa_distance(&known.to_lowercase(), &name.to_lowercase());
        let (distance, nearest) = alike.map(|known| (distance(known), known)).min()?;
        (distance <= name.len() / 4).then(|| nearest.clone())
    }
}
