//! Turns errors into diagnostics at a place in the user's text, and explains an undeclared name.

use ascope_base::{Diagnostic, SourceFile, findings};

use super::lookup::Site;
use super::scope::ScopeKind;
use super::{Checker, ClassId, Scope, ScopeId};
use crate::error::{Error, Result, Span};
use crate::lex::Name;
use crate::{Known, Side, limits, standard};

findings! {
    /// Name lookup found nothing. The name has its qualifiers.
    pub enum LookupError {
        Undeclared { name: String } = "compile.unknown", Error(CompileError);
        Misspelt { name: String, near: String } = "compile.unknown-near", Error(CompileError);
        DeclaredLater { name: String } = "compile.declared-later", Error(CompileError);
        InDependentBase { name: String } = "compile.dependent-base", Error(CompileError);
    }
}

impl LookupError {
    pub fn name(&self) -> &str {
        let (Self::Undeclared { name }
        | Self::Misspelt { name, .. }
        | Self::DeclaredLater { name }
        | Self::InDependentBase { name }) = self;
        name
    }
}

/// An error in built-in text is placed at `origin`.
fn diagnostic(error: Error, origin: Span, files: &[SourceFile]) -> Option<Diagnostic> {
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
                self.body.has_errors |= !(self.body.is_discarded
                    && (error.0.finding.is_none() || self.is_excused(&error)));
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

    /// In code that does not run, what ascope lacks does no harm. Our host headers have only a part of
    /// the real ones, so there an error that rests on them proves nothing.
    fn is_excused(&self, error: &Error) -> bool {
        if !self.is_unreached && !self.body.is_discarded {
            return false;
        }
        let unit = self.unit_of(self.scope);
        let is_partial =
            unit.lacks_header || unit.uses_library && self.body.side != Some(Side::Device);
        error.is_unsupported() || error.0.trusts_library && is_partial
    }

    pub(super) fn report(&mut self, error: Error) {
        if self.is_excused(&error) {
            return;
        }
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

    /// A word that the real toolkit has and ascope lacks may be a macro or a template, and so be the
    /// cause.
    pub(super) fn report_syntax_errors(&mut self) {
        for index in 0..self.units.len() {
            let unit = &mut self.units[index];
            let (errors, suspects) = (
                std::mem::take(&mut unit.parser.errors),
                unit.parser.take_suspects(),
            );
            for error in errors {
                let is_cause = |(span, word): &&(Span, Name)| {
                    *span == error.0.span && (self.unit.library.has_name)("", word) == Known::Yes
                };
                let cause = suspects
                    .iter()
                    .find(is_cause)
                    .filter(|_| self.units[index].uses_library && !error.is_unsupported());
                self.report(cause.map_or(error, |(span, word)| Error::unsupported(*span, word)));
            }
        }
    }

    /// For a name that qualified lookup in `scope`, or with None unqualified lookup, did not find.
    /// One that the real library has is `unsupported`.
    pub(super) fn undeclared_name(&self, name: &Name, scope: Option<ScopeId>, span: Span) -> Error {
        let qualified = scope.map_or_else(|| name.to_string(), |scope| self.qualify(scope, name));
        let is_own = scope.is_some_and(|scope| !self.is_builtin_scope(scope));
        if let Some(error) = self.out_of_sight(name, scope, span) {
            return Error::new(span, error);
        }
        let is_standard = scope.is_some_and(|scope| self.is_in_std(scope))
            || name.starts_with("__builtin_")
            || scope.is_none() && standard::is_unimplemented(name);
        // A trait may have no `type` by design.
        let is_own = is_own || &**name == "type";
        let elsewhere = scope
            .is_none()
            .then(|| self.namespace_with(name))
            .flatten()
            .map(|namespace| self.qualify(namespace, name));
        let known = match scope {
            _ if is_own || elsewhere.is_some() => Known::No,
            _ if is_standard => Known::Yes,
            Some(scope) => (self.unit.library.has_name)(&self.scope_name(scope), name),
            None => (self.unit.library.has_name)("", name),
        };
        if known == Known::Yes {
            return Error::unsupported(span, qualified);
        }
        // A header that nobody has may declare it.
        let is_open = known == Known::Maybe
            || !is_own
                && self.unit_of(self.scope).lacks_header
                && name.contains(char::is_lowercase);
        let error = match elsewhere.or_else(|| Some(self.typo_correction(name, scope)?.to_string()))
        {
            Some(near) => LookupError::Misspelt {
                name: qualified,
                near,
            },
            None if is_open => return Error::unsupported(span, qualified),
            None => LookupError::Undeclared { name: qualified },
        };
        Error::new(span, error).trusting_library(!is_own)
    }

    /// Why a name that is declared cannot be seen from `span`.
    fn out_of_sight(&self, name: &Name, scope: Option<ScopeId>, span: Span) -> Option<LookupError> {
        let declares = |scope| {
            self.visible(scope, name, Site::ANYWHERE)
                .is_some_and(|found| found.order > span.order)
        };
        let mut in_sight = self
            .enclosing(scope.unwrap_or(self.scope))
            .take(if scope.is_some() { 1 } else { usize::MAX });
        in_sight.find_map(|scope| {
            let is_inherited =
                (self.base_scopes(scope)).any(|base| self.lookup_local(base, name).is_some());
            let name = name.to_string();
            if is_inherited && self.is_in_template() {
                Some(LookupError::InDependentBase { name })
            } else {
                declares(scope).then_some(LookupError::DeclaredLater { name })
            }
        })
    }

    /// Without qualifiers. That of the user's class is the name of its built-in base.
    fn scope_name(&self, scope: ScopeId) -> Name {
        let own = self
            .enums
            .iter()
            .find(|it| it.scope == scope)
            .map(|it| it.name.clone());
        own.unwrap_or_else(|| match &self.scopes[scope.index()].kind {
            ScopeKind::Class(id) => {
                let mut classes = [id]
                    .into_iter()
                    .chain(&self.classes[id.index()].ancestors)
                    .map(|it| &self.classes[it.index()]);
                classes
                    .find(|class| class.span.is_builtin())
                    .map(|class| class.name.clone())
                    .unwrap_or_default()
            }
            ScopeKind::Namespace(name) => name.clone(),
            _ => Name::default(),
        })
    }

    pub(super) fn is_in_std(&self, scope: ScopeId) -> bool {
        self.enclosing(scope).any(|outer| matches!(&self.scopes[outer.index()].kind, ScopeKind::Namespace(name) if &**name == "std"))
    }

    fn is_builtin_scope(&self, scope: ScopeId) -> bool {
        match self.scopes[scope.index()].kind {
            ScopeKind::Class(class) => {
                let is_builtin = |class: &ClassId| self.classes[class.index()].span.is_builtin();
                // What the user derives from a built-in class may be meant to have any member of the real one.
                is_builtin(&class) || self.classes[class.index()].ancestors.iter().any(is_builtin)
            }
            _ => self.scopes[scope.index()].is_builtin,
        }
    }

    fn namespace_with(&self, name: &Name) -> Option<ScopeId> {
        let has_it = |scope: &Scope| {
            matches!(scope.kind, ScopeKind::Namespace(_))
                && scope.parent.is_some()
                && scope.unit == self.scopes[self.scope.index()].unit
                && scope.names.contains_key(name)
        };
        self.scopes
            .iter()
            .position(has_it)
            .map(|index| ScopeId(index as u32))
    }

    pub(super) fn qualify(&self, scope: ScopeId, name: &str) -> String {
        let scope_entry = &self.scopes[scope.index()];
        match &scope_entry.kind {
            _ if scope_entry.parent.is_none() => name.to_owned(),
            ScopeKind::Class(class) => {
                format!("{}::{name}", self.describe(self.classes[class.index()].ty))
            }
            ScopeKind::Namespace(own) => self.qualify(
                scope_entry.parent.unwrap_or_default(),
                &format!("{own}::{name}"),
            ),
            ScopeKind::Block | ScopeKind::Condition | ScopeKind::Function(..) => name.to_owned(),
        }
    }

    /// Those of the classes that the scope's class derives from.
    fn base_scopes(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        let class = self.class_of_scope(scope).into_iter();
        let bases = class.flat_map(|class| &self.classes[class.index()].ancestors);
        bases.map(|base| self.classes[base.index()].scope)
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
                .map(|&(namespace, _)| namespace)
                .chain([scope])
                .chain(self.base_scopes(scope))
        });
        let names = in_sight.flat_map(|scope| self.scopes[scope.index()].names.keys());
        let alike = names.filter(|known| {
            known.len().abs_diff(name.len()) <= 2
                && !known.starts_with(['_', '('])
                && ***known != *name
        });
        let distance =
            |known: &Name| strsim::osa_distance(&known.to_lowercase(), &name.to_lowercase());
        let (distance, nearest) = alike.map(|known| (distance(known), known)).min()?;
        (distance <= name.len() / 4).then(|| nearest.clone())
    }
}
