//! Function bodies and their statements.

use std::mem;
use std::rc::Rc;

use super::declaration::Place;
use super::error::SyntaxError;
use super::keyword::{is_basic_type, is_identifier, is_specifier, starts_type};
use super::name::Angles;
use super::{
    Body, Decl, Definition, Expr, ExprKind, Function, Initializer, Parser, Specifiers, Stmt,
    StmtKind, Variable,
};
use crate::error::Result;

impl Parser {
    /// Parses a function's body, the first time that it is asked for.
    pub fn definition(&mut self, function: &Function) -> Result<Rc<Definition>> {
        let Body::Written(start, parsed) = &function.body else {
            return Ok(Rc::default());
        };
        if let Some(definition) = parsed.get() {
            return Ok(Rc::clone(definition));
        }
        let (position, errors) = (mem::replace(&mut self.position, *start), self.errors.len());
        let outer = self.variables.clone();
        self.work += outer.len() as u64;
        self.variables.extend(
            function
                .params
                .list
                .iter()
                .filter_map(|param| param.name.clone()),
        );
        let mut definition = Definition::default();
        if let Err(error) =
            self.with_angles(false, |parser| parser.fill_definition(&mut definition))
        {
            self.report(error)?;
        }
        definition.is_broken = self.errors.len() > errors;
        (self.position, self.variables) = (position, outer);
        Ok(Rc::clone(parsed.get_or_init(|| definition.into())))
    }

    fn fill_definition(&mut self, definition: &mut Definition) -> Result<()> {
        while self.eat(if definition.initializers.is_empty() {
            ":"
        } else {
            ","
        }) {
            definition
                .initializers
                .push((self.path(Angles::Certain)?, self.initializer()?));
        }
        definition.statements = self.block()?;
        Ok(())
    }

    fn block(&mut self) -> Result<Vec<Stmt>> {
        self.expect("{")?;
        let mut statements = Vec::new();
        while !self.at("}") && !self.at_end() {
            let start = self.position;
            match self.statement() {
                Ok(statement) => statements.push(statement),
                Err(error) => self.recover(error, start)?,
            }
        }
        self.expect("}").map(|()| statements)
    }

    fn statement(&mut self) -> Result<Stmt> {
        if self.at("[") && self.ahead(1).is("[") {
            self.skip_balanced()?;
        }
        // With no `goto`, a label does nothing. `AscendC:Add(…)` is one, and compiles.
        while self.at_identifier() && self.ahead(1).is(":") {
            self.position += 2;
        }
        let span = self.span();
        Ok(Stmt {
            kind: self.nested(Self::statement_kind)?,
            span,
        })
    }

    fn statement_kind(&mut self) -> Result<StmtKind> {
        let parse: fn(&mut Self) -> Result<StmtKind> = match &*self.peek().text {
            "{" => return self.block().map(StmtKind::Block),
            "if" => Self::if_statement,
            "for" => Self::for_statement,
            "while" => Self::while_statement,
            "do" => Self::do_statement,
            "switch" => |parser| {
                Ok(StmtKind::Switch(
                    parser.parenthesized()?,
                    parser.statement()?.into(),
                ))
            },
            "case" => |parser| {
                let value = parser.assignment()?;
                parser.expect(":").map(|()| StmtKind::Case(Some(value)))
            },
            "default" => |parser| parser.expect(":").map(|()| StmtKind::Case(None)),
            "break" => |parser| parser.expect(";").map(|()| StmtKind::Break),
            "continue" => |parser| parser.expect(";").map(|()| StmtKind::Continue),
            "return" => |parser| parser.optional_expression(";").map(StmtKind::Return),
            _ => return self.simple_statement(),
        };
        self.bump();
        parse(self)
    }

    /// A declaration, an expression or nothing, with its semicolon.
    fn simple_statement(&mut self) -> Result<StmtKind> {
        if self.at_declaration(&[";", "=", ",", "(", "[", "{"])? {
            let mut declarations = Vec::new();
            self.declaration(Place::Block, &mut declarations)?;
            return Ok(StmtKind::Declarations(declarations));
        }
        Ok(self
            .optional_expression(";")?
            .map_or(StmtKind::Block(Vec::new()), StmtKind::Expr))
    }

    fn optional_expression(&mut self, end: &'static str) -> Result<Option<Expr>> {
        let expr = (!self.at(end)).then(|| self.expression()).transpose()?;
        self.expect(end).map(|()| expr)
    }

    fn parenthesized(&mut self) -> Result<Expr> {
        self.expect("(")?;
        let expr = self.expression()?;
        self.expect(")").map(|()| expr)
    }

    /// `a * b` declares if one of `followers` comes next: as an expression it would do nothing.
    fn at_declaration(&mut self, followers: &[&str]) -> Result<bool> {
        let word = &*self.peek().text;
        let is_cast = self.ahead(1).is("(") && !self.ahead(2).is("*") && word != "decltype"
            || self.ahead(1).is("{");
        if starts_type(word) && !(is_cast && is_basic_type(word)) || is_specifier(word) {
            return Ok(true);
        }
        if self.at_any(&["using", "static_assert", "namespace"]) {
            return Ok(true);
        }
        if !self.at_path()
            || self.variables.contains(&self.peek().text) && !is_identifier(self.ahead(1))
        {
            return Ok(false);
        }
        self.foresee(|parser| {
            let ty = parser.type_specifier()?;
            let is_bare = parser.at_identifier();
            if parser.at("(")
                && ["*", "&"].contains(&&*parser.ahead(1).text)
                && parser.ahead(3).is(")")
            {
                return Ok(
                    parser.is_known_type(&ty) && ["[", "("].contains(&&*parser.ahead(4).text)
                );
            }
            while parser.at_any(&[
                "*",
                "&",
                "&&",
                "const",
                "volatile",
                "__restrict",
                "__restrict__",
            ]) {
                parser.bump();
            }
            Ok(parser.identifier().is_ok()
                && (is_bare && followers.contains(&";") || parser.at_any(followers)))
        })
    }

    /// A variable with no initialiser yet.
    fn declared_variable(&mut self) -> Result<Variable> {
        let base = self.type_specifier()?;
        let declarator = self.declarator(base, false)?;
        let name = declarator
            .name
            .ok_or_else(|| self.unexpected(|found| SyntaxError::ExpectedName { found }))?;
        self.variables.insert(name.last().name.clone());
        Ok(Variable {
            head: None,
            name,
            specifiers: Specifiers::default(),
            ty: declarator.ty,
            initializer: Initializer::None,
        })
    }

    /// Whether one of these stands in the brackets that have just been opened, outside any others.
    fn first_separator(&mut self, separator: &str) -> Result<bool> {
        self.foresee(|parser| {
            while !parser.at_any(&[";", ":", "?", ")"]) && !parser.at_end() {
                parser.skip_balanced()?;
            }
            Ok(parser.at(separator))
        })
    }

    /// With its closing bracket. A variable that it declares goes to `setup`.
    fn condition(&mut self, setup: &mut Vec<Stmt>) -> Result<Expr> {
        let span = self.span();
        let test = if self.at_declaration(&["=", "{"])? {
            let variable = self.declared_variable()?;
            let name = ExprKind::Name(variable.name.clone());
            let variable = Rc::new(Variable {
                initializer: self.initializer()?,
                ..variable
            });
            setup.push(Stmt {
                kind: StmtKind::Declarations(vec![Decl::Variable(variable)]),
                span,
            });
            Expr { kind: name, span }
        } else {
            self.expression()?
        };
        self.expect(")").map(|()| test)
    }

    fn if_statement(&mut self) -> Result<StmtKind> {
        let is_constexpr = self.eat("constexpr");
        self.expect("(")?;
        let mut setup = Vec::new();
        if self.first_separator(";")? {
            setup.push(self.statement()?);
        }
        let test = self.condition(&mut setup)?;
        let yes = self.statement()?.into();
        let no = self
            .eat("else")
            .then(|| self.statement())
            .transpose()?
            .map(Box::new);
        Ok(StmtKind::If {
            is_constexpr,
            setup,
            test,
            yes,
            no,
        })
    }

    fn for_statement(&mut self) -> Result<StmtKind> {
        self.expect("(")?;
        if self.first_separator(":")? {
            let variable = self.declared_variable()?.into();
            self.expect(":")?;
            let range = self.expression()?;
            self.expect(")")?;
            return Ok(StmtKind::RangeFor {
                variable,
                range,
                body: self.statement()?.into(),
            });
        }
        let setup = vec![Stmt {
            span: self.span(),
            kind: self.simple_statement()?,
        }];
        let (test, step) = (
            self.optional_expression(";")?,
            self.optional_expression(")")?,
        );
        Ok(StmtKind::Loop {
            setup,
            test,
            step,
            body: self.statement()?.into(),
            tests_first: true,
        })
    }

    fn while_statement(&mut self) -> Result<StmtKind> {
        self.expect("(")?;
        let (mut setup, span) = (Vec::new(), self.span());
        let (test, yes) = (self.condition(&mut setup)?, self.statement()?.into());
        let (test, body) = if setup.is_empty() {
            (Some(test), yes)
        } else {
            // The variable is made anew for each turn.
            let no = Some(Box::new(Stmt {
                kind: StmtKind::Break,
                span,
            }));
            (
                None,
                Box::new(Stmt {
                    kind: StmtKind::If {
                        is_constexpr: false,
                        setup,
                        test,
                        yes,
                        no,
                    },
                    span,
                }),
            )
        };
        Ok(StmtKind::Loop {
            setup: Vec::new(),
            test,
            step: None,
            body,
            tests_first: true,
        })
    }

    fn do_statement(&mut self) -> Result<StmtKind> {
        let body = self.statement()?.into();
        self.expect("while")?;
        let test = Some(self.parenthesized()?);
        self.expect(";").map(|()| StmtKind::Loop {
            setup: Vec::new(),
            test,
            step: None,
            body,
            tests_first: false,
        })
    }
}
