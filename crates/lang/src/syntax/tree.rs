//! The abstract syntax tree. Names are not looked up yet, so an identifier may be a type or a
//! value.

use std::cell::OnceCell;
use std::fmt;
use std::rc::Rc;

use crate::Scalar;
use crate::error::Span;
use crate::lex::Name;
use crate::scalar::Binary;

/// The names that special members are declared under.
pub const CONSTRUCTOR: &str = "(constructor)";
pub const DESTRUCTOR: &str = "(destructor)";
pub const CONVERSION: &str = "(conversion)";

/// A name with its nested-name-specifier and its template arguments, as in `a::b<int>::c`
/// [expr.prim.id].
#[derive(Clone, Debug, Default)]
pub struct Path {
    /// Whether it starts with `::`.
    pub is_global: bool,
    /// At least one.
    pub segments: Vec<PathSegment>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct PathSegment {
    pub name: Name,
    pub arguments: Option<Rc<[TemplateArgumentExpr]>>,
}

impl Path {
    pub fn single(name: Name, span: Span) -> Self {
        Self {
            is_global: false,
            segments: vec![PathSegment {
                name,
                arguments: None,
            }],
            span,
        }
    }

    pub fn last(&self) -> &PathSegment {
        &self.segments[self.segments.len() - 1]
    }

    pub fn is_qualified(&self) -> bool {
        self.is_global || self.segments.len() > 1
    }

    /// Its identifier, if it has no qualifier and no template arguments.
    pub fn as_identifier(&self) -> Option<&Name> {
        (!self.is_qualified() && self.last().arguments.is_none()).then_some(&self.last().name)
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.segments.iter().map(|part| &*part.name).collect();
        f.write_str(&names.join("::"))
    }
}

#[derive(Clone, Debug)]
pub enum TemplateArgumentExpr {
    /// A lone name is parsed as this, whatever it names.
    Type(TypeExpr),
    Value(Expr),
    /// `pattern...`
    PackExpansion(Box<Self>, Rc<[Name]>),
}

#[derive(Clone, Debug)]
pub enum TypeExpr {
    Void,
    Scalar(Scalar),
    Auto,
    Named(Path),
    Decltype(Rc<Expr>),
    Const(Rc<Self>),
    Pointer(Rc<Self>),
    /// With whether it is `&&`.
    Reference(Rc<Self>, bool),
    Array(Rc<Self>, Option<Rc<Expr>>),
    Function(Rc<Self>, Rc<Params>),
}

/// The type with no reference, and then no top-level const, as deduction sees a parameter
/// [temp.deduct.call].
pub fn without_cvref(ty: &TypeExpr) -> &TypeExpr {
    match ty {
        TypeExpr::Reference(inner, _) | TypeExpr::Const(inner) => without_cvref(inner),
        _ => ty,
    }
}

#[derive(Clone, Debug, Default)]
pub struct Params {
    pub list: Vec<Param>,
    /// C's `...`.
    pub is_variadic: bool,
}

#[derive(Clone, Debug)]
pub struct Param {
    pub name: Option<Name>,
    pub ty: TypeExpr,
    pub default: Option<Expr>,
    /// For a function parameter pack, the identifiers in its type.
    pub pack: Option<Rc<[Name]>>,
    pub attributes: Vec<Attribute>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: Name,
    pub arguments: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub struct TemplateParam {
    pub name: Name,
    /// The type of a non-type parameter, and None for a type parameter.
    pub ty: Option<TypeExpr>,
    pub default: Option<TemplateArgumentExpr>,
    pub is_pack: bool,
}

/// The parameter list of one `template <...>` [temp.param].
pub type TemplateHead = Rc<[TemplateParam]>;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Literal(Scalar, u64),
    StringLiteral(Rc<[u8]>),
    NullPtr,
    This,
    Name(Path),
    Unary(UnaryOperator, Box<Expr>),
    /// `++` or `--`, as `Add` or `Sub`.
    IncDec {
        op: Binary,
        is_postfix: bool,
        operand: Box<Expr>,
    },
    Binary(Operator, Box<Expr>, Box<Expr>),
    Conditional(Box<Expr>, Box<Expr>, Box<Expr>),
    Call(Box<Expr>, Vec<Expr>),
    /// `kernel<<<blocks, ...>>>(arguments)`
    Launch {
        kernel: Box<Expr>,
        configuration: Vec<Expr>,
        arguments: Vec<Expr>,
    },
    Subscript(Box<Expr>, Box<Expr>),
    Member {
        object: Box<Expr>,
        is_arrow: bool,
        name: Path,
    },
    /// A cast in any of its spellings. The operand of `T{...}` is a list.
    Cast(TypeExpr, Box<Expr>),
    SizeOf(Rc<TemplateArgumentExpr>),
    AlignOf(TypeExpr),
    SizeOfPack(Name),
    BracedList(Vec<Expr>),
    /// `.name = value`, in a list.
    Designated(Name, Box<Expr>),
    /// `pattern...`, with the identifiers in the pattern.
    PackExpansion(Box<Expr>, Rc<[Name]>),
    /// `(a op ... op b)`, where either side may be missing.
    Fold(Operator, [Option<FoldOperand>; 2]),
    Lambda(Rc<Lambda>),
    New(Rc<New>),
    Delete {
        operand: Box<Expr>,
        is_array: bool,
    },
}

/// With the identifiers in it, among which may be a pack.
pub type FoldOperand = (Box<Expr>, Rc<[Name]>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    Plus,
    Minus,
    Not,
    Complement,
    Dereference,
    Address,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Arithmetic(Binary),
    And,
    Or,
    Comma,
    Assign(Option<Binary>),
}

#[derive(Clone, Debug)]
pub enum Initializer {
    None,
    /// `= value`, or a list with or without the `=`.
    Value(Box<Expr>),
    Arguments(Vec<Expr>),
}

#[derive(Debug)]
pub struct New {
    /// The address, for placement new.
    pub placement: Option<Expr>,
    pub ty: TypeExpr,
    /// For an array.
    pub count: Option<Expr>,
    pub initializer: Initializer,
}

#[derive(Debug)]
pub struct Lambda {
    /// The capture-default, if there is one: true for `&` and false for `=`.
    pub default: Option<bool>,
    pub captures: Vec<Capture>,
    /// The identifiers in its body.
    pub identifiers_used: Rc<[Name]>,
    pub call: Rc<Function>,
}

#[derive(Debug)]
pub struct Capture {
    pub name: Name,
    pub by_reference: bool,
    pub value: Option<Expr>,
}

#[derive(Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StmtKind {
    Expr(Expr),
    Declarations(Vec<Decl>),
    Block(Vec<Stmt>),
    /// `init_statements` holds the init-statement, and a variable that the condition declares.
    If {
        is_constexpr: bool,
        init_statements: Vec<Stmt>,
        condition: Expr,
        then: Box<Stmt>,
        otherwise: Option<Box<Stmt>>,
    },
    Loop {
        init_statements: Vec<Stmt>,
        condition: Option<Expr>,
        step: Option<Expr>,
        body: Box<Stmt>,
        is_pretest: bool,
    },
    RangeFor {
        variable: Rc<Variable>,
        range: Expr,
        body: Box<Stmt>,
    },
    Switch(Expr, Box<Stmt>),
    /// `case value:`, or `default:`.
    Case(Option<Expr>),
    Break,
    Continue,
    Return(Option<Expr>),
}

#[derive(Debug)]
pub enum Decl {
    /// An inline or unnamed one is transparent.
    Namespace {
        name: Name,
        is_transparent: bool,
        members: Vec<Self>,
    },
    NamespaceAlias(Name, Path),
    UsingNamespace(Path),
    Using(Path),
    Alias(Rc<Alias>),
    Class(Rc<Class>),
    Enum(Enum),
    Function(Rc<Function>),
    Variable(Rc<Variable>),
    StaticAssert(Expr, String),
}

#[derive(Debug)]
pub struct Alias {
    pub template_head: Option<TemplateHead>,
    pub name: Name,
    pub ty: TypeExpr,
    pub span: Span,
}

#[derive(Debug)]
pub struct Class {
    pub template_head: Option<TemplateHead>,
    /// With template arguments for a specialisation.
    pub name: Path,
    pub is_union: bool,
    /// From `#pragma pack`, or 0.
    pub packing: u8,
    pub bases: Vec<TypeExpr>,
    /// None where it is only declared.
    pub members: Option<Vec<Decl>>,
    pub attributes: Vec<Attribute>,
}

#[derive(Debug)]
pub struct Enum {
    pub name: Name,
    pub is_scoped: bool,
    pub underlying: Option<TypeExpr>,
    pub enumerators: Vec<(Name, Option<Expr>)>,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Specifiers {
    pub is_static: bool,
    pub is_extern: bool,
    pub is_constexpr: bool,
    pub is_explicit: bool,
    pub is_friend: bool,
    pub is_typedef: bool,
    pub is_mutable: bool,
    /// Declared within `extern "native"`.
    pub is_native: bool,
    pub attributes: Vec<Attribute>,
}

#[derive(Debug)]
pub struct Function {
    /// Those of its class first, where it is defined outside.
    pub template_heads: Vec<TemplateHead>,
    pub name: Path,
    pub specifiers: Specifiers,
    pub result: TypeExpr,
    pub params: Rc<Params>,
    pub is_const: bool,
    pub body: Body,
}

#[derive(Debug)]
pub enum Body {
    Absent,
    Defaulted,
    Deleted,
    /// Where its tokens start. It is parsed when all names are known, and only if it is needed.
    Defined(usize, OnceCell<Rc<ParsedBody>>),
}

#[derive(Debug, Default)]
pub struct ParsedBody {
    /// A constructor's mem-initializers.
    pub initializers: Vec<(Path, Initializer)>,
    pub statements: Vec<Stmt>,
    /// Whether a syntax error was reported in it.
    pub has_errors: bool,
}

#[derive(Debug)]
pub struct Variable {
    pub template_head: Option<TemplateHead>,
    /// Its name is empty for an anonymous union or struct.
    pub name: Path,
    pub specifiers: Specifiers,
    pub ty: TypeExpr,
    pub initializer: Initializer,
}
