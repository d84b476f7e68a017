//! The syntax tree. Names are not looked up yet, so a bare name may be a type or a value.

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

#[derive(Clone, Debug, Default)]
pub struct Path {
    /// Whether it starts with `::`.
    pub is_global: bool,
    /// At least one.
    pub parts: Vec<Part>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub name: Name,
    pub arguments: Option<Rc<[TemplateArgument]>>,
}

impl Path {
    pub fn single(name: Name, span: Span) -> Self {
        Self {
            is_global: false,
            parts: vec![Part {
                name,
                arguments: None,
            }],
            span,
        }
    }

    pub fn last(&self) -> &Part {
        &self.parts[self.parts.len() - 1]
    }

    pub fn is_qualified(&self) -> bool {
        self.is_global || self.parts.len() > 1
    }

    /// Its name, if that is all there is to it.
    pub fn bare(&self) -> Option<&Name> {
        (!self.is_qualified() && self.last().arguments.is_none()).then_some(&self.last().name)
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.parts.iter().map(|part| &*part.name).collect();
        f.write_str(&names.join("::"))
    }
}

#[derive(Clone, Debug)]
pub enum TemplateArgument {
    /// A bare name is parsed as this, whatever it names.
    Type(TypeExpr),
    Value(Expr),
    /// `pattern...`
    Expansion(Box<Self>, Rc<[Name]>),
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

/// A parameter's type as deduction sees it: with no reference, and then no const.
pub fn stripped(ty: &TypeExpr) -> &TypeExpr {
    match ty {
        TypeExpr::Reference(inner, _) | TypeExpr::Const(inner) => stripped(inner),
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
    /// For a pack, the words in its type.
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
    /// None for a type.
    pub ty: Option<TypeExpr>,
    pub default: Option<TemplateArgument>,
    pub is_pack: bool,
}

/// One `template <...>`.
pub type Head = Rc<[TemplateParam]>;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Literal(Scalar, u64),
    Text(Rc<[u8]>),
    Null,
    This,
    Name(Path),
    Prefix(Prefix, Box<Expr>),
    /// `++` or `--`, as `Add` or `Sub`.
    Step {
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
    Index(Box<Expr>, Box<Expr>),
    Member {
        object: Box<Expr>,
        is_arrow: bool,
        name: Path,
    },
    /// A cast in any of its spellings. The operand of `T{...}` is a list.
    Cast(TypeExpr, Box<Expr>),
    SizeOf(Rc<TemplateArgument>),
    AlignOf(TypeExpr),
    PackSize(Name),
    List(Vec<Expr>),
    /// `.name = value`, in a list.
    Designated(Name, Box<Expr>),
    /// `pattern...`, with the words in the pattern.
    Expansion(Box<Expr>, Rc<[Name]>),
    /// `(a op ... op b)`, where either side may be missing.
    Fold(Operator, [Option<FoldSide>; 2]),
    Lambda(Rc<Lambda>),
    New(Rc<New>),
    Delete {
        operand: Box<Expr>,
        is_array: bool,
    },
}

/// With the words in it, among which may be a pack.
pub type FoldSide = (Box<Expr>, Rc<[Name]>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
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
    /// Where to build it, if not on the heap.
    pub place: Option<Expr>,
    pub ty: TypeExpr,
    /// For an array.
    pub count: Option<Expr>,
    pub initializer: Initializer,
}

#[derive(Debug)]
pub struct Lambda {
    /// Whether what is not listed is captured by reference, if it is captured at all.
    pub default: Option<bool>,
    pub captures: Vec<Capture>,
    /// The words in its body.
    pub mentions: Rc<[Name]>,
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
    /// `setup` holds an initialiser, and a variable that the test declares.
    If {
        is_constexpr: bool,
        setup: Vec<Stmt>,
        test: Expr,
        yes: Box<Stmt>,
        no: Option<Box<Stmt>>,
    },
    Loop {
        setup: Vec<Stmt>,
        test: Option<Expr>,
        step: Option<Expr>,
        body: Box<Stmt>,
        tests_first: bool,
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
    pub head: Option<Head>,
    pub name: Name,
    pub ty: TypeExpr,
    pub span: Span,
}

#[derive(Debug)]
pub struct Class {
    pub head: Option<Head>,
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
    pub heads: Vec<Head>,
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
    Written(usize, OnceCell<Rc<Definition>>),
}

#[derive(Debug, Default)]
pub struct Definition {
    /// Of a constructor's bases and members.
    pub initializers: Vec<(Path, Initializer)>,
    pub statements: Vec<Stmt>,
    /// Whether a syntax error was reported in it.
    pub is_broken: bool,
}

#[derive(Debug)]
pub struct Variable {
    pub head: Option<Head>,
    /// Its name is empty for an anonymous union or struct.
    pub name: Path,
    pub specifiers: Specifiers,
    pub ty: TypeExpr,
    pub initializer: Initializer,
}
