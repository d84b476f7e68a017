//! Declarators: the pointers, arrays and parameters around a name.

use std::rc::Rc;

use super::error::SyntaxError;
use super::keyword::is_identifier;
use super::name::Angles;
use super::{CONVERSION, Param, Params, Parser, Path, Specifiers, TypeExpr};
use crate::error::{Error, Result};

pub(super) struct Declarator {
    pub name: Option<Path>,
    pub ty: TypeExpr,
    pub is_pack: bool,
}

/// What a declarator does to the type before it.
enum Layer {
    Pointer,
    Const,
    Reference(bool),
    Array(Option<Rc<super::Expr>>),
    Function(Params),
}

impl Parser {
    /// A type with no name in it, as in a cast.
    pub(super) fn type_name(&mut self) -> Result<TypeExpr> {
        let base = self.type_specifier()?;
        let declarator = self.declarator(base, false)?;
        if declarator.is_pack {
            self.position -= 1;
        }
        declarator.name.map_or(Ok(declarator.ty), |name| {
            Err(Error::new(
                name.span,
                SyntaxError::NameInTypeId {
                    found: name.to_string(),
                },
            ))
        })
    }

    /// With `may_construct`, brackets after the name may hold a variable's arguments, and are then
    /// left unread.
    pub(super) fn declarator(&mut self, base: TypeExpr, may_construct: bool) -> Result<Declarator> {
        let mut declarator = Declarator {
            name: None,
            ty: base,
            is_pack: false,
        };
        for layer in self.nested(|parser| parser.layers(&mut declarator, may_construct))? {
            let inner = Rc::new(declarator.ty);
            declarator.ty = match layer {
                Layer::Pointer => TypeExpr::Pointer(inner),
                Layer::Const => TypeExpr::Const(inner),
                Layer::Reference(is_rvalue) => TypeExpr::Reference(inner, is_rvalue),
                Layer::Array(length) => TypeExpr::Array(inner, length),
                Layer::Function(params) => TypeExpr::Function(inner, params.into()),
            };
        }
        Ok(declarator)
    }

    /// In the order in which they apply to the base type.
    fn layers(&mut self, declarator: &mut Declarator, may_construct: bool) -> Result<Vec<Layer>> {
        let mut layers = self.pointer_layers()?;
        declarator.is_pack |= self.eat("...");
        let mut inner = Vec::new();
        if matches!(super::stripped(&declarator.ty), TypeExpr::Auto) && self.at("[") {
            return Err(Error::unsupported(self.span(), "auto [a, b]"));
        }
        if self.at("(") && ["*", "&"].contains(&&*self.ahead(1).text) {
            self.bump();
            inner = self.layers(declarator, false)?;
            self.expect(")")?;
        } else if self.at_path() || self.at_any(&["~", "operator"]) {
            let name = self.path(Angles::Certain)?;
            if *name.last().name == *CONVERSION {
                declarator.ty = self.type_specifier()?;
                layers = self.pointer_layers()?;
            }
            declarator.name = Some(name);
        }
        let may_construct = may_construct && inner.is_empty();
        let start = layers.len();
        while let Some(layer) = self.suffix_layer(may_construct)? {
            self.deepen()?;
            layers.insert(start, layer);
        }
        layers.extend(inner);
        Ok(layers)
    }

    fn pointer_layers(&mut self) -> Result<Vec<Layer>> {
        let mut layers = Vec::new();
        loop {
            self.attributes(&mut Vec::new())?;
            layers.extend(match &*self.peek().text {
                "*" => Some(Layer::Pointer),
                "&" | "&&" => Some(Layer::Reference(self.at("&&"))),
                "const" => Some(Layer::Const),
                "volatile" | "__restrict" | "__restrict__" => None,
                _ => return Ok(layers),
            });
            self.deepen()?;
            self.bump();
        }
    }

    fn suffix_layer(&mut self, may_construct: bool) -> Result<Option<Layer>> {
        if self.at("[") && !self.ahead(1).is("[") {
            self.bump();
            let length = (!self.at("]"))
                .then(|| self.with_angles(false, Self::expression))
                .transpose()?;
            return self
                .expect("]")
                .map(|()| Some(Layer::Array(length.map(Rc::new))));
        }
        if !self.at("(") || may_construct && !self.foresee(Self::at_params)? {
            return Ok(None);
        }
        Ok(Some(Layer::Function(self.params()?)))
    }

    /// Whether the brackets here start with a parameter, and not with an argument.
    fn at_params(&mut self) -> Result<bool> {
        // A body settles it, even where a parameter's type is misspelt.
        let has_body = self.foresee(|parser| parser.skip_balanced().map(|()| parser.at("{")))?;
        self.bump();
        if has_body || self.at_any(&[")", "...", "[", "__attribute__"]) {
            return Ok(true);
        }
        let ty = self.type_specifier()?;
        let is_bare = self.pointer_layers()?.is_empty();
        Ok(match self.is_known_type(&ty) {
            true => !self.at("{") && (!self.at("(") || ["*", "&"].contains(&&*self.ahead(1).text)),
            false => is_bare && is_identifier(self.peek()),
        })
    }

    pub(super) fn params(&mut self) -> Result<Params> {
        self.expect("(")?;
        if self.at("void") && self.ahead(1).is(")") {
            self.bump();
        }
        let list = self.list(")", |parser| {
            (!parser.eat("...")).then(|| parser.param()).transpose()
        })?;
        let is_variadic = list.iter().any(Option::is_none);
        Ok(Params {
            list: list.into_iter().flatten().collect(),
            is_variadic,
        })
    }

    fn param(&mut self) -> Result<Param> {
        let (start, span, mut specifiers) = (self.position, self.span(), Specifiers::default());
        let base = self.specifiers(&mut specifiers, None, &mut Vec::new())?;
        let base =
            base.ok_or_else(|| self.unexpected(|found| SyntaxError::ExpectedType { found }))?;
        let Declarator { name, ty, is_pack } = self.declarator(base, false)?;
        let pack = is_pack.then(|| self.words_since(start));
        self.attributes(&mut specifiers.attributes)?;
        let default = self.eat("=").then(|| self.assignment()).transpose()?;
        let name = name.map(|path| path.last().name.clone());
        Ok(Param {
            name,
            ty,
            default,
            pack,
            attributes: specifiers.attributes,
            span,
        })
    }

    /// Whether it is built on a keyword, or on a name that was declared as a type.
    pub(super) fn is_known_type(&self, ty: &TypeExpr) -> bool {
        match ty {
            TypeExpr::Named(path) => {
                let name = &path.last().name;
                self.types.contains(name) && (path.is_qualified() || !self.variables.contains(name))
            }
            TypeExpr::Pointer(inner)
            | TypeExpr::Reference(inner, _)
            | TypeExpr::Array(inner, _)
            | TypeExpr::Function(inner, _) => self.is_known_type(inner),
            _ => true,
        }
    }

    /// `a[2]`, `f(x)` and `T(x)` read as types too, but are meant as values.
    pub(super) fn is_plausible_type(&self, ty: &TypeExpr) -> bool {
        match ty {
            TypeExpr::Function(_, params) => {
                self.is_known_type(ty)
                    && !params.list.is_empty()
                    && params
                        .list
                        .iter()
                        .all(|param| self.is_known_type(&param.ty))
            }
            TypeExpr::Array(..) => self.is_known_type(ty),
            _ => true,
        }
    }
}
