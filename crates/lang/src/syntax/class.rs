//! Classes and enums.

use std::rc::Rc;

use super::declaration::Place;
use super::name::Angles;
use super::{Class, Decl, Enum, Parser, Path, TypeExpr};
use crate::error::Result;

impl Parser {
    /// From `struct`, `class` or `union` on.
    pub(super) fn class_specifier(&mut self, defined: &mut Vec<Decl>) -> Result<TypeExpr> {
        let head = self.pending_head.take();
        let keyword = self.bump();
        let (is_union, packing) = (keyword.is("union"), keyword.packing);
        let mut attributes = Vec::new();
        self.attributes(&mut attributes)?;
        let name = match self.at_path() {
            true => self.path(Angles::Certain)?,
            false => Path::single(self.anonymous_name(), self.span()),
        };
        let own_name = name.last().name.clone();
        self.types.insert(own_name.clone());
        self.eat("final");
        if !self.at_any(&["{", ":", ";"]) {
            self.pending_head = head;
            return Ok(TypeExpr::Named(name));
        }
        if head.is_some() {
            self.templates.insert(own_name.clone());
        }
        let bases = if self.eat(":") {
            self.bases()?
        } else {
            Vec::new()
        };
        let mut members = None;
        if !self.at(";") {
            self.expect("{")?;
            members = Some(
                self.with_angles(false, |parser| parser.declarations(Place::Class(&own_name)))?,
            );
            self.expect("}")?;
            self.expect_end_of_definition()?;
            self.attributes(&mut attributes)?;
        }
        defined.push(Decl::Class(Rc::new(Class {
            head,
            name: name.clone(),
            is_union,
            packing,
            bases,
            members,
            attributes,
        })));
        Ok(TypeExpr::Named(name))
    }

    /// After a closing brace, another declaration on a new line means that a semicolon is missing.
    fn expect_end_of_definition(&mut self) -> Result<()> {
        let (next, brace) = (self.peek(), &self.tokens[self.position - 1]);
        let goes_on =
            self.at_identifier() || self.at_any(&[";", "*"]) || next.span.line == brace.span.line;
        if goes_on { Ok(()) } else { self.expect(";") }
    }

    fn bases(&mut self) -> Result<Vec<TypeExpr>> {
        let mut bases = Vec::new();
        loop {
            if self.at_any(&["public", "protected", "private"]) {
                self.bump();
            }
            bases.push(self.type_specifier()?);
            if !self.eat(",") {
                return Ok(bases);
            }
        }
    }

    /// From `enum` on.
    pub(super) fn enum_specifier(&mut self, defined: &mut Vec<Decl>) -> Result<TypeExpr> {
        let span = self.bump().span;
        let is_scoped = self.eat("class") || self.eat("struct");
        self.attributes(&mut Vec::new())?;
        let path = match self.at_path() {
            true => self.path(Angles::Certain)?,
            false => Path::single(self.anonymous_name(), span),
        };
        let name = path.last().name.clone();
        self.types.insert(name.clone());
        let underlying = self.eat(":").then(|| self.type_specifier()).transpose()?;
        if self.eat("{") {
            let enumerators = self.list("}", |parser| {
                let name = parser.identifier()?;
                parser.attributes(&mut Vec::new())?;
                Ok((
                    name,
                    parser.eat("=").then(|| parser.assignment()).transpose()?,
                ))
            })?;
            self.expect_end_of_definition()?;
            defined.push(Decl::Enum(Enum {
                name,
                is_scoped,
                underlying,
                enumerators,
                span,
            }));
        }
        Ok(TypeExpr::Named(path))
    }
}
