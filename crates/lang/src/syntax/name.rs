//! Names, with their qualifiers and template arguments.

use std::rc::Rc;

use super::error::SyntaxError;
use super::keyword::is_identifier;
use super::{DESTRUCTOR, Parser, Part, Path, TemplateArgument, TemplateParam};
use crate::error::{Error, Result};
use crate::lex::{Kind, Name};

/// How sure it is that a `<` after a name opens template arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Angles {
    /// In a type or a declaration it can mean nothing else.
    Certain,
    /// In an expression it may compare.
    Doubtful,
}

impl Parser {
    pub(super) fn at_identifier(&self) -> bool {
        is_identifier(self.peek())
    }

    pub(super) fn at_path(&self) -> bool {
        self.at_identifier() || self.at("::")
    }

    pub(super) fn identifier(&mut self) -> Result<Name> {
        match self.at_identifier() {
            true => Ok(self.bump().text),
            false => Err(self.unexpected(|found| SyntaxError::ExpectedName { found })),
        }
    }

    pub(super) fn anonymous_name(&mut self) -> Name {
        self.anonymous += 1;
        format!("(unnamed {})", self.anonymous).into()
    }

    pub(super) fn path(&mut self, angles: Angles) -> Result<Path> {
        let mut path = Path {
            span: self.span(),
            is_global: self.eat("::"),
            parts: Vec::new(),
        };
        loop {
            let is_template = self.eat("template");
            let name = self.last_name()?;
            let arguments = match angles {
                _ if !self.at("<") => None,
                Angles::Doubtful if !is_template => {
                    self.likely_template_arguments(&name, path.parts.is_empty())?
                }
                _ => Some(self.template_arguments()?),
            };
            path.parts.push(Part { name, arguments });
            if self.at("::") && self.ahead(1).is("*") {
                return Err(Error::unsupported(self.span(), "T::*"));
            }
            if !self.eat("::") {
                return Ok(path);
            }
        }
    }

    /// An identifier, a destructor's name or an operator's.
    fn last_name(&mut self) -> Result<Name> {
        if self.eat("~") {
            return self.identifier().map(|_| DESTRUCTOR.into());
        }
        if !self.eat("operator") {
            return self.identifier();
        }
        if self.peek().kind != Kind::Punctuation {
            return Ok(super::CONVERSION.into());
        }
        let mut name = format!("operator{}", self.bump().text);
        while name.ends_with(['(', '[']) || name.ends_with('>') && self.at_any(&[">", "="]) {
            name += &self.bump().text;
            if self.at_end() {
                break;
            }
        }
        Ok(name.into())
    }

    fn likely_template_arguments(
        &mut self,
        name: &Name,
        is_first: bool,
    ) -> Result<Option<Rc<[TemplateArgument]>>> {
        if is_first && self.variables.contains(name) {
            return Ok(None);
        }
        let is_known = self.templates.contains(name);
        self.guess(|parser| {
            let arguments = parser.template_arguments()?;
            // An unknown one is taken for a template too, so that the error names it.
            let fits = match is_known {
                true => {
                    !matches!(parser.peek().kind, Kind::Number | Kind::Char | Kind::Text)
                        && !parser.at_identifier()
                }
                false => {
                    parser.at("::") || parser.at("(") && parser.is_unlike_comparison(&arguments)
                }
            };
            Ok(fits.then_some(arguments))
        })
    }

    fn is_unlike_comparison(&self, arguments: &[TemplateArgument]) -> bool {
        let is_type = |argument: &TemplateArgument| matches!(argument, TemplateArgument::Type(ty) if self.is_known_type(ty));
        arguments.iter().any(is_type) || matches!(arguments, [TemplateArgument::Type(_)])
    }

    fn template_arguments(&mut self) -> Result<Rc<[TemplateArgument]>> {
        self.expect("<")?;
        let argument = |parser: &mut Self| {
            let start = parser.position;
            let argument = parser.type_or_value(&[",", ">", "..."], Self::assignment)?;
            let words = parser.at("...").then(|| parser.words_since(start));
            parser.eat("...");
            Ok(match words {
                Some(words) => TemplateArgument::Expansion(Box::new(argument), words),
                None => argument,
            })
        };
        Ok(self.list(">", argument)?.into())
    }

    /// A type, if one stands here before one of `ends`, and otherwise a value.
    pub(super) fn type_or_value(
        &mut self,
        ends: &[&str],
        value: fn(&mut Self) -> Result<super::Expr>,
    ) -> Result<TemplateArgument> {
        let ty = self.guess(|parser| {
            let ty = parser.type_name()?;
            Ok((parser.at_any(ends) && parser.is_plausible_type(&ty)).then_some(ty))
        })?;
        ty.map_or_else(
            || value(self).map(TemplateArgument::Value),
            |ty| Ok(TemplateArgument::Type(ty)),
        )
    }

    /// The parameters after `template`.
    pub(super) fn template_head(&mut self) -> Result<super::Head> {
        self.expect("<")?;
        Ok(self.list(">", Self::template_param)?.into())
    }

    fn template_param(&mut self) -> Result<TemplateParam> {
        if self.at("template") {
            return Err(Error::unsupported(
                self.span(),
                "template <template <...> class>",
            ));
        }
        let is_qualified = self.ahead(2).is("::") || self.ahead(2).is("<");
        let (ty, name, is_pack) = if self.at_any(&["typename", "class"]) && !is_qualified {
            self.bump();
            let is_pack = self.eat("...");
            let name = self.at_identifier().then(|| self.bump().text);
            self.types.extend(name.clone());
            (None, name, is_pack)
        } else {
            let base = self.type_specifier()?;
            let declarator = self.declarator(base, false)?;
            let name = declarator.name.and_then(|path| path.bare().cloned());
            (Some(declarator.ty), name, declarator.is_pack)
        };
        let default = self
            .eat("=")
            .then(|| self.type_or_value(&[",", ">"], Self::assignment))
            .transpose()?;
        Ok(TemplateParam {
            name: name.unwrap_or_else(|| self.anonymous_name()),
            ty,
            default,
            is_pack,
        })
    }
}
