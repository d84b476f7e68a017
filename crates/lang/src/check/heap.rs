//! `new` and `delete`. Each object has the count of its bytes before it, for `delete[]`.

use super::Checker;
use super::errors::ExpressionError;
use super::initialize::Init;
use super::scope::{Entity, Variable};
use super::types::Type;
use super::value::{Form, Value};
use crate::Scalar::U64;
use crate::bytecode::{Callee, LibraryCall};
use crate::error::{Error, Result, Span};
use crate::ir::Node;
use crate::lex::Name;
use crate::scalar::Binary;
use crate::syntax::{Expr, New, TypeExpr};

const HEADER_BYTES: u64 = 16;

pub fn library(name: &str, arguments: impl Into<Vec<Node>>) -> Node {
    let call = LibraryCall::named(name).expect("the machine has it");
    Node::Call(Callee::Library(call), arguments.into())
}

impl Checker<'_> {
    pub(super) fn new_expression(&mut self, new: &New, span: Span) -> Result<Value> {
        let ty = self.resolve(&new.ty, span)?;
        let (size, init) = (
            Node::Constant(self.size_of(ty, span)?),
            self.init(&new.initializer)?,
        );
        let elements = new
            .count
            .as_ref()
            .map(|count| {
                self.expression(count)
                    .and_then(|count| self.convert(count, Type::SIZE))
            })
            .transpose()?;
        let is_array = elements.is_some();
        let (measure, bytes) = self.pin(Node::binary(
            Binary::Mul,
            U64,
            elements.unwrap_or(Node::Constant(1)),
            size,
        ));
        let (allocate, object) = self.zeroed_room(new.place.as_ref(), bytes.clone())?;
        let build = match init {
            _ if !is_array => self.initialize(object.clone(), ty, init, span)?,
            Init::Copy(Value {
                form: Form::List(elements),
                ..
            }) if !elements.is_empty() => {
                let array = self.array_of(ty, Some(elements.len() as u64));
                self.initialize(
                    object.clone(),
                    array,
                    Init::Copy(Value {
                        ty: Type::VOID,
                        form: Form::List(elements),
                        span,
                    }),
                    span,
                )?
            }
            _ if !self.needs(ty).construction => Node::NOTHING,
            _ => self.for_each_element(ty, bytes.clone(), span, |checker, offset| {
                checker.initialize(offset.of(&object), ty, Init::Default, span)
            })?,
        };
        self.body.is_dynamic = true;
        Ok(Value::pure(
            self.pointer_to(ty),
            Node::sequence([measure, allocate, build, object]),
            span,
        ))
    }

    /// A step that makes it, and its address.
    fn zeroed_room(&mut self, place: Option<&Expr>, bytes: Node) -> Result<(Node, Node)> {
        let Some(place) = place else {
            let (allocate, header) =
                self.pin(library("malloc", [bytes.clone().offset(HEADER_BYTES)]));
            return Ok((
                Node::sequence([allocate, Node::store(U64, header.clone(), bytes)]),
                header.offset(HEADER_BYTES),
            ));
        };
        let (place, pointer) = (self.expression(place)?, self.pointer_to(Type::VOID));
        let address = self.convert(place, pointer)?;
        let (find, address) = self.pin(address);
        Ok((
            Node::sequence([
                find,
                library("memset", [address.clone(), Node::Constant(0), bytes]),
            ]),
            address,
        ))
    }

    /// A local array whose length is not a constant, as GCC and Clang allow. It has an array type
    /// with no length, and lives on the heap until its block ends.
    pub(super) fn variable_array(
        &mut self,
        name: &Name,
        element: &TypeExpr,
        length: &Expr,
    ) -> Result<Node> {
        let element = self.resolve(element, length.span)?;
        let size = Node::Constant(self.size_of(element, length.span)?);
        if self.needs(element).construction || self.needs(element).destruction {
            return Err(Error::unsupported(
                length.span,
                format!("{} {name}[n]", self.describe(element)),
            ));
        }
        let count = self
            .expression(length)
            .and_then(|count| self.convert(count, Type::SIZE))?;
        let (local, ty) = (self.new_local(U64), self.array_of(element, None));
        let variable = Variable {
            body: self.body.id,
            local,
            ty,
            is_indirect: true,
            initializer: None,
        };
        self.bind(self.scope, name, Entity::Local(variable));
        if let Some(block) = self.body.blocks.last_mut() {
            block.push((local, ty));
        }
        Ok(Node::set(
            local,
            library("malloc", [Node::binary(Binary::Mul, U64, count, size)]),
        ))
    }

    pub(super) fn delete(&mut self, operand: &Expr, is_array: bool, span: Span) -> Result<Value> {
        let (pointer, address) = self
            .expression(operand)
            .and_then(|value| self.load(value))?;
        let ty = self.pointee(pointer).ok_or_else(|| {
            Error::new(
                span,
                ExpressionError::NotAPointer {
                    ty: self.describe(pointer),
                },
            )
        })?;
        let (find, object) = self.pin(address);
        let header = object.clone().offset(HEADER_BYTES.wrapping_neg());
        let destroy = match self.class_of(ty) {
            Some(class) if is_array && self.complete(class, span)?.needs.destruction => {
                self.destroy_elements(&object, ty, header.clone().load(U64), span)?
            }
            _ => self.destroy(&object, ty, span)?,
        };
        let release = Node::choose(
            object,
            Node::sequence([destroy, library("free", [header])]),
            Node::NOTHING,
        );
        Ok(Value::pure(
            Type::VOID,
            Node::sequence([find, release]),
            span,
        ))
    }
}
