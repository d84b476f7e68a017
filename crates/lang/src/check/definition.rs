//! Declares functions, and finds the definition of one that was declared without it
//! ([basic.def.odr], [class.mfct]) or is explicitly specialised [temp.expl.spec].
//!
//! Redeclarations are not merged. Each is a candidate of its own, and is matched to a definition
//! when its code is needed.

use std::cmp::Reverse;
use std::rc::Rc;

use super::errors::{DeclarationError, NameError, redefinition};
use super::function::FunctionDecl;
use super::ordering::specificity;
use super::scope::{Entity, ScopeKind};
use super::template::OutOfLineMember;
use super::types::TemplateArgument;
use super::{Checker, ClassId, FunctionDeclId, ScopeId, TemplateId};
use crate::FunctionId;
use crate::error::{Error, Result, attempt};
use crate::lex::Name;
use crate::syntax::{Body, CONVERSION, Function, Path, TemplateHead};

/// Explicit specialisations are kept apart from the overloads, under this name.
fn specialized(name: &str) -> Name {
    format!("(specialized {name})").into()
}

fn is_specialization(syntax: &Function) -> bool {
    syntax
        .template_heads
        .last()
        .is_some_and(|template_head| template_head.is_empty())
}

impl Checker<'_> {
    pub(super) fn declare_function(&mut self, syntax: &Rc<Function>) -> Result<()> {
        let out_of_line = OutOfLineMember {
            syntax: Rc::clone(syntax),
            scope: self.scope,
        };
        let is_friend = syntax.specifiers.is_friend;
        if let Some(template) = self.owning_template(syntax)? {
            self.templates[template.index()]
                .out_of_line
                .push(out_of_line);
            return Ok(());
        }
        let qualifier = self.nested_name_scope(&syntax.name)?;
        let scope = qualifier.unwrap_or(self.scope);
        let owner = match self.scopes[scope.index()].kind {
            ScopeKind::Class(_)
                if is_friend && (qualifier.is_some() || matches!(syntax.body, Body::Absent)) =>
            {
                return Ok(());
            }
            ScopeKind::Class(class) if qualifier.is_some() => {
                self.classes[class.index()].out_of_line.push(out_of_line);
                return Ok(());
            }
            ScopeKind::Class(class) if !syntax.specifiers.is_static && !is_friend => Some(class),
            // A declaration in a function only repeats one from outside.
            ScopeKind::Block => return Ok(()),
            _ => None,
        };
        self.function_decls.push(FunctionDecl {
            syntax: Rc::clone(syntax),
            scope,
            owner,
        });
        let functions =
            Entity::Functions(vec![FunctionDeclId(self.function_decls.len() as u32 - 1)]);
        let name = &syntax.name.last().name;
        let name = if is_specialization(syntax) {
            &specialized(name)
        } else {
            name
        };
        self.bind(
            if is_friend {
                self.enclosing_namespace(scope)
            } else {
                scope
            },
            name,
            functions,
        );
        Ok(())
    }

    /// For a member of a class template that is defined out of line, as in `template <class T> void
    /// Class<T>::member()` [temp.mem.func].
    fn owning_template(&mut self, syntax: &Function) -> Result<Option<TemplateId>> {
        let [qualifiers @ .., _] = &syntax.name.segments[..] else {
            return Ok(None);
        };
        let Some(position) = qualifiers.iter().position(|part| part.arguments.is_some()) else {
            return Ok(None);
        };
        if syntax
            .template_heads
            .first()
            .is_none_or(|template_head| template_head.is_empty())
        {
            return Ok(None);
        }
        if position + 1 < qualifiers.len() {
            return Err(Error::unsupported(syntax.name.span, &syntax.name));
        }
        let owner = Path {
            segments: qualifiers.to_vec(),
            ..syntax.name.clone()
        };
        match self.lookup_path(&owner)? {
            Entity::Template(template) => Ok(Some(template)),
            _ => {
                let name = owner.to_string();
                Err(Error::new(owner.span, NameError::NotATemplate { name }))
            }
        }
    }

    /// The text of its body, and the scope to check that in.
    pub(super) fn find_definition(&mut self, id: FunctionId) -> Result<(Rc<Function>, ScopeId)> {
        let function = &self.functions[id.index()];
        let (syntax, own_scope) = (Rc::clone(&function.syntax), function.scope);
        let (name, scope) = (
            &syntax.name.last().name,
            self.function_decls[function.declared.index()].scope,
        );
        let mut candidates = self.same_scope_definitions(scope, &specialized(name));
        let class = match self.scopes[scope.index()].kind {
            ScopeKind::Class(class) => Some(class),
            _ => None,
        };
        if let Some(class) = class {
            let out_of_line = self.classes[class.index()].out_of_line.iter();
            let (special, plain): (Vec<_>, _) = out_of_line
                .map(|other| (Rc::clone(&other.syntax), scope, 0))
                .partition(|(other, ..)| is_specialization(other));
            candidates.extend(special.into_iter().chain(plain));
        }
        if !matches!(syntax.body, Body::Defined(..)) {
            candidates.extend(self.same_scope_definitions(scope, name));
            candidates.extend(
                class
                    .map(|class| self.template_definitions(class, name))
                    .transpose()?
                    .unwrap_or_default(),
            );
        }
        self.charge_work(candidates.len())?;
        for (candidate, parent, class_heads) in candidates {
            let is_alike =
                candidate.name.last().name == *name && candidate.is_const == syntax.is_const;
            if is_alike && !matches!(candidate.body, Body::Absent) {
                let template_head = candidate
                    .template_heads
                    .get(class_heads..)
                    .and_then(<[TemplateHead]>::last)
                    .cloned()
                    .unwrap_or_default();
                if let Some(scope) =
                    attempt(self.match_definition(id, &candidate, &template_head, parent))?
                        .flatten()
                {
                    return Ok((candidate, scope));
                }
            }
        }
        match syntax.body {
            Body::Absent if syntax.name.span.is_builtin() => {
                Err(Error::unsupported(self.origin, name))
            }
            Body::Absent => {
                let name = name.to_string();
                Err(Error::new(
                    syntax.name.span,
                    DeclarationError::Undefined { name },
                ))
            }
            _ => self
                .check_redefinition(id, scope)
                .map(|()| (syntax, own_scope)),
        }
    }

    /// The one-definition rule [basic.def.odr]. Several files are one unit here, so only a second
    /// definition in the same file counts.
    fn check_redefinition(&mut self, id: FunctionId, scope: ScopeId) -> Result<()> {
        let own = Rc::clone(&self.functions[id.index()].syntax);
        let (name, span) = (&own.name.last().name, own.name.span);
        if span.is_builtin() || !own.template_heads.is_empty() || **name == *CONVERSION {
            return Ok(());
        }
        for (other, ..) in self.same_scope_definitions(scope, name) {
            let is_other_in_file = other.name.span != span
                && other.name.span.file == span.file
                && other.is_const == own.is_const;
            let is_defined =
                other.template_heads.is_empty() && matches!(other.body, Body::Defined(..));
            if is_other_in_file
                && is_defined
                && attempt(self.match_definition(id, &other, &TemplateHead::default(), scope))?
                    .flatten()
                    .is_some()
            {
                return Err(redefinition(other.name.span, name));
            }
        }
        Ok(())
    }

    /// Each with the scope around it, and how many of its template heads are its class's.
    fn same_scope_definitions(
        &self,
        scope: ScopeId,
        name: &str,
    ) -> Vec<(Rc<Function>, ScopeId, usize)> {
        let Some(Entity::Functions(all)) = self.lookup_local(scope, name) else {
            return Vec::new();
        };
        all.iter()
            .map(|id| (Rc::clone(&self.function_decls[id.index()].syntax), scope, 0))
            .collect()
    }

    fn template_definitions(
        &mut self,
        class: ClassId,
        name: &str,
    ) -> Result<Vec<(Rc<Function>, ScopeId, usize)>> {
        let Some((template, arguments)) = self.classes[class.index()].instance_of.clone() else {
            return Ok(Vec::new());
        };
        let out_of_line = self.templates[template.index()].out_of_line.iter();
        let named: Vec<_> = out_of_line
            .filter(|other| *other.syntax.name.last().name == *name)
            .cloned()
            .collect();
        let mut found = Vec::new();
        for OutOfLineMember { syntax, scope } in named {
            let written = syntax.name.segments[syntax.name.segments.len() - 2]
                .arguments
                .clone()
                .unwrap_or_default();
            if let Some(params) = self.deduce_specialization(
                template,
                &syntax.template_heads[0],
                &written,
                &arguments,
                scope,
                self.origin,
            )? {
                // Its own names for the parameters come first, and then the class's members.
                self.scopes[params.index()].parent = Some(self.classes[class.index()].scope);
                found.push((
                    specificity(&written, &syntax.template_heads[0]),
                    (syntax, params, 1),
                ));
            }
        }
        found.sort_by_key(|(specificity, _)| Reverse(*specificity));
        Ok(found.into_iter().map(|(_, candidate)| candidate).collect())
    }

    /// The scope in which `candidate` has the function's template arguments and parameters.
    fn match_definition(
        &mut self,
        id: FunctionId,
        candidate: &Function,
        template_head: &TemplateHead,
        parent: ScopeId,
    ) -> Result<Option<ScopeId>> {
        let (function, span) = (&self.functions[id.index()], candidate.name.span);
        let (arguments, params) = (function.arguments.clone(), function.params.clone());
        if template_head.len() != arguments.len() && !is_specialization(candidate) {
            return Ok(None);
        }
        let (scope, _) = self.substitute_arguments(
            template_head,
            arguments.iter().cloned().map(Some).collect(),
            parent,
            span,
        )?;
        self.in_scope(scope, |checker| {
            let written = checker.template_arguments(
                candidate
                    .name
                    .last()
                    .arguments
                    .as_deref()
                    .unwrap_or_default(),
                span,
            )?;
            let is_same =
                |(written, own): (&TemplateArgument, &TemplateArgument)| match (written, own) {
                    (TemplateArgument::Value(_, a), TemplateArgument::Value(_, b)) => a == b,
                    _ => written == own,
                };
            let has_arguments = written
                .iter()
                .zip(&TemplateArgument::flatten(&arguments))
                .all(is_same);
            Ok(
                (has_arguments && checker.param_types(&candidate.params)? == params)
                    .then_some(scope),
            )
        })
    }
}
