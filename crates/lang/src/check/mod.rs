//! Semantic analysis: name lookup, types, overload resolution and templates. It lowers each
//! function to a tree of [`Node`]s.
//!
//! It is lazy. A declaration is only entered in its scope, and is analysed when something needs it,
//! so that the built-in headers cost next to nothing. The user's code that nothing needs is checked
//! last. A template is checked anew for each set of arguments, with its parameters bound to them.

mod access;
mod arithmetic;
mod assign;
mod body;
mod call;
mod cast;
mod class;
mod conditional;
mod constant;
mod convert;
mod declare;
mod deduce;
mod deduce_call;
mod definition;
mod dependence;
mod device;
mod dynamic_init;
mod enumeration;
mod errors;
mod expression;
mod function;
mod function_address;
mod global;
mod global_link;
mod implicit;
mod initialize;
mod lambda;
mod launch;
mod layout;
mod lazy;
mod lifetime;
mod link;
mod list_init;
mod local;
mod lookup;
mod member;
mod member_init;
mod narrowing;
mod new_delete;
mod operator;
mod ordering;
mod overload;
mod pack;
mod pattern;
mod placeholder;
mod range_for;
mod rank;
mod redeclaration;
mod reflect;
mod report;
mod resolve;
mod returns;
mod scope;
mod special;
mod statement;
mod storage;
mod template;
mod template_argument;
mod traits;
mod types;
mod unit;
mod unreached;
mod unresolved;
mod value;

use std::mem;
use std::rc::Rc;

use ascope_base::{Diagnostic, Location};
use rustc_hash::FxHashMap;

use self::body::BodyContext;
use self::class::Class;
pub use self::declare::AssertionError;
use self::enumeration::Enum;
use self::function::{Function, FunctionDecl};
use self::global::Global;
use self::link::Symbol;
pub use self::report::LookupError;
use self::scope::Scope;
use self::template::Template;
use self::types::{TemplateArgument, Types};
use self::unit::TranslationUnit;
pub use self::unresolved::OverloadError;
use crate::error::{Error, Result, Span};
use crate::ids::handles;
use crate::ir::Node;
use crate::limits::CompileLimit;
use crate::{FunctionId, NativeInfo, Program, SiteId, Unit, limits};

handles!(
    ScopeId,
    ClassId,
    EnumId,
    TemplateId,
    FunctionDeclId,
    GlobalId,
    UnitId
);

pub struct Checker<'a> {
    unit: &'a Unit<'a>,
    units: Vec<TranslationUnit>,
    /// A machine shares it while a constant is evaluated.
    program: Rc<Program>,
    types: Types,
    scopes: Vec<Scope>,
    classes: Vec<Class>,
    enums: Vec<Enum>,
    templates: Vec<Template>,
    function_decls: Vec<FunctionDecl>,
    functions: Vec<Function>,
    instances: FxHashMap<(FunctionDeclId, Vec<TemplateArgument>), FunctionId>,
    globals: Vec<Global>,
    /// The dynamic initialisers of globals, in order.
    initializers: Vec<(GlobalId, FunctionId)>,
    /// The addresses of the objects that several declarations define together.
    shared: FxHashMap<Symbol, u64>,
    strings: FxHashMap<Rc<[u8]>, u64>,
    sites: FxHashMap<(u16, u32), SiteId>,
    scope: ScopeId,
    body: BodyContext,
    /// The place in the user's text that led to what is being checked.
    origin: Span,
    diagnostics: Vec<Diagnostic>,
    /// Whether the entries are done, so that nothing more will run.
    is_unreached: bool,
    depth: u32,
    work: u64,
    constant_ticks: u64,
}

impl<'a> Checker<'a> {
    pub fn new(unit: &'a Unit<'a>) -> Self {
        let whole = Location {
            file: unit.roots.first().cloned().unwrap_or_default(),
            line: 1,
        };
        Self {
            unit,
            units: Vec::new(),
            program: Rc::new(Program {
                sites: vec![whole],
                ..Program::default()
            }),
            types: Types::new(),
            scopes: Vec::new(),
            shared: FxHashMap::default(),
            is_unreached: false,
            classes: Vec::new(),
            enums: Vec::new(),
            templates: Vec::new(),
            function_decls: Vec::new(),
            functions: Vec::new(),
            instances: FxHashMap::default(),
            globals: Vec::new(),
            initializers: Vec::new(),
            strings: FxHashMap::default(),
            sites: FxHashMap::default(),
            scope: ScopeId::default(),
            body: BodyContext::default(),
            origin: Span::default(),
            diagnostics: Vec::new(),
            depth: 0,
            work: 0,
            constant_ticks: limits::CONSTANT_STEPS * ascope_base::limits::TICKS_PER_STEP,
        }
    }

    pub fn compile_unit(self) -> std::result::Result<Program, Vec<Diagnostic>> {
        self.check_unit(|checker| {
            checker.define_user_globals()?;
            checker.compile_entries()?;
            checker.compile_initializer()?;
            checker.describe_classes()?;
            checker.check_one_definition()?;
            checker.check_unreached();
            Ok(mem::take(checker.program()))
        })
    }

    pub fn declared_natives(self) -> std::result::Result<Vec<NativeInfo>, Vec<Diagnostic>> {
        self.check_unit(Self::describe_natives)
    }

    /// Parses the units, enters their declarations, and then runs `finish`.
    fn check_unit<T>(
        mut self,
        finish: impl FnOnce(&mut Self) -> Result<T>,
    ) -> std::result::Result<T, Vec<Diagnostic>> {
        let checked = self.read_units().and_then(|()| finish(&mut self));
        let checked = checked.map_err(|limit| self.report(limit));
        self.report_syntax_errors();
        self.diagnostics
            .sort_by(|a, b| (&a.location, a.column).cmp(&(&b.location, b.column)));
        match checked {
            Ok(checked) if self.diagnostics.is_empty() => Ok(checked),
            _ => Err(self.diagnostics),
        }
    }

    fn program(&mut self) -> &mut Program {
        Rc::get_mut(&mut self.program).expect("no machine is running")
    }

    /// Every cycle of recursion in the checker passes through here.
    fn nested<T>(&mut self, span: Span, check: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if !span.is_builtin() {
            self.origin = span;
        }
        self.charge_work(1)?;
        if self.depth >= limits::CHECK_DEPTH {
            return Err(Error::new(span, CompileLimit::CHECK_DEPTH));
        }
        self.depth += 1;
        let checked = check(self);
        self.depth -= 1;
        checked
    }

    /// Counts steps towards the limit.
    fn charge_work(&mut self, work: usize) -> Result<()> {
        self.work += work as u64;
        match self.work > limits::WORK {
            true => Err(Error::new(self.origin, CompileLimit::WORK)),
            false => Ok(()),
        }
    }

    /// Runs `check` with `scope` as the current scope.
    fn in_scope<T>(&mut self, scope: ScopeId, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (mem::replace(&mut self.scope, scope), self.origin);
        let checked = check(self);
        (self.scope, self.origin) = outer;
        checked
    }

    /// Charges a node to the line of `span`.
    fn at_line(&mut self, span: Span, node: Node) -> Node {
        if node.is_nothing() || node.constant().is_some() {
            return node;
        }
        let site = span.file.map(|file| {
            let next = SiteId(self.program.sites.len() as u32);
            let site = *self.sites.entry((file, span.line)).or_insert(next);
            if site == next {
                let location = self.location(span);
                self.program().sites.extend(location);
            }
            site
        });
        Node::At(site, node.into())
    }

    fn location(&self, span: Span) -> Option<Location> {
        let file = self.unit.files[usize::from(span.file?)].name.clone();
        Some(Location {
            file,
            line: span.line,
        })
    }
}
