//! Scopes [basic.scope] and name lookup [basic.lookup]. An ambiguous name is not diagnosed: the
//! first declaration that is found wins.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::types::{TemplateArgument, Type, TypeKind};
use super::{Checker, ClassId, FunctionDeclId, GLOBAL_SCOPE, GlobalId, ScopeId, TemplateId};
use crate::error::{Result, attempt};
use crate::ir::LocalId;
use crate::lex::Name;
use crate::syntax::Expr;

/// What a name denotes.
#[derive(Clone)]
pub enum Entity {
    Namespace(ScopeId),
    Type(Type),
    /// Of a class, a variable or an alias. A plain alias is one with no parameters.
    Template(TemplateId),
    Constant(Type, u64),
    Local(LocalVariable),
    Global(GlobalId),
    Field(ClassId, usize),
    Functions(Vec<FunctionDeclId>),
    Pack(Rc<[Self]>),
    /// Its declaration had an error, so its uses are passed over.
    Poisoned,
}

impl From<&TemplateArgument> for Entity {
    fn from(argument: &TemplateArgument) -> Self {
        match *argument {
            TemplateArgument::Type(ty) => Self::Type(ty),
            TemplateArgument::Value(ty, bits) => Self::Constant(ty, bits),
            TemplateArgument::Object(global) => Self::Global(global),
            TemplateArgument::Pack(ref all) => Self::Pack(all.iter().map(Self::from).collect()),
        }
    }
}

#[derive(Clone)]
pub struct LocalVariable {
    /// The function that it belongs to.
    pub body: u32,
    pub local: LocalId,
    pub ty: Type,
    /// Whether the local holds its address, as for a reference or a parameter of class type.
    pub is_indirect: bool,
    /// For a const number, in case a constant expression asks for it.
    pub initializer: Option<(Rc<Expr>, ScopeId)>,
}

pub enum ScopeKind {
    Namespace(Name),
    Class(ClassId),
    /// Also for template parameters and enumerators.
    Block,
}

pub struct Scope {
    pub parent: Option<ScopeId>,
    pub kind: ScopeKind,
    pub names: FxHashMap<Name, Entity>,
    /// The namespaces that it nominates [namespace.udir].
    pub using_directives: Vec<ScopeId>,
}

impl Scope {
    pub fn new(parent: Option<ScopeId>, kind: ScopeKind) -> Self {
        Self {
            parent,
            kind,
            names: FxHashMap::default(),
            using_directives: Vec::new(),
        }
    }
}

/// Functions of one name form an overload set. Otherwise the first stands.
fn merge(found: &mut Option<Entity>, more: Option<&Entity>) {
    match (found, more) {
        (Some(Entity::Functions(known)), Some(Entity::Functions(more))) => {
            let new: Vec<_> = more.iter().filter(|id| !known.contains(id)).collect();
            known.extend(new);
        }
        (found @ None, more) => *found = more.cloned(),
        _ => {}
    }
}

impl Checker<'_> {
    pub(super) fn new_scope(&mut self, parent: ScopeId, kind: ScopeKind) -> ScopeId {
        self.scopes.push(Scope::new(Some(parent), kind));
        ScopeId(self.scopes.len() as u32 - 1)
    }

    /// Functions overload those of their name. Anything else replaces what the name denoted.
    pub(super) fn bind(&mut self, scope: ScopeId, name: &Name, entity: Entity) {
        let names = &mut self.scopes[scope.index()].names;
        match (names.get_mut(name), entity) {
            (Some(Entity::Functions(known)), Entity::Functions(more)) => known.extend(more),
            (_, entity) => _ = names.insert(name.clone(), entity),
        }
    }

    /// Among the scope's own declarations.
    pub(super) fn lookup_local(&self, scope: ScopeId, name: &str) -> Option<&Entity> {
        self.scopes[scope.index()].names.get(name)
    }

    /// Unqualified lookup [basic.lookup.unqual], from the current scope outwards.
    pub(super) fn lookup_unqualified(&mut self, name: &str) -> Result<Option<Entity>> {
        self.lookup_unqualified_from(name, None)
    }

    /// Several files are one unit here, so the namespaces that `file` itself uses come first.
    pub(super) fn lookup_unqualified_from(
        &mut self,
        name: &str,
        file: Option<u16>,
    ) -> Result<Option<Entity>> {
        let (mut next, mut used) = (Some(self.scope), Vec::new());
        while let Some(scope) = next {
            self.charge_work(1)?;
            self.add_using_directives(scope, &mut used);
            let mut found = match self.scopes[scope.index()].kind {
                ScopeKind::Class(class) => self.lookup_member(class, name)?,
                _ => self.lookup_local(scope, name).cloned(),
            };
            if let Some(file) = file.filter(|_| scope == GLOBAL_SCOPE) {
                used.sort_by_key(|&namespace| {
                    !self.file_using_directives.contains(&(file, namespace))
                });
                // A type in both places would be ambiguous, so the global one is another file's.
                let is_type = |entity: &Entity| matches!(entity, Entity::Type(_));
                let own_choice = (used.iter())
                    .take_while(|&&namespace| {
                        self.file_using_directives.contains(&(file, namespace))
                    })
                    .find_map(|&namespace| self.lookup_local(namespace, name));
                if found.as_ref().is_some_and(is_type) && own_choice.is_some_and(is_type) {
                    return Ok(own_choice.cloned());
                }
            }
            // A nominated namespace's names appear in its parent if that encloses the directive,
            // and otherwise globally. [namespace.udir] has the nearest common namespace.
            for &namespace in &used {
                if scope == GLOBAL_SCOPE || self.scopes[namespace.index()].parent == Some(scope) {
                    merge(&mut found, self.lookup_local(namespace, name));
                }
            }
            if found.is_some() {
                return Ok(found);
            }
            next = self.scopes[scope.index()].parent;
        }
        Ok(None)
    }

    /// Qualified lookup, as after `scope::` ([namespace.qual], [class.qual]).
    pub(super) fn lookup_qualified(
        &mut self,
        scope: ScopeId,
        name: &str,
    ) -> Result<Option<Entity>> {
        if let ScopeKind::Class(class) = self.scopes[scope.index()].kind {
            return self.lookup_member(class, name);
        }
        let (mut found, mut used) = (self.lookup_local(scope, name).cloned(), Vec::new());
        if found.is_none() {
            self.add_using_directives(scope, &mut used);
        }
        for namespace in used {
            merge(&mut found, self.lookup_local(namespace, name));
        }
        Ok(found)
    }

    /// Member name lookup [class.member.lookup]: the class, and then its bases, depth first.
    pub(super) fn lookup_member(&mut self, class: ClassId, name: &str) -> Result<Option<Entity>> {
        self.declare_members(class)?;
        if let Some(found) = self.lookup_local(self.classes[class.index()].scope, name) {
            return Ok(Some(found.clone()));
        }
        for index in 0..self.classes[class.index()].bases.len() {
            let (base, span) = (self.classes[class.index()].bases[index].0, self.origin);
            if let Some(found) = self.nested(span, |checker| checker.lookup_member(base, name))? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Adds the namespaces that `scope` nominates, transitively [namespace.udir].
    fn add_using_directives(&mut self, scope: ScopeId, used: &mut Vec<ScopeId>) {
        let (mut next, mut index) = (Some(scope), used.len());
        while let Some(scope) = next {
            for namespace in &self.scopes[scope.index()].using_directives {
                self.work += used.len() as u64 / 8;
                if !used.contains(namespace) {
                    used.push(*namespace);
                }
            }
            next = used.get(index).copied();
            index += 1;
        }
    }

    pub(super) fn enclosing_namespace(&self, mut scope: ScopeId) -> ScopeId {
        while !matches!(self.scopes[scope.index()].kind, ScopeKind::Namespace(_)) {
            scope = self.scopes[scope.index()].parent.unwrap_or_default();
        }
        scope
    }

    /// Adds the functions of this name in the associated namespaces of an argument's type
    /// [basic.lookup.argdep]. Those of its template arguments are left out.
    pub(super) fn argument_dependent_lookup(
        &mut self,
        ty: Type,
        name: &str,
        found: &mut Vec<FunctionDeclId>,
    ) -> Result<()> {
        let ty = self.pointee(ty).unwrap_or(ty);
        let scope = match *self.kind(ty) {
            TypeKind::Enum(id) => self.enums[id.index()].scope,
            TypeKind::Class(class) => {
                // Its friends are declared with its members.
                attempt(self.declare_members(class))?;
                for (base, _) in self.classes[class.index()].bases.clone() {
                    let (base, span) = (self.classes[base.index()].ty, self.origin);
                    self.nested(span, |checker| {
                        checker.argument_dependent_lookup(base, name, found)
                    })?;
                }
                self.classes[class.index()].scope
            }
            _ => return Ok(()),
        };
        if let Some(Entity::Functions(more)) =
            self.lookup_local(self.enclosing_namespace(scope), name)
        {
            let new: Vec<_> = more.iter().filter(|id| !found.contains(id)).collect();
            found.extend(new);
        }
        Ok(())
    }
}
