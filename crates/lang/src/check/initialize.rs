//! Makes objects: by constructors, from lists, and by copying.

use std::iter::Peekable;
use std::vec;

use super::class::Field;
use super::overload::{Chosen, Misfit};
use super::rank::Conversions;
use super::scope::Entity;
use super::types::Type;
use super::value::{Form, Value};
use super::{Checker, ClassId};
use crate::error::{Error, Result, Span, attempt};
use crate::ir::Node;
use crate::lex::Name;
use crate::syntax::{Body, CONSTRUCTOR, Initializer, Path, TypeExpr, stripped};
use crate::{FunctionId, Scalar};

pub enum Init {
    Default,
    /// `= value`, or a list in braces.
    Copy(Value),
    /// `(values)`
    Direct(Vec<Value>),
}

pub type Elements = Peekable<vec::IntoIter<(Option<Name>, Value)>>;

impl Checker<'_> {
    pub(super) fn init(&mut self, initializer: &Initializer) -> Result<Init> {
        Ok(match initializer {
            Initializer::None => Init::Default,
            Initializer::Value(value) => Init::Copy(self.expression(value)?),
            Initializer::Arguments(arguments) => Init::Direct(self.arguments(arguments)?),
        })
    }

    /// Makes a whole object at `target`, which is cheap to evaluate again. What its initialiser
    /// leaves alone is zero, so that no run depends on what the stack held.
    pub(super) fn create(
        &mut self,
        target: Node,
        ty: Type,
        init: Init,
        span: Span,
    ) -> Result<Node> {
        let size = self.size_of(ty, span)?;
        let is_copy = match &init {
            Init::Copy(value) => value.ty.plain() == ty.plain() || self.scalar(ty).is_some(),
            _ => false,
        };
        let clear = if is_copy {
            Node::NOTHING
        } else {
            Node::Zero(target.clone().into(), size as u32)
        };
        Ok(Node::sequence([
            clear,
            self.initialize(target, ty, init, span)?,
        ]))
    }

    /// The same for an object or a part whose bytes are zero.
    pub(super) fn initialize(
        &mut self,
        target: Node,
        ty: Type,
        init: Init,
        span: Span,
    ) -> Result<Node> {
        self.nested(span, |checker| {
            match (checker.scalar(ty), checker.class_of(ty)) {
                (Some(_), _) if matches!(init, Init::Default) && checker.referent(ty).is_none() => {
                    Ok(Node::NOTHING)
                }
                (Some(kind), _) => Ok(Node::store(
                    kind,
                    target,
                    checker.scalar_value(ty, init, span)?,
                )),
                (_, Some(class)) => checker.initialize_object(target, class, init, span),
                _ => checker.initialize_array(target, ty, init, span),
            }
        })
    }

    pub(super) fn scalar_value(&mut self, ty: Type, init: Init, span: Span) -> Result<Node> {
        match init {
            Init::Copy(value) => self.convert(value, ty),
            Init::Direct(mut values) if values.len() == 1 => {
                match (values.remove(0), self.referent(ty)) {
                    (object, None) if self.class_of(object.ty).is_some() => self
                        .cast(object, ty)
                        .and_then(|value| self.convert(value, ty)),
                    (value, _) => self.convert(value, ty),
                }
            }
            Init::Direct(values) if !values.is_empty() => {
                Err(Error::new(span, "too-many-values").with("type", self.describe(ty)))
            }
            _ if self.referent(ty).is_some() => Err(Error::new(span, "reference-unbound")),
            _ => Ok(Node::Constant(0)),
        }
    }

    fn initialize_array(&mut self, target: Node, ty: Type, init: Init, span: Span) -> Result<Node> {
        let size = self.size_of(ty, span)?;
        let value = match init {
            Init::Copy(value) => value,
            Init::Direct(mut values) if values.len() == 1 => values.remove(0),
            _ if !self.needs(ty).construction => return Ok(Node::NOTHING),
            _ => {
                return self.for_each_part(ty, span, |checker, element, offset| {
                    checker.initialize(offset.of(&target), element, Init::Default, span)
                });
            }
        };
        let [element, given] =
            [ty, value.ty].map(|ty| self.element(ty).map(|(element, _)| element.plain()));
        let is_text = given == Some(Type::of(Scalar::Char))
            && element
                .and_then(|element| self.arithmetic(element))
                .is_some_and(|kind| kind.size() == 1);
        match value.form {
            Form::List(elements) => self.initialize_from_list(target, ty, elements, span),
            _ if value.ty.plain() == ty.plain() => self
                .address(value)
                .and_then(|from| self.copy_parts(target, from, ty, span)),
            Form::Place(from) if is_text && self.size_of(value.ty, span)? <= size => {
                self.copy_bytes(target, from, value.ty, span)
            }
            _ => Err(self.cannot_convert(&value, ty)),
        }
    }

    fn initialize_object(
        &mut self,
        target: Node,
        class: ClassId,
        init: Init,
        span: Span,
    ) -> Result<Node> {
        let ty = self.complete(class, span)?.ty;
        let (mut arguments, is_direct) = match init {
            Init::Default => (Vec::new(), true),
            Init::Direct(values) => (values, true),
            Init::Copy(
                list @ Value {
                    form: Form::List(_),
                    ..
                },
            ) => return self.initialize_by_braces(target, class, list, span),
            Init::Copy(value) => (vec![value], false),
        };
        if arguments.len() == 1 && self.binding_offset(&arguments[0], ty)?.is_some() {
            return self.copy_object(target, class, arguments.remove(0), span);
        }
        let constructors = self.own_functions(class, CONSTRUCTOR);
        if arguments.is_empty() && constructors.is_empty() {
            return self.initialize_members(target, class, &[], span);
        }
        let misfits = match self.best(&constructors, None, None, &arguments, Conversions::Any)? {
            Ok(chosen) if is_direct => {
                return self.call_constructor(target, chosen.function, arguments, span);
            }
            outcome => outcome.err().unwrap_or_default(),
        };
        if arguments.len() != 1 {
            return Err(self.no_constructor(class, misfits, arguments, span));
        }
        let value = arguments.remove(0);
        match self.user_conversion(&value, ty, is_direct)? {
            Some(Chosen { function, .. })
                if *self.functions[function.index()].syntax.name.last().name == *CONSTRUCTOR =>
            {
                self.call_constructor(target, function, vec![value], span)
            }
            Some(Chosen { function, .. }) => {
                let converted = self.call_chosen(function, Some(value), Vec::new(), span)?;
                self.copy_object(target, class, converted, span)
            }
            None if matches!(value.form, Form::List(_)) => {
                self.initialize_by_braces(target, class, value, span)
            }
            None if is_direct && !constructors.is_empty() => {
                Err(self.no_constructor(class, misfits, vec![value], span))
            }
            None => Err(self.cannot_convert(&value, ty)),
        }
    }

    fn no_constructor(
        &self,
        class: ClassId,
        misfits: Vec<Misfit>,
        arguments: Vec<Value>,
        span: Span,
    ) -> Error {
        self.no_match(
            &self.describe(self.classes[class.index()].ty),
            misfits,
            &arguments,
            span,
        )
    }

    fn call_constructor(
        &mut self,
        target: Node,
        id: FunctionId,
        mut arguments: Vec<Value>,
        span: Span,
    ) -> Result<Node> {
        let function = &self.functions[id.index()];
        let class = function.owner.ok_or_else(Error::silent)?;
        let ty = self.classes[class.index()].ty;
        if !matches!(function.syntax.body, Body::Defaulted) {
            let call =
                self.call_chosen(id, Some(Value::place(ty, target, span)), arguments, span)?;
            return self.discard(call);
        }
        let Some(original) = arguments.pop() else {
            return self.initialize_members(target, class, &[], span);
        };
        let reference = self.reference_to(ty.const_if(true), false);
        self.convert(original, reference)
            .and_then(|from| self.copy_parts(target, from, ty, span))
    }

    /// From an object of the class, or of one derived from it.
    fn copy_object(
        &mut self,
        target: Node,
        class: ClassId,
        original: Value,
        span: Span,
    ) -> Result<Node> {
        let ty = self.classes[class.index()].ty;
        let original = match original.form {
            Form::Fresh(address, build) if original.ty.plain() == ty => {
                return Ok(Node::sequence([Node::set(address, target), build]));
            }
            _ => original,
        };
        if !self.classes[class.index()].has_own_copy(CONSTRUCTOR) {
            let from = self.subobject(original, class)?.ok_or_else(Error::silent)?;
            return self.copy_parts(target, from, ty, span);
        }
        let (constructors, arguments) = (self.own_functions(class, CONSTRUCTOR), vec![original]);
        match self.best(&constructors, None, None, &arguments, Conversions::Standard)? {
            Ok(chosen) => self.call_constructor(target, chosen.function, arguments, span),
            Err(misfits) => Err(self.no_constructor(class, misfits, arguments, span)),
        }
    }

    /// The copy that the compiler supplies.
    fn copy_parts(&mut self, target: Node, from: Node, ty: Type, span: Span) -> Result<Node> {
        if !self.needs(ty).copying {
            return self.copy_bytes(target, from, ty, span);
        }
        let (find, from) = self.pin(from);
        let parts = self.for_each_part(ty, span, |checker, part, offset| {
            let [to, from] = [&target, &from].map(|whole| offset.of(whole));
            match checker.class_of(part) {
                Some(class) => checker.copy_object(
                    to,
                    class,
                    Value::place(part.const_if(true), from, span),
                    span,
                ),
                None => checker.copy_parts(to, from, part, span),
            }
        })?;
        Ok(Node::sequence([find, parts]))
    }

    fn initialize_by_braces(
        &mut self,
        target: Node,
        class: ClassId,
        list: Value,
        span: Span,
    ) -> Result<Node> {
        let ty = self.classes[class.index()].ty;
        if let Some(chosen) = self.list_constructor(class, &list)? {
            return self.call_constructor(target, chosen.function, vec![list], span);
        }
        let Form::List(elements) = list.form else {
            return Err(Error::silent());
        };
        if let Some(element) = self.list_element(ty) {
            let (count, array) = (
                elements.len() as u64,
                self.array_of(element, Some(elements.len() as u64)),
            );
            let values = self.convert_value(
                Value {
                    form: Form::List(elements),
                    ..list
                },
                array,
            )?;
            let first = Node::store(Scalar::U64, target.clone(), self.address(values)?);
            return Ok(Node::sequence([
                first,
                Node::store(Scalar::U64, target.offset(8), Node::Constant(count)),
            ]));
        }
        let is_copy = matches!(&elements[..], [(None, only)] if only.ty.plain() == ty);
        if self.classes[class.index()].is_aggregate() && !is_copy {
            return self.initialize_from_list(target, ty, elements, span);
        }
        if elements.iter().any(|(name, _)| name.is_some()) {
            return Err(Error::new(span, "designated").with("type", self.describe(ty)));
        }
        self.initialize(
            target,
            ty,
            Init::Direct(elements.into_iter().map(|(_, value)| value).collect()),
            span,
        )
    }

    /// One that takes the whole list as a `std::initializer_list`.
    pub(super) fn list_constructor(
        &mut self,
        class: ClassId,
        list: &Value,
    ) -> Result<Option<Chosen>> {
        let mut constructors = self.own_functions(class, CONSTRUCTOR);
        constructors.retain(|id| {
            let first = self.declared[id.index()]
                .syntax
                .params
                .list
                .first()
                .map(|param| stripped(&param.ty));
            matches!(first, Some(TypeExpr::Named(path)) if &*path.last().name == "initializer_list")
        });
        Ok(self
            .best(
                &constructors,
                None,
                None,
                std::slice::from_ref(list),
                Conversions::Any,
            )?
            .ok())
    }

    pub(super) fn constructor_prologue(
        &mut self,
        initializers: &[(Path, Initializer)],
        span: Span,
    ) -> Result<Node> {
        let (ty, this) = self.body.this.ok_or_else(Error::silent)?;
        let class = self.class_of(ty).ok_or_else(Error::silent)?;
        let mut given = Vec::new();
        for (path, initializer) in initializers {
            // A member comes before a parameter of the same name.
            let member = path
                .bare()
                .and_then(|name| self.own(self.classes[class.index()].scope, name));
            let named = member.cloned().map_or_else(|| self.entity(path), Ok)?;
            match named {
                Entity::Type(own) if own.plain() == ty.plain() => {
                    return self.full_expression(span, |checker| {
                        checker
                            .init(initializer)
                            .and_then(|init| checker.initialize(Node::Get(this), own, init, span))
                    });
                }
                Entity::Type(_) | Entity::Field(..) => given.push((named, initializer, path.span)),
                _ => return Err(Error::new(path.span, "not-a-member").with("name", path)),
            }
        }
        self.initialize_members(Node::Get(this), class, &given, span)
    }

    /// The bases and the fields in order: as `given` says, or else by their defaults.
    fn initialize_members(
        &mut self,
        target: Node,
        class: ClassId,
        given: &[(Entity, &Initializer, Span)],
        span: Span,
    ) -> Result<Node> {
        let whole = self.complete(class, span)?;
        if given.is_empty() && !whole.needs.construction {
            return Ok(Node::NOTHING);
        }
        let (bases, fields, is_union) =
            (whole.bases.clone(), whole.fields.clone(), whole.is_union());
        let mut steps = Vec::new();
        let explicit =
            |checker: &mut Self,
             address: Node,
             ty: Type,
             &(_, initializer, span): &(Entity, &Initializer, Span)| {
                checker.full_expression(span, |checker| {
                    checker
                        .init(initializer)
                        .and_then(|init| checker.initialize(address, ty, init, span))
                })
            };
        for (base, offset) in bases {
            let (ty, address) = (self.classes[base.index()].ty, target.clone().offset(offset));
            steps.push(
                match given
                    .iter()
                    .find(|(named, ..)| matches!(named, Entity::Type(named) if named.plain() == ty))
                {
                    Some(written) => explicit(self, address, ty, written)?,
                    None => self.initialize(address, ty, Init::Default, span)?,
                },
            );
        }
        for (index, field) in fields.iter().enumerate() {
            steps.push(match given.iter().find(|(named, ..)| matches!(*named, Entity::Field(owner, own) if (owner, own) == (class, index))) {
                Some(written) => explicit(self, target.clone().offset(field.offset), field.ty, written)?,
                None if is_union && !given.is_empty() => Node::NOTHING,
                None => self.initialize_by_default(&target, class, field, span)?,
            });
        }
        Ok(Node::sequence(steps))
    }

    /// By its default member initialiser, which sees the object as `*this`.
    pub(super) fn initialize_by_default(
        &mut self,
        object: &Node,
        class: ClassId,
        field: &Field,
        span: Span,
    ) -> Result<Node> {
        let address = object.clone().offset(field.offset);
        let Some(syntax) = field
            .syntax
            .as_ref()
            .filter(|syntax| !matches!(syntax.initializer, Initializer::None))
        else {
            return self.initialize(address, field.ty, Init::Default, span);
        };
        let this = self.new_local(Scalar::U64);
        let (ty, scope) = (
            self.classes[class.index()].ty,
            self.classes[class.index()].scope,
        );
        let outer = self.body.this.replace((ty, this));
        let init = self.within(scope, |checker| checker.init(&syntax.initializer));
        self.body.this = outer;
        Ok(Node::sequence([
            Node::set(this, object.clone()),
            self.initialize(address, field.ty, init?, span)?,
        ]))
    }

    /// An array or an aggregate. What the list leaves out takes its default.
    fn initialize_from_list(
        &mut self,
        target: Node,
        ty: Type,
        elements: Vec<(Option<Name>, Value)>,
        span: Span,
    ) -> Result<Node> {
        let mut elements = elements.into_iter().peekable();
        let node = self.take_parts(target, ty, &mut elements, span)?;
        match elements.next() {
            Some((Some(name), value)) => Err(Error::new(value.span, "designator")
                .with("name", name)
                .with("type", self.describe(ty))),
            Some((None, value)) => {
                Err(Error::new(value.span, "too-many-values").with("type", self.describe(ty)))
            }
            None => Ok(node),
        }
    }

    fn take_parts(
        &mut self,
        target: Node,
        ty: Type,
        elements: &mut Elements,
        span: Span,
    ) -> Result<Node> {
        let mut steps = Vec::new();
        if let Some((element, length)) = self.element(ty) {
            let (size, length) = (self.size_of(element, span)?, length.unwrap_or(0));
            while (steps.len() as u64) < length
                && elements.peek().is_some_and(|(name, _)| name.is_none())
            {
                steps.push(self.take_one(
                    target.clone().offset(steps.len() as u64 * size),
                    element,
                    elements,
                    span,
                )?);
            }
            let (done, rest) = (
                steps.len() as u64,
                self.array_of(element, Some(length - steps.len() as u64)),
            );
            if done < length {
                steps.push(self.initialize(
                    target.offset(done * size),
                    rest,
                    Init::Default,
                    span,
                )?);
            }
            return Ok(Node::sequence(steps));
        }
        let class = self.class_of(ty).ok_or_else(Error::silent)?;
        let whole = self.complete(class, span)?;
        let (bases, fields, is_union) =
            (whole.bases.clone(), whole.fields.clone(), whole.is_union());
        for (base, offset) in bases {
            let (ty, address) = (self.classes[base.index()].ty, target.clone().offset(offset));
            steps.push(match elements.peek() {
                Some((None, _)) => self.take_one(address, ty, elements, span)?,
                _ => self.initialize(address, ty, Init::Default, span)?,
            });
        }
        for field in &fields {
            if let Some((name, _)) = elements
                .peek_mut()
                .filter(|(name, _)| name.as_ref().is_none_or(|name| *name == field.name))
            {
                *name = None;
                steps.push(self.take_one(
                    target.clone().offset(field.offset),
                    field.ty,
                    elements,
                    span,
                )?);
                if is_union {
                    break;
                }
            } else {
                steps.push(self.initialize_by_default(&target, class, field, span)?);
            }
        }
        Ok(Node::sequence(steps))
    }

    /// From the next element, or from as many as it has parts if its own braces are left out.
    fn take_one(
        &mut self,
        target: Node,
        ty: Type,
        elements: &mut Elements,
        span: Span,
    ) -> Result<Node> {
        self.nested(span, |checker| {
            let Some((_, next)) = elements.peek() else {
                return Ok(Node::NOTHING);
            };
            let has_parts = match checker.class_of(ty) {
                Some(class) => {
                    checker.complete(class, span)?.is_aggregate()
                        && attempt(checker.rank(next, ty, Conversions::Any))?
                            .flatten()
                            .is_none()
                }
                None => checker.element(ty).is_some() && checker.element(next.ty).is_none(),
            };
            if has_parts && !matches!(next.form, Form::List(_)) {
                return checker.take_parts(target, ty, elements, span);
            }
            elements.next().map_or(Ok(Node::NOTHING), |(_, value)| {
                checker.initialize(target, ty, Init::Copy(value), span)
            })
        })
    }
}
