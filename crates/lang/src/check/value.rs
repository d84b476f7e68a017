//! What an expression comes to, before anything has decided how to use it.

use super::errors::ExpressionError;
use super::types::{Argument, Kind, Type};
use super::{Checker, DeclaredId};
use crate::Scalar;
use crate::error::{Error, Result, Span};
use crate::ir::{Label, Local, LocalId, Node};
use crate::lex::Name;

#[derive(Clone)]
pub struct Value {
    /// Never a reference.
    pub ty: Type,
    pub form: Form,
    pub span: Span,
}

#[derive(Clone)]
pub enum Form {
    /// A scalar that has no address, or for `void` something to do.
    Pure(Node),
    /// A scalar variable, which stays in a register unless its address is taken.
    Local(LocalId),
    /// An object, by its address.
    Place(Node),
    /// An object that is made wherever its user wants it: the node builds it at the address in the
    /// local. So no copy is made of a result.
    Fresh(LocalId, Node),
    /// In braces, with the names of any designators.
    List(Vec<(Option<Name>, Value)>),
    Functions(Box<Overloads>),
}

#[derive(Clone)]
pub struct Overloads {
    pub name: Name,
    pub candidates: Vec<DeclaredId>,
    pub explicit: Option<Vec<Argument>>,
    pub object: Option<Value>,
}

impl Value {
    pub fn pure(ty: Type, node: Node, span: Span) -> Self {
        Self {
            ty: ty.plain(),
            form: Form::Pure(node),
            span,
        }
    }

    pub fn constant(ty: Type, bits: u64, span: Span) -> Self {
        Self::pure(ty, Node::Constant(bits), span)
    }

    pub fn place(ty: Type, address: Node, span: Span) -> Self {
        Self {
            ty,
            form: Form::Place(address),
            span,
        }
    }

    pub fn is_lvalue(&self) -> bool {
        matches!(self.form, Form::Local(_) | Form::Place(_))
    }

    pub fn is_zero(&self) -> bool {
        matches!(self.form, Form::Pure(Node::Constant(0)))
    }
}

impl Checker<'_> {
    pub(super) fn new_local(&mut self, kind: Scalar) -> LocalId {
        self.body.locals.push(Local {
            kind: Some(kind),
            size: kind.size().into(),
            is_in_memory: false,
        });
        LocalId(self.body.locals.len() as u32 - 1)
    }

    /// The address of room in the frame.
    pub(super) fn new_object(&mut self, ty: Type, span: Span) -> Result<LocalId> {
        let size = self.size_of(ty, span)?;
        self.body.locals.push(Local {
            kind: None,
            size,
            is_in_memory: true,
        });
        Ok(LocalId(self.body.locals.len() as u32 - 1))
    }

    pub(super) fn new_label(&mut self) -> Label {
        self.body.labels += 1;
        Label(self.body.labels - 1)
    }

    /// A step that evaluates the node, and a node that gives its value again after that.
    pub(super) fn pin(&mut self, node: Node) -> (Node, Node) {
        if node.is_trivial() {
            return (Node::NOTHING, node);
        }
        let local = self.new_local(Scalar::U64);
        (Node::set(local, node), Node::Get(local))
    }

    /// An object that `build` makes at the address that it is given.
    pub(super) fn fresh(
        &mut self,
        ty: Type,
        span: Span,
        build: impl FnOnce(&mut Self, Node) -> Result<Node>,
    ) -> Result<Value> {
        self.size_of(ty, span)?;
        let target = self.new_local(Scalar::U64);
        Ok(Value {
            ty: ty.plain(),
            form: Form::Fresh(target, build(self, Node::Get(target))?),
            span,
        })
    }

    /// What a variable, a field or a result of type `ty` comes to. `address` is where it is stored.
    pub(super) fn stored(&self, ty: Type, address: Node, span: Span) -> Value {
        match self.referent(ty) {
            Some(referent) => Value::place(referent, address.load(Scalar::U64), span),
            None => Value::place(ty, address, span),
        }
    }

    /// The scalar that it holds. An array or a function gives its address.
    pub(super) fn load(&mut self, value: Value) -> Result<(Type, Node)> {
        let (ty, kind) = (self.decayed(value.ty), self.scalar(value.ty));
        Ok(match (value.form, kind) {
            (Form::Functions(overloads), _) => {
                self.function_address(&overloads, None, value.span)?
            }
            (Form::Pure(node), Some(_)) => (ty, node),
            (Form::Local(local), _) => (ty, Node::Get(local)),
            (Form::Place(address), Some(kind)) => (ty, address.load(kind)),
            (form, None) if self.pointee(ty).is_some() => {
                (ty, self.address(Value { form, ..value })?)
            }
            (form, _) => {
                return Err(Error::new(
                    value.span,
                    ExpressionError::NotAScalar {
                        ty: self.describe_value(&Value { form, ..value }),
                    },
                ));
            }
        })
    }

    /// Where it is. One that is nowhere yet is put in a temporary.
    pub(super) fn address(&mut self, value: Value) -> Result<Node> {
        match (value.form, self.scalar(value.ty)) {
            (Form::Place(address), _) => Ok(address),
            (Form::Local(local), _) => {
                self.body.locals[local.index()].is_in_memory |= !self.body.is_unevaluated;
                Ok(Node::Address(local))
            }
            (Form::Pure(node), Some(kind)) => {
                let local = self.new_local(kind);
                self.body.locals[local.index()].is_in_memory = true;
                Ok(Node::sequence([
                    Node::set(local, node),
                    Node::Address(local),
                ]))
            }
            (Form::Fresh(target, build), _) => {
                let object = Node::Address(self.new_object(value.ty, value.span)?);
                if self.needs(value.ty).destruction {
                    self.body.temporaries.push((target, value.ty));
                }
                Ok(Node::sequence([
                    Node::set(target, object.clone()),
                    build,
                    object,
                ]))
            }
            (form @ Form::Functions(_), _) => self
                .load(Value { form, ..value })
                .map(|(_, address)| address),
            (form, _) => Err(Error::new(
                value.span,
                ExpressionError::NotAnObject {
                    ty: self.describe_value(&Value { form, ..value }),
                },
            )),
        }
    }

    /// Only what it does.
    pub(super) fn discard(&mut self, value: Value) -> Result<Node> {
        match value.form {
            Form::Pure(node) | Form::Place(node) => Ok(node),
            Form::Local(_) | Form::Functions(_) => Ok(Node::NOTHING),
            _ => self.address(value),
        }
    }

    pub(super) fn describe_value(&self, value: &Value) -> String {
        match (&value.form, self.kind(value.ty)) {
            (Form::List(_), _) => "{…}".to_owned(),
            (Form::Functions(overloads), Kind::Void) => format!("{}(…)", overloads.name),
            _ => self.describe(value.ty),
        }
    }
}
