//! Scopes, and the lookup of a name in them.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::types::{Argument, Kind, Type};
use super::{Checker, ClassId, DeclaredId, GLOBAL_SCOPE, GlobalId, ScopeId, TemplateId};
use crate::error::{Result, attempt};
use crate::ir::LocalId;
use crate::lex::Name;
use crate::syntax::Expr;

/// What a name stands for.
#[derive(Clone)]
pub enum Entity {
    Namespace(ScopeId),
    Type(Type),
    /// Of a class, a variable or an alias. A plain alias is one with no parameters.
    Template(TemplateId),
    Constant(Type, u64),
    Local(Variable),
    Global(GlobalId),
    Field(ClassId, usize),
    Functions(Vec<DeclaredId>),
    Pack(Rc<[Self]>),
    /// Its declaration had an error, so its uses are passed over.
    Poisoned,
}

impl From<&Argument> for Entity {
    fn from(argument: &Argument) -> Self {
        match *argument {
            Argument::Type(ty) => Self::Type(ty),
            Argument::Value(ty, bits) => Self::Constant(ty, bits),
            Argument::Object(global) => Self::Global(global),
            Argument::Pack(ref all) => Self::Pack(all.iter().map(Self::from).collect()),
        }
    }
}

#[derive(Clone)]
pub struct Variable {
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
    /// From `using namespace`.
    pub usings: Vec<ScopeId>,
}

impl Scope {
    pub fn new(parent: Option<ScopeId>, kind: ScopeKind) -> Self {
        Self {
            parent,
            kind,
            names: FxHashMap::default(),
            usings: Vec::new(),
        }
    }
}

/// Functions of one name add up. Otherwise the first stands.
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

    /// Functions join those of their name. Anything else takes its place.
    pub(super) fn bind(&mut self, scope: ScopeId, name: &Name, entity: Entity) {
        let names = &mut self.scopes[scope.index()].names;
        match (names.get_mut(name), entity) {
            (Some(Entity::Functions(known)), Entity::Functions(more)) => known.extend(more),
            (_, entity) => _ = names.insert(name.clone(), entity),
        }
    }

    pub(super) fn own(&self, scope: ScopeId, name: &str) -> Option<&Entity> {
        self.scopes[scope.index()].names.get(name)
    }

    /// From the scope in hand outwards.
    pub(super) fn look_up(&mut self, name: &str) -> Result<Option<Entity>> {
        self.look_up_from(name, None)
    }

    /// Several files are one unit here, so the namespaces that `file` itself uses come first.
    pub(super) fn look_up_from(&mut self, name: &str, file: Option<u16>) -> Result<Option<Entity>> {
        let (mut next, mut used) = (Some(self.scope), Vec::new());
        while let Some(scope) = next {
            self.spend(1)?;
            self.add_usings(scope, &mut used);
            let mut found = match self.scopes[scope.index()].kind {
                ScopeKind::Class(class) => self.look_in_class(class, name)?,
                _ => self.own(scope, name).cloned(),
            };
            if let Some(file) = file.filter(|_| scope == GLOBAL_SCOPE) {
                used.sort_by_key(|&namespace| !self.directives.contains(&(file, namespace)));
                // A type in both places would be ambiguous, so the global one is another file's.
                let is_type = |entity: &Entity| matches!(entity, Entity::Type(_));
                let own_choice = (used.iter())
                    .take_while(|&&namespace| self.directives.contains(&(file, namespace)))
                    .find_map(|&namespace| self.own(namespace, name));
                if found.as_ref().is_some_and(is_type) && own_choice.is_some_and(is_type) {
                    return Ok(own_choice.cloned());
                }
            }
            // A used namespace's names appear where it and the directive have a scope in common.
            for &namespace in &used {
                if scope == GLOBAL_SCOPE || self.scopes[namespace.index()].parent == Some(scope) {
                    merge(&mut found, self.own(namespace, name));
                }
            }
            if found.is_some() {
                return Ok(found);
            }
            next = self.scopes[scope.index()].parent;
        }
        Ok(None)
    }

    /// As after `scope::`.
    pub(super) fn look_in(&mut self, scope: ScopeId, name: &str) -> Result<Option<Entity>> {
        if let ScopeKind::Class(class) = self.scopes[scope.index()].kind {
            return self.look_in_class(class, name);
        }
        let (mut found, mut used) = (self.own(scope, name).cloned(), Vec::new());
        if found.is_none() {
            self.add_usings(scope, &mut used);
        }
        for namespace in used {
            merge(&mut found, self.own(namespace, name));
        }
        Ok(found)
    }

    pub(super) fn look_in_class(&mut self, class: ClassId, name: &str) -> Result<Option<Entity>> {
        self.declare_members(class)?;
        if let Some(found) = self.own(self.classes[class.index()].scope, name) {
            return Ok(Some(found.clone()));
        }
        for index in 0..self.classes[class.index()].bases.len() {
            let (base, span) = (self.classes[class.index()].bases[index].0, self.origin);
            if let Some(found) = self.nested(span, |checker| checker.look_in_class(base, name))? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Adds the namespaces that `scope` uses, and those that they use.
    fn add_usings(&mut self, scope: ScopeId, used: &mut Vec<ScopeId>) {
        let (mut next, mut index) = (Some(scope), used.len());
        while let Some(scope) = next {
            for namespace in &self.scopes[scope.index()].usings {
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

    /// The functions of this name in the namespaces of an argument's type.
    pub(super) fn associated_functions(
        &mut self,
        ty: Type,
        name: &str,
        found: &mut Vec<DeclaredId>,
    ) -> Result<()> {
        let ty = self.pointee(ty).unwrap_or(ty);
        let scope = match *self.kind(ty) {
            Kind::Enum(id) => self.enums[id.index()].scope,
            Kind::Class(class) => {
                // Its friends are declared with its members.
                attempt(self.declare_members(class))?;
                for (base, _) in self.classes[class.index()].bases.clone() {
                    let (base, span) = (self.classes[base.index()].ty, self.origin);
                    self.nested(span, |checker| {
                        checker.associated_functions(base, name, found)
                    })?;
                }
                self.classes[class.index()].scope
            }
            _ => return Ok(()),
        };
        if let Some(Entity::Functions(more)) = self.own(self.enclosing_namespace(scope), name) {
            let new: Vec<_> = more.iter().filter(|id| !found.contains(id)).collect();
            found.extend(new);
        }
        Ok(())
    }
}
