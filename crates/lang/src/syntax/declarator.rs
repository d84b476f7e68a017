//! Types: the specifiers before a name, and the declarator around it.

use std::rc::Rc;

use super::name::{Angles, is_identifier};
use super::{Attribute, CONVERSION, Decl, Param, Params, Parser, Path, Specifiers, TypeExpr};
use crate::Scalar;
use crate::error::{Error, Result};
use crate::lex::Kind;

pub(super) fn is_basic_type(word: &str) -> bool {
    matches!(
        word,
        "void"
            | "bool"
            | "char"
            | "short"
            | "int"
            | "long"
            | "signed"
            | "unsigned"
            | "float"
            | "double"
            | "auto"
            | "_Float16"
            | "__bf16"
    )
}

pub(super) fn starts_type(word: &str) -> bool {
    is_basic_type(word)
        || matches!(
            word,
            "const" | "volatile" | "typename" | "struct" | "class" | "union" | "enum" | "decltype"
        )
}

pub(super) fn is_specifier(word: &str) -> bool {
    matches!(
        word,
        "static"
            | "extern"
            | "constexpr"
            | "inline"
            | "explicit"
            | "friend"
            | "typedef"
            | "mutable"
            | "register"
            | "alignas"
            | "__attribute__"
            | "__inline__"
            | "__restrict"
            | "__restrict__"
    )
}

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
            Err(Error::new(name.span, "expected-type").with("found", name))
        })
    }

    pub(super) fn type_specifier(&mut self) -> Result<TypeExpr> {
        let ty = self.specifiers(&mut Specifiers::default(), None, &mut Vec::new())?;
        ty.ok_or_else(|| self.expected_kind("type"))
    }

    /// Reads all that comes before a declarator. A class or an enum that is defined there goes to
    /// `defined`. There is no type before a constructor, a destructor or a conversion.
    pub(super) fn specifiers(
        &mut self,
        specifiers: &mut Specifiers,
        class: Option<&str>,
        defined: &mut Vec<Decl>,
    ) -> Result<Option<TypeExpr>> {
        let (mut ty, mut words, mut is_const) = (None, Vec::new(), false);
        loop {
            self.attributes(&mut specifiers.attributes)?;
            let word = self.peek().text.clone();
            let has_type = ty.is_some() || !words.is_empty();
            match &*word {
                "struct" | "class" | "union" if !has_type => {
                    ty = Some(self.class_specifier(defined)?)
                }
                "enum" if !has_type => ty = Some(self.enum_specifier(defined)?),
                "decltype" if !has_type => ty = Some(self.decltype()?),
                _ if is_basic_type(&word) && ty.is_none() => words.push(self.bump().text),
                "const" | "volatile" | "typename" => is_const |= self.bump().is("const"),
                _ if is_specifier(&word) => self.specifier(specifiers),
                _ if self.at_path() && !has_type && !self.at_special_member(class)? => {
                    ty = Some(TypeExpr::Named(self.path(Angles::Certain)?));
                }
                _ => break,
            }
        }
        let ty = ty.or_else(|| basic_type(&words.iter().map(|word| &**word).collect::<Vec<_>>()));
        Ok(ty.map(|ty| {
            if is_const {
                TypeExpr::Const(ty.into())
            } else {
                ty
            }
        }))
    }

    fn specifier(&mut self, specifiers: &mut Specifiers) {
        match &*self.bump().text {
            "static" => specifiers.is_static = true,
            "constexpr" => specifiers.is_constexpr = true,
            "explicit" => specifiers.is_explicit = true,
            "friend" => specifiers.is_friend = true,
            "typedef" => specifiers.is_typedef = true,
            "mutable" => specifiers.is_mutable = true,
            "extern" => {
                let linkage = (self.peek().kind == Kind::Text).then(|| self.bump());
                specifiers.is_extern = true;
                specifiers.is_native |= linkage
                    .is_some_and(|linkage| linkage.is("\"native\"") && linkage.span.is_builtin());
            }
            _ => {}
        }
    }

    fn decltype(&mut self) -> Result<TypeExpr> {
        self.bump();
        self.expect("(")?;
        let ty = match self.eat("auto") {
            true => TypeExpr::Auto,
            false => TypeExpr::Decltype(self.with_angles(false, Self::expression)?.into()),
        };
        self.expect(")").map(|()| ty)
    }

    /// Whether the path here names a constructor or a destructor. `class` is "" outside any class,
    /// and None where there can be neither.
    fn at_special_member(&mut self, class: Option<&str>) -> Result<bool> {
        let Some(class) = class else { return Ok(false) };
        if !self.ahead(1).is("::") && !self.ahead(1).is("<") {
            return Ok(self.at(class) && self.ahead(1).is("(") && !self.ahead(2).is("*"));
        }
        self.foresee(|parser| {
            let path = parser.path(Angles::Certain)?;
            Ok(match &path.parts[..] {
                [.., owner, last] => {
                    last.name.starts_with('(') || owner.name == last.name && parser.at("(")
                }
                _ => *path.last().name == *class && parser.at("("),
            })
        })
    }

    /// `__attribute__((...))`, `[[...]]` and `alignas(...)`.
    pub(super) fn attributes(&mut self, found: &mut Vec<Attribute>) -> Result<()> {
        loop {
            if self.at("[") && self.ahead(1).is("[") {
                self.skip_balanced()?;
            } else if self.at("alignas") {
                found.push(self.attribute()?);
            } else if self.eat("__attribute__") {
                self.expect("(")?;
                self.expect("(")?;
                found.extend(self.list(")", Self::attribute)?);
                self.expect(")")?;
            } else {
                return Ok(());
            }
        }
    }

    fn attribute(&mut self) -> Result<Attribute> {
        let name = self.bump().text;
        let arguments = self
            .eat("(")
            .then(|| self.list(")", Self::assignment))
            .transpose()?;
        Ok(Attribute {
            name,
            arguments: arguments.unwrap_or_default(),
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
        self.bump();
        if self.at_any(&[")", "...", "[", "__attribute__"]) {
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
        let base = base.ok_or_else(|| self.expected_kind("type"))?;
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

pub(super) fn basic_type(words: &[&str]) -> Option<TypeExpr> {
    let has = |word| words.contains(&word);
    let integer = |signed, unsigned| if has("unsigned") { unsigned } else { signed };
    Some(TypeExpr::Scalar(match () {
        () if words.is_empty() => return None,
        () if has("void") => return Some(TypeExpr::Void),
        () if has("auto") => return Some(TypeExpr::Auto),
        () if has("bool") => Scalar::Bool,
        () if has("_Float16") => Scalar::F16,
        () if has("__bf16") => Scalar::Bf16,
        () if has("float") => Scalar::F32,
        () if has("double") => Scalar::F64,
        () if words == ["char"] => Scalar::Char,
        () if has("char") => integer(Scalar::I8, Scalar::U8),
        () if has("short") => integer(Scalar::I16, Scalar::U16),
        () if has("long") => integer(Scalar::I64, Scalar::U64),
        () => integer(Scalar::I32, Scalar::U32),
    }))
}
