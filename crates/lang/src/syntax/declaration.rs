//! Declarations, in a namespace, a class or a function.

use std::cell::OnceCell;
use std::mem;
use std::rc::Rc;

use super::error::SyntaxError;
use super::name::Angles;
use super::{
    Alias, Body, CONSTRUCTOR, Decl, Function, Head, Initializer, Params, Parser, Path, Specifiers,
    TypeExpr, Variable,
};
use crate::error::{Error, Result};
use crate::lex::{Kind, literal};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place<'a> {
    Namespace,
    Class(&'a str),
    Block,
}

impl Parser {
    /// Up to a closing brace or the end.
    pub(super) fn declarations(&mut self, place: Place) -> Result<Vec<Decl>> {
        let mut declarations = Vec::new();
        while !self.at("}") && !self.at_end() {
            let start = self.position;
            if let Err(error) = self.nested(|parser| parser.declaration(place, &mut declarations)) {
                self.recover(error, start)?;
            }
        }
        Ok(declarations)
    }

    pub(super) fn declaration(&mut self, place: Place, out: &mut Vec<Decl>) -> Result<()> {
        let mut heads = Vec::new();
        while self.eat("template") {
            if !self.at("<") {
                // An explicit instantiation changes nothing here.
                return self.skip_declaration();
            }
            heads.push(self.template_head()?);
        }
        match (&*self.peek().text.clone(), &*self.ahead(1).text.clone()) {
            (";", _) => _ = self.bump(),
            ("public" | "protected" | "private", ":") => self.position += 2,
            ("friend", "class" | "struct") => return self.skip_declaration(),
            ("namespace", _) | ("inline", "namespace") => out.push(self.namespace()?),
            ("extern", _) if self.ahead(1).kind == Kind::Text && self.ahead(2).is("{") => {
                self.linkage_block(out)?
            }
            ("using", _) => out.push(self.using(heads.pop())?),
            ("static_assert", _) => out.push(self.static_assert()?),
            _ => self.named_declarations(place, heads, out)?,
        }
        Ok(())
    }

    fn skip_declaration(&mut self) -> Result<()> {
        while !self.at(";") && !self.at_end() {
            self.skip_balanced()?;
        }
        self.expect(";")
    }

    fn namespace(&mut self) -> Result<Decl> {
        let is_inline = self.eat("inline");
        self.bump();
        let is_unnamed = self.at("{");
        let path = if is_unnamed {
            Path::single("(unnamed)".into(), self.span())
        } else {
            self.path(Angles::Certain)?
        };
        if self.eat("=") {
            let target = self.path(Angles::Certain)?;
            return self
                .expect(";")
                .map(|()| Decl::NamespaceAlias(path.last().name.clone(), target));
        }
        path.parts.iter().try_for_each(|_| self.deepen())?;
        let members = self.braced_declarations()?;
        let mut names = path.parts.into_iter().rev().map(|part| part.name);
        let innermost = Decl::Namespace {
            name: names.next().unwrap_or_default(),
            is_transparent: is_inline || is_unnamed,
            members,
        };
        Ok(names.fold(innermost, |inner, name| Decl::Namespace {
            name,
            is_transparent: false,
            members: vec![inner],
        }))
    }

    fn braced_declarations(&mut self) -> Result<Vec<Decl>> {
        let open = self.span();
        self.expect("{")?;
        let members = self.declarations(Place::Namespace)?;
        self.eat("}").then_some(members).ok_or_else(|| {
            Error::new(
                open,
                SyntaxError::UnclosedBracket {
                    bracket: "{".to_string(),
                },
            )
        })
    }

    fn linkage_block(&mut self, out: &mut Vec<Decl>) -> Result<()> {
        self.bump();
        let linkage = self.bump();
        let outer = mem::replace(
            &mut self.in_native,
            linkage.is("\"native\"") && linkage.span.is_builtin(),
        );
        let members = self.braced_declarations();
        self.in_native = outer;
        members.map(|members| out.extend(members))
    }

    fn using(&mut self, head: Option<Head>) -> Result<Decl> {
        self.bump();
        let declaration = if self.eat("namespace") {
            Decl::UsingNamespace(self.path(Angles::Certain)?)
        } else if self.ahead(1).is("=") {
            let (span, name) = (self.span(), self.identifier()?);
            self.bump();
            self.types.insert(name.clone());
            self.templates.extend(head.as_ref().map(|_| name.clone()));
            Decl::Alias(Rc::new(Alias {
                head,
                name,
                ty: self.type_name()?,
                span,
            }))
        } else {
            self.eat("typename");
            Decl::Using(self.path(Angles::Certain)?)
        };
        self.expect(";").map(|()| declaration)
    }

    fn static_assert(&mut self) -> Result<Decl> {
        self.bump();
        self.expect("(")?;
        let test = self.with_angles(false, Self::assignment)?;
        let mut text = Vec::new();
        self.eat(",");
        while self.peek().kind == Kind::Text {
            text.extend(literal::unquote(&self.bump().text));
        }
        self.expect(")")?;
        self.expect(";")
            .map(|()| Decl::StaticAssert(test, String::from_utf8_lossy(&text).into_owned()))
    }

    /// Specifiers, and then variables, aliases or functions.
    fn named_declarations(
        &mut self,
        place: Place,
        heads: Vec<Head>,
        out: &mut Vec<Decl>,
    ) -> Result<()> {
        let mut specifiers = Specifiers {
            is_native: self.in_native,
            ..Specifiers::default()
        };
        let class = match place {
            Place::Class(name) => Some(name),
            Place::Namespace => Some(""),
            Place::Block => None,
        };
        self.pending_head = heads.last().cloned();
        let declared = out.len();
        let base = self.specifiers(&mut specifiers, class, out);
        self.pending_head = None;
        let base = base?;
        if let Some(ty) = base.clone().filter(|_| self.at(";")) {
            if matches!(out.get(declared), Some(Decl::Class(class)) if class.name.last().name.starts_with('('))
            {
                let name = Path::single("".into(), self.span());
                out.push(Decl::Variable(Rc::new(Variable {
                    head: None,
                    name,
                    specifiers,
                    ty,
                    initializer: Initializer::None,
                })));
            }
            return self.expect(";");
        }
        if base.is_none() && !self.at_path() && !self.at_any(&["~", "operator"]) {
            return Err(self.unexpected(|found| SyntaxError::ExpectedDeclaration { found }));
        }
        loop {
            let may_construct =
                !matches!(place, Place::Class(_)) && base.is_some() && !specifiers.is_typedef;
            let declarator =
                self.declarator(base.clone().unwrap_or(TypeExpr::Void), may_construct)?;
            let mut name = declarator
                .name
                .ok_or_else(|| self.unexpected(|found| SyntaxError::ExpectedName { found }))?;
            if !heads.is_empty() {
                self.templates.insert(name.last().name.clone());
            }
            match declarator.ty {
                ty if specifiers.is_typedef => {
                    self.types.insert(name.last().name.clone());
                    out.push(Decl::Alias(Rc::new(Alias {
                        head: None,
                        name: name.last().name.clone(),
                        ty,
                        span: name.span,
                    })));
                }
                TypeExpr::Function(result, params) => {
                    let last = name.parts.len() - 1;
                    if base.is_none() && !name.last().name.starts_with('(') {
                        name.parts[last].name = CONSTRUCTOR.into();
                    }
                    let function = self.function(
                        heads.clone(),
                        name,
                        specifiers.clone(),
                        (*result).clone(),
                        params,
                    )?;
                    let is_defined = matches!(function.body, Body::Written(..));
                    out.push(Decl::Function(function));
                    if is_defined {
                        return Ok(());
                    }
                }
                ty => out.push(self.variable(
                    place,
                    heads.last().cloned(),
                    name,
                    specifiers.clone(),
                    ty,
                )?),
            }
            if !self.eat(",") {
                return self.expect(";");
            }
        }
    }

    fn variable(
        &mut self,
        place: Place,
        head: Option<Head>,
        name: Path,
        mut specifiers: Specifiers,
        ty: TypeExpr,
    ) -> Result<Decl> {
        self.attributes(&mut specifiers.attributes)?;
        if matches!(place, Place::Class(_)) && self.at(":") {
            return Err(Error::unsupported(self.span(), "bit-field"));
        }
        if place == Place::Block {
            self.variables.insert(name.last().name.clone());
        }
        let initializer = self.initializer()?;
        Ok(Decl::Variable(Rc::new(Variable {
            head,
            name,
            specifiers,
            ty,
            initializer,
        })))
    }

    pub(super) fn initializer(&mut self) -> Result<Initializer> {
        Ok(if self.eat("=") || self.at("{") {
            Initializer::Value(Box::new(self.assignment()?))
        } else if self.eat("(") {
            Initializer::Arguments(self.arguments(")")?)
        } else {
            Initializer::None
        })
    }

    /// From the end of the parameters on.
    pub(super) fn function(
        &mut self,
        heads: Vec<Head>,
        name: Path,
        mut specifiers: Specifiers,
        mut result: TypeExpr,
        params: Rc<Params>,
    ) -> Result<Rc<Function>> {
        let mut is_const = false;
        loop {
            self.attributes(&mut specifiers.attributes)?;
            if self.eat("->") {
                result = self.type_name()?;
            } else if self.at_any(&[
                "const",
                "volatile",
                "&",
                "&&",
                "final",
                "override",
                "mutable",
                "constexpr",
                "noexcept",
            ]) {
                is_const |= self.bump().is("const");
                self.at("(").then(|| self.skip_balanced()).transpose()?;
            } else {
                break;
            }
        }
        let body = self.body()?;
        let function = Rc::new(Function {
            heads,
            name,
            specifiers,
            result,
            params,
            is_const,
            body,
        });
        if !function.name.span.is_builtin() {
            self.unparsed.push(Rc::clone(&function));
        }
        Ok(function)
    }

    fn body(&mut self) -> Result<Body> {
        let start = self.position;
        if self.eat("=") {
            let word = self.bump();
            return match &*word.text {
                "default" => Ok(Body::Defaulted),
                "delete" => Ok(Body::Deleted),
                _ => Err(Error::unsupported(word.span, "virtual")),
            };
        }
        if self.eat(":") {
            // The body's brace is the first that follows a closing bracket.
            let mut has_closed = false;
            while !(has_closed && self.at("{") || self.at_end()) {
                has_closed = self.at_any(&["(", "{", "..."]);
                self.skip_balanced()?;
            }
        } else if !self.at("{") {
            return Ok(Body::Absent);
        }
        self.skip_balanced()
            .map(|()| Body::Written(start, OnceCell::new()))
    }
}
